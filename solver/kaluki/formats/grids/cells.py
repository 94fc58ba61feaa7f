"""Tell what one cell of a grid holds, and gather cells into rows and columns."""

import re
from typing import NamedTuple

from kaluki.card_words import is_card_word
from kaluki.formats import labels
from kaluki.formats.lines import Line, first_word, plainer
from kaluki.formats.names import KEYWORDS, LONGEST_NAME, is_sheet_word

_WHOLE_NUMBER = re.compile(r"([-+]?\d{1,9})(?:[.,](?:00?|0{4,}))?")
_DATE_OR_MONEY = re.compile(r"\d+([-/.])\d+\1\d\d+|\d+/\d+|\d+:\d\d|[£$€%]")
_SCORING_WORD = re.compile(r"(?i)\d|out|kal|up|w[io]n|open|nil|zero")
_WINNERS_MARK = re.compile(r"(?i)-?|out|kal\w+|won|wins?|winner")


class Row(NamedTuple):
    line: Line
    cells: list[str]
    is_under_a_rule: bool = False  # A line of dashes is drawn over it.
    has_swallowed_a_row: bool = False  # An unclosed quotation mark took in the next row.

    @property
    def width(self) -> int:
        """Return the number of the row's last column. A label with no heading is in column 0."""
        return max(len(self.cells) - 1, 0)


class Column(NamedTuple):
    """A column is a heading with a cell for each row. A sideways grid has it as a row."""

    line: Line
    heading: str
    cells: list[str]
    number: int  # It counts from 1, or is 0 in a sideways grid.


class Cut(NamedTuple):
    """A cut is a grid whose cells have no roles yet."""

    top: Line
    columns: list[Column]
    rows: list[Row]


def tidy_cell(saved: str) -> str:
    """Return a cell without what a spreadsheet adds: padding, an apostrophe, brackets for minus."""
    cell = re.sub(r"^'(?=[-=+@\d])|\*\*| # .*", "", plainer(" ".join(saved.split())))
    return re.sub(r"^\((\d+(?:[.,]0+)?)\)$", r"-\1", cell)


def number_in(cell: str) -> int | None:
    """Return a cell's whole number. `1,000` is none, since it could be one or a thousand.

    >>> [number_in(cell) for cell in ("23", "-5", "23,00", "1,000", "out")]
    [23, -5, 23, None, None]
    """
    return int(found[1]) if (found := _WHOLE_NUMBER.fullmatch(cell)) else None


def is_blank(cell: str) -> bool:
    return cell in ("", "-")


def marks_a_winner(cell: str) -> bool:
    return bool(_WINNERS_MARK.fullmatch(cell.rstrip("!"))) or number_in(cell) == 0


def is_a_date_or_money(cell: str) -> bool:
    return bool(_DATE_OR_MONEY.search(cell))


def is_a_score(cell: str) -> bool:
    """Tell whether a cell could be a player's entry, as `23`, `out` and `KH 5S` could."""
    if number_in(cell) is not None:
        return True
    words = re.split(r"[ ,+&-]+", re.sub(r"(?i)(?<=.) won .*", "", cell).rstrip("!"))
    is_text = not re.search(r"\w", cell) or is_a_date_or_money(cell)
    says_how_they_did = any(map(_SCORING_WORD.search, words)) or any(map(is_card_word, words))
    return not is_text and says_how_they_did and all(map(is_sheet_word, words))


def is_a_name(cell: str) -> bool:
    """Tell whether a heading could name a player. `Bo 23` is an entry, and `Player 2` is a name."""
    cell = cell.rstrip(":")
    is_plain = 0 < len(cell) <= LONGEST_NAME + len(" (points)") and not re.search("[:,;#]", cell)
    is_an_entry = re.search(r"(?i)^[-+\d. ]+$|(?:^| )(?:out|kaluki|0|\d\d+)$", cell)
    is_a_label = first_word(cell.casefold()) in KEYWORDS or labels.is_over_hands(cell)
    is_a_figure = (
        labels.is_total(cell) or labels.is_over_points(cell) or labels.is_over_asides(cell)
    )
    return is_plain and not (is_an_entry or is_a_label or is_a_figure)
