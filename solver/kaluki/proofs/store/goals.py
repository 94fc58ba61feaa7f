"""A goal is one search whose result is worth keeping. A finding is that result, as it is kept."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Protocol, TypedDict, TypeVar

from kaluki.digests import digest
from kaluki.errors import InputError
from kaluki.operations.fields import Json
from kaluki.operations.replies import REFUSING_FIELDS
from kaluki.protocol.examples import example_outcome, example_reply
from kaluki.rulesets.ruleset import RuleSet

# Raise this when a change to the Python alters what a search means or finds.
# Every finding that was kept before then stops fitting its goal.
ENCODING = 3

Result = TypeVar("Result")


@dataclass(frozen=True)
class Goal(Generic[Result]):
    """A goal's `find` returns JSON data, in which each witness is a field named `request`."""

    kind: str  # Findings of one kind share a file.
    title: str  # This is for a person who reads that file, and is no part of the key.
    depends_on: Callable[[], object]  # It gives all that can change the result, as JSON data.
    find: Callable[[], Result]
    rule_sets: Sequence[RuleSet] = ()  # The engine rules on each witness under each of these.

    @cached_property
    def key(self) -> str:
        return digest([ENCODING, self.kind, self.depends_on()])


class Solve(Protocol):
    """A `Solve` returns a goal's result. It is `afresh`, or the cache's `remembered`."""

    def __call__(self, goal: Goal[Result], /) -> Result: ...


def afresh(goal: Goal[Result]) -> Result:
    return goal.find()


class StoredFinding(TypedDict):
    title: str
    key: str
    rulings: str  # This is a digest of what the engine says of each witness.
    check: str  # This is a digest of the key, the rulings and the result.
    found: Any


def new_finding(goal: Goal[Any]) -> StoredFinding:
    """Run the goal's search, whatever has been kept."""
    found = json.loads(json.dumps(goal.find()))
    rulings = _rulings_on(found, goal.rule_sets)
    check = digest([goal.key, rulings, found])
    return StoredFinding(title=goal.title, key=goal.key, rulings=rulings, check=check, found=found)


def fits(finding: object, goal: Goal[Any]) -> bool:
    """Tell whether a finding is for this goal, is undamaged, and is borne out by the engine."""
    match finding:
        case {"rulings": rulings, "check": check, "found": found}:
            is_whole = check == digest([goal.key, rulings, found])
            return bool(is_whole and rulings == _rulings_on(found, goal.rule_sets))
    return False


def witnesses_in(found: object) -> Iterator[Json]:
    """Yield each witness in a result. A house clause may be named `request`, but has no `op`."""
    match found:
        case {"request": {"op": str()} as request}:
            yield request
        case dict() | list():
            for part in found.values() if isinstance(found, dict) else found:
                yield from witnesses_in(part)


def _rulings_on(found: object, rule_sets: Sequence[RuleSet]) -> str:
    return digest([_ruling(rules, each) for rules in rule_sets for each in witnesses_in(found)])


def _ruling(rules: RuleSet, request: Json) -> object:
    try:
        reply = example_reply(rules, request)
    except InputError:
        return "cannot arise"
    return example_outcome(rules, request, reply), [reply.get(each) for each in REFUSING_FIELDS]
