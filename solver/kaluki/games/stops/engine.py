"""Apply moves to a night, and list the legal ones by the same checks."""

from collections.abc import Mapping, Sequence
from typing import assert_never

from kaluki.cards import DECK, Card, Cards
from kaluki.formulas.evaluate import Record
from kaluki.games.moves import Deal, Refusal
from kaluki.games.seats import clockwise, filled, put, require_room, shuffled
from kaluki.games.stops import moves, poker, spare
from kaluki.games.stops.events import Awarded, Followed, LeadPassed, NobodyMayLead, Stopped, WentOut
from kaluki.games.stops.moves import CODEC, PokerMove, SpareMove, StopsMove
from kaluki.games.stops.refusals import out_of_place
from kaluki.games.stops.sequences import Position, check_deck, held_claims, lead
from kaluki.games.stops.state import Award, State, with_hands
from kaluki.rulesets.ruleset import Breaches
from kaluki.rulesets.structures import KITTY, POKER


def apply(state: State, seat: int, move: StopsMove) -> State | Refusal:
    if isinstance(move, PokerMove | moves.Lead) and (settled := spare.lapsed(state)):
        state = _begin_poker(settled)
    in_order = state.phase in move.phases
    # The clauses on leads say best why somebody else may not lead, so they are asked first.
    is_judged_later = state.phase == "lead" and (isinstance(move, moves.Lead) or not in_order)
    in_turn = seat == state.to_act or state.hand_is_over or is_judged_later
    if refusal := out_of_place(state, seat, in_turn=in_turn, in_order=in_order):
        return refusal
    state = state._replace(events=())
    match move:
        case Deal():
            return deal(state)
        case moves.Keep() | moves.Swap() | moves.Sell() | moves.Bid() | moves.Pass():
            after = spare.make(state, seat, move)
            return after if isinstance(after, Refusal) else _once_the_spare_is_settled(after)
        case moves.Check() | moves.Bet() | moves.Call() | moves.Fold():
            return _bet(state, seat, move)
        case moves.Lead(card):
            return _lead(state, seat, card)
        case moves.Showdown() | moves.Win():
            return _closing(state, seat, move)
    assert_never(move)


def legal_moves(state: State) -> list[StopsMove]:
    seat, found = state.to_act, CODEC.bare_moves(state.phase)
    if state.phase in ("bid", "bet"):
        amounts = range(max(state.stakes) + 1, state.bank.coins[seat] + state.stakes[seat] + 1)
        found += map(moves.Bid, amounts) if state.phase == "bid" else map(moves.Bet, amounts)
    found = [move for move in found if allows(state, seat, move)]
    if state.phase == "lead":
        assert state.position
        found += map(moves.Lead, state.position.leads(seat) if state.leads is None else state.leads)
    return found


def allows(state: State, seat: int, move: StopsMove) -> bool:
    # A bid or a bet is judged without what would follow it, so no other hand is looked at.
    if seat == state.to_act and state.phase in move.phases:
        if isinstance(move, moves.Fold):
            return True
        if isinstance(move, PokerMove):
            return not _bet_breaches(state, _stake_after(state, move))
        if isinstance(move, SpareMove):
            return not isinstance(spare.make(state, seat, move), Refusal)
    return not isinstance(apply(state, seat, move), Refusal)


def deal(state: State) -> State:
    dealt = just_dealt(state)
    # Without a seed the hands are still to be given, and the round begins once they are.
    return dealt if state.seed is None else begin_round(dealt)


def deal_hands(state: State, hands: Mapping[int, Cards]) -> State:
    """Deal the given hands, and the others by the seed. Any cards left over are out of play."""
    dealt, given = just_dealt(state), sum(hands.values(), ())
    check_deck(given)
    require_room(dealt.players, hands, dealt.hands)
    rest = (card for card in shuffled(DECK, state.seed, state.shuffles) if card not in given)
    held = [hands.get(seat) or filled((), len(own), rest) for seat, own in enumerate(dealt.hands)]
    return begin_round(with_hands(dealt, tuple(held), filled((), len(dealt.spare), rest)))


def just_dealt(state: State) -> State:
    rules, players = state.rules, len(state.players)
    dealer = state.bank.dealer_from(state.dealer)
    seated = tuple(seat for seat in clockwise(dealer + 1, players) if seat in state.bank.seated)
    pack, aside = shuffled(DECK, state.seed, state.shuffles), rules["deal.out_of_play"]
    piles = len(seated) if rules["deal.spare"] == "none" else len(seated) + 1
    dealt = [pack[aside + i :: piles] for i in range(piles)]
    hands = dict(zip(seated, dealt, strict=False))
    return State(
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


def begin_round(state: State) -> State:
    return _once_the_spare_is_settled(spare.ask_the_dealer(state))


def _once_the_spare_is_settled(state: State) -> State:
    return state if state.waiting else _begin_poker(state)


def _award(
    state: State, compartment: str, seats: Sequence[int], shown: Cards = (), category: str = ""
) -> State:
    share = state.bank.board[compartment] // len(seats)
    state = state.with_event(Awarded(compartment, tuple(seats), share, shown, category))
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


def _stake_after(state: State, move: moves.Check | moves.Call | moves.Bet) -> int:
    if isinstance(move, moves.Bet):
        return move.coins
    return max(state.stakes) if isinstance(move, moves.Call) else state.stakes[state.to_act]


def _bet_breaches(state: State, stake: int) -> Breaches:
    bettors = [Record(stake=state.stakes[s], coins=state.bank.coins[s]) for s in state.still_in]
    return state.rules.scope("bet").check(Record(stake=stake, bettors=bettors))


def _bet(state: State, seat: int, move: PokerMove) -> State | Refusal:
    to_match, waiting = max(state.stakes), state.waiting[1:]
    still_in = state.still_in
    if isinstance(move, moves.Fold):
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
    ace = poker.ace_in(state.rules)
    winners = poker.showdown({s: state.hands[s] for s in state.seated if s in still_in}, ace)
    best = poker.best_five(state.hands[winners[0]], ace)
    if len(still_in) > 1:
        return _first_lead(_award(state, POKER, winners, best.cards, best.category), winners[0])
    return _first_lead(_award(state, POKER, winners), winners[0])


def await_lead(state: State, position: Position) -> State:
    state = state._replace(hands=position.hands, position=position)
    leader = position.leader
    if leader is None:
        return _end_round(state, position.out)
    if passers := position.passers(leader):
        state = state.with_event(LeadPassed(leader))
    for seat in passers:
        state = state._replace(bank=state.bank.forfeit(seat, state.bank.pass_fee(seat)))
    return state._replace(phase="lead", waiting=(leader,))


def _lead(state: State, seat: int, card: Card) -> State | Refusal:
    assert state.position
    after = lead(state.position, seat, card)
    if isinstance(after, Refusal):
        return after
    if refusal := out_of_place(state, seat, in_turn=seat == state.to_act):
        return refusal
    return after_lead(state, after)


def after_lead(state: State, after: Position) -> State:
    """Pay what a lead and its sequence have won, and find who leads next."""
    before = state.position
    assert before
    if followed := after.played[len(before.played) + 1 :]:
        state = state.with_event(Followed(followed))
    for compartment, seat in after.claims[len(before.claims) :]:
        state = _award(state, compartment, [seat])
    for breach in after.stop:
        is_told = "{held" in breach.clause.refusal and breach.case["held"]
        state = state.with_event(Stopped(after.played[-1][1], breach.clause.id, is_told))
    return await_lead(state, after)


def _end_round(state: State, winner: int | None) -> State:
    if winner is None:
        state = state.with_event(NobodyMayLead())
    else:
        bank = state.bank.end_round(winner, [len(hand) for hand in state.hands])
        won = Award(KITTY, winner, bank.coins[winner] - state.bank.coins[winner])
        state = state._replace(bank=bank, awards=(*state.awards, won))
        state = state.with_event(WentOut(winner, won.coins))
    state = state._replace(waiting=(), dealer=state.bank.dealer_from(state.seated[0]))
    return between_rounds(state)


def between_rounds(state: State) -> State:
    return _close(state) if state.bank.ends_night else state._replace(phase="between")


def _close(state: State) -> State:
    return state._replace(phase="closing" if state.bank.unclaimed else "over")


def _closing(state: State, seat: int, move: moves.Showdown | moves.Win) -> State | Refusal:
    """Award one compartment at the end of the night, by a seeded showdown or as a record says."""
    in_order = isinstance(move, moves.Win) == (state.seed is None)
    if refusal := out_of_place(state, seat, in_order=in_order):
        return refusal
    if isinstance(move, moves.Win):
        return _close(_award(state, move.compartment, [seat]))
    everybody, shown = clockwise(state.dealer + 1, len(state.players)), Cards()
    seats = [seat for seat in everybody if seat in state.bank.seated] or everybody
    while len(seats) > 1:
        pack = shuffled(DECK, state.seed, state.shuffles)
        hands = {seat: pack[i :: len(seats)][: poker.HAND] for i, seat in enumerate(seats)}
        seats = poker.showdown(hands, poker.ace_in(state.rules))
        state, shown = state._replace(shuffles=state.shuffles + 1), hands[seats[0]]
    return _close(_award(state, state.bank.unclaimed[0], seats, shown))
