"""Put numbers and lists into English sentences."""

from collections.abc import Iterable, Sequence


def count(number: int, noun: str) -> str:
    """Return a number with its noun, in the plural if need be.

    >>> count(1, "card"), count(1200, "card")
    ('1 card', '1,200 cards')
    >>> count(2, "time"), count(3, "time")
    ('twice', '3 times')
    """
    if noun == "time" and number in (1, 2):
        return "once" if number == 1 else "twice"
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """Join items as English does.

    >>> listed(["a", "b", "c"], "or")
    'a, b or c'
    """
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def players_in_words(sizes: Sequence[int]) -> str:
    """Name some sizes of table, which must be in rising order.

    >>> players_in_words([3, 4, 5, 6]), players_in_words([7, 8])
    ('3 to 6 players', '7 or 8 players')
    """
    if 2 < len(sizes) == sizes[-1] - sizes[0] + 1:
        return f"{sizes[0]} to {sizes[-1]} players"
    return f"{listed(map(str, sizes), 'or')} players"


def sentence(words: str) -> str:
    """Give words a capital and a full stop.

    >>> sentence("a run is too short"), sentence("why?")
    ('A run is too short.', 'Why?')
    """
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?")) else ".")
