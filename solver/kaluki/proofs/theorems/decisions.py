"""Have Z3 decide a theorem, under the defaults and under every other reading."""

from typing import Any, NotRequired, TypedDict

from kaluki.errors import at
from kaluki.formulas.nodes import Node, simplified
from kaluki.proofs.encoding.terms import any_of
from kaluki.proofs.questions.inquiry import BOUNDED, FOUND, PROVED, Example, Inquiry
from kaluki.proofs.questions.question import Question
from kaluki.proofs.spaces import situation
from kaluki.proofs.store.keys import bearing_on
from kaluki.proofs.theorems.needed_clauses import clauses_needed
from kaluki.proofs.theorems.readings import open_choices, readings
from kaluki.proofs.theorems.theorem import Theorem
from kaluki.rulesets.library import load
from kaluki.rulesets.ruleset import RuleSet

EVERY_READING, DEFAULTS = "every-reading", "defaults"


class ProofStatus(TypedDict, total=False):
    """Each of these details of a proof is present only where it applies."""

    readings: int  # The theorem is known to hold under this many readings.
    bounds: str
    covers: str  # This says in words of which cases it is proved.
    why: str  # This says why it is less than proved, or why its example may mislead.
    because: list[str]  # The proof needs these clauses. They are listed only on request.
    holds_under: str


class Decision(TypedDict):
    """A decision is what Z3 found. It names no rule set, so that rule sets can share it."""

    status: str
    outcome: ProofStatus
    example: NotRequired[Example]
    fails_under: NotRequired[list[dict[str, Any]]]  # These are changes to each rule set in turn.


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


def decide(
    theorem: Theorem, question: Question, inquiry: Inquiry, *, with_reasons: bool
) -> Decision:
    decision = _under_the_defaults(inquiry, theorem, question)
    if decision["status"] != PROVED:
        return decision
    if with_reasons:
        decision["outcome"]["because"] = clauses_needed(question, exists=bool(theorem.example))
    if theorem.refuted_by:
        outcome, refuting = _under_other_readings(theorem, question)
        decision["outcome"].update(outcome)
        if refuting:
            decision["fails_under"] = _changes_between(question, refuting)
    return decision


def _formulas_in(theorem: Theorem, rules: RuleSet) -> list[str]:
    claim = theorem.example or theorem.claim
    return [theorem.given, claim, rules.game.scope(theorem.scope).possible]


def what_bears_on(theorem: Theorem, question: Question) -> object:
    """Return all that can change a theorem's decision."""
    scope, texts = theorem.scope, _formulas_in(theorem, question.rules)
    asked = scope, [" ".join(text.split()) for text in texts], bool(theorem.example)
    rules = [bearing_on(each, scope, texts) for each in question.rule_sets]
    if not theorem.refuted_by:
        return asked, rules  # A user's claim is decided under the defaults alone.
    return asked, rules, [open_choices(each, scope, texts) for each in question.rule_sets]


def _under_the_defaults(inquiry: Inquiry, theorem: Theorem, question: Question) -> Decision:
    outcome: ProofStatus = {"bounds": inquiry.space.bounds}
    searched = inquiry.search(question.case)
    if searched == FOUND:
        example = _example(inquiry, theorem, question)
        if example.get("facts") and inquiry.space.caveat:
            outcome["why"] = inquiry.space.caveat
        status = PROVED if theorem.example else "false"
        return {"status": status, "outcome": outcome, "example": example}
    premise = inquiry.search(question.premise)
    if premise == PROVED:
        return {"status": "vacuous", "outcome": outcome}
    if searched == PROVED:
        outcome["covers"] = inquiry.space.covered
    if premise == BOUNDED:
        outcome["why"] = (
            "No case within the bounds meets the premise, and there may be none at all."
        )
    status = "false" if theorem.example and searched == PROVED else searched
    return {"status": status, "outcome": outcome}


def _example(inquiry: Inquiry, theorem: Theorem, question: Question) -> Example:
    example = inquiry.example(question.case(inquiry), about=(question.given, question.sought))
    if (request := example.get("request")) and _is_about_the_position(theorem, question.rules):
        return {"request": {**request, "leads": []}}
    return example


def _is_about_the_position(theorem: Theorem, rules: RuleSet) -> bool:
    named = rules.named_in(theorem.example or theorem.claim, theorem.scope)
    return "fact.player.leads" in rules.graph.reach(named)


def _under_other_readings(theorem: Theorem, asked: Question) -> tuple[ProofStatus, Question | None]:
    """Say under which readings it holds, and give the nearest one that has a counterexample."""
    scope, rules, other = asked.scope, asked.rules, asked.other
    texts = _formulas_in(theorem, rules)
    own, theirs = readings(rules, scope, texts), readings(other, scope, texts) if other else [None]
    pairs = [(each, second) for each in own for second in theirs]
    pairs.sort(key=lambda pair: sum(len(each.changes) for each in pair if each))
    different: dict[tuple[Node, ...], Question] = {}
    for pair in pairs:
        question = question_of(theorem, *pair)
        different.setdefault((question.given, question.sought, pair[0].possible(scope)), question)
    others = list(different.values())[1:]
    everywhere = ProofStatus(holds_under=EVERY_READING, readings=len(pairs))
    by_default = ProofStatus(holds_under=DEFAULTS)
    if not others:
        return everywhere, None
    inquiry = Inquiry(scope, (), situation(scope, [*own, *filter(None, theirs)]))
    if theorem.example:
        lacking = (q for q in others if not inquiry.find(q.possible_case(inquiry)))
        return by_default if any(lacking) else everywhere, None
    searched = inquiry.search(lambda encoding: any_of(q.possible_case(encoding) for q in others))
    if searched != FOUND:
        return everywhere if searched == PROVED else by_default, None
    return by_default, next(q for q in others if inquiry.find(q.possible_case(inquiry)))


def _changes_between(asked: Question, reading: Question) -> list[dict[str, Any]]:
    return [
        {key: value for key, value in changed.changes.items() if key not in rules.changes}
        for rules, changed in zip(asked.rule_sets, reading.rule_sets, strict=True)
    ]
