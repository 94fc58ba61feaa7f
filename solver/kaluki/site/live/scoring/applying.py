"""Apply an edit that the score keeper's page sends, and add up the sheet again."""

import base64
import re
from collections.abc import Callable

from kaluki.errors import InputError
from kaluki.files import text_of
from kaluki.formats import header
from kaluki.formats.lines import LARGEST_FILE
from kaluki.formats.names import check_names
from kaluki.operations.fields import Json
from kaluki.protocol.oracle import Oracle
from kaluki.site.live.changes import read_switched_reading
from kaluki.site.live.scoring import editing, new_rules
from kaluki.site.live.scoring.entering import LINES
from kaluki.site.live.scoring.importing import imported
from kaluki.site.live.scoring.working_sheet import (
    NOT_COUNTED,
    WorkingSheet,
    before_line,
    read_working,
)

_STEPS = {"earlier": -1, "later": 1}
# Each of these edits gives what takes the place of an entry's line.
_OF_A_LINE: dict[str, Callable[[str], list[str]]] = {
    "remove": lambda text: [],
    "aside": lambda text: [editing.decided(text, counts=False)],
    "stands": lambda text: [editing.decided(text, counts=True)],
    "count": lambda text: [text.removeprefix(NOT_COUNTED)],
}


class InDoubt(InputError):
    """A new entry cannot be right, and the keeper has yet to say what is to be done with it."""


def apply_edit(oracle: Oracle, text: str, edit: str, form: Json) -> tuple[WorkingSheet, int | None]:
    """Return the edited sheet, and the new line of the entry if the edit has moved one."""
    working = _edited(oracle, text, edit, form)
    if edit not in _STEPS:
        return working, None
    lines, line = editing.moved(working, int(form["line"]), _STEPS[edit])
    return read_working(oracle, "\n".join(lines)), line


def _edited(oracle: Oracle, text: str, edit: str, form: Json) -> WorkingSheet:
    if edit == "start":
        rules = oracle.find(form["rules"])
        names = check_names([name for name in form["players"].split(",") if name.strip()])
        return read_working(oracle, header.header_text("scores", rules.name, rules, names))
    if edit == "import":
        saved = text_of("The file", base64.b64decode(form["data"]), LARGEST_FILE)
        answers = {key: form[key] for key in ("players", "grid") if key in form}
        return read_working(oracle, imported(oracle, saved, form.get("rules"), answers))
    working = read_working(oracle, text)
    if edit in LINES:
        return _with_entry(oracle, working, edit, form)
    if edit == "switch":
        return new_rules.switched(oracle, working, oracle.find(form["rules"]), form["when"])
    lines = _changed_lines(oracle, working, edit, form)
    return working if lines is None else read_working(oracle, "\n".join(lines))


def _changed_lines(
    oracle: Oracle, working: WorkingSheet, edit: str, form: Json
) -> list[str] | None:
    if edit in _OF_A_LINE:
        line = int(form["line"])
        text = "".join(working.lines[line - 1 : line])
        return editing.replaced(working, line, *_OF_A_LINE[edit](text))
    if edit == "rename":
        return editing.renamed(oracle, working, int(form["seat"]), form["name"])
    if edit == "change":
        change = read_switched_reading(form["change"])
        (heading,) = header.change_lines({change.key: change.value})
        return editing.with_heading(working, rf"with: *{re.escape(change.key)} *=", heading)
    if edit == "unchange":
        return editing.with_heading(working, rf"with: *{re.escape(form['key'])} *=", "")
    if edit == "revise":
        return editing.with_heading(working, "revision:", f"revision: {int(form['revision'])}")
    return None


def _with_entry(oracle: Oracle, working: WorkingSheet, kind: str, form: Json) -> WorkingSheet:
    """Add, insert or replace an entry. It must fit, though the entries after it need not."""
    replaced, inserted = (int(form.get(key) or 0) for key in ("line_number", "before_line"))
    line = replaced or inserted or working.new_entry_line
    before = before_line(oracle, working.lines, line) if replaced or inserted else working
    top, rest = working.lines[: line - 1], working.lines[line if replaced else line - 1 :]
    text = LINES[kind](before.sheet, form)
    after = read_working(oracle, "\n".join([*top, text, *rest]))
    if after.stuck == line:
        raise InputError(after.why)
    if line not in after.doubts:
        return after
    if "counts" not in form:
        raise InDoubt(" ".join(after.doubts[line]))
    return read_working(oracle, "\n".join([*top, editing.decided(text, form["counts"]), *rest]))
