"""The pieces that one search may use, and the bound that they give."""

from collections.abc import Callable, Container
from functools import cached_property
from typing import NamedTuple

from kaluki.cards import JOKER, SUIT_FILTERS, Card, Packed, among, has_joker, lowest, pack, size_of
from kaluki.games.rummy.search.bound import (
    MANY_PIECES,
    LowerBound,
    by_first_card,
    lower_bound,
    outside_first,
)
from kaluki.games.rummy.search.new_melds import NewMelds
from kaluki.games.rummy.search.pieces import Piece
from kaluki.games.rummy.search.table_changes import TableChanges, Target
from kaluki.games.rummy.turns.requirements import OpenRows
from kaluki.games.rummy.turns.turn import Turn

# A suit of so many cards, with so many jokers to lay, makes thousands of melds.
_LONG_SUIT_BY_JOKERS = {2: 10, 3: 8, 4: 7}


class Choices(NamedTuple):
    by_lowest: dict[Card, list[Piece]]
    least_left: LowerBound


class Supply:
    """All that a hand could lay in this turn. Each part is found when first needed."""

    def __init__(self, turn: Turn, jokers_in_a_piece: int | None = None) -> None:
        self.turn, self.changes = turn, turn.rules.part(TableChanges)
        self.naturals, self.jokers = pack(turn.hand), turn.hand.count(JOKER)
        self.targets = [Target(turn.table[i], i, own) for i, own in enumerate(turn.own)]
        self.borrowable = sum(
            max(-piece.jokers for piece in self.changes.swaps(target, self.naturals).values())
            for target in self.targets
            if has_joker(target.meld.cards)
        )
        self.most_jokers = self.jokers + self.borrowable
        if jokers_in_a_piece is not None:
            self.most_jokers = min(self.most_jokers, jokers_in_a_piece)

    def _longest_suit(self) -> Packed:
        """As a filter."""
        return max(SUIT_FILTERS, key=lambda suit: size_of(among(self.naturals, suit)))

    def has_long_suit(self) -> bool:
        long = _LONG_SUIT_BY_JOKERS.get(min(self.most_jokers, max(_LONG_SUIT_BY_JOKERS)))
        return long is not None and any(
            size_of(among(self.naturals, s)) >= long for s in SUIT_FILTERS
        )

    def new_melds(self, ruled_out: Container[int] = ()) -> list[Piece]:
        """Without the families in these places."""
        families = self.turn.rules.part(NewMelds).families(self.naturals, self.most_jokers)
        return [
            piece for i, family in enumerate(families) if i not in ruled_out for piece in family
        ]

    @cached_property
    def _table_pieces(self) -> list[Piece]:
        every_result = self.turn.duties.minds_the_table
        return [
            piece
            for target in self.targets
            for piece in self.changes.pieces(target, self.naturals, self.most_jokers, every_result)
        ]

    def table_pieces(self, rows: OpenRows) -> list[Piece]:
        if not self.targets:
            return []
        if rows.additions and rows.swaps:
            return self._table_pieces
        if rows.additions:
            return [piece for piece in self._table_pieces if not piece.ways[0].laid.swapped_out]
        targets = self.targets if rows.swaps else ()
        swaps = (self.changes.swaps(target, self.naturals).values() for target in targets)
        return [piece for pieces in swaps for piece in pieces if piece.naturals]

    def choices(self, pieces: list[Piece], spend: Callable[[int], None]) -> Choices:
        spend(len(pieces) // 8)
        groups = by_lowest = by_first_card(pieces, lowest)
        first: Callable[[Packed], Card] = lowest
        if len(pieces) > MANY_PIECES:
            # The bound is the same in any order. In this one it is found much sooner.
            first = outside_first(self._longest_suit())
            likeliest = sorted(pieces, key=lambda piece: (piece.jokers, -size_of(piece.naturals)))
            groups = by_first_card(likeliest, first)
        return Choices(by_lowest, lower_bound(groups, first, self.jokers, self.borrowable, spend))
