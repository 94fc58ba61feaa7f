"""Add up a sheet as far as it goes. A correction may leave a later entry that no longer fits."""

from typing import NamedTuple

from kaluki.errors import InputError
from kaluki.formats.header import Header
from kaluki.formats.labels import NEW_RULES
from kaluki.formats.lines import saved_lines, without_comments
from kaluki.formats.sheets.entries import BuyInEntry, Entry, RetireEntry, Sum
from kaluki.formats.sheets.line_entries import entries_in
from kaluki.operations.services.referee import open_document
from kaluki.operations.services.sheet import Sheet, SheetRequest, add_up
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.own_rules import is_known, named
from kaluki.site.live.problems import in_plain_words, without_its_line

# These are comments, so that every reader of sheets gives the same totals as the score keeper.
NOT_COUNTED, STANDS = "# not counted: ", " # counted anyway"
_LABELS = {"left": "Cards left", "bets": "Bet", "passes": "Passes"}


class WorkingSheet(NamedTuple):
    lines: list[str]
    sheet: Sheet  # This adds up only the lines before any that is stuck.
    header: Header  # It names all the players, even one who joins after a line that is stuck.
    top_lines: int  # This is how many lines the title and the headings take up.
    stuck: int = 0  # This is the first line that does not fit, counted from 1.
    why: str = ""

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    @property
    def new_entry_line(self) -> int:
        return self.stuck or len(self.lines) + 1

    @property
    def rows(self) -> list[tuple[int, Entry]]:
        """Return the line and the entry behind each row of the totals."""
        read = self.sheet.entries
        return [(line.number, entry) for line, entry in read if not isinstance(entry, Sum)]

    @property
    def labels(self) -> dict[int, str]:
        """Return the label of each row of the totals, by its line."""
        rows = zip(self.rows, self.sheet.totals.rows, strict=True)
        return {line: row["label"] for (line, _), row in rows}

    @property
    def entry_lines(self) -> list[int]:
        """Return the line of each entry, whether it counts or not."""
        written = {line.number for line in without_comments(self.lines, "scores")}
        lines = range(self.top_lines + 1, len(self.lines) + 1)
        return [line for line in lines if line in written or self.is_put_aside(line)]

    def is_put_aside(self, line: int) -> bool:
        return self.lines[line - 1].startswith(NOT_COUNTED)

    @property
    def doubts(self) -> dict[int, list[str]]:
        """Return why each counted entry cannot be right, by its line."""
        found: dict[int, list[str]] = {}
        for flag in self.sheet.totals.flags:
            found.setdefault(self.sheet.entries[flag.entry].line.number, []).append(flag.reason)
        return found

    @property
    def own_rules(self) -> list[RuleSet]:
        """Return the versions of a table's own rules that the sheet names."""
        later = (NEW_RULES.fullmatch(line.removeprefix(NOT_COUNTED)) for line in self.lines)
        names = [self.header.rules.name, *(each["name"] for each in later if each)]
        return [named(name) for name in dict.fromkeys(names) if is_known(name)]

    def entry_on(self, line: int) -> Entry | None:
        """Return the entry on this line, if it has just one that can be read by itself."""
        try:
            text = self.lines[line - 1].removeprefix(NOT_COUNTED)
            (written,) = without_comments([text], "scores")
            (entry,) = entries_in(self.sheet.latest_header, written)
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
    lines, first_error = saved_lines(text.rstrip()), None
    header, body = open_document(oracle, text, "scores", None, None)
    aside = (number for number, line in enumerate(lines, 1) if line.startswith(NOT_COUNTED))
    top = min([*(line.number for line in body), *aside, len(lines) + 1]) - 1
    try:
        sheet = add_up(oracle, SheetRequest(text))
    except InputError as error:
        if not error.line:
            raise
        first_error, stuck = error, error.line
        why = in_plain_words(without_its_line(error), _LABELS)
    else:
        if not sheet.totals.breaches:
            return WorkingSheet(lines, sheet, header, top)
        stuck, why = sheet.reply["line"], " ".join(map(sheet.rules.refusal, sheet.totals.breaches))
    try:
        earlier = before_line(oracle, lines, stuck)
    except InputError as error:
        raise (first_error or error) from None  # The error is in the heading.
    stuck, why = earlier.stuck or stuck, earlier.why or why
    return WorkingSheet(lines, earlier.sheet, header, top, stuck, why)


def before_line(oracle: Oracle, lines: list[str], line: int) -> WorkingSheet:
    if line > len(lines):
        raise InputError("that entry is no longer on the sheet")
    return read_working(oracle, "\n".join(lines[: line - 1]))
