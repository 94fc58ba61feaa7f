"""These errors are the ways in which a question can fail to get an answer."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, Self

LONGEST_QUOTE = 60
MOST_LISTED = 30


class Place(NamedTuple):
    words: str
    line: int = 0  # It is 0 unless the words name a line.


def line_place(number: int) -> Place:
    return Place(f"line {number}", number)


class InputError(ValueError):
    """The input cannot be read. An illegal move is not an error: it gets a ruling."""

    def __init__(self, message: str, hint: str = "", code: str = "bad-input") -> None:
        super().__init__(message)
        self.message, self.hint, self.code = message, hint, code
        self.place = Place("")
        self.problem = message  # This is the message without its place.

    def put_at(self, place: Place) -> Self:
        self.place, self.problem = place, self.message
        self.message = f"{place.words}: {self.problem}"
        self.args = (self.message,)
        return self

    @property
    def line(self) -> int:
        return self.place.line

    def __str__(self) -> str:
        stop = "" if self.message.endswith("?") else "."
        return f"{self.message}{stop} {self.hint}" if self.hint else self.message


class Question(InputError):
    """The input can be read in two ways. `answers` labels request fields that settle which."""

    def __init__(
        self, problem: str, hint: str, answers: Mapping[str, Mapping[str, object]] | None = None
    ) -> None:
        super().__init__(problem, hint, "ambiguous")
        self.answers = answers or {}


class Undecided(Exception):
    """A search or a solver reached its work limit."""

    code = "undecided"


class Disputed(Undecided):
    """The engine disputes a case that Z3 found, so nothing that rests on it can be trusted."""

    code = "disputed"

    def __init__(self, about: str) -> None:
        super().__init__(f"Z3 and the engine disagree about {about}. This is a fault in kaluki")


@contextmanager
def at(place: str | Place) -> Iterator[None]:
    """Put the place in front of any input error raised inside."""
    try:
        yield
    except InputError as error:
        copy = InputError(error.message, error.hint, error.code)
        raise copy.put_at(Place(place) if isinstance(place, str) else place) from None


def quote(value: object) -> str:
    """Return a user's text in backticks, cut short and with nothing that a terminal would obey."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "…"
    if not text.isprintable():
        text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
    return f"`{text}`"


def nearest(word: str, known: Iterable[str]) -> list[str]:
    """Return the known words of which this one could be a slip of the pen."""
    from difflib import get_close_matches

    return get_close_matches(word, sorted(known), cutoff=0.75)


def suggest(word: object, choices: Iterable[str]) -> str:
    """Return a hint that names a valid choice near the word, or else lists them if they are few."""
    from difflib import get_close_matches

    known = list(choices)
    typed = str(word).lower()[:LONGEST_QUOTE]
    by_small = {each.lower(): each for each in known}
    if near := get_close_matches(typed, by_small, n=1, cutoff=0.6):
        return f"Did you mean {quote(by_small[near[0]])}?"
    is_a_short_list = 0 < len(known) <= MOST_LISTED
    return f"Choose from {', '.join(map(quote, known))}." if is_a_short_list else ""
