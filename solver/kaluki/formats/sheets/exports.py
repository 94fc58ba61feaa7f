"""Write and read the comments with which an exported sheet is complete in one file.

A text ends with any rules of the table's own. A CSV ends with that text, since a grid cannot hold
all that a sheet can.
"""

import csv
import io
import re
from collections.abc import Callable, Iterable
from hashlib import sha256
from textwrap import wrap

from kaluki.rulesets import packing
from kaluki.rulesets.ruleset import RuleSet

_RULES_FOLLOW = "# These are the table's own rules, packed."
_PACKED = re.compile(rf"(?m)^# ({packing.PREFIX}\w+): ([\w-]+)[ \r]*$\n?")
_SHEET_FOLLOWS = "# This is the sheet itself. It is read unless the grid has changed since "
_OF_THE_SHEET = "# > "


def with_its_rules(sheet: str, own_rules: Iterable[RuleSet]) -> str:
    packed = [
        f"# {rules.name}: {part}\n"
        for rules in own_rules
        for part in wrap(packing.packed(rules.text), 80, break_on_hyphens=False)
    ]
    return "".join([sheet, *([f"{_RULES_FOLLOW}\n", *packed] if packed else ())])


def without_its_rules(sheet: str) -> str:
    return re.sub(rf"{_RULES_FOLLOW}\r?\n", "", _PACKED.sub("", sheet))


def names_carried(sheet: str) -> set[str]:
    return {name for name, _ in _PACKED.findall(sheet)}


def rules_carried(sheet: str, name: str) -> str | None:
    """Return the text of the rule file that a sheet carries under this name, if it has one."""
    parts = [part for carried, part in _PACKED.findall(sheet) if carried == name]
    return packing.unpacked("".join(parts), "sheet") if parts else None


def finding_its_rules(sheet: str, find: Callable[[str], RuleSet]) -> Callable[[str], RuleSet]:
    """Return a way to find rules by name that looks first among those that the sheet carries."""

    def find_anywhere(name: str) -> RuleSet:
        text = rules_carried(sheet, name) if name.startswith(packing.PREFIX) else None
        return find(name) if text is None else packing.built(text)

    return find_anywhere


def with_the_sheet(grid: str, sheet: str) -> str:
    """Return a CSV of this grid, followed by the sheet that it was made from."""
    more = io.StringIO()
    heading = _SHEET_FOLLOWS + _fingerprint(csv.reader(io.StringIO(grid)))
    lines = (_OF_THE_SHEET + line for line in sheet.rstrip("\n").split("\n"))
    csv.writer(more).writerows([each] for each in (heading, *lines))
    return grid + more.getvalue()


def the_sheet_in(text: str) -> str:
    """Return the sheet that an unchanged CSV ends with, line for line, or else the text itself."""
    if _SHEET_FOLLOWS not in text:
        return text
    try:
        rows = [row or [""] for row in csv.reader(io.StringIO(text.removeprefix("\ufeff")))]
    except csv.Error:
        return text
    grid = (row for row in rows if not row[0].startswith("# "))
    if _SHEET_FOLLOWS + _fingerprint(grid) not in (row[0] for row in rows):
        return text
    lines = (row[0] if row[0].startswith(_OF_THE_SHEET) else "" for row in rows)
    return "".join(f"{line.removeprefix(_OF_THE_SHEET)}\n" for line in lines)


def _fingerprint(rows: Iterable[list[str]]) -> str:
    """Sum up a grid's cells, without the empty ones that a spreadsheet may add around them."""
    lines = filter(None, ("\t".join(row).rstrip() for row in rows))
    return sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:8]
