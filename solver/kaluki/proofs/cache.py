"""Keep what Z3 found, for exactly these rules, this code and this Z3."""

import hashlib
import json
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import z3

from kaluki.errors import InputError
from kaluki.files import bundled, cache_folder, write_text
from kaluki.proofs.situations import OPERATION_OF_SCOPE
from kaluki.rulesets.graph import SETTING, clause_vertex, fact_vertex
from kaluki.rulesets.ruleset import RuleSet

Found = TypeVar("Found")
_FLOORS = ("formulas", "rulesets", "games", "records", "oracle", "proofs", "crosscheck")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@cache
def _code_digest() -> str:
    package = Path(__file__).parent.parent
    sources = [path for floor in _FLOORS for path in (package / floor).rglob("*.py")]
    paths = sorted([*sources, *package.glob("*.py"), *bundled("rules").rglob("*.toml")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def _house_rules(rules: RuleSet, vertices: Container[str] | None = None) -> object:
    """As written. With vertices of the graph, only those among them."""
    written: dict[str, object] = {
        fact_vertex(*key): (fact.label, fact.table)
        for key, fact in rules.definitions.house_facts.items()
    }
    for each in rules.house_clauses.values():
        written[clause_vertex(each.scope, each.id)] = each.topic, each.says, each.refusal, each.text
    return [entry for entry in written.items() if vertices is None or entry[0] in vertices]


def identity(rules: RuleSet) -> object:
    """For what holds whole rulings, whose notes can speak of any setting and its source."""
    return rules.name, rules.credits, rules.in_words, dict(rules.choices), _house_rules(rules)


def what_bears_on(rules: RuleSet, scope: str, formulas: Iterable[str]) -> object:
    """All of the rules that a search of this scope, for these formulas, can depend on."""
    op = OPERATION_OF_SCOPE.get(scope)
    if op is None:
        return rules.game.name, rules.values, _house_rules(rules)
    named = [vertex for text in formulas for vertex in rules.named_in(text, scope)]
    named += rules.named_in(rules.game.scope(scope).possible, scope)
    limits = [SETTING + key for key in rules.graph.limits(op)]
    reached = set(rules.graph.reach([f"operation.{op}", *named, *limits]))
    values = {key: value for key, value in rules.values.items() if SETTING + key in reached}
    # The engine also reads shipped facts that a rule file has replaced, and so their settings.
    settings = rules.values if rules.definitions.house_facts else values
    return rules.game.name, settings, _house_rules(rules, reached)


def remembered(what: object, find: Callable[[], Found]) -> Found:
    """`find` gives JSON data. A cache that is damaged, or cannot be used, costs only time."""
    key = _digest(repr((what, _code_digest(), z3.get_version_string())))
    path = cache_folder() / "proofs" / f"{key[:32]}.json"
    with suppress(OSError, ValueError, RecursionError):
        match json.loads(path.read_text(encoding="utf-8")):
            case {"found": kept, "check": check} if check == _digest(key + json.dumps(kept)):
                return cast(Found, kept)
    found: Found = json.loads(json.dumps(find()))
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_text(path, json.dumps({"found": found, "check": _digest(key + json.dumps(found))}))
    return found
