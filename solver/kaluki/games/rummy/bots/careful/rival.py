"""Guess how likely the next player is to want a card, from what they have taken and thrown."""

from collections.abc import Iterator
from math import prod

from kaluki.cards import JOKER, ONE, Card, Cards
from kaluki.games.rummy import rows
from kaluki.games.rummy.bots.careful.card_count import CardCount, History
from kaluki.games.rummy.bots.careful.partials import Partial, Partials
from kaluki.games.rummy.moves import Discard
from kaluki.games.rummy.state import State
from kaluki.games.rummy.turns.requirements import Prospects

_DISCARDS_REMEMBERED = 6
# These scale the chance that a player holds a card that melds with one they threw, or took.
_BESIDE_A_DISCARD, _BESIDE_A_TAKEN_CARD = 0.45, 2.0


class Rival:
    def __init__(self, state: State, seat: int, history: History, count: CardCount) -> None:
        self._state, self._seat, self._count = state, seat, count
        self._partials = state.rules.part(Partials)
        thrown = [move.card for by, move, _ in history if by == seat and isinstance(move, Discard)]
        self._leaning: dict[Card, float] = {}
        for cards, factor in (
            (thrown[-_DISCARDS_REMEMBERED:], _BESIDE_A_DISCARD),
            (count.shown[seat], _BESIDE_A_TAKEN_CARD),
        ):
            for card in cards:
                gaps = (gap for meld in self._melds_with(card) for gap in meld.gaps)
                for mate in {each for gap in gaps for each in gap}:
                    self._leaning[mate] = self._leaning.get(mate, 1) * factor

    def wants(self, card: Card) -> float:
        """Return the chance that the rival wants this card."""
        if card == JOKER or self._could_add(card):
            return 1
        return min(1, sum(map(self._holds_the_rest, self._melds_with(card))))

    def _melds_with(self, card: Card) -> Iterator[Partial]:
        families = self._partials.families(ONE[card]) if card != JOKER else []
        return (partial for family in families for partial in family if partial.is_shortest)

    def _holds_the_rest(self, meld: Partial) -> float:
        chances = [self._holds_one_of(gap) for gap in meld.gaps]
        is_a_set = len(set(meld.gaps)) < len(meld.gaps)  # A set's gaps draw on the same cards.
        return prod(chances) / (len(chances) if is_a_set else 1)

    def _holds_one_of(self, cards: Cards) -> float:
        count, hand = self._count, self._state.hands[self._seat]
        if any(card in count.shown[self._seat] for card in cards):
            return 1
        copies = sum(count.unseen[card] * self._leaning.get(card, 1) for card in cards)
        return count.chance(copies, draws=len(hand))

    def _could_add(self, card: Card) -> bool:
        """Tell whether the rival could take this card and add it to a meld on the table."""
        state, partials = self._state, self._partials
        if self._seat not in state.opened:
            return False
        melds = zip(state.table, state.owners, strict=True)
        if not any(card in partials.usable_on(meld, owner == self._seat) for meld, owner in melds):
            return False
        turn = state._replace(in_turn=self._seat).start_turn((card,), took=card)
        tally = turn.requirements.tally(rows.added((card,), own=False), card)
        return not turn.requirements.hopeless(
            tally, turn.early, Prospects(False, holds_taken=False)
        )
