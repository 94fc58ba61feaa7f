"""Find the rules that a yes rests on, as each game's `grounds.toml` picks them."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kaluki.formulas.evaluate import Record
from kaluki.operations.replies import Ground
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.provenance import Credit, describe_clause, describe_setting
from kaluki.rulesets.ruleset import RuleSet


class _GroundsEntry(NamedTuple):
    rules: list[str]  # Each is a setting's key, `SCOPE.ID` for a clause, or `SCOPE.*`.
    when: str = ""


class Cited(NamedTuple):
    ground: Ground
    settings: list[str]  # The ground speaks of these.


@cache
def _entries(game: GameDefinition) -> dict[str, tuple[str, list[_GroundsEntry]]]:
    """Return each operation's entries, with the scope that their `when` is asked in."""
    tables = game.read("grounds.toml").items()
    return {
        op: (t.get("scope", ""), [_GroundsEntry(**e) for e in t["grounds"]]) for op, t in tables
    }


def grounds(rules: RuleSet, op: str, case: Record | None) -> list[Cited]:
    scope, entries = _entries(rules.game).get(op, ("", []))
    named = [
        name
        for entry in entries
        if not entry.when or (case is not None and case[rules.shipped_formula(entry.when, scope)])
        for name in entry.rules
    ]
    found = {each.ground["says"]: each for name in named for each in _cited(rules, name)}
    return list(found.values())


def _cited(rules: RuleSet, name: str) -> Iterator[Cited]:
    if name in rules.choices:
        if rules.matters(name) and rules.choices[name].status != "unused":
            yield Cited(ground_of_setting(rules, name), [name])
        return
    scope, _, id = name.partition(".")
    for clause in rules.scope(scope).active:
        if clause.id == id or (id == "*" and not clause.fixed):
            credit = describe_clause(rules, clause)
            yield Cited(_ground(clause.id, credit), credit["settings"])


def ground_of_setting(rules: RuleSet, key: str) -> Ground:
    return _ground(key, describe_setting(rules, key))


def _ground(id: str, credit: Credit) -> Ground:
    return {
        "id": id,
        "says": credit["says"],
        "status": credit["status"],
        "standing": credit["standing"],
        "sources": credit["sources"],
    }
