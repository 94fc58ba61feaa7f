"""Gather the pieces that one search may use, and the lower bounds that they give."""

from collections.abc import Callable, Container
from functools import cached_property
from typing import NamedTuple

from kaluki.cards import (
    JOKER,
    MOST_CARDS,
    ONE,
    SUIT_FILTERS,
    Card,
    Packed,
    among,
    has_joker,
    lowest,
    pack,
    size_of,
    suit_of,
    unpack,
)
from kaluki.games.rummy.melds.shapes import RUN
from kaluki.games.rummy.search.bound import MANY_PIECES, LowerBound, by_first_card, lower_bound
from kaluki.games.rummy.search.new_melds import Family, NewMelds
from kaluki.games.rummy.search.pieces import Piece
from kaluki.games.rummy.search.table_changes import TableChanges, Target
from kaluki.games.rummy.turns.requirements import MoveKinds
from kaluki.games.rummy.turns.turn import Turn

# A suit of so many cards, with so many jokers to lay, makes thousands of runs.
_LONG_SUIT_BY_JOKERS = {2: 10, 3: 8, 4: 7}


class Choices(NamedTuple):
    """The choices are some pieces, grouped by their lowest card, and the bound that they give."""

    by_lowest: dict[Card, list[Piece]]
    least_left: LowerBound


class Supply:
    """A supply is all that a hand could lay in this turn. Each part is found when first needed."""

    def __init__(
        self,
        turn: Turn,
        jokers_in_a_piece: int = MOST_CARDS,
        jokers_in_a_long_run: int = MOST_CARDS,
    ) -> None:
        self.turn, self.changes = turn, turn.rules.part(TableChanges)
        self.naturals, self.jokers = pack(turn.hand), turn.hand.count(JOKER)
        self.targets = [Target(turn.table[i], i, own) for i, own in enumerate(turn.own)]
        # Swaps could free this many jokers.
        self.borrowable = sum(
            max(-piece.jokers for piece in self.changes.swaps(target, self.naturals).values())
            for target in self.targets
            if has_joker(target.meld.cards)
        )
        self.most_jokers = min(self.jokers + self.borrowable, jokers_in_a_piece)
        self.long_suits = _long_suits(self.naturals, self.most_jokers)
        self._jokers_in_a_long_run = jokers_in_a_long_run

    def _jokers_by_suit(self, jokers: int) -> list[int]:
        fewer = min(jokers, self._jokers_in_a_long_run)
        return [fewer if among(self.long_suits, suit) else jokers for suit in SUIT_FILTERS]

    def families(self, jokers: int) -> list[Family]:
        """Return the new melds that hold at most so many jokers."""
        by_suit = self._jokers_by_suit(jokers) if self.long_suits else ()
        return self.turn.rules.part(NewMelds).families(self.naturals, jokers, by_suit)

    def new_melds(self, ruled_out: Container[int] = ()) -> list[Piece]:
        """Return the new melds, leaving out the families whose indexes are `ruled_out`."""
        families = enumerate(self.families(self.most_jokers))
        return [piece for i, family in families if i not in ruled_out for piece in family]

    @cached_property
    def _table_pieces(self) -> list[Piece]:
        by_suit, pieces = self._jokers_by_suit(self.most_jokers), []
        every_result = self.turn.requirements.reads_the_table
        for target in self.targets:
            kind, cards = target.meld
            jokers = by_suit[suit_of(cards[0])] if kind == RUN else self.most_jokers
            pieces += self.changes.pieces(target, self.naturals, jokers, every_result)
        return pieces

    def table_pieces(self, kinds: MoveKinds) -> list[Piece]:
        if not self.targets:
            return []
        if kinds.additions and kinds.swaps:
            return self._table_pieces
        if kinds.additions:
            return [piece for piece in self._table_pieces if not piece.ways[0].laid.swapped_out]
        targets = self.targets if kinds.swaps else ()
        swaps = (self.changes.swaps(target, self.naturals).values() for target in targets)
        return [piece for pieces in swaps for piece in pieces if piece.naturals]

    def choices(self, pieces: list[Piece], spend: Callable[[int], None]) -> Choices:
        spend(len(pieces) // 8)
        groups = by_lowest = by_first_card(pieces, lowest)
        first: Callable[[Packed], Card] = lowest
        if len(pieces) > MANY_PIECES:
            # The bound is the same in any order. In this one it is found much sooner.
            first = self._hardest_card
            likeliest = sorted(pieces, key=lambda piece: (piece.jokers, -size_of(piece.naturals)))
            groups = by_first_card(likeliest, first)
        return Choices(by_lowest, lower_bound(groups, first, self.jokers, self.borrowable, spend))

    def _hardest_card(self, naturals: Packed) -> Card:
        """Return a card outside the long suits if there is one, as a hand fails soonest there."""
        return lowest(naturals - among(naturals, self.long_suits) or naturals)

    def jokers_for_long_runs(self, to_beat: int, spend: Callable[[int], None]) -> int:
        """Return the most jokers that the long suits' runs could get in a plan better than this.

        The other cards need the rest. It is supposed that any card of a long suit can be laid by
        itself, so the answer does not depend on which of their runs are in this supply.
        """
        if self.turn.new_melds:  # Cards may join these too, and no piece shows that.
            return self.most_jokers
        free = [Piece(ONE[card], 0, ()) for card in unpack(among(self.naturals, self.long_suits))]
        pieces = [*free, Piece(0, 1, ()), *self.new_melds(), *self._table_pieces]
        groups = by_first_card(pieces, self._hardest_card)
        least_left = lower_bound(groups, self._hardest_card, self.jokers, self.borrowable, spend)
        for taken in range(self.most_jokers, 0, -1):
            if least_left(self.naturals, self.jokers - taken, to_beat) < to_beat:
                return taken
        return 0


def _long_suits(naturals: Packed, jokers: int) -> Packed:
    """Return a filter that lets through the suits that make very many runs."""
    long = _LONG_SUIT_BY_JOKERS.get(min(jokers, max(_LONG_SUIT_BY_JOKERS)))
    return sum([s for s in SUIT_FILTERS if size_of(among(naturals, s)) >= long]) if long else 0
