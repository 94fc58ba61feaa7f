"""Tell a house rule from a bug: find the rules that the answers fit."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from kaluki.crosscheck.verdicts import AGREED, Outcome, rejudge
from kaluki.oracle.door import operation
from kaluki.rulesets.library import load, shipped_names
from kaluki.rulesets.ruleset import RuleSet

_FAILURES_TRIED, _AGREEMENTS_TRIED = 300, 3000
_FIXES_PER_BREAK = 10


def _sample(outcomes: Sequence[Outcome], most: int) -> Sequence[Outcome]:
    """Spread evenly, and for each operation, since a setting may show in only one."""
    by_op: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        by_op.setdefault(outcome.case.request["op"], []).append(outcome)
    return [o for group in by_op.values() for o in group[:: len(group) * len(by_op) // most + 1]]


def nearest_rule_set(rules: RuleSet, outcomes: Sequence[Outcome]) -> RuleSet:
    sample = _sample([o for o in outcomes if o.differs or o.status == AGREED], _AGREEMENTS_TRIED)
    shipped = [load(name, rules.changes) for name in shipped_names(rules.game.name)]
    return min(shipped, key=lambda each: sum(rejudge(each, outcome).differs for outcome in sample))


def _alternatives(rules: RuleSet, sections: set[str]) -> Iterator[tuple[str, Any]]:
    """Only values that some table plays by. An opening of one point more is a bug, not a rule."""
    shipped = [load(name) for name in shipped_names(rules.game.name)]
    house: dict[str, list[Any]] = {}
    with suppress(FileNotFoundError):
        house = rules.game.read("interview.toml")["choices"]
    for key, setting in rules.game.settings.items():
        if key.partition(".")[0] in sections:
            known = [
                v
                for each in (rules, *shipped)
                for v in (each.choices[key].value, *each.choices[key].others)
            ]
            for value in dict.fromkeys([*known, *setting.sentences, *house.get(key, ())]):
                if value != rules.choices[key].value:
                    yield key, value


def diagnose(rules: RuleSet, outcomes: Sequence[Outcome]) -> tuple[dict[str, Any], list[Outcome]]:
    """The changes that explain most, and the outcomes under them."""
    changes: dict[str, Any] = {}
    current = list(outcomes)
    while failures := _sample([o for o in current if o.differs], _FAILURES_TRIED):
        base = rules.changed(changes)
        sections = {
            section for o in failures for section in operation(o.case.request["op"]).sections
        }
        hopes = []
        for key, value in _alternatives(base, sections):
            trial = base.changed({key: value})
            relevant = (
                o
                for o in failures
                if key.partition(".")[0] in operation(o.case.request["op"]).sections
            )
            if fixed := sum(rejudge(trial, outcome).status == AGREED for outcome in relevant):
                hopes.append((fixed, key, value, trial))
        for _, key, value, trial in sorted(hopes, key=lambda hope: -hope[0]):
            if after := _if_better(trial, current):
                changes[key], current = value, after
                break
        else:
            break
    return {k: v for k, v in changes.items() if v != rules.choices[k].value}, current


def _if_better(trial: RuleSet, outcomes: Sequence[Outcome]) -> list[Outcome] | None:
    """A true house rule explains failures and upsets next to nothing that agreed."""
    retried = {i: rejudge(trial, o) for i, o in enumerate(outcomes) if o.differs}
    credit = sum(outcome.status == AGREED for outcome in retried.values())
    for i, outcome in enumerate(outcomes):
        if outcome.status == AGREED:
            retried[i] = rejudge(trial, outcome)
            credit -= _FIXES_PER_BREAK * retried[i].differs
            if credit <= 0:
                return None
    return [retried.get(i, outcome) for i, outcome in enumerate(outcomes)]
