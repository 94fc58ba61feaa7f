"""A piece is some cards that can leave a hand together, as a new meld or a change to an old one."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from kaluki.cards import JOKER, ONE, Card, Cards, Packed, every_copy
from kaluki.games.rummy.moves import TableMove
from kaluki.games.rummy.rows import Laid

T = TypeVar("T")
NEW_MELD = -1
_MOST_SHARED = 128
_SHARED: dict[Hashable, Any] = {}


class Way(NamedTuple):
    """A way is one arrangement of a piece's cards on the table."""

    laid: Laid = Laid()
    moves: tuple[TableMove, ...] = ()
    value: int = 0  # Only a new meld has a value.


class Piece(NamedTuple):
    naturals: Packed
    jokers: int  # Jokers that the piece frees are subtracted, so the count can be negative.
    ways: Sequence[Way]
    target: int = NEW_MELD  # This is the index of the table meld that it changes.


def selections(cards: Cards) -> Iterator[Cards]:
    """Yield every different choice of one or more of the cards."""
    for size in range(1, len(cards) + 1):
        yield from dict.fromkeys(combinations(cards, size))


def taken_filter(took: Card | None) -> Packed:
    """Return a filter that lets through the card taken from the discards, if it is natural."""
    return every_copy([ONE[took]]) if took and took != JOKER else 0


def shared(key: Hashable, build: Callable[[], T]) -> T:
    """Build something once for all the rule sets whose linked formulas give this key."""
    found: T = _SHARED.pop(key, None) or build()
    _SHARED[key] = found
    if len(_SHARED) > _MOST_SHARED:
        del _SHARED[next(iter(_SHARED))]
    return found
