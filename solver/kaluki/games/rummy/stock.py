"""Take cards from the stock, and make a new one from the discards when it runs out."""

from kaluki.cards import Cards
from kaluki.games.rummy.deal import shuffle
from kaluki.games.rummy.events import KnownCardDrawn, Restocked
from kaluki.games.rummy.state import State


def from_stock(state: State) -> tuple[State, Cards]:
    """Take the top card, from a new stock if need be. Return no card once there is none."""
    state = _restocked(state)
    card = state.stock[-1:]
    if card and state.stock_is_known:
        state = state._replace(events=(*state.events, KnownCardDrawn(*card)))
    return state._replace(stock=state.stock[:-1]), card


def _restocked(state: State) -> State:
    """Make a new stock of all the discards but the top one, if one is needed and allowed."""
    pile, rules = state.discards[:-1], state.rules
    if state.stock or not pile or state.reshuffles >= rules["stock.reshuffles"]:
        return state
    is_shuffled = rules["stock.shuffled"]
    return state._replace(
        stock=shuffle(state, pile) if is_shuffled else pile[::-1],
        discards=state.discards[-1:],
        shuffles=state.shuffles + 1 if is_shuffled else state.shuffles,
        reshuffles=state.reshuffles + 1,
        events=(*state.events, Restocked(is_shuffled)),
    )
