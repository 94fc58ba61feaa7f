"""Which clauses, facts and numeric settings a run has asked about on both sides."""

from collections.abc import Sequence
from itertools import chain, islice
from typing import TypedDict

from kaluki.crosscheck.adapter.outcomes import FIELDS, Outcome
from kaluki.crosscheck.cases.case import GAME, case_for
from kaluki.operations.replies import REFUSING_FIELDS
from kaluki.proofs.questions.boundaries import BROKEN, PACK
from kaluki.rulesets.graph import SETTING, clause_vertex
from kaluki.rulesets.ruleset import RuleSet

# These are the places of the cases on each side, by a vertex of the graph and then by side.
Sides = dict[str, dict[str, list[int]]]
_MOST_TRIED, _MOST_TRIED_OF_OTHERS = {"best": 60, "turn": 150}, 300


class Coverage(TypedDict):
    exercised: list[str]
    not_exercised: list[str]


def _settings_exercised(rules: RuleSet, outcomes: Sequence[Outcome]) -> dict[str, bool]:
    """Tell for each number whether one more, and one less, would change a compared answer."""
    by_op: dict[str, list[Outcome]] = {}
    for outcome in (each for each in outcomes if each.case.op != GAME):
        by_op.setdefault(outcome.case.op, []).append(outcome)
    exercised = {}
    for key, setting in rules.game.settings.items():
        value = rules.choices[key].value
        ops = [op for op in by_op if key in rules.graph.settings(f"operation.{op}")]
        is_in_force = rules.matters(key) and not rules.choices[key].is_unset
        if not (setting.range and type(value) is int and ops and is_in_force):
            continue
        if key.startswith(f"{PACK}."):
            continue  # one more of these cannot be dealt
        tried = [each for op in ops for each in _sample_of(by_op[op]) if each.is_compared]
        values = (n for n in (value - 1, value + 1) if setting.range[0] <= n <= setting.range[1])
        others = (rules.changed({key: each}) for each in values)
        exercised[SETTING + key] = all(
            any(_would_change(other, outcome) for outcome in tried) for other in others
        )
    return exercised


def _sample_of(outcomes: list[Outcome]) -> list[Outcome]:
    """Take some cases of one operation, from both ends in turn, since built ones lie there."""
    most = _MOST_TRIED.get(outcomes[0].case.op, _MOST_TRIED_OF_OTHERS)
    sample = [*outcomes[: most // 2], *outcomes[most // 2 :: len(outcomes) // most * 2 + 1]]
    from_both_ends = chain.from_iterable(zip(sample, reversed(sample), strict=True))
    return list(islice(from_both_ends, len(sample)))


def _would_change(other: RuleSet, outcome: Outcome) -> bool:
    """Tell whether other rules would change a field that the program answered."""
    case = outcome.case
    again = case_for(other, case.request)
    # There can be many best plays, so the moves count only through how many cards they lay.
    answered = ("laid" if f == "moves" else f for f in FIELDS[case.op] if f in outcome.answer)
    return bool(again and any(again.truth.get(f) != case.truth.get(f) for f in answered))


def coverage(
    rules: RuleSet, sides: Sides, outcomes: Sequence[Outcome], scopes: set[str]
) -> dict[str, Coverage]:
    """For clauses, for facts and for settings. `scopes` are those that the operations reach."""
    is_exercised = {
        subject: all(any(outcomes[place].is_compared for place in each) for each in own.values())
        for subject, own in sides.items()
    } | _settings_exercised(rules, outcomes)
    compared = [each.case for each in outcomes if each.is_compared]
    truths = [truth for case in compared for truth in case.truth.get("replies", [case.truth])]
    broken = {id for truth in truths for field in REFUSING_FIELDS for id in truth.get(field, ())}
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
