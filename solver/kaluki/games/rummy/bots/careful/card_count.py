"""Which cards are still to come, and what the others have shown of their hands."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kaluki.cards import JOKER, Card, unpinned
from kaluki.games.moves import Event
from kaluki.games.rummy.pack import whole_pack
from kaluki.games.rummy.state import State


class CardCount:
    def __init__(self, state: State, seat: int, history: Sequence[Event]) -> None:
        self.shown = _still_held(history, len(state.players))
        self.unseen = Counter(whole_pack(state.rules))
        in_view = [*state.hands[seat], *state.discards]
        in_view += [unpinned(card) for meld in state.table for card in meld.cards]
        in_view += [card for each, cards in enumerate(self.shown) if each != seat for card in cards]
        self.unseen.subtract(in_view)
        self.unseen = +self.unseen
        self.total = max(1, self.unseen.total())

    def copies(self, cards: Iterable[Card]) -> int:
        return sum([self.unseen[card] for card in cards])

    def chance(self, copies: float, draws: float) -> float:
        """That one of so many copies comes within so many draws."""
        return float(1 - (1 - min(1, copies / self.total)) ** draws)


def turns_left(state: State) -> float:
    """For each player, until the hand is void, if all draw from the stock."""
    reshuffles: int = state.rules["stock.reshuffles"] - state.reshuffles
    draws = len(state.stock) + reshuffles * (len(state.stock) + len(state.discards) - 1)
    return draws / state.standings.out.count(False)


def _still_held(history: Sequence[Event], players: int) -> list[list[Card]]:
    """By seat: cards that were taken in full view, and have not been played since."""
    held: list[list[Card]] = [[] for _ in range(players)]
    caller = 0
    for move, _ in history:
        if move.verb == "call":
            caller = move.seat
        elif move.verb in ("take", "allow"):
            held[caller if move.verb == "allow" else move.seat] += move.cards
        else:
            for card in map(unpinned, move.cards):
                if card in held[move.seat]:
                    held[move.seat].remove(card)
            if move.verb == "swap":
                held[move.seat].append(JOKER)
    return held
