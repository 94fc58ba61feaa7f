"""Work out which clauses, facts and numeric settings a run has asked about on both sides."""

from collections.abc import Sequence
from typing import TypedDict

from kaluki.crosscheck.adapter.outcomes import FIELDS, CaseOutcome, by_op
from kaluki.crosscheck.cases.build import Sides
from kaluki.crosscheck.cases.case import GAME, case_for, key_of
from kaluki.crosscheck.lists import from_both_ends
from kaluki.operations.replies import REFUSING_FIELDS
from kaluki.proofs.questions.boundaries import BROKEN, PACK
from kaluki.rulesets.graph import SETTING, clause_vertex
from kaluki.rulesets.ruleset import RuleSet

_MOST_TRIED, _MOST_TRIED_OF_OTHERS = {"best": 60, "turn": 150}, 300


class Coverage(TypedDict):
    exercised: list[str]
    not_exercised: list[str]


def off_by_one(rules: RuleSet, key: str) -> list[RuleSet]:
    """Return the rules with a number that is in force one higher and one lower."""
    choice, limits = rules.choices[key], rules.game.settings[key].range
    if not (limits and type(choice.value) is int and rules.matters(key)) or choice.is_unset:
        return []
    if key.startswith(f"{PACK}."):
        return []  # One more of these cannot be dealt.
    values = (choice.value + 1, choice.value - 1)
    return [rules.changed({key: each}) for each in values if limits[0] <= each <= limits[1]]


def _settings_exercised(rules: RuleSet, outcomes: Sequence[CaseOutcome]) -> dict[str, bool]:
    """Tell for each number whether one more, and one less, would change a compared answer."""
    rulings = by_op(each for each in outcomes if each.op != GAME)
    exercised = {}
    for key in rules.game.settings:
        ops = [op for op in rulings if key in rules.graph.settings(f"operation.{op}")]
        if ops and (others := off_by_one(rules, key)):
            tried = [each for op in ops for each in _sample_of(rulings[op]) if each.is_compared]
            changes = (any(_would_change(other, each) for each in tried) for other in others)
            exercised[SETTING + key] = all(changes)
    return exercised


def _sample_of(outcomes: list[CaseOutcome]) -> list[CaseOutcome]:
    """Return a sample of one operation's outcomes, from both ends, where the built cases lie."""
    most = _MOST_TRIED.get(outcomes[0].op, _MOST_TRIED_OF_OTHERS)
    step = len(outcomes) // most * 2 + 1
    return from_both_ends([*outcomes[: most // 2], *outcomes[most // 2 :: step]])


def _would_change(other: RuleSet, outcome: CaseOutcome) -> bool:
    """Tell whether other rules would change a field that the program answered."""
    case = outcome.case
    again = case_for(other, case.request)
    # There can be many best plays, so the moves count only through how many cards they lay.
    answered = ("laid" if f == "moves" else f for f in FIELDS[case.op] if f in outcome.answer)
    return bool(again and any(again.truth.get(f) != case.truth.get(f) for f in answered))


def coverage(
    rules: RuleSet, sides: Sides, outcomes: Sequence[CaseOutcome], scopes: set[str]
) -> dict[str, Coverage]:
    """Return the coverage of clauses, facts and settings. The operations reach these `scopes`."""
    compared = [each.case for each in outcomes if each.is_compared]
    keys = {key_of(case.request) for case in compared}
    is_exercised = {
        subject: all(map(keys.intersection, own.values())) for subject, own in sides.items()
    } | _settings_exercised(rules, outcomes)
    truths = [truth for each in outcomes for truth in each.truths_compared]
    broken = {id for truth in truths for field in REFUSING_FIELDS for id in truth.get(field, ())}
    kept = {case.op for case in compared if case.truth.get("legal", True)}
    clauses = {}
    for id, clause in rules.clauses.items():
        vertex = clause_vertex(clause.scope, id)
        cannot_be_broken = clause.topic == PACK or (vertex in sides and BROKEN not in sides[vertex])
        if id in broken or (clause.scope in scopes and not cannot_be_broken):
            own = [vertex] if vertex in sides else [SETTING + key for key in clause.settings]
            has_both_sides = all(is_exercised.get(each, True) for each in own)
            clauses[id] = id in broken and bool(kept) and has_both_sides
    return {
        "clauses": _parted(clauses),
        "facts": _parted(is_exercised, "fact."),
        "settings": _parted(is_exercised, SETTING),
    }


def _parted(is_exercised: dict[str, bool], prefix: str = "") -> Coverage:
    own = {k.removeprefix(prefix): v for k, v in is_exercised.items() if k.startswith(prefix)}
    return {
        "exercised": [name for name, holds in own.items() if holds],
        "not_exercised": [name for name, holds in own.items() if not holds],
    }
