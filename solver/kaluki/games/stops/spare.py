"""Settle the spare hand: the dealer keeps, swaps or sells, and the others bid.

Each step gives a state with nobody `waiting` once the spare hand is settled.
"""

from typing import assert_never

from kaluki.formulas.evaluate import Record
from kaluki.games.moves import Refusal
from kaluki.games.seats import put
from kaluki.games.stops.events import SpareSold
from kaluki.games.stops.moves import Bid, Keep, Pass, Sell, SpareMove, Swap
from kaluki.games.stops.refusals import out_of_place
from kaluki.games.stops.sequences import board
from kaluki.games.stops.state import State
from kaluki.rulesets.ruleset import RuleSet


def may_take_spare(rules: RuleSet) -> bool:
    return rules["deal.spare"] not in ("none", "dead")


def may_sell_spare(rules: RuleSet) -> bool:
    return rules["deal.spare"] in ("swap-or-sell", "swap-and-sell")


def _choices_left(state: State) -> set[Swap | Sell]:
    terms, both = state.rules["deal.spare"], set[Swap | Sell]([Swap(), Sell()])
    if terms == "swap-and-sell":
        return both - state.dealers_choices
    if state.dealers_choices or not may_take_spare(state.rules):
        return set()
    return both if terms == "swap-or-sell" else {Swap()}


def ask_the_dealer(state: State) -> State:
    waiting = (state.dealer,) if _choices_left(state) else ()
    return state._replace(phase="spare", waiting=waiting)


def _barred(state: State, seat: int) -> Refusal | None:
    groups = (cards for each in state.rules.part(board) for cards in each.winners)
    money = {cards[0] for cards in groups if len(cards) == 1}
    case = Record(money_cards=len(money & set(state.hands[seat])), player=state.players[seat])
    breaches = state.rules.scope("spare").check(case)
    return Refusal(breaches) if breaches else None


def _take(state: State, seat: int) -> State:
    return state._replace(hands=put(state.hands, seat, state.spare), spare=state.hands[seat])


def make(state: State, seat: int, move: SpareMove) -> State | Refusal:
    match move:
        case Keep():
            return state._replace(waiting=())
        case Swap() | Sell():
            return _swap_or_sell(state, seat, move)
        case Bid() | Pass():
            return _bid_or_pass(state, seat, move)
    assert_never(move)


def _swap_or_sell(state: State, seat: int, move: Swap | Sell) -> State | Refusal:
    if refusal := out_of_place(state, seat, in_order=move in _choices_left(state)):
        return refusal
    state = state._replace(dealers_choices=state.dealers_choices | {move})
    if isinstance(move, Swap):
        return _barred(state, state.dealer) or ask_the_dealer(_take(state, state.dealer))
    return state._replace(phase="bid", waiting=state.seated[:-1], stakes=(0,) * len(state.players))


def _bid_or_pass(state: State, seat: int, move: Bid | Pass) -> State | Refusal:
    waiting = state.waiting[1:]
    if isinstance(move, Bid):
        fair = max(state.stakes) < move.coins <= state.bank.coins[seat]
        if refusal := out_of_place(state, seat, available=fair) or _barred(state, seat):
            return refusal
        state = state._replace(stakes=put(state.stakes, seat, move.coins))
        if state.rules["deal.sale"] == "auction":
            waiting += (seat,)
    is_unopposed = len(waiting) == 1 and 0 < state.stakes[waiting[0]] == max(state.stakes)
    return state._replace(waiting=waiting) if waiting and not is_unopposed else _close_sale(state)


def _close_sale(state: State) -> State:
    if not (price := max(state.stakes)):
        return ask_the_dealer(state)
    buyer = state.stakes.index(price)
    state = _take(state._replace(bank=state.bank.pay(buyer, state.dealer, price)), buyer)
    return state.with_event(SpareSold(buyer, price))._replace(waiting=())


def lapsed(state: State) -> State | None:
    """Settle the spare hand if all have had a say, since a record may omit a last keep or pass."""
    if state.phase == "spare" and state.dealers_choices:
        return state._replace(waiting=())
    if state.phase == "bid" and all(state.stakes[seat] for seat in state.waiting):
        return _close_sale(state)
    return None
