"""Count the cards that are still to come, and what the others have shown of their hands."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kaluki.cards import JOKER, Card, unpinned
from kaluki.games.codec import cards_of
from kaluki.games.moves import MadeMove
from kaluki.games.rummy.moves import Allow, Call, Draw, Pass, RummyMove, Swap, Take
from kaluki.games.rummy.pack import whole_pack
from kaluki.games.rummy.state import State

History = Sequence[MadeMove[RummyMove]]


class CardCount:
    def __init__(self, state: State, seat: int, history: History) -> None:
        self.shown = _still_held(history, len(state.players))
        in_view = [*state.hands[seat], *state.discards]
        in_view += [unpinned(card) for meld in state.table for card in meld.cards]
        in_view += [card for each, cards in enumerate(self.shown) if each != seat for card in cards]
        self.unseen = Counter(whole_pack(state.rules)) - Counter(in_view)
        self.total = max(1, self.unseen.total())

    def copies(self, cards: Iterable[Card]) -> int:
        return sum([self.unseen[card] for card in cards])

    def chance(self, copies: float, draws: float) -> float:
        """Return the chance that one of so many copies comes within so many draws."""
        return float(1 - (1 - min(1, copies / self.total)) ** draws)


def turns_left(state: State) -> float:
    """Return how many turns each player has until the hand is void, if all draw from the stock."""
    reshuffles: int = state.rules["stock.reshuffles"] - state.reshuffles
    draws = len(state.stock) + reshuffles * (len(state.stock) + len(state.discards) - 1)
    return draws / state.standings.out.count(False)


def _still_held(history: History, players: int) -> list[list[Card]]:
    """Return the cards that each seat took in full view, and has not played since."""
    held: list[list[Card]] = [[] for _ in range(players)]
    caller = 0
    for seat, move, _ in history:
        if type(move) in (Pass, Draw):  # These are most of a hand's moves, and show no card.
            continue
        if isinstance(move, Call):
            caller = seat
        elif isinstance(move, (Take, Allow)):
            held[caller if isinstance(move, Allow) else seat] += cards_of(move)
        else:
            for card in map(unpinned, cards_of(move)) if held[seat] else ():
                if card in held[seat]:
                    held[seat].remove(card)
            if isinstance(move, Swap):
                held[seat].append(JOKER)
    return held
