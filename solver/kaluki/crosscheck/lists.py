"""Group and order collections, for the parts of a cross-check."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, zip_longest
from typing import TypeVar

T = TypeVar("T")
Key = TypeVar("Key")


def grouped(items: Iterable[T], key: Callable[[T], Key]) -> dict[Key, list[T]]:
    groups: dict[Key, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def interleaved(lists: Iterable[Sequence[T]]) -> list[T]:
    """Return the first item of each list, then the second of each, and so on."""
    return [item for item in chain.from_iterable(zip_longest(*lists)) if item is not None]


def from_both_ends(items: Sequence[T]) -> list[T]:
    """Return the first item, the last, the second, the last but one, and so on."""
    return interleaved([items, items[::-1]])[: len(items)]
