"""Word errors for somebody at a card table."""

import re
from collections.abc import Mapping
from typing import NotRequired, TypedDict

from kaluki.errors import InputError
from kaluki.rulesets.library import shipped, shipped_names
from kaluki.site.live.markup import Content, Html, tag
from kaluki.wording import sentence

_OF_THE_TERMINAL = re.compile(r"`kaluki |(?:^| )--\w")


class Refused(TypedDict):
    error: Html
    line: NotRequired[int]  # This is the line at fault, or 0 if the reader sees no such line.


def in_plain_words(error: Exception, labels: Mapping[str, str] | None = None) -> str:
    """Reword an error for a page: name fields by label and rules by title, and drop commands.

    >>> error = InputError("`deal` is `x`", "Try again. `kaluki rules` lists them.")
    >>> in_plain_words(error, {"deal": "Deal number"})
    '“Deal number” is “x”. Try again.'
    """

    def named(quoted: re.Match[str]) -> str:
        if quoted[1] in shipped_names():
            return shipped(quoted[1]).title
        if re.fullmatch(r"ours-[0-9a-f]+", quoted[1]):
            return "this game"
        return f"“{(labels or {}).get(quoted[1], quoted[1])}”"

    first, *rest = re.split(r"(?<=[.?]) (?=[A-Z`])", str(error))
    kept = [first, *(each for each in rest if not _OF_THE_TERMINAL.search(each))]
    return sentence(re.sub("`([^`]*)`", named, " ".join(kept)))


def without_its_line(error: InputError) -> InputError:
    """Strip the line number from an error about a text that the reader does not see."""
    return InputError(error.problem if error.line else error.message, error.hint, error.code)


def problem(words: Content) -> Html:
    return tag("p.problem", words, role="alert")
