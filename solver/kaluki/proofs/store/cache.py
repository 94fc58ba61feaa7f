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
from kaluki.proofs.store.goals import Found, Goal, fits, new_entry
from kaluki.proofs.store.stored import stored_entry


@cache
def _code_digest() -> str:
    paths = sorted([*Path(__file__).parents[2].rglob("*.py"), *bundled("rules").rglob("*.toml")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def _local_path(goal: Goal[Any]) -> Path:
    name = digest([goal.key, _code_digest(), z3.get_version_string()])
    return cache_folder() / "proofs" / f"{name}.json"


def _entries_for(goal: Goal[Any]) -> Iterator[Any]:
    if entry := stored_entry(goal.kind, goal.key):
        yield entry
    with suppress(OSError, ValueError, RecursionError):
        yield json.loads(_local_path(goal).read_text(encoding="utf-8"))


def has_an_entry(goal: Goal[Any]) -> bool:
    """Tell quickly whether a goal was solved before. The entry may still turn out not to fit."""
    return any(_entries_for(goal))


def remembered(goal: Goal[Found]) -> Found:
    """Return the goal's result. An entry that is stale or damaged costs only time."""
    entry = next((each for each in _entries_for(goal) if fits(each, goal)), None)
    if entry is None:
        entry, path = new_entry(goal), _local_path(goal)
        with suppress(OSError, InputError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_text(path, json.dumps(entry))
    return cast(Found, entry["found"])
