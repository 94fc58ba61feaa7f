"""Apply moves to a night, and list the legal ones by the same checks."""

from collections.abc import Callable, Sequence

from kaluki.cards import DECK, spell
from kaluki.formulas.evaluate import Record
from kaluki.games.moves import Move, Refusal, clockwise, put, shuffled
from kaluki.games.stops import poker, spare
from kaluki.games.stops.sequences import Position, held_claims, label_of, lead
from kaluki.games.stops.state import Award, State, out_of_place
from kaluki.rulesets.ruleset import Breaches
from kaluki.rulesets.structures import KITTY, POKER
from kaluki.wording import count, listed

_VERBS = {
    "between": ("deal",),
    "spare": ("keep", "swap", "sell"),
    "bid": ("pass", "bid"),
    "bet": ("check", "call", "fold", "bet"),
    "lead": ("lead",),
    "closing": ("showdown", "wins"),
    "over": (),
}


def apply(state: State, move: Move) -> State | Refusal:
    if move.verb in (*_VERBS["bet"], "lead") and (settled := spare.lapsed(state)):
        state = _begin_poker(settled)
    in_turn = move.seat == state.to_act or state.phase in ("between", "closing", "lead", "over")
    if refusal := out_of_place(
        state, move, in_turn=in_turn, in_order=move.verb in _VERBS[state.phase]
    ):
        return refusal
    return _HANDLERS[state.phase](state._replace(news=""), move)


def legal_moves(state: State) -> list[Move]:
    """For the player to act."""
    seat = state.to_act
    if state.phase == "lead":
        assert state.position
        leads = state.position.leads(seat) if state.leads is None else state.leads
        return [Move("lead", (card,), seat=seat) for card in leads]
    verbs = [verb for verb in _VERBS[state.phase] if verb not in ("bid", "bet", "wins")]
    moves = [Move(verb, seat=seat) for verb in verbs]
    if state.phase in ("bid", "bet"):
        amounts = range(max(state.stakes) + 1, state.bank.coins[seat] + state.stakes[seat] + 1)
        moves += [Move(state.phase, number=amount, seat=seat) for amount in amounts]
    return [move for move in moves if allows(state, move)]


def allows(state: State, move: Move) -> bool:
    """A bid or a bet is judged without what would follow it, so no other hand is looked at."""
    if move.seat == state.to_act and move.verb in _VERBS[state.phase]:
        if state.phase == "bet":
            return move.verb == "fold" or not _bet_breaches(state, _stake_after(state, move))
        if state.phase in ("spare", "bid"):
            return not isinstance(_about_the_spare(state, move), Refusal)
    return not isinstance(apply(state, move), Refusal)


def _deal(state: State, move: Move) -> State:
    rules, players = state.rules, len(state.players)
    dealer = state.bank.dealer_from(state.dealer)
    seated = tuple(seat for seat in clockwise(dealer + 1, players) if seat in state.bank.seated)
    pack, aside = shuffled(DECK, state.seed, state.shuffles), rules["deal.out_of_play"]
    piles = len(seated) if rules["deal.spare"] == "none" else len(seated) + 1
    dealt = [pack[aside + i :: piles] for i in range(piles)]
    hands = dict(zip(seated, dealt, strict=False))
    state = State(
        rules,
        players=state.players,
        seed=state.seed,
        bank=state.bank.ante(dealer),
        dealer=dealer,
        phase="spare",
        shuffles=state.shuffles + 1,
        seated=seated,
        hands=tuple(hands.get(seat, ()) for seat in range(players)),
        aside=pack[:aside],
        spare=dealt[-1] if piles > len(seated) else (),
    )
    # Without a seed the hands are still to be given, and the round begins once they are.
    return state if state.seed is None else begin_round(state)


def begin_round(state: State) -> State:
    return _once_the_spare_is_settled(spare.ask_the_dealer(state))


def _once_the_spare_is_settled(state: State) -> State:
    return state if state.waiting else _begin_poker(state)


def _about_the_spare(state: State, move: Move) -> State | Refusal:
    return spare.bid(state, move) if state.phase == "bid" else spare.decide(state, move)


def _spare(state: State, move: Move) -> State | Refusal:
    after = _about_the_spare(state, move)
    return after if isinstance(after, Refusal) else _once_the_spare_is_settled(after)


def _award(state: State, compartment: str, seats: Sequence[int], how: str = "") -> State:
    share = state.bank.board[compartment] // len(seats)
    who = listed(state.players[seat] for seat in seats)
    verb = "takes" if len(seats) == 1 else "each take"
    state = state.with_news(
        f"{who} {verb} {count(share, 'coin')} from {label_of(state.rules, compartment)}{how}."
    )
    awards = (*state.awards, *(Award(compartment, seat, share) for seat in seats))
    return state._replace(bank=state.bank.award(compartment, seats), awards=awards)


def _begin_poker(state: State) -> State:
    for compartment, seats in held_claims(state.rules, state.hands).items():
        state = _award(state, compartment, seats)
    state = state._replace(stakes=(0,) * len(state.players))
    if not state.rules["poker.played"]:
        return _first_lead(state, poker_winner=state.seated[0])
    *others, dealer = state.seated
    order = state.seated if state.rules["poker.betting"] == "left" else (dealer, *others)
    return state._replace(phase="bet", waiting=order)


def _first_lead(state: State, poker_winner: int) -> State:
    seats = {"poker-winner": poker_winner, "dealer": state.dealer, "left": state.seated[0]}
    return await_lead(state, Position(state.rules, state.hands, seats[state.rules["lead.first"]]))


def _stake_after(state: State, move: Move) -> int:
    stakes = {"check": state.stakes[move.seat], "call": max(state.stakes), "bet": move.number}
    return stakes[move.verb]


def _bet_breaches(state: State, stake: int) -> Breaches:
    bettors = [Record(stake=state.stakes[s], coins=state.bank.coins[s]) for s in state.still_in]
    return state.rules.scope("bet").check(Record(stake=stake, bettors=bettors))


def _bet(state: State, move: Move) -> State | Refusal:
    seat, to_match, waiting = move.seat, max(state.stakes), state.waiting[1:]
    still_in = state.still_in
    if move.verb == "fold":
        state, still_in = state._replace(folded=state.folded | {seat}), still_in[1:]
    else:
        stake = _stake_after(state, move)
        if breaches := _bet_breaches(state, stake):
            return Refusal(breaches)
        bank = state.bank.pay(seat, POKER, stake - state.stakes[seat])
        state = state._replace(bank=bank, stakes=put(state.stakes, seat, stake))
        waiting = tuple(still_in[1:]) if stake > to_match else waiting
    if waiting and len(still_in) > 1:
        return state._replace(waiting=waiting)
    ace_low = state.rules["poker.ace_low"]
    winners = poker.showdown({s: state.hands[s] for s in state.seated if s in still_in}, ace_low)
    best = poker.best_five(state.hands[winners[0]], ace_low)
    how = f" with {best.category}, {spell(best.cards)}" if len(still_in) > 1 else ""
    return _first_lead(_award(state, POKER, winners, how), poker_winner=winners[0])


def await_lead(state: State, position: Position) -> State:
    state = state._replace(hands=position.hands, position=position)
    leader = position.leader
    if leader is None:
        return _end_round(state, position.out)
    if passers := position.passers(leader):
        state = state.with_news(f"The lead passes to {state.players[leader]}.")
    for seat in passers:
        state = state._replace(bank=state.bank.pay(seat, KITTY, state.bank.pass_fee(seat)))
    return state._replace(phase="lead", waiting=(leader,))


def _lead(state: State, move: Move) -> State | Refusal:
    assert state.position
    after = lead(state.position, move.seat, move.cards[0])
    if isinstance(after, Refusal):
        return after
    if refusal := out_of_place(state, move, in_turn=move.seat == state.to_act):
        return refusal
    return after_lead(state, after)


def after_lead(state: State, after: Position) -> State:
    """Pay what a lead and its sequence have won, and find who leads next."""
    before = state.position
    assert before
    if followed := after.played[len(before.played) + 1 :]:
        state = state.with_news(
            f"Then {listed(f'{state.players[s]} plays {spell([c])}' for s, c in followed)}."
        )
    for compartment, seat in after.claims[len(before.claims) :]:
        state = _award(state, compartment, [seat])
    for breach in after.stop:
        state = state.with_news(state.rules.refusal(breach))
    return await_lead(state, after)


def _end_round(state: State, winner: int | None) -> State:
    if winner is None:
        state = state.with_news("Nobody may lead, so the round ends with no winner.")
    else:
        bank = state.bank.end_round(winner, [len(hand) for hand in state.hands])
        won = Award(KITTY, winner, bank.coins[winner] - state.bank.coins[winner])
        name, coins = state.players[winner], count(won.coins, "coin")
        state = state._replace(bank=bank, awards=(*state.awards, won))
        state = state.with_news(f"{name} is out, and takes {coins} from the {KITTY}.")
    state = state._replace(waiting=(), dealer=state.bank.dealer_from(state.seated[0]))
    return between_rounds(state)


def between_rounds(state: State) -> State:
    return _close(state) if state.bank.ends_night else state._replace(phase="between")


def _close(state: State) -> State:
    return state._replace(phase="closing" if state.bank.unclaimed else "over")


def _closing(state: State, move: Move) -> State | Refusal:
    """With a seed the open hands are dealt here. Without one, the record says who won each."""
    if refusal := out_of_place(state, move, in_order=(move.verb == "wins") == (state.seed is None)):
        return refusal
    if move.verb == "wins":
        return _close(_award(state, list(state.bank.board)[move.number], [move.seat]))
    everybody, how = clockwise(state.dealer + 1, len(state.players)), ""
    seats = [seat for seat in everybody if seat in state.bank.seated] or everybody
    while len(seats) > 1:
        pack = shuffled(DECK, state.seed, state.shuffles)
        hands = {seat: pack[i :: len(seats)][: poker.HAND] for i, seat in enumerate(seats)}
        seats = poker.showdown(hands, state.rules["poker.ace_low"])
        state, how = state._replace(shuffles=state.shuffles + 1), f" with {spell(hands[seats[0]])}"
    return _close(_award(state, state.bank.unclaimed[0], seats, how))


_HANDLERS: dict[str, Callable[[State, Move], State | Refusal]] = {
    "between": _deal,
    "spare": _spare,
    "bid": _spare,
    "bet": _bet,
    "lead": _lead,
    "closing": _closing,
}
