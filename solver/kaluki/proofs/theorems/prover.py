"""Prove a theorem, or a claim typed by a user, and say what came of it."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NotRequired, TypedDict

from kaluki.errors import Disputed, Undecided
from kaluki.operations.fields import Json
from kaluki.proofs.questions.inquiry import Example, Inquiry
from kaluki.proofs.store.goals import Goal, Solve, afresh
from kaluki.proofs.theorems import decisions
from kaluki.proofs.theorems.decisions import Decision, ProofDetails
from kaluki.proofs.theorems.theorem import Theorem
from kaluki.protocol.examples import example_answer
from kaluki.rulesets.asking import require_askable
from kaluki.rulesets.ruleset import RuleSet

THEOREMS = "theorems"  # A prover's goals are of this kind, which names their file.


class OtherSetting(TypedDict):
    rules: str
    key: str
    value: Any
    says: str


class ExplainedExample(Example, total=False):
    replies: list[Json]  # There is one for each rule set, if there is a request.


_Changes = TypedDict("_Changes", {"with": dict[str, Any]})


class ProofJson(ProofDetails, _Changes):
    id: str
    says: str
    rules: str
    scope: str
    other: str | None
    given: str
    claim: str
    refuted_by: list[str]
    status: str  # It is proved, false, vacuous (the premise fails), bounded or undecided.
    example: NotRequired[ExplainedExample]
    fails_under: NotRequired[list[OtherSetting]]


class Prover:
    """A prover keeps each encoding, since many theorems speak of the same scope and rules."""

    def __init__(self, *, with_reasons: bool = False, solve: Solve = afresh) -> None:
        self._inquiry = cache(lambda scope, *rule_sets: Inquiry(scope, rule_sets))
        self._with_reasons, self._solve = with_reasons, solve

    def prove(self, theorem: Theorem, rules: RuleSet, other: RuleSet | None = None) -> ProofJson:
        goal = self.goal(theorem, rules, other)
        rules, *others = goal.rule_sets
        proof: ProofJson = {
            "id": theorem.id,
            "says": theorem.says,
            "rules": rules.name,
            "scope": theorem.scope,
            "other": others[0].name if others else None,
            "given": " ".join(theorem.given.split()),
            "claim": " ".join(theorem.statement.split()),
            "with": dict(rules.changes),
            "readings": 1,
            "refuted_by": theorem.refutation,
            "status": "undecided",
        }
        if self._with_reasons:
            proof["because"] = []
        try:
            decision = self._solve(goal)
        except Disputed:
            raise
        except Undecided as error:
            return {**proof, "why": str(error)}
        proof = {**proof, **decision["outcome"], "status": decision["status"]}
        if example := decision.get("example"):
            proof["example"] = _explained(example, goal.rule_sets)
        if changes := decision.get("fails_under"):
            proof["fails_under"] = _other_settings(changes, goal.rule_sets)
        return proof

    def goal(
        self, theorem: Theorem, rules: RuleSet, other: RuleSet | None = None
    ) -> Goal[Decision]:
        other = decisions.other_of(theorem, other)
        require_askable(theorem.scope, rules, other)
        changed = rules.changed(theorem.changes)
        queries = decisions.queries_of(theorem, changed, other)
        rule_sets = [changed, other] if other else [changed]

        def decide() -> Decision:
            searches = {query: self._inquiry(theorem.scope, *query.rule_sets) for query in queries}
            return decisions.decide(theorem, searches, with_reasons=self._with_reasons)

        return Goal(
            THEOREMS,
            f"{rules.name} {theorem.id if theorem.refuted_by else theorem.says}",
            lambda: (decisions.what_bears_on(theorem, rule_sets), self._with_reasons),
            decide,
            rule_sets,
        )


def _explained(example: Example, rule_sets: Sequence[RuleSet]) -> ExplainedExample:
    if not (request := example.get("request")):
        return {"facts": example["facts"]}
    replies = [example_answer(rules, request).reply for rules in rule_sets]
    return {"request": request, "replies": replies}


def _other_settings(
    changes: list[dict[str, Any]], rule_sets: Sequence[RuleSet]
) -> list[OtherSetting]:
    return [
        {"rules": rules.name, "key": key, "value": value, "says": rules.changed(own).sentence(key)}
        for rules, own in zip(rule_sets, changes, strict=True)
        for key, value in own.items()
    ]
