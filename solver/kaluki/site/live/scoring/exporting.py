"""Write a sheet's two exports, so that either can be imported whole in any browser.

Each ends with comments that no reader of sheets heeds: any rules of the table's own, and in a CSV
the sheet itself, of which a grid cannot hold everything.
"""

import csv
import io
import re
from contextlib import suppress
from textwrap import wrap

from kaluki.errors import InputError
from kaluki.operations.sheet_as_csv import as_csv
from kaluki.protocol.oracle import Oracle
from kaluki.site.live import own_rules
from kaluki.site.live.scoring.working_sheet import WorkingSheet, read_working

_RULES_FOLLOW = "# These are the table's own rules, packed for the score keeper to import."
_SHEET_FOLLOWS = "# This is the sheet itself, for the score keeper to import."
_PACKED = re.compile(rf"(?m)^# ({own_rules.PREFIX}\w+): ([\w-]+) *$\n?")
_OF_THE_SHEET = "# > "


def as_text(working: WorkingSheet) -> str:
    packed = [
        f"# {rules.name}: {part}\n"
        for rules in working.own_rules
        for part in wrap(own_rules.packed(rules.text), 80, break_on_hyphens=False)
    ]
    return "".join([working.text, *([f"{_RULES_FOLLOW}\n", *packed] if packed else ())])


def as_spreadsheet(working: WorkingSheet) -> str:
    sheet = io.StringIO()
    lines = (_OF_THE_SHEET + line for line in as_text(working).rstrip("\n").split("\n"))
    csv.writer(sheet).writerows([each] for each in (_SHEET_FOLLOWS, *lines))
    return as_csv(working.sheet.totals) + sheet.getvalue()


def without_its_rules(text: str) -> str:
    """Take in any rules that an export carries, and return the sheet alone."""
    parts: dict[str, str] = {}
    for name, part in _PACKED.findall(text):
        parts[name] = parts.get(name, "") + part
    for packed in parts.values():
        own_rules.unpacked(packed)
    return _PACKED.sub("", text).replace(f"{_RULES_FOLLOW}\n", "")


def sheet_in(oracle: Oracle, spreadsheet: str) -> str | None:
    """Return the sheet that an exported CSV ends with, unless its grid has since been changed."""
    if _SHEET_FOLLOWS not in spreadsheet:
        return None
    with suppress(InputError, csv.Error):
        rows = _rows(spreadsheet)
        lines = (
            row[0].removeprefix(_OF_THE_SHEET) for row in rows if row[0].startswith(_OF_THE_SHEET)
        )
        working = read_working(oracle, without_its_rules("\n".join(lines) + "\n"))
        grid = [row for row in rows if not row[0].startswith("# ")]
        if grid == _rows(as_csv(working.sheet.totals)):
            return working.text
    return None


def _rows(text: str) -> list[list[str]]:
    return [row for row in csv.reader(io.StringIO(text)) if any(row)]
