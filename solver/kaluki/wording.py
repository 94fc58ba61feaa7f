"""Small helpers for English sentences."""

from collections.abc import Iterable


def count(number: int, noun: str) -> str:
    """
    >>> count(1, "card"), count(1200, "card")
    ('1 card', '1,200 cards')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """
    >>> listed(["a", "b", "c"], "or")
    'a, b or c'
    """
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last
