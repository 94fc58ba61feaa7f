"""Define what every space of cases provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from kaluki.formulas.evaluate import Record
from kaluki.formulas.nodes import Node
from kaluki.operations.fields import Json
from kaluki.proofs.encoding.bits import Number, count, equal
from kaluki.proofs.encoding.formulas import SymbolicRecord
from kaluki.proofs.encoding.logic import Test, both, negation
from kaluki.proofs.encoding.solver import Model, Unknowns
from kaluki.proofs.spaces.free import FreeCases
from kaluki.proofs.spaces.packs import has_usual_pack, sizes_using
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.ruleset import RuleSet


class Space:
    _case: SymbolicRecord

    def __init__(self, scope: str, rule_sets: Sequence[RuleSet]) -> None:
        self.scope, self.rule_sets, self.unknowns = scope, rule_sets, Unknowns()

    def case(self, rules: RuleSet) -> SymbolicRecord:
        """Return the unknown case. In most spaces it is the same under all rules."""
        return self._case

    def possible(self, rules: RuleSet) -> Test:
        """Test that the case can arise under these rules."""
        return True


class BeyondBounds(Space):
    """A space beyond the bounds has every case that a concrete one leaves out, and unreal ones."""

    def __init__(self, scope: str, rule_sets: Sequence[RuleSet], where: str) -> None:
        super().__init__(scope, rule_sets)
        self._case, self._where = FreeCases(self.unknowns, rule_sets).case(scope), where

    def possible(self, rules: RuleSet) -> Test:
        where = rules.shipped_formula(self._where, self.scope)
        return both(self._case[rules.possible(self.scope)], self._case[where])


class ConcreteSpace(Space, ABC):
    """The engine can build each case of a concrete space, so each one found is a true example."""

    bounds = ""  # This says in words which cases the space holds.
    left_out = "true"  # This formula holds of each case beyond the bounds. It is "" if none is.
    broken_field = "broken"  # This field of a reply lists the broken clauses.
    caveat = ""  # This warning goes with a case that no request shows.
    is_listed_whole = False  # If true, `order` tells apart all the cases that a player would.

    @abstractmethod
    def real_case(self, rules: RuleSet, model: Model) -> Record:
        """Build the case that Z3 chose again, as the engine builds it."""

    @abstractmethod
    def request(self, model: Model) -> Json | None: ...

    @abstractmethod
    def _order(self) -> list[Number]: ...

    def _fact(self, name: str) -> Any:
        """Return a fact of the case by its shipped formula, even if a rule file replaces that."""
        return self._case[self.rule_sets[0].linker.shipped.fact(self.scope, name)]

    @cached_property
    def table_sizes(self) -> list[int]:
        """Return the numbers of players for which a request gets this space's packs."""
        return sizes_using(self.rule_sets)

    def _at_its_table(self, request: Json) -> Json | None:
        """Add the number of players to a request, unless the usual number has the same packs."""
        if all(map(has_usual_pack, self.rule_sets)):
            return request
        return {**request, "players": self.table_sizes[0]} if self.table_sizes else None

    @property
    def covered(self) -> str:
        """Say in words which cases a proof covers."""
        if not self.left_out:
            return self.bounds
        return "any number of cards, with each other number within its declared range"

    @cached_property
    def order(self) -> list[Number]:
        """Return the numbers to make small in an example, the most important first."""
        return self._order()

    @cached_property
    def beyond(self) -> BeyondBounds | None:
        return BeyondBounds(self.scope, self.rule_sets, self.left_out) if self.left_out else None

    def plainest(self, model: Model) -> Test:
        """Test that what `order` leaves open is filled in the preferred way."""
        return True

    def details(self) -> list[Number]:
        """Return the numbers that `order` leaves open, which are made small last."""
        return []

    def request_shows(self, tree: Node) -> bool:
        """Tell whether a request keeps all of a case that this formula reads."""
        return True

    def was_judged(self, reply: Json) -> bool:
        """Tell whether the oracle got as far as the case, with no earlier rule in the way."""
        return True

    def is_exact(self, model: Model) -> bool:
        """Tell whether the case's request has one reading, so the oracle must rule as Z3 does."""
        return False

    def distance_from(self, model: Model) -> Number:
        return count(negation(equal(number, model[number])) for number in self.order)

    def showable(self) -> Test:
        """Test that the case makes a plain example. Proofs do not assume this."""
        return True

    def comparable(self, first: RuleSet, second: RuleSet) -> Test:
        """Test that no difference between the rule sets in an earlier scope affects the case."""
        return True

    def rests_alike(self, first: RuleSet, second: RuleSet) -> Test:
        """Test that both rule sets allow, and value alike, what earlier scopes judge."""
        return self.comparable(first, second)

    def is_reckoned(self, rules: RuleSet) -> Test:
        """Test that the engine would go on to work out the scope's results."""
        return self.case(rules)[rules.linker.fact(self.scope, LEGAL)]
