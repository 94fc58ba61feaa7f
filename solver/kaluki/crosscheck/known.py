"""Read and write known failures. A line names a cause, or in format 1 the id of a case."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from kaluki.crosscheck.diagnosis.causes import Cause
from kaluki.errors import InputError, at, quote
from kaluki.files import read_text
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import as_typed, read_change

FORMAT = 2
_LARGEST_FILE = 50_000_000
_CASE_ID = re.compile(r"[a-z]+-[0-9a-f]{12}")
_CAUSE = re.compile(r"plays \S+=.+|[a-z][a-z_-]*(?: [a-z0-9_-]+)*")
_BETWEEN_CHANGES = re.compile(r" (?=[\w.-]+=)")
PLAYS = "plays"


class KnownFailures(NamedTuple):
    ids: frozenset[str] = frozenset()
    causes: Mapping[str, str] = {}  # Each cause has its comment as its value.
    seed: int = 0  # The run that wrote the list had this seed.

    def lines_covering(self, causes: Iterable[Cause]) -> set[str]:
        lines = {line: _cause_in(line) for line in self.causes if not line.startswith(f"{PLAYS} ")}
        return {line for cause in set(causes) for line in lines if lines[line].covers(cause)}

    def house_rules(self, rules: RuleSet) -> dict[str, dict[str, Any]]:
        """Return the settings of each `plays` line that these rules could be changed by."""
        found = {}
        for line in (line for line in self.causes if line.startswith(f"{PLAYS} ")):
            with suppress(InputError):
                changes = map(read_change, _BETWEEN_CHANGES.split(line)[1:])
                found[line] = {key: rules.game.setting(key).read(value) for key, value in changes}
        return found


def _cause_in(line: str) -> Cause:
    what, _, rest = line.partition(" ")
    where, *traits = rest.split(" ")
    return Cause(what, where, frozenset(traits))


def plays_line(key: str, value: object) -> str:
    return f"{PLAYS} {key}={as_typed(value)}"


def known_from(lines: Iterable[str], name: str = "known") -> KnownFailures:
    ids, causes, seed = set(), {}, 0
    for number, line in enumerate(lines, 1):
        written, _, comment = line.partition("#")
        entry = " ".join(written.split())
        entry = entry if entry.lower().startswith(f"{PLAYS} ") and "[" in entry else entry.lower()
        with at(f"{name}:{number}"):
            if heading := re.fullmatch(r"kaluki known-failures (\d{1,9})", entry):
                if not 1 <= int(heading[1]) <= FORMAT:
                    known = f"this version of kaluki reads formats 1 to {FORMAT}"
                    raise InputError(f"{known}, not {heading[1]}")
            elif given := re.fullmatch(r"seed:? (-?\d{1,19})", entry):
                seed = int(given[1])
            elif _CASE_ID.fullmatch(entry):
                ids.add(entry)
            elif _CAUSE.fullmatch(entry):
                causes[entry] = comment.strip()
            elif entry:
                hint = "`--write-known` writes this file."
                raise InputError(f"{quote(entry)} is not a cause", hint)
    return KnownFailures(frozenset(ids), causes, seed)


def read_known(path: Path) -> KnownFailures:
    return known_from(read_text(path, _LARGEST_FILE).split("\n"), str(path))


def known_text(causes: Mapping[str, str], seed: int, earlier: KnownFailures) -> str:
    """Return the text of a list of known failures. A cause keeps any comment from `earlier`."""
    width = max(map(len, causes), default=0)
    notes = {cause: earlier.causes.get(cause) or note for cause, note in causes.items()}
    lines = [f"{cause:<{width}}  # {note}" for cause, note in notes.items()]
    return "\n".join([f"kaluki known-failures {FORMAT}", f"seed: {seed}", *lines]) + "\n"
