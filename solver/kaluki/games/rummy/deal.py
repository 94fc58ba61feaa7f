"""Seat the players, and deal."""

from collections.abc import Mapping, Sequence

from kaluki.cards import UNSEEN, Card, Cards
from kaluki.errors import InputError
from kaluki.games.rummy.pack import require_supply, whole_pack
from kaluki.games.rummy.scores.standings import sit_down
from kaluki.games.rummy.state import State
from kaluki.games.rummy.turns.opening import contract_for
from kaluki.games.rummy.turns.turn import without
from kaluki.games.seats import clockwise, filled, put, require_room, shuffled
from kaluki.rulesets.ruleset import RuleSet


def draw_seats(rules: RuleSet, players: Sequence[str], seed: int) -> tuple[str, ...]:
    drawn = shuffled(players, seed, "seats")
    if rules["deal.seating"] == "draw":
        return drawn
    return tuple(players[seat] for seat in clockwise(players.index(drawn[0]), len(players)))


def start(
    rules: RuleSet, players: Sequence[str], seed: int | None, dealer: int, late: frozenset[int]
) -> State:
    standings = sit_down(rules, len(players), late)
    return State(standings.rules, tuple(players), seed, standings, dealer)


def at_deal(state: State, deals_played: int) -> State:
    return state._replace(standings=state.standings._replace(deals=deals_played))


def next_playing(state: State, seat: int) -> int:
    out = state.standings.out
    after = (seat + 1) % len(out)
    return out.index(False, after) if False in out[after:] else out.index(False)


def shuffle(state: State, cards: Sequence[Card]) -> Cards:
    if state.seed is None:
        return (UNSEEN,) * len(cards)
    return shuffled(cards, state.seed, state.shuffles)


def deal(state: State) -> State:
    rules, standings = state.rules, state.standings
    dealer = next_playing(state, state.dealer - 1)
    order = [s for s in clockwise(dealer + 1, len(state.players)) if not standings.out[s]]
    pack = shuffle(state, whole_pack(rules))
    dealt = contract_for(rules, standings.deal_number).cards * len(order)
    if dealt + 1 >= len(pack):
        problem = f"a pack of {len(pack)} cards is too small to deal {dealt}"
        raise InputError(problem, code="impossible")
    hands = {seat: pack[i : dealt : len(order)] for i, seat in enumerate(order)}
    turned = 1 if rules["deal.upcard"] else 0
    state = State(
        rules,
        players=state.players,
        seed=state.seed,
        standings=standings,
        dealer=dealer,
        phase="draw",
        shuffles=state.shuffles + 1,
        hands=tuple(hands.get(seat, ()) for seat in range(len(state.players))),
        stock=pack[dealt + turned :][::-1],
        discards=pack[dealt : dealt + turned],
        in_turn=order[0] if rules["deal.starts"] == "left" else dealer,
        calls=(0,) * len(state.players),
        rounds=(1,) * len(state.players),
    )
    if rules["deal.first_turn"] == "draws":
        return state
    hand = state.hands[state.in_turn] + state.stock[-1:]
    state = state._replace(hands=put(state.hands, state.in_turn, hand), stock=state.stock[:-1])
    return begin_without_drawing(state)


def deal_hands(state: State, hands: Mapping[int, Cards]) -> State:
    """Deal the given hands, and the other cards by the seed.

    A starter who is given a hand of the usual size still gets any extra card.
    """
    dealt = deal(state)
    require_supply(dealt.rules, sum(hands.values(), ()))
    require_room(dealt.players, hands, dealt.hands)
    sizes = {seat: len(hands.get(seat, hand)) for seat, hand in enumerate(dealt.hands)}
    if dealt.turn and sizes[dealt.in_turn] == len(dealt.turn.hand) - 1:
        sizes[dealt.in_turn] += 1
    rest = iter(shuffle(state, without(whole_pack(dealt.rules), sum(hands.values(), ()))[0]))
    held = [filled(hands.get(seat, ()), size, rest) for seat, size in sizes.items()]
    discards = filled((), len(dealt.discards), rest)
    dealt = dealt._replace(hands=tuple(held), discards=discards, stock=tuple(rest))
    return begin_without_drawing(dealt) if dealt.turn else dealt


def begin_without_drawing(state: State) -> State:
    turn = state.start_turn(state.hands[state.in_turn], None)
    only_discards = state.rules["deal.first_turn"] == "discards"
    return state._replace(phase="meld", turn=turn._replace(only_discards=only_discards))
