"""Cut a record or a score sheet into numbered lines, whatever it was saved from."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from kaluki.errors import InputError, Place, Question, at, line_place, quote
from kaluki.files import tidy

LARGEST_FILE = 5_000_000
LONGEST_LINE = 1000
# A # starts a comment, unless it stands before the number of a hand, a meld or the line itself.
_BEFORE_A_NUMBER = {
    "scores": r"(?i)^(\W*(?:(?:hand|round|deal|game) (?=#\d)|[^\s:#]+(?: [^\s:#]+)? (?=#\d+:)))#",
    "record": r"(?i)\b((?:hand|round|deal) (?=#\d+:?$)"
    r"|(?:meld|to|into|onto|(?:(?:10|[2-9ajqk])\S|jk|joker) [io]n) (?=#\d))#",
}
_COMMENT = re.compile(r"^#(?! ?\d+[.):]?\s)|\s#")
_BULLET = re.compile(r"(?:[-*•·◦‣▪–—>]|\(?\d{1,5}[.)]|# ?\d+[.):]?|(?i:then|next|first),?)\s+")
_PLAINER = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "–": "-", "—": "-", "−": "-", "：": ":"})


class Line(NamedTuple):
    number: int
    text: str = ""  # It has single spaces, and no comment.
    head: str = ""  # This is the text before the colon, in lower case.
    rest: str = ""
    column: str = ""  # In a grid that runs sideways, a hand is what stands under this heading.

    @property
    def where(self) -> Place:
        place = line_place(self.number)
        under = f", under {quote(self.column)}" if self.column else ""
        return place._replace(words=place.words + under)

    @property
    def place(self) -> AbstractContextManager[None]:
        return at(self.where)

    def error(self, problem: str, hint: str = "") -> InputError:
        return InputError(problem, hint).put_at(self.where)

    def question(self, problem: str, hint: str) -> Question:
        return Question(problem, hint).put_at(self.where)

    def with_text(self, text: str) -> "Line":
        head, _, rest = text.partition(":")
        return self._replace(text=text, head=head.strip().casefold(), rest=rest.strip())

    def without_bullet(self) -> "Line":
        bullet = _BULLET.match(self.text)
        return self.with_text(self.text[bullet.end() :]) if bullet else self


def plainer(text: str) -> str:
    """Return the text with ASCII apostrophes, dashes and colons. Its length stays the same."""
    return text if text.isascii() else text.translate(_PLAINER)


def saved_lines(text: str, most: int | None = None) -> list[str]:
    """Return the lines as they were saved, if no more than `most` of them say anything."""
    if len(text) > LARGEST_FILE:
        raise InputError(f"over the limit of {LARGEST_FILE:,} characters", code="too-large")
    text = unicodedata.normalize("NFC", tidy(text))
    if most and text.count("\n") > most < len(re.findall(r"(?m)^[^\w#\n]*(?:\w|#\d)", text)):
        raise InputError(f"over the limit of {most:,} lines", code="too-large")
    saved = text.split("\n")
    if len(longest := max(saved, key=len)) > LONGEST_LINE:
        raise Line(saved.index(longest) + 1).error(f"over the limit of {LONGEST_LINE} characters")
    return saved


def without_comments(saved: Sequence[str], kind: str) -> list[Line]:
    """Return the lines that say anything. One that starts like `#1` may still be a comment."""
    lines = []
    for number, raw in enumerate(saved, 1):
        if raw.strip(",; \t"):
            text = _as_one_text(raw).strip()
            if "#" in text:
                text = _COMMENT.split(re.sub(_BEFORE_A_NUMBER[kind], r"\1", text), maxsplit=1)[0]
            if words := " ".join(text.split()).rstrip(",; "):
                lines.append(Line(number).with_text(words))
    return lines


def _as_one_text(raw: str) -> str:
    """Undo what a spreadsheet does to a line: it adds quotes, or parts a heading into cells."""
    key, *cells = re.split(r"\t+", raw.strip())
    if cells and ":" not in raw and key.lower() in ("rules", "players", "revision"):
        return f"{key}: {', '.join(cells)}"
    if re.fullmatch(r'"(?:[^"]|"")*"[,;\s]*', raw):
        return next(csv.reader([raw.rstrip(",; \t")]))[0]
    return raw


def read_number(text: str, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,19}", text.strip()) or int(text) > most:
        raise InputError(f"{quote(text)} is not a whole number from 0 to {most:,}")
    return int(text)


def first_word(text: str) -> str:
    return next(iter(text.split()), "")
