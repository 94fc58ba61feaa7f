"""Read a score sheet into the entries that the oracle's `score` takes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kaluki.formats.header import GRID_READINGS, POINTS, Header
from kaluki.formats.lines import Line
from kaluki.formats.sheets.entries import Entry, NewRules
from kaluki.formats.sheets.line_entries import entries_in, is_for_points
from kaluki.formats.sheets.row_entries import entries_of_row


class NumberedEntry(NamedTuple):
    line: Line
    entry: Entry


def ways_to_read(header: Header) -> Sequence[str]:
    """Return what a grid's numbers may be. There are two ways if it does not say."""
    grid = header.grid
    if not grid or not is_for_points(header) or any(row.totals for row in grid.rows):
        return [POINTS]
    return [header.grid_holds] if header.grid_holds else GRID_READINGS


def read_entries(header: Header, lines: Sequence[Line], holds: str) -> Iterator[NumberedEntry]:
    """Yield the entries of a sheet's lines, or of its grid, read as `holds`: points or totals."""
    for line in lines:
        with line.place:
            found = entries_in(header, line)
        yield from (NumberedEntry(line, entry) for entry in found)
        header = header_after(header, found)
    for row in header.grid.rows if header.grid else ():
        with row.line.place:
            found = list(entries_of_row(header, row, holds))
        yield from (NumberedEntry(row.line, entry) for entry in found)
        header = header_after(header, found)


def header_after(header: Header, found: Iterable[Entry]) -> Header:
    """Return the header with the rules that are in force after these entries."""
    changes = [entry.rules for entry in found if isinstance(entry, NewRules)]
    return header._replace(rules=changes[-1]) if changes else header
