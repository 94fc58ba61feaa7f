"""Add up a sheet as far as it goes. A correction may leave a later entry that no longer fits."""

from typing import NamedTuple

from kaluki.errors import InputError
from kaluki.formats.lines import without_comments
from kaluki.formats.sheets.entries import BuyInEntry, Entry, RetireEntry, Sum
from kaluki.formats.sheets.line_entries import entries_in
from kaluki.operations.services.sheet import Sheet, SheetRequest, add_up
from kaluki.protocol.oracle import Oracle
from kaluki.site.live.problems import in_plain_words, without_its_line

_LABELS = {"left": "Cards left", "bets": "Bet", "passes": "Passes"}


class WorkingSheet(NamedTuple):
    lines: list[str]
    sheet: Sheet  # This adds up only the lines before any that is stuck.
    stuck: int = 0  # This is the first line that does not fit, counted from 1.
    why: str = ""

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    @property
    def new_entry_line(self) -> int:
        return self.stuck or len(self.lines) + 1

    @property
    def line_of_each_row(self) -> list[int]:
        return [read.line.number for read in self.sheet.entries if not isinstance(read.entry, Sum)]

    def entry_on(self, line: int) -> Entry | None:
        """Return the entry on this line, if it has just one that can be read by itself."""
        try:
            (written,) = without_comments([self.lines[line - 1]], "scores")
            (entry,) = entries_in(self.sheet.header, written)
        except ValueError:
            return None
        return entry

    def have_chosen(self) -> set[int]:
        """Return the seats whose buy-in, or refusal of one, waits behind the line that is stuck."""
        waiting = map(self.entry_on, range(self.new_entry_line, len(self.lines) + 1))
        seats = set()
        for entry in waiting:
            if not isinstance(entry, BuyInEntry | RetireEntry):
                break
            seats.add(entry.seat)
        return seats


def read_working(oracle: Oracle, text: str) -> WorkingSheet:
    lines, first_error = text.rstrip().split("\n"), None
    try:
        sheet = add_up(oracle, SheetRequest(text))
    except InputError as error:
        if not error.line:
            raise
        first_error, stuck = error, error.line
        why = in_plain_words(without_its_line(error), _LABELS)
    else:
        if not sheet.totals.breaches:
            return WorkingSheet(lines, sheet)
        stuck, why = sheet.reply["line"], " ".join(map(sheet.rules.refusal, sheet.totals.breaches))
    try:
        earlier = before_line(oracle, lines, stuck)
    except InputError as error:
        raise (first_error or error) from None  # The error is in the heading.
    return WorkingSheet(lines, earlier.sheet, earlier.stuck or stuck, earlier.why or why)


def before_line(oracle: Oracle, lines: list[str], line: int) -> WorkingSheet:
    if line > len(lines):
        raise InputError("that entry is no longer on the sheet")
    return read_working(oracle, "\n".join(lines[: line - 1]))
