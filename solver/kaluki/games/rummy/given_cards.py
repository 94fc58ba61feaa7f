"""Play a Kaluki hand in which the caller chooses every card."""

from collections.abc import Mapping

from kaluki.cards import NAMES, Cards, names, spell
from kaluki.games.moves import Refusal
from kaluki.games.rummy.deal import at_deal, begin_without_drawing, deal, start
from kaluki.games.rummy.engine import apply
from kaluki.games.rummy.mistakes.forced_moves import with_cards
from kaluki.games.rummy.moves import Allow, Draw, RummyMove
from kaluki.games.rummy.pack import require_supply
from kaluki.games.rummy.state import State
from kaluki.games.rummy.turns.turn import refuse_move, without
from kaluki.games.state import GivenDeal
from kaluki.rulesets.ruleset import RuleSet


def deal_given(rules: RuleSet, given: GivenDeal) -> State:
    state = start(rules, given.players, 0, given.dealer, frozenset())
    state = deal(at_deal(state, given.deal_number - 1))
    state = state._replace(hands=given.hands, stock=given.stock[::-1], discards=given.discards)
    require_supply(state.rules, state.all_cards)
    return begin_without_drawing(state) if state.turn else state


def cards_drawn(before: State, after: State, move: Draw | Allow) -> tuple[int, Cards]:
    """Return who has had cards from the stock by this move, and those cards."""
    is_a_call = isinstance(move, Allow)
    seat = before.callers[0] if is_a_call else before.in_turn
    return seat, after.hands[seat][len(before.hands[seat]) + is_a_call :]


def apply_given(state: State, seat: int, move: RummyMove, drawn: Cards) -> State | Refusal:
    if not (drawn and isinstance(move, Draw | Allow)):
        return apply(state, seat, move)
    after = apply(state, seat, type(move)())
    if isinstance(after, Refusal) or after.hand_is_over:
        return after
    drawer, from_the_top = cards_drawn(state, after, move)
    stock, lacking = without(after.stock + from_the_top, drawn)
    if lacking or len(from_the_top) != len(drawn):
        return refuse_move(state.rules, missing=f"The stock cannot give {spell(drawn)}")
    hand = after.hands[drawer][: -len(drawn)] + drawn
    return with_cards(after._replace(stock=stock), drawer, hand)


def piles_json(state: State) -> Mapping[str, object]:
    return {
        "table": [names(meld.cards) for meld in state.table],
        "stock": len(state.stock),
        "discards": len(state.discards),
        "discard": NAMES[state.discards[-1]] if state.discards else None,
        "scores": list(state.standings.scores),
    }
