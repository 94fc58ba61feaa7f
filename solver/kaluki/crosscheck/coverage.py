"""Which clauses, facts and numeric settings a run has asked about on both sides."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypedDict

from kaluki.crosscheck.case import GAME, Case, case_for
from kaluki.crosscheck.outcomes import FIELDS, Outcome
from kaluki.proofs.boundaries import BROKEN, PACK
from kaluki.rulesets.graph import SETTING, clause_vertex
from kaluki.rulesets.ruleset import RuleSet

# By a vertex of the graph and by side: the places of the cases that are on it, each with the
# fields of which an answer must give one. With no fields, any answer will do.
Sides = dict[str, dict[str, list[tuple[int, list[str]]]]]
_CASES_FOR_A_SIDE, _MOST_TRIED = 3, {"best": 60, "turn": 150}
_MOST_TRIED_OF_OTHERS = 1500
_REFUSING_FIELDS = ("broken", "stopped_by", "unclaimed_by")


class Coverage(TypedDict):
    exercised: list[str]
    not_exercised: list[str]


def sides_of_settings(rules: RuleSet, cases: Sequence[Case]) -> Sides:
    """A case is on a side of a number if one more, or one less, would change its answer."""
    by_op: dict[str, list[int]] = {}
    for place, case in enumerate(cases):
        if case.op != GAME:
            by_op.setdefault(case.op, []).append(place)
    sides: Sides = {}
    for key, setting in rules.game.settings.items():
        value = rules.choices[key].value
        ops = [op for op in by_op if key in rules.graph.settings(f"operation.{op}")]
        is_in_force = rules.matters(key) and not rules.choices[key].is_unset
        if not (setting.range and type(value) is int and ops and is_in_force):
            continue
        if key.startswith(f"{PACK}."):
            continue  # one more of these cannot be dealt
        own = {
            side: [
                found
                for op in ops
                for found in _changed_by(rules.changed({key: other}), cases, by_op[op])
            ]
            for side, other in (("below", value - 1), ("above", value + 1))
            if setting.range[0] <= other <= setting.range[1]
        }
        sides[SETTING + key] = own
    return sides


def _changed_by(
    other: RuleSet, cases: Sequence[Case], places: list[int]
) -> Iterable[tuple[int, list[str]]]:
    def found() -> Iterator[tuple[int, list[str]]]:
        most = _MOST_TRIED.get(cases[places[0]].op, _MOST_TRIED_OF_OTHERS)
        for place in [*places[: most // 2], *places[most // 2 :: len(places) // most * 2 + 1]]:
            case = cases[place]
            if again := case_for(other, case.request):
                fields = (field for field in FIELDS[case.op] if field != "moves")
                if changed := [f for f in fields if again.truth.get(f) != case.truth.get(f)]:
                    yield place, [*changed, "moves"] if "laid" in changed else changed

    return islice(found(), _CASES_FOR_A_SIDE)


def coverage(
    rules: RuleSet, sides: Sides, outcomes: Sequence[Outcome], scopes: set[str]
) -> dict[str, Coverage]:
    """For clauses, for facts and for settings. `scopes` are those that the operations reach."""

    def was_asked(place: int, fields: list[str]) -> bool:
        outcome = outcomes[place]
        return outcome.is_compared and (
            not fields or any(field in outcome.answer for field in fields)
        )

    is_exercised = {
        subject: all(any(was_asked(*each) for each in cases) for cases in own.values())
        for subject, own in sides.items()
    }
    compared = [each.case for each in outcomes if each.is_compared]
    truths = [truth for case in compared for truth in case.truth.get("replies", [case.truth])]
    broken = {id for truth in truths for field in _REFUSING_FIELDS for id in truth.get(field, ())}
    kept = {case.op for case in compared if case.truth.get("legal", True)}
    clauses = {}
    for id, clause in rules.clauses.items():
        vertex = clause_vertex(clause.scope, id)
        cannot_be_broken = clause.topic == PACK or (vertex in sides and BROKEN not in sides[vertex])
        if id in broken or (clause.scope in scopes and not cannot_be_broken):
            own = [vertex] if vertex in sides else [SETTING + key for key in clause.settings]
            clauses[id] = (
                id in broken and bool(kept) and all(is_exercised.get(each, True) for each in own)
            )
    return {
        "clauses": _parted(clauses),
        "facts": _parted(
            {k.removeprefix("fact."): v for k, v in is_exercised.items() if k.startswith("fact.")}
        ),
        "settings": _parted(
            {k.removeprefix(SETTING): v for k, v in is_exercised.items() if k.startswith(SETTING)}
        ),
    }


def _parted(is_exercised: dict[str, bool]) -> Coverage:
    return {
        "exercised": [name for name, holds in is_exercised.items() if holds],
        "not_exercised": [name for name, holds in is_exercised.items() if not holds],
    }
