"""Cut a record or a score sheet into numbered lines, whatever it was saved from."""

import csv
import re
import unicodedata
from contextlib import AbstractContextManager
from itertools import pairwise
from typing import NamedTuple

from kaluki.errors import InputError, at, line_place, quote
from kaluki.files import tidy

LARGEST_FILE = 5_000_000
LONGEST_LINE = 1000
# A spreadsheet's errors start like a comment, and the rest of their row must not be lost.
_COMMENT = re.compile(r"(?:^|\s)#(?!(?:N/A|(?:REF|VALUE|NUM|NULL|DIV/0)!|NAME\?)[\t,;])")
_NUMBER_COLUMN = re.compile(r"[| ]*# ?[\t,;|]")
_UNDER_A_NUMBER_COLUMN = re.compile(r"[| ]*(1 ?[\t,;|]|:?-)")
_BULLET = re.compile(r"(?:[-*•·◦‣▪–—>]|\(?\d{1,5}[.)])\s+")
HAND_LABEL = re.compile(r"(hand|round|deal)( \d+)?")
_PLAINER = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "–": "-", "—": "-", "−": "-", "：": ":"})


class Line(NamedTuple):
    number: int
    text: str = ""  # It has single spaces, and no comment.
    head: str = ""  # This is the text before the colon, in lower case.
    rest: str = ""
    raw: str = ""  # A row of a grid needs the line as it was saved.

    @property
    def place(self) -> AbstractContextManager[None]:
        return at(line_place(self.number))

    def error(self, problem: str, hint: str = "") -> InputError:
        return InputError(problem, hint).put_at(line_place(self.number))

    def with_text(self, text: str) -> "Line":
        head, _, rest = text.partition(":")
        return self._replace(text=text, head=head.strip().casefold(), rest=rest.strip())

    def without_bullet(self) -> "Line":
        bullet = _BULLET.match(self.text)
        return self.with_text(self.text[bullet.end() :]) if bullet else self


def plainer(text: str) -> str:
    """Return the text with ASCII apostrophes, dashes and colons. Its length stays the same."""
    return text if text.isascii() else text.translate(_PLAINER)


def split_lines(text: str) -> list[Line]:
    if len(text) > LARGEST_FILE:
        raise InputError(f"over the limit of {LARGEST_FILE:,} characters", code="too-large")
    lines = []
    rows = unicodedata.normalize("NFC", tidy(text)).split("\n")
    for number, (raw, below) in enumerate(pairwise([*rows, ""]), 1):
        if len(raw) > LONGEST_LINE:
            raise Line(number).error(f"over the limit of {LONGEST_LINE} characters")
        is_a_heading_row = _NUMBER_COLUMN.match(raw) and _UNDER_A_NUMBER_COLUMN.match(below)
        kept = raw if is_a_heading_row else _COMMENT.split(_lone_cell(raw), maxsplit=1)[0]
        if words := " ".join(kept.split()).rstrip(",; "):
            lines.append(Line(number, raw=raw).with_text(words))
    return lines


def _lone_cell(raw: str) -> str:
    """Remove the quotes and empty cells that a spreadsheet adds to a line with commas in it."""
    if re.fullmatch(r'"(?:[^"]|"")*"[,;\s]*', raw):
        return next(csv.reader([raw.rstrip(",; \t")]))[0]
    return raw


def read_number(text: str, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,19}", text.strip()) or int(text) > most:
        raise InputError(f"{quote(text)} is not a whole number from 0 to {most:,}")
    return int(text)


def first_word(text: str) -> str:
    return next(iter(text.split()), "")
