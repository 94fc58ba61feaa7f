"""Cut a grid into columns, each of which has a cell for every hand."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from kaluki.formats import labels
from kaluki.formats.grids.cells import Column, Cut, Row, is_a_name, is_a_score, is_blank, tidy_cell
from kaluki.formats.grids.spaced import aligned
from kaluki.formats.lines import Line

SPACE = " "
_RULED_LINE = re.compile(r"[-=+|:_ ]{3,}|```\w*")
_UNCLOSED = "a quotation mark here is not closed, so the rows below it would be lost"


def rows_from(saved: Sequence[str], index: int, separator: str) -> Iterator[Row]:
    """Yield the row at this index, and then each later one that is not empty or a comment."""
    lines = (f"{raw.strip(SPACE)}\n" for raw in islice(saved, index, None))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t")
    start = index
    try:
        for found in reader:
            raw, is_first = saved[start].strip(), start == index
            if separator == SPACE and "#" in found[1:] and not is_first:
                found = found[: found.index("#", 1)]
            cells = [cell and tidy_cell(cell) for cell in found]
            if is_first or (any(cells) and not _is_no_row(raw, cells)):
                line = Line(start + 1).with_text(" ".join(raw.split()))
                yield Row(line, cells or [""], _has_swallowed_a_row(found, separator))
            start = index + reader.line_num
    except csv.Error:  # The cell has grown past what the `csv` module will hold.
        yield Row(Line(start + 1), [""], has_swallowed_a_row=True)


def _is_no_row(raw: str, cells: Sequence[str]) -> bool:
    first = next(filter(None, cells))
    is_a_comment = raw.strip('"| ').startswith("#") and (first == "#" or labels.is_a_comment(first))
    return is_a_comment or bool(_RULED_LINE.fullmatch(raw))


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
    top, *rows = rows_from(saved, index, separator)
    for row in (top, *rows):
        if row.has_swallowed_a_row:
            raise row.line.error(_UNCLOSED, "Close it, or take it out.")
    rows = [row for row in rows if row.cells != top.cells]
    if separator == SPACE:
        first_cell = next(filter(None, rows[0].cells))
        its_end = saved[rows[0].line.number - 1].find(first_cell) + len(first_cell)
        top, *rows = aligned(top, rows, is_indented=saved[index].startswith(SPACE * its_end))
    else:
        rows = [row._replace(cells=with_room_for_labels(row.cells, top.cells)) for row in rows]
        top = top._replace(cells=["", *top.cells])
    width = max(len(row.cells) for row in (top, *rows))
    grid = [[*row.cells, *[""] * (width - len(row.cells))] for row in (top, *rows)]
    strips = [(i, strip) for i, strip in enumerate(zip(*grid, strict=True)) if any(strip)]
    if not is_sideways:
        columns = [Column(top.line, head.rstrip(":"), cells, i) for i, (head, *cells) in strips]
        return Cut(
            top.line, columns, [row.line for row in rows], [len(row.cells) - 1 for row in rows]
        )
    names = next(at for at, (_, strip) in enumerate(strips) if any(map(is_a_name, strip[1:])))
    hands = [strip for at, (_, strip) in enumerate(strips) if at != names]
    headings = ["hand", *strips[names][1][1:]]
    columns = [
        Column(row.line, heading.rstrip(":"), [hand[at] for hand in hands], 0)
        for at, (row, heading) in enumerate(zip((top, *rows), headings, strict=True))
    ]
    return Cut(
        top.line, columns, [top.line._replace(column=hand[0]) for hand in hands], [0] * len(hands)
    )
