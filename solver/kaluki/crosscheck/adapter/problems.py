"""What can be wrong with an answer."""

from collections.abc import Sequence
from typing import NamedTuple

from kaluki.crosscheck.adapter.process import NoAnswer
from kaluki.errors import quote


class Problem(NamedTuple):
    name: str  # lists of known failures store it, so it never changes
    words: str
    field: str = ""  # of the reply, where one is wrong


NO_PROBLEM = Problem("", "")
ALLOWS = Problem("allows", "Allows what the rules refuse")
REFUSES = Problem("refuses", "Refuses what the rules allow")
ILLEGAL_RESULT = Problem(
    "leaves-an-illegal-meld-on-the-table", "Leaves an illegal meld on the table"
)
CARD_ASTRAY = Problem(
    "loses-or-invents-a-card-in-the", "Loses or invents a card in the changed meld"
)
ILLEGAL_PLAY = Problem("returns-an-illegal-play", "Returns an illegal play")
MISCOUNTED_PLAY = Problem(
    "gives-moves-that-do-not-lay-laid", "Gives moves that do not lay `laid` cards"
)
IMPOSSIBLE_PLAY = Problem(
    "claims-a-play-that-no-legal-turn", "Claims a play that no legal turn makes"
)
LESSER_PLAY = Problem("legal-but-not-the-best-play", "Legal, but not the best play")
OWN_ERROR = Problem("the-adapter-answered-with-an-error", "The adapter answered with an error")


def wrong(field: str) -> Problem:
    return Problem(f"wrong-{field}", f"Gives the wrong `{field}`", field)


def wrong_type(field: str) -> Problem:
    words = f"The reply's `{field}` has the wrong type"
    return Problem(f"the-reply-s-{field}-has-the-wrong", words, field)


def none_of(fields: Sequence[str]) -> Problem:
    words = f"The reply has none of {', '.join(map(quote, fields))}"
    return Problem("-".join(["the-reply-has-none-of", *fields[:2]]), words)


def unreadable(why: str) -> Problem:
    return Problem("the-reply-cannot-be-read", f"The reply cannot be read: {why}")


def of_the_adapter(fault: NoAnswer) -> Problem:
    return Problem(fault.kind, f"The adapter {fault.message}")
