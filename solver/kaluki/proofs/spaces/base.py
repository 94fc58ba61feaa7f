"""What every space of cases provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

from kaluki.formulas.evaluate import Record
from kaluki.formulas.nodes import Node
from kaluki.operations.fields import Json
from kaluki.proofs.encoding.formulas import SymbolicRecord
from kaluki.proofs.encoding.solver import Model, Unknowns
from kaluki.proofs.encoding.terms import Number, Test, both, count, equal, negation
from kaluki.proofs.spaces.free import FreeCases
from kaluki.rulesets.graph import LEGAL
from kaluki.rulesets.ruleset import RuleSet


class Space(ABC):
    def __init__(self, scope: str, rule_sets: Sequence[RuleSet]) -> None:
        self.scope, self.rule_sets, self.unknowns = scope, rule_sets, Unknowns()

    @abstractmethod
    def case(self, rules: RuleSet) -> SymbolicRecord: ...

    def possible(self, rules: RuleSet) -> Test:
        """The case could arise under these rules."""
        return True


class Beyond(Space):
    """Every case that a situation leaves out, at any size, among others that are not real."""

    def __init__(self, scope: str, rule_sets: Sequence[RuleSet], where: str) -> None:
        super().__init__(scope, rule_sets)
        self._case, self._where = FreeCases(self.unknowns, rule_sets).case(scope), where

    def case(self, rules: RuleSet) -> SymbolicRecord:
        return self._case

    def possible(self, rules: RuleSet) -> Test:
        where = rules.shipped_formula(self._where, self.scope)
        return both(self._case[rules.possible(self.scope)], self._case[where])


class Situation(Space):
    """Cases that the engine can build, so that each one found is a true example."""

    bounds = ""  # in words
    left_out = "true"  # a formula that holds of each case that is not here; "" if all are
    broken_field = "broken"
    caveat = ""  # about a case that no request poses
    is_listed_whole = False  # the order tells apart all the cases that a player would

    @abstractmethod
    def real_case(self, rules: RuleSet, model: Model) -> Record:
        """What Z3 chose, built again as the engine builds it."""

    @abstractmethod
    def request(self, model: Model) -> Json | None: ...

    @abstractmethod
    def _order(self) -> list[Number]: ...

    @property
    def covered(self) -> str:
        """The cases that a proof speaks of, in words."""
        if not self.left_out:
            return self.bounds
        return "any number of cards, with each other number within its declared range"

    @cached_property
    def order(self) -> list[Number]:
        """Numbers to make small, the weightiest first."""
        return self._order()

    @cached_property
    def beyond(self) -> Beyond | None:
        return Beyond(self.scope, self.rule_sets, self.left_out) if self.left_out else None

    def plainest(self, model: Model) -> Test:
        """The preferred way to fill in what the order leaves open."""
        return True

    def details(self) -> list[Number]:
        """What the order leaves open."""
        return []

    def request_shows(self, tree: Node) -> bool:
        """A request keeps all of a case that this formula reads."""
        return True

    def was_judged(self, reply: Json) -> bool:
        """The oracle got as far as the case, and no earlier rule stood in the way."""
        return True

    def is_exact(self, model: Model) -> bool:
        """The case's request can be read in no other way, so the oracle must rule as Z3 does."""
        return False

    def distance_from(self, model: Model) -> Number:
        return count(negation(equal(number, model[number])) for number in self.order)

    def showable(self) -> Test:
        """The case makes a plain example. Proofs do not assume this."""
        return True

    def comparable(self, first: RuleSet, second: RuleSet) -> Test:
        """No difference in an earlier scope is at work."""
        return True

    def is_reckoned(self, rules: RuleSet) -> Test:
        """The engine would go on to work out the scope's results."""
        return self.case(rules)[rules.linker.fact(self.scope, LEGAL)]
