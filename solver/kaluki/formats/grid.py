"""Find a grid of scores, as it is pasted or saved from a spreadsheet, and cut it into cells."""

import csv
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from kaluki.errors import quote
from kaluki.formats.lines import HAND_LABEL, Line, first_word, plainer
from kaluki.formats.names import KEYWORDS, LONGEST_NAME

POINTS, TOTALS = GRID_READINGS = ("points", "totals")
_DELIMITERS = "\t|;, "
_MOST_LINES_ABOVE = 10
_LABEL = re.compile(r"(?i)|#|no\.?|hands?|rounds?|deals?|games?|entry|after|players?|names?")
_ASIDE = re.compile(r"(?i)|notes?|comments?|remarks?|date|time|dealer|winner|totals?|sum")
_HAND_NUMBER = re.compile(r"(?i)(?:hand|round|deal|game|[hr#])? ?\d+\.?")
_ROW_LABEL = re.compile(r"(?i)^(?:hand|round|total)|:")
_PAIRED = re.compile(r"(?i)(.+) \(?(points|total)\)?")
_RULED_LINE = re.compile(r"[-=+|:_ ]{3,}")


class GridRow(NamedTuple):
    line: Line
    label: str
    cells: list[str]  # There is one for each name.
    totals: list[str] | None = None  # They are there if each name has a column of totals too.


class Grid(NamedTuple):
    starts_at: int  # The headings are on the line with this number.
    names: list[str]
    rows: list[GridRow]


def find_grid(lines: Sequence[Line]) -> Grid | None:
    """Find a row of names or of hands' numbers that has a row of scores under it."""
    rows = [line for line in lines if not _RULED_LINE.fullmatch(line.text)]
    for i, line in enumerate(rows[: _MOST_LINES_ABOVE + 1]):
        if HAND_LABEL.fullmatch(line.head) and line.rest:
            return None
        for delimiter in _DELIMITERS:
            headings, below = _cells(line, delimiter), rows[i + 1 :]
            first = _cells(below[0], delimiter) if below else []
            if _are_hands(headings) and first and _is_name(first[0]):
                return _names_down(line, headings, below, delimiter)
            stands_alone = len(rows) == 1 and delimiter != " "
            if _are_names(headings) and (stands_alone or _has_scores(first, headings, delimiter)):
                return _names_across(line, headings, below, delimiter)
    return None


def _cells(line: Line, delimiter: str) -> list[str]:
    if delimiter == " ":
        text = re.sub(r"(?i)^(hand|round|deal) (\d)", r"\2", plainer(line.text))
        return text.replace(":", "").split()
    raw = plainer(line.raw)
    if delimiter == "|":
        raw = raw.strip().removeprefix("|").removesuffix("|")
    try:
        cells = next(csv.reader([raw], delimiter=delimiter, skipinitialspace=delimiter != "\t"))
    except csv.Error:
        return []
    # An apostrophe keeps a spreadsheet from reading a name as a formula.
    cells = [re.sub(r"^'(?=[-=+@])", "", " ".join(cell.split())) for cell in cells]
    return [re.sub(r"^\((\d+)\)$", r"-\1", cell) for cell in cells]  # An accountant's (5) is -5.


def _is_name(cell: str) -> bool:
    name = paired[1] if (paired := _PAIRED.fullmatch(cell)) else cell
    is_plain = 0 < len(name) <= LONGEST_NAME and not re.search(r"[:,;]|^[-+\d. ]+$", name)
    return is_plain and first_word(name.casefold()) not in KEYWORDS


def _player_columns(headings: Sequence[str]) -> list[int]:
    is_other = (_LABEL.fullmatch(cell) or _ASIDE.fullmatch(cell) for cell in headings)
    return [i for i, other in enumerate(is_other) if not other]


def _are_names(headings: Sequence[str]) -> bool:
    names = [headings[i] for i in _player_columns(headings)]
    is_an_entry = any(re.search(r"(?i)(?:^| )(?:out|kaluki|\d\d+)$", name) for name in names)
    return len(names) >= 2 and all(map(_is_name, names)) and not is_an_entry


def _are_hands(headings: Sequence[str]) -> bool:
    hands = [cell for cell in headings[1:] if not _ASIDE.fullmatch(cell)]
    return bool(hands and _LABEL.fullmatch(headings[0]) and all(map(_HAND_NUMBER.fullmatch, hands)))


def _has_scores(cells: Sequence[str], headings: Sequence[str], delimiter: str) -> bool:
    """Tell a row of scores from a hand that is written out, with names or a colon in it."""
    if delimiter == " ":
        return bool(cells) and all(re.fullmatch(r"(?i)[-+]?\d*|out|kal\w+", cell) for cell in cells)
    names = {cell.casefold() for cell in headings if cell}
    columns = _player_columns(headings)
    scores = [cells[i] for i in columns if i < len(cells)]
    if any(":" in cell or cell.casefold().split(" ")[0] in names for cell in scores[1:]):
        return False
    has_a_score = any(re.match(r"(?i)[-+]?\d|out|kal|\w\w ", cell) for cell in scores)
    return has_a_score and len(scores) >= len(columns) - 1


def _names_across(top: Line, headings: list[str], below: Sequence[Line], delimiter: str) -> Grid:
    """Read a grid that has a column for each player, and a row for each hand."""
    columns, rows = _player_columns(headings), []
    label_columns = [i for i in range(columns[0]) if _LABEL.fullmatch(headings[i])]
    for line in below:
        cells = _cells(line, delimiter)
        if cells == headings:
            continue
        has_an_extra_word = delimiter == " " and len(cells) > len(headings)
        if columns[0] == 0 and cells and (has_an_extra_word or _ROW_LABEL.search(cells[0])):
            label, *cells = cells
        else:
            label = " ".join(cells[i] for i in label_columns if i < len(cells))
        if (delimiter == " " and len(cells) != len(headings)) or any(cells[len(headings) :]):
            if not re.search("[A-Za-z]{3}", line.text):
                problem = f"{quote(line.text)} does not have one cell under each heading"
                raise line.error(problem, "Write 0 or `out` for the winner.")
            label, cells = line.text, []
        cells += [""] * (len(headings) - len(cells))
        rows.append(GridRow(line, label, [cells[i] for i in columns]))
    if rows[1:] and not rows[-1].label and all(row.label for row in rows[:-1]):
        above = zip(*(row.cells for row in rows[:-1]), strict=True)
        if rows[-1].cells == [str(sum(map(int, filter(str.isdecimal, each)))) for each in above]:
            rows[-1] = rows[-1]._replace(label="total")
    return _unpaired(Grid(top.number, [headings[i] for i in columns], rows))


def _unpaired(grid: Grid) -> Grid:
    """Join each name's columns of points and of totals, if it has both as in our export."""
    pairs = [_PAIRED.fullmatch(name) for name in grid.names]
    kinds = [pair[2].lower() if pair else "" for pair in pairs]
    if not kinds or kinds != ["points", "total"] * (len(kinds) // 2):
        return grid
    rows = [row._replace(cells=row.cells[::2], totals=row.cells[1::2]) for row in grid.rows]
    return Grid(grid.starts_at, [pair[1] for pair in pairs[::2] if pair], rows)


def _names_down(top: Line, headings: list[str], below: Sequence[Line], delimiter: str) -> Grid:
    """Read a grid that has a row for each player, and a column for each hand."""
    names, *columns = zip_longest(*(_cells(line, delimiter) for line in below), fillvalue="")
    rows = [
        GridRow(top, label, list(cells))
        for label, cells in zip(headings[1:], columns, strict=False)
        if _HAND_NUMBER.fullmatch(label) or label.lower().startswith("total")
    ]
    return Grid(top.number, list(names), rows)
