"""Read and write known failures. A line names a cause, or in format 1 the id of a case."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from kaluki.crosscheck.diagnosis.causes import Cause
from kaluki.errors import InputError, at, quote
from kaluki.files import read_text

FORMAT = 2
_LARGEST_FILE = 50_000_000
_CASE_ID = re.compile(r"[a-z]+-[0-9a-f]{12}")
_CAUSE = re.compile(r"plays \S+=.+|[a-z][a-z_-]*(?: [a-z0-9_-]+)*")
PLAYS = "plays"


class KnownFailures(NamedTuple):
    ids: frozenset[str] = frozenset()
    causes: Mapping[str, str] = {}  # Each cause has its comment as its value.
    seed: int = 0  # The run that wrote the list had this seed.

    def line_for(self, cause: Cause) -> str | None:
        return next((line for line in self.causes if _cause_in(line).covers(cause)), None)


def _cause_in(line: str) -> Cause:
    what, _, rest = line.partition(" ")
    where, *traits = [rest] if what == PLAYS else rest.split(" ")
    return Cause(what, where, frozenset(traits))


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
    """Return the list's text. `causes` has a comment for each, but one in `earlier` is kept."""
    width = max(map(len, causes), default=0)
    notes = {cause: earlier.causes.get(cause) or note for cause, note in causes.items()}
    lines = [f"{cause:<{width}}  # {note}" for cause, note in notes.items()]
    return "\n".join([f"kaluki known-failures {FORMAT}", f"seed: {seed}", *lines]) + "\n"
