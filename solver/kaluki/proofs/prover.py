"""Decide a theorem, or a claim typed by a user."""

from functools import cache
from typing import Any, TypedDict

from kaluki.errors import Disputed, Undecided, at
from kaluki.formulas.nodes import Node, simplified
from kaluki.proofs.inquiry import (
    BOUNDED,
    FOUND,
    PROVED,
    Example,
    Inquiry,
    explained_example,
)
from kaluki.proofs.question import Question
from kaluki.proofs.readings import readings
from kaluki.proofs.reasons import clauses_needed
from kaluki.proofs.situations import situation
from kaluki.proofs.terms import any_of
from kaluki.proofs.theorems import Theorem
from kaluki.rulesets.asking import require_askable
from kaluki.rulesets.library import load
from kaluki.rulesets.ruleset import RuleSet

EVERY_READING, DEFAULTS = "every-reading", "defaults"


class OtherSetting(TypedDict):
    rules: str
    key: str
    value: Any
    says: str


class _Outcome(TypedDict, total=False):
    """Each of these is there only where it applies."""

    bounds: str
    covers: str  # the cases of which it is proved
    why: str  # it is less than proved, or its example may mislead
    because: list[str]  # the clauses that the proof needs, if that was asked
    example: Example
    holds_under: str
    fails_under: list[OtherSetting]


_Changes = TypedDict("_Changes", {"with": dict[str, Any]})


class Proof(_Outcome, _Changes):
    id: str
    says: str
    rules: str
    scope: str
    other: str | None
    given: str
    claim: str
    readings: int
    refuted_by: list[str]
    status: str  # proved, false, vacuous (the premise fails), bounded or undecided


def other_of(theorem: Theorem, chosen: RuleSet | None) -> RuleSet | None:
    return chosen or (load(theorem.other) if theorem.other else None)


def question_of(theorem: Theorem, rules: RuleSet, other: RuleSet | None) -> Question:
    with at("the premise"):
        given = rules.formula(theorem.given, theorem.scope, other=other)
    with at("the claim"):
        claim = rules.formula(theorem.example or theorem.claim, theorem.scope, other=other)
    return Question(
        theorem.scope, rules, other, given, claim if theorem.example else simplified("not", claim)
    )


class Prover:
    """Keeps each encoding, since many theorems speak of the same scope and rules."""

    def __init__(self, *, with_reasons: bool = False) -> None:
        self._inquiry = cache(lambda scope, *rule_sets: Inquiry(scope, rule_sets))
        self._with_reasons = with_reasons

    def prove(self, theorem: Theorem, rules: RuleSet, other: RuleSet | None = None) -> Proof:
        other = other_of(theorem, other)
        require_askable(theorem.scope, rules, other)
        rules = rules.changed(theorem.changes)
        proof: Proof = {
            "id": theorem.id,
            "says": theorem.says,
            "rules": rules.name,
            "scope": theorem.scope,
            "other": other.name if other else None,
            "given": " ".join(theorem.given.split()),
            "claim": " ".join((theorem.claim or theorem.example).split()),
            "with": dict(rules.changes),
            "readings": 1,
            "refuted_by": theorem.refutation,
            "status": "undecided",
        }
        if self._with_reasons:
            proof["because"] = []
        question = question_of(theorem, rules, other)
        try:
            inquiry = self._inquiry(theorem.scope, *question.rule_sets)
            status, outcome = _decide(inquiry, theorem, question)
            proof = {**proof, **outcome, "status": status}
            if self._with_reasons and status == PROVED:
                proof["because"] = clauses_needed(question, exists=bool(theorem.example))
            if theorem.refuted_by and status == PROVED:
                tried, outcome = _under_other_readings(theorem, rules, other)
                proof = {**proof, **outcome, "readings": tried}
        except Disputed:
            raise
        except Undecided as error:
            proof = {**proof, "status": "undecided", "why": str(error)}
        return proof


def _decide(inquiry: Inquiry, theorem: Theorem, question: Question) -> tuple[str, _Outcome]:
    result: _Outcome = {"bounds": inquiry.space.bounds}
    outcome = inquiry.search(question.case)
    if outcome == FOUND:
        status = PROVED if theorem.example else "false"
        result["example"] = _example(inquiry, theorem, question)
        if result["example"].get("facts") and inquiry.space.caveat:
            result["why"] = inquiry.space.caveat
        return status, result
    premise = inquiry.search(question.premise)
    if premise == PROVED:
        return "vacuous", result
    if outcome == PROVED:
        result["covers"] = inquiry.space.covered
    if premise == BOUNDED:
        result["why"] = "No case within the bounds meets the premise, and there may be none at all."
    return "false" if theorem.example and outcome == PROVED else outcome, result


def _example(inquiry: Inquiry, theorem: Theorem, question: Question) -> Example:
    example = inquiry.example(question.case(inquiry), about=(question.given, question.sought))
    if (request := example.get("request")) and _is_about_the_position(theorem, question.rules):
        return explained_example([question.rules], {**request, "leads": []})
    return example


def _is_about_the_position(theorem: Theorem, rules: RuleSet) -> bool:
    """It speaks of who may lead, rather than of any one lead."""
    named = rules.named_in(theorem.example or theorem.claim, theorem.scope)
    return "fact.player.leads" in rules.graph.reach(named)


def _under_other_readings(
    theorem: Theorem, rules: RuleSet, other: RuleSet | None
) -> tuple[int, _Outcome]:
    """Also gives how many readings it is known to hold under."""
    scope = theorem.scope
    texts = [theorem.given, theorem.example or theorem.claim, rules.game.scope(scope).possible]
    own, theirs = readings(rules, scope, texts), readings(other, scope, texts) if other else [None]
    pairs = [(each, second) for each in own for second in theirs]
    pairs.sort(key=lambda pair: sum(len(each.changes) for each in pair if each))
    different: dict[tuple[Node, ...], Question] = {}
    for pair in pairs:
        question = question_of(theorem, *pair)
        different.setdefault((question.given, question.sought, pair[0].possible(scope)), question)
    others = list(different.values())[1:]
    everywhere = len(pairs), _Outcome(holds_under=EVERY_READING)
    by_default = 1, _Outcome(holds_under=DEFAULTS)
    if not others:
        return everywhere
    inquiry = Inquiry(scope, (), situation(scope, [*own, *filter(None, theirs)]))
    if theorem.example:
        lacking = (q for q in others if not inquiry.find(q.possible_case(inquiry)))
        return by_default if any(lacking) else everywhere
    outcome = inquiry.search(lambda encoding: any_of(q.possible_case(encoding) for q in others))
    if outcome != FOUND:
        return everywhere if outcome == PROVED else by_default
    nearest = next(q for q in others if inquiry.find(q.possible_case(inquiry)))
    return 1, {"holds_under": DEFAULTS, "fails_under": _reading(nearest, rules)}


def _reading(question: Question, defaults: RuleSet) -> list[OtherSetting]:
    return [
        {"rules": rules.name, "key": key, "value": value, "says": rules.sentence(key)}
        for rules in filter(None, (question.rules, question.other))
        for key, value in rules.changes.items()
        if rules is question.other or key not in defaults.changes
    ]
