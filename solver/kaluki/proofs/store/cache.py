"""Cache findings in two layers.

The bottom layer is stored with the rules, and never written here. CI finds all of it again with
the code that it is shipped with. The top layer holds what this machine has solved. Nothing checks
that again, so it serves only the very code and the very Z3 that wrote it.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

import z3

from kaluki.digests import digest
from kaluki.errors import InputError
from kaluki.files import bundled, cache_folder, write_text
from kaluki.proofs.store.goals import Goal, Result, fits, new_finding
from kaluki.proofs.store.stored import stored_finding


@cache
def _code_digest() -> str:
    paths = sorted([*Path(__file__).parents[2].rglob("*.py"), *bundled("rules").rglob("*.toml")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def _local_path(goal: Goal[Any]) -> Path:
    name = digest([goal.key, _code_digest(), z3.get_version_string()])
    return cache_folder() / "proofs" / f"{name}.json"


def _findings_for(goal: Goal[Any]) -> Iterator[Any]:
    if finding := stored_finding(goal.kind, goal.key):
        yield finding
    with suppress(OSError, ValueError, RecursionError):
        yield json.loads(_local_path(goal).read_text(encoding="utf-8"))


def has_a_finding(goal: Goal[Any]) -> bool:
    """Tell quickly whether a goal was solved before. The finding may still turn out not to fit."""
    return any(_findings_for(goal))


def remembered(goal: Goal[Result]) -> Result:
    """Return the goal's result. A finding that is stale or damaged costs only time."""
    finding = next((each for each in _findings_for(goal) if fits(each, goal)), None)
    if finding is None:
        finding, path = new_finding(goal), _local_path(goal)
        with suppress(OSError, InputError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_text(path, json.dumps(finding))
    return cast(Result, finding["found"])
