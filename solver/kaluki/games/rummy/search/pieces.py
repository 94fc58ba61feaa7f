"""A piece: cards that can leave a hand together, as a new meld or a change to a table meld."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from kaluki.cards import RANKS, Cards, Packed
from kaluki.games.rummy.moves import TableMove
from kaluki.games.rummy.rows import Laid

T = TypeVar("T")
LONGEST_RUN = len(RANKS) + 1
NEW_MELD = -1
_MOST_SHARED = 128
_SHARED: dict[Hashable, Any] = {}


class Way(NamedTuple):
    laid: Laid = Laid()
    moves: tuple[TableMove, ...] = ()
    value: int = 0  # of a new meld


class Piece(NamedTuple):
    naturals: Packed
    jokers: int  # laid, less any freed
    ways: Sequence[Way]  # in which these cards can be laid
    target: int = NEW_MELD  # or the table meld that it changes


def selections(cards: Cards) -> Iterator[Cards]:
    """Every different choice of one or more of the cards."""
    for size in range(1, len(cards) + 1):
        yield from dict.fromkeys(combinations(cards, size))


def shared(key: Hashable, build: Callable[[], T]) -> T:
    """A ruling is tried under many readings. Those with the same linked formulas share work."""
    found: T = _SHARED.pop(key, None) or build()
    _SHARED[key] = found
    if len(_SHARED) > _MOST_SHARED:
        del _SHARED[next(iter(_SHARED))]
    return found
