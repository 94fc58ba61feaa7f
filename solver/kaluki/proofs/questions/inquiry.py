"""Load one scope into Z3, under one or two rule sets, and search it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypedDict

from kaluki.errors import Disputed, InputError
from kaluki.formulas.nodes import Node
from kaluki.operations.fields import Json
from kaluki.proofs.encoding.bits import Number, count, equal
from kaluki.proofs.encoding.logic import Test, all_of, any_of, negation
from kaluki.proofs.encoding.solver import Model, Solver
from kaluki.proofs.questions.case_facts import describe_case
from kaluki.proofs.spaces import space_for
from kaluki.proofs.spaces.base import ConcreteSpace, Space
from kaluki.proofs.spaces.packs import as_written, table_in_words
from kaluki.protocol.examples import example_reply
from kaluki.rulesets.ruleset import RuleSet

FOUND, PROVED, BOUNDED = "found", "proved", "bounded"
_RETRIES = 8
# `Inquiry.witness` starts from the last witness that had the same scope and name.
_EARLIER_SMALLEST: dict[tuple[str, str], list[int]] = {}


def overall(outcomes: Iterable[str]) -> str:
    """Combine the outcomes of one search with each pack, stopping at the first case found."""
    so_far = PROVED
    for outcome in outcomes:
        if outcome == FOUND:
            return FOUND
        so_far = BOUNDED if outcome == BOUNDED else so_far
    return so_far


class Witness(NamedTuple):
    model: Model
    request: Json
    replies: list[Json]  # There is one for each rule set, with no explanation.


class Example(TypedDict, total=False):
    """An example is a request, or else the facts of a case that no request shows."""

    request: Json
    facts: Json


class Encoding:
    """An encoding turns formulas into terms, over those cases of a space that can arise."""

    def __init__(self, space: Space, rule_sets: Sequence[RuleSet]) -> None:
        self.scope, self.rule_sets, self._space = space.scope, rule_sets, space
        self.solver = Solver(space.unknowns)
        self._asked: dict[tuple[RuleSet, Node], Any] = {}
        self._require_possible()

    def _require_possible(self) -> None:
        self.solver.add(*map(self.possible, self.rule_sets))

    def _arises(self, model: Model, rules: RuleSet) -> bool:
        return rules in self.rule_sets or bool(model[self.possible(rules)])

    def value(self, tree: Node, rules: RuleSet | None = None) -> Any:
        key = (rules or self.rule_sets[0], tree)
        if key not in self._asked:
            self._asked[key] = self._space.case(key[0])[tree]
        return self._asked[key]

    def possible(self, rules: RuleSet) -> Test:
        return self._space.possible(rules)

    def formula(self, text: str, *kinds: str) -> Any:
        return self.value(self.rule_sets[0].formula(text, self.scope, *kinds))

    @cached_property
    def holds(self) -> list[dict[str, Test]]:
        """Map each clause in force to the test that it is met, once for each rule set."""
        scopes = [(rules, rules.scope(self.scope)) for rules in self.rule_sets]
        return [
            {c.id: self.solver.define(self.value(scope.nodes[c.id], rules)) for c in scope.active}
            for rules, scope in scopes
        ]

    @cached_property
    def legal(self) -> list[Test]:
        return [all_of(holds.values()) for holds in self.holds]

    def breaks_only(self, id: str) -> Test:
        return all_of(negation(t) if each == id else t for each, t in self.holds[0].items())

    def breaches(self, side: int = 0) -> Number:
        return count(map(negation, self.holds[side].values()))


class Inquiry(Encoding):
    """An inquiry searches a concrete space, and has the engine check every case that it finds."""

    def __init__(
        self, scope: str, rule_sets: Sequence[RuleSet], space: ConcreteSpace | None = None
    ):
        self.space = space or space_for(scope, rule_sets)
        super().__init__(self.space, rule_sets)

    @cached_property
    def _beyond(self) -> Encoding | None:
        return Encoding(self.space.beyond, self.rule_sets) if self.space.beyond else None

    @cached_property
    def _showable(self) -> Test:
        return self.solver.define(self.space.showable())

    def find(self, *tests: Test) -> Model | None:
        model = self.solver.find(*tests)
        if model:
            self._replay(model)
        return model

    def search(self, sought: Callable[[Encoding], Test]) -> str:
        """Return FOUND if a case passes the test, PROVED if none of any size does, or BOUNDED."""
        if self.find(sought(self)):
            return FOUND
        return BOUNDED if self.may_lie_beyond(sought) else PROVED

    def may_lie_beyond(self, sought: Callable[[Encoding], Test]) -> bool:
        return bool(self._beyond and self._beyond.solver.find(sought(self._beyond)))

    def _replay(self, model: Model) -> None:
        """Raise Disputed unless the engine agrees on every formula that was asked of Z3."""
        asked = [(*key, value) for key, value in self._asked.items()]
        users = dict.fromkeys(rules for rules, _, _ in asked)
        cases = {r: self.space.real_case(r, model) for r in users if self._arises(model, r)}
        for rules, tree, value in asked:
            if rules in cases and cases[rules][tree] != model[value]:
                shown = self.space.request(model) or self.facts(model, rules)
                raise Disputed(f"a formula of the scope `{self.scope}`, on {shown}")

    def _smallest(self, first: Sequence[Number], *tests: Test, name: str = "") -> Model | None:
        solver, order, details = self.solver, [*first, *self.space.order], self.space.details()
        solver.define_digits([*self.space.order, *details])
        with solver.scratch():
            held = [solver.define(test) for test in tests]
            earlier = _EARLIER_SMALLEST.get((self.scope, name))
            guess = earlier and solver.find(*held, *solver.having(self.space.order, earlier))
            if not (model := guess or solver.find(*held)):
                return None
            model = solver.settle(order, held, model)
            plainest = solver.define(self.space.plainest(model))
            if plainest is not True and (plain := solver.find(*held, plainest)):
                held.append(plainest)
                model = plain
            model = solver.settle(details, held, model)
        self._replay(model)
        if name:
            _EARLIER_SMALLEST[self.scope, name] = [model[number] for number in self.space.order]
        return model

    def witness(self, *tests: Test, first: Sequence[Number] = (), name: str = "") -> Witness | None:
        """Return the smallest case that a request can show. For any other case, see `example`.

        With a name, the search starts from the last witness of that name, under whatever rules.
        That changes only how long it takes.
        """
        _ = self.holds
        excluded: list[Test] = []
        for _ in range(_RETRIES):
            model = self._smallest(first, self._showable, *tests, *excluded, name=name)
            if not model:
                break
            if witness := self._as_witness(model):
                return witness
            # The oracle plays the same cards another way, or this scene does not suit these rules.
            excluded.append(self.unlike(model))
        return self._as_witness(self._smallest(first, *tests))

    def unlike(self, model: Model) -> Test:
        return any_of(negation(equal(number, model[number])) for number in self.space.order)

    def least(self, number: Number, model: Model, test: Test) -> int:
        """Return the lowest value of a number where the test holds, as it must in the model."""
        with self.solver.scratch():
            model = self.solver.settle([number], [self.solver.define(test)], model)
        return int(model[number])

    def try_witness(self, test: Test, first: Sequence[Number] = ()) -> Witness | None:
        """Return a plain witness as `witness` does, but try only once."""
        _ = self.holds
        return self._as_witness(self._smallest(first, self._showable, test))

    def example(self, test: Test, about: Sequence[Node]) -> Example:
        """Return the smallest case that meets a test. One must be known to exist.

        It comes as a request if one keeps all that the formulas in `about` read, or else as facts.
        """
        if all(map(self.space.request_shows, about)) and (witness := self.witness(test)):
            return {"request": witness.request}
        return {"facts": self.smallest_facts(test)}

    def smallest(self, *tests: Test) -> Model:
        """Return the smallest case that meets these tests. One must be known to exist."""
        model = self._smallest((), *tests)
        assert model
        return model

    def smallest_facts(self, *tests: Test) -> Json:
        return self.facts(self.smallest(*tests), self.rule_sets[0])

    def _as_witness(self, model: Model | None) -> Witness | None:
        if not model or not (request := self.space.request(model)):
            return None
        replies = [self._ruling(side, model, request) for side in range(len(self.rule_sets))]
        if all(replies):
            return Witness(model, request, replies)
        if self.space.is_exact(model):
            raise Disputed(f"the ruling on {request}")
        return None

    def _ruling(self, side: int, model: Model, request: Json) -> Json:
        """Return the oracle's reply, or {} if it is not about the case that Z3 chose."""
        try:
            reply = example_reply(as_written(self.rule_sets[side]), request)
        except InputError:
            return {}
        found = set(reply.get(self.space.broken_field, ())) & set(self.holds[side])
        expected = {id for id, test in self.holds[side].items() if not model[test]}
        if not self.space.was_judged(reply):
            return {}
        # A refusal may leave out lesser breaches, but never invents one.
        if not found <= expected or bool(expected) != bool(found):
            return {}
        return {} if self.space.is_exact(model) and reply["legal"] == bool(expected) else reply

    def facts(self, model: Model, rules: RuleSet) -> Json:
        return describe_case(rules, self.scope, self.space.real_case(rules, model))

    def nearest_legal(self, witness: Witness, name: str) -> Witness | None:
        distance = self.space.distance_from(witness.model)
        return self.witness(self.legal[0], first=[distance], name=name)


def bounds_of(inquiries: Sequence[Inquiry]) -> str:
    """Say in words which cases were searched, with each pack whose bounds are not the first's."""
    first = inquiries[0].space.bounds
    others = (each for each in inquiries if each.space.bounds != first)
    return first + "".join(
        f"; with {table_in_words(each.rule_sets)}, {each.space.bounds}" for each in others
    )
