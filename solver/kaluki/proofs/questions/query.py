"""A query asks Z3 whether any case meets a premise and a second formula."""

from typing import NamedTuple

from kaluki.formulas.nodes import Node
from kaluki.proofs.encoding.logic import Test, both
from kaluki.proofs.questions.inquiry import Encoding
from kaluki.rulesets.ruleset import RuleSet


class Query(NamedTuple):
    scope: str
    rules: RuleSet
    other: RuleSet | None
    given: Node
    sought: Node  # This is true of a counterexample, or of an example.

    @property
    def rule_sets(self) -> list[RuleSet]:
        return [self.rules, self.other] if self.other else [self.rules]

    def premise(self, encoding: Encoding) -> Test:
        return encoding.value(self.given, self.rules)

    def is_met(self, encoding: Encoding) -> Test:
        return both(self.premise(encoding), encoding.value(self.sought, self.rules))

    def is_possible_and_met(self, encoding: Encoding) -> Test:
        return both(encoding.possible(self.rules), self.is_met(encoding))
