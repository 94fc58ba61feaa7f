"""Cut a grid into columns, each of which has a cell for every hand."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from kaluki.formats import labels
from kaluki.formats.grids.cells import Column, Cut, Row, is_a_name, is_a_score, is_blank, tidy_cell
from kaluki.formats.grids.spaced import aligned, row_parts
from kaluki.formats.lines import Line

SPACE = " "
MOST_COLUMNS = 50
_RULED_LINE = re.compile(r"[\s,;|:+]*[-=_]{2}[-=_\s,;|:+]*|```\w*")
_UNCLOSED = "a quotation mark here is not closed, so the rows below it would be lost"


def rows_from(saved: Sequence[str], index: int, separator: str) -> Iterator[Row]:
    """Yield the row at this index, and then each later one that is not empty or a comment."""
    lines = (f"{raw.strip(SPACE)}\n" for raw in islice(saved, index, None))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t")
    start, is_under_a_rule = index, False
    try:
        for found in reader:
            raw, is_first = saved[start].strip(), start == index
            if separator == SPACE and "#" in found[1:] and not is_first:
                found = found[: found.index("#", 1)]
            cells = [cell and tidy_cell(cell) for cell in found]
            if not is_first and _RULED_LINE.fullmatch(raw):
                is_under_a_rule = True
            elif is_first or (any(cells) and not _is_a_comment(raw, cells)):
                line = Line(start + 1).with_text(" ".join(raw.split()))
                yield Row(
                    line, cells or [""], is_under_a_rule, _has_swallowed_a_row(found, separator)
                )
                is_under_a_rule = False
            start = index + reader.line_num
    except csv.Error:  # The cell has grown past what the `csv` module will hold.
        yield Row(Line(start + 1), [""], has_swallowed_a_row=True)


def _is_a_comment(raw: str, cells: Sequence[str]) -> bool:
    first = next(filter(None, cells))
    return raw.strip('"| ').startswith("#") and (first == "#" or labels.is_a_comment(first))


def _has_swallowed_a_row(cells: Sequence[str], separator: str) -> bool:
    scores = rf"\n.*(?:{re.escape(separator)} *-?\d+){{2}}"
    return any("\n" in cell and re.search(scores, cell) for cell in cells)


def with_room_for_labels(row: Sequence[str], headings: Sequence[str]) -> list[str]:
    """Put a cell in front of the row, unless it starts with a label that has no heading."""
    first = row[0]
    is_a_label = labels.is_total(first) or not (is_a_score(first) or is_blank(first))
    is_a_label |= bool((found := labels.hand_number(first)) and labels.is_a_hand(found[0]))
    has_one_more = len(row) == len(headings) + 1 and (is_a_score(row[-1]) or is_blank(row[-1]))
    return list(row) if is_a_label and has_one_more and is_a_name(headings[0]) else ["", *row]


def cut(saved: Sequence[str], index: int, separator: str, is_sideways: bool) -> Cut:
    rows: list[Row] = []
    for row in rows_from(saved, index, separator):
        if row.has_swallowed_a_row:
            raise row.line.error(_UNCLOSED, "Close it, or take it out.")
        if (len(rows) if is_sideways else _cells_used(row, separator)) > MOST_COLUMNS:
            raise row.line.error(f"a hand is over the limit of {MOST_COLUMNS} cells")
        rows.append(row)
    top, rows = rows[0], [row for row in rows if row.cells != rows[0].cells]
    if separator == SPACE:
        top, *rows = aligned(top, rows, saved)
    else:
        rows = [row._replace(cells=with_room_for_labels(row.cells, top.cells)) for row in rows]
        top = top._replace(cells=["", *top.cells])
    down = zip_longest(*(row.cells for row in (top, *rows)), fillvalue="")
    columns = [
        Column(top.line, heading.rstrip(":"), cells, number)
        for number, (heading, *cells) in enumerate(down)
        if heading or any(cells)
    ]
    return _turned(Cut(top.line, columns, rows)) if is_sideways else Cut(top.line, columns, rows)


def _cells_used(row: Row, separator: str) -> int:
    """Count a row's cells, but not the words of a note that only spaces part."""
    cells = row_parts(row.cells).scores if separator == SPACE else row.cells
    return len(cells) - cells.count("")


def _turned(sideways: Cut) -> Cut:
    """Turn a grid that has a row for each player, so that it has a column for each."""
    top, columns, rows = sideways
    names = next((column for column in columns if any(map(is_a_name, column.cells))), columns[0])
    hands = [column for column in columns if column is not names]
    turned = [Column(top, "hand", [hand.heading for hand in hands], 0)]
    for at, (row, name) in enumerate(zip(rows, names.cells, strict=True)):
        turned.append(Column(row.line, name.rstrip(":"), [hand.cells[at] for hand in hands], 0))
    return Cut(top, turned, [Row(top._replace(column=hand.heading), []) for hand in hands])
