"""What every space of cases provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property
from operator import attrgetter
from typing import Any

from kaluki.oracle.operation import Reply
from kaluki.proofs.solver import Model
from kaluki.proofs.terms import FALSE, TRUE, Z, all_of, count, to_z3
from kaluki.rulesets.ruleset import RuleSet


def verdicts(rules: RuleSet, scope: str, facts: Any) -> dict[str, Z]:
    """Whether each clause holds: the very formulas that the engine runs."""
    bound = rules.scope(scope)
    return {
        c.id: to_z3(bound.nodes[c.id], lambda name: attrgetter(name)(facts)) for c in bound.active
    }


def legal(rules: RuleSet, scope: str, facts: Any) -> Z:
    return all_of(verdicts(rules, scope, facts).values())


class Situation(ABC):
    bounds = ""  # in words
    is_complete = True  # every case of the scope is here, so finding none is a proof
    broken_field = "broken"

    def __init__(self, scope: str, rule_sets: Sequence[RuleSet]) -> None:
        self.scope, self.rule_sets = scope, rule_sets
        self.given: list[Z] = []
        self.facts = cache(self._facts)
        self.verdicts = cache(lambda rules: verdicts(rules, scope, self.facts(rules)))

    @abstractmethod
    def _facts(self, rules: RuleSet) -> Any: ...

    @abstractmethod
    def _order(self) -> list[Z]: ...

    @abstractmethod
    def request(self, model: Model) -> Reply | None: ...

    @cached_property
    def order(self) -> list[Z]:
        """Terms to make small, most weighty first. Together they settle the request."""
        return self._order()

    def is_exact(self, model: Model) -> bool:
        """The case's request can be read in no other way, so the engine must agree with Z3."""
        return False

    def distance_from(self, model: Model) -> Z:
        return count(term != model[term] for term in self.order)

    def possible(self, rules: RuleSet) -> Z:
        """The position could arise under these rules."""
        return TRUE

    def at_its_edge(self) -> Z:
        """The case is as large as any here, so that larger ones are left out."""
        return FALSE

    def showable(self) -> Z:
        """The case makes a plain example. Proofs do not assume this."""
        return TRUE

    def comparable(self, first: RuleSet, second: RuleSet) -> Z:
        """No difference in an earlier scope is at work."""
        return TRUE

    def extra(self, rules: RuleSet, name: str) -> Z:
        """A fact that only theorems speak of."""
        return attrgetter(name)(self.facts(rules))
