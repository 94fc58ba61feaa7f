"""Change the lines of a sheet, and keep the rest of its text as it is written."""

import re
from collections.abc import Sequence
from contextlib import suppress

from kaluki.errors import InputError, quote
from kaluki.formats import labels
from kaluki.formats.header import Header, players_line
from kaluki.formats.lines import without_comments
from kaluki.formats.names import any_name, check_names
from kaluki.formats.sheets.entries import Entry, Join
from kaluki.formats.sheets.line_entries import entries_in
from kaluki.formats.sheets.reading import header_after
from kaluki.formats.sheets.writing import line_of
from kaluki.formats.top import KEY_SEPARATOR
from kaluki.protocol.oracle import Oracle
from kaluki.site.live.scoring.working_sheet import NOT_COUNTED, STANDS, WorkingSheet, read_working

_AFTER_A_KEY = rf"(?:\t|{KEY_SEPARATOR})"


def replaced(working: WorkingSheet, line: int, *new: str) -> list[str]:
    if line not in working.entry_lines:
        raise InputError("that entry is no longer on the sheet")
    return [*working.lines[: line - 1], *new, *working.lines[line:]]


def decided(text: str, counts: bool) -> str:
    """Mark a doubtful entry as one that stands, or put it aside as a comment."""
    plain = text.removeprefix(NOT_COUNTED).removesuffix(STANDS)
    return plain + STANDS if counts else NOT_COUNTED + plain


def moved(working: WorkingSheet, line: int, steps: int) -> tuple[list[str], int]:
    """Swap an entry with its neighbour. Return the sheet's lines, and the entry's new line."""
    entries, text = working.entry_lines, working.lines[line - 1 : line]
    lines, place = replaced(working, line, *text), entries.index(line) + steps
    if not 0 <= place < len(entries):
        raise InputError(f"that entry is the {'first' if steps < 0 else 'last'} already")
    other = entries[place]
    lines[line - 1], lines[other - 1] = lines[other - 1], lines[line - 1]
    return lines, other


def with_heading(working: WorkingSheet, old: str, heading: str) -> list[str]:
    """Replace any heading that matches the pattern `old`. An empty `heading` removes it."""
    end = working.top_lines
    top, is_old = working.lines[:end], re.compile(rf"(?i)\s*{old}").match
    if not (heading or any(map(is_old, top))):
        raise InputError("that change is part of the sheet as it was imported")
    place = next((at for at, line in enumerate(top) if is_old(line)), end)
    kept = [line for line in top if not is_old(line)]
    return [*kept[:place], *filter(None, [heading]), *kept[place:], *working.lines[end:]]


def under_other_rules(working: WorkingSheet, name: str) -> list[str]:
    """Return the lines of the sheet as if the whole evening had been played by these rules."""
    lines = with_heading(working, f"rules{_AFTER_A_KEY}", f"rules: {name}")
    return [line for line in lines if not labels.NEW_RULES.fullmatch(line.strip())]


def renamed(oracle: Oracle, working: WorkingSheet, seat: int, typed: str) -> list[str]:
    """Give a player another name in every line, so that each still reads as it did."""
    before = working.header
    if not typed.strip():
        raise InputError("give the new name")
    players = check_names(typed if s == seat else name for s, name in enumerate(before.players))
    after, lines = before._replace(players=players), working.lines.copy()
    for at, line in enumerate(lines):
        if at >= working.top_lines:
            lines[at] = _reworded(line, before, after)
            found = _entries(before, line) or ()
            before, after = header_after(before, found), header_after(after, found)
        elif re.match(rf"(?i)\s*dealer{_AFTER_A_KEY}", line):
            lines[at] = _with_names(line, before.players, players)
    lines = with_heading(
        working._replace(lines=lines), f"players{_AFTER_A_KEY}", players_line(players)
    )
    with suppress(InputError):
        again = read_working(oracle, "\n".join(lines))
        if (again.header.players, again.sheet.totals.rows) == (players, working.sheet.totals.rows):
            return lines
    raise InputError(f"{quote(typed)} cannot be a name, because it has another meaning here")


def _with_names(text: str, old: Sequence[str], new: Sequence[str]) -> str:
    by_old = {was.casefold(): now for was, now in zip(old, new, strict=True) if was != now}
    whole_name = re.compile(rf"(?i)(?<!\w)(?:{any_name(old)})(?!\w)")
    return whole_name.sub(lambda name: by_old.get(name[0].casefold(), name[0]), text)


def _entries(header: Header, text: str) -> Sequence[Entry] | None:
    with suppress(InputError):
        lines = without_comments([text.removeprefix(NOT_COUNTED)], "scores")
        return [entry for line in lines for entry in entries_in(header, line)]
    return None


def _reworded(text: str, before: Header, after: Header) -> str:
    """Put a player's new name into a line, or write the line afresh if its meaning would change."""
    meant, swapped = _entries(before, text), _with_names(text, before.players, after.players)
    # A join brings its name onto the sheet, where that is read by rules of its own.
    is_a_join = any(isinstance(entry, Join) for entry in meant or ())
    if not meant or (_entries(after, swapped) == meant and not is_a_join):
        return swapped
    front = NOT_COUNTED if text.startswith(NOT_COUNTED) else ""
    comment = re.search(r"\s#.*", text.removeprefix(front))
    written = "\n".join(front + line_of(after.players, entry) for entry in meant)
    return written + (comment[0] if comment else "")
