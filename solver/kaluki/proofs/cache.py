"""Keep what Z3 found, for exactly these rules, this code and this Z3."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import z3

from kaluki.errors import InputError
from kaluki.files import bundled, write_text
from kaluki.rulesets.ruleset import RuleSet


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kaluki"


@cache
def _code_digest() -> str:
    package = Path(__file__).parent.parent
    sources = [
        path
        for floor in ("rulesets", "games", "records", "oracle", "proofs")
        for path in (package / floor).rglob("*.py")
    ]
    paths = sorted([*sources, *package.glob("*.py"), *bundled("rules").rglob("*.toml")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def remembered(what: object, rule_sets: Sequence[RuleSet], find: Callable[[], Any]) -> Any:
    """A cache that cannot be read or written costs only time."""
    rules = [(r.name, r.source, dict(r.choices), dict(r.house_clauses)) for r in rule_sets]
    key = repr((what, rules, _code_digest(), z3.get_version_string()))
    path = cache_folder() / "proofs" / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"
    with suppress(OSError, ValueError):
        return json.loads(path.read_text(encoding="utf-8"))
    text = json.dumps(find())
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_text(path, text)
    return json.loads(text)
