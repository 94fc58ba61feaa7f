"""Define the space of a scope with a few plain givens. Z3 picks them, and a scene shows them."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

from kaluki.formulas.evaluate import Record
from kaluki.formulas.nodes import Node, node, replaced, walk
from kaluki.operations.fields import Json
from kaluki.proofs.encoding.bits import Bits, Number, bit, larger
from kaluki.proofs.encoding.formulas import SymbolicRecord
from kaluki.proofs.encoding.logic import Test
from kaluki.proofs.encoding.ordering import nearest_zero
from kaluki.proofs.encoding.solver import Model
from kaluki.proofs.encoding.symbolic_words import SymbolicWord
from kaluki.proofs.spaces.base import ConcreteSpace
from kaluki.proofs.spaces.free import FreeCases, build_all, read
from kaluki.proofs.spaces.packs import has_usual_pack
from kaluki.proofs.spaces.scenes import SCENES, Scene
from kaluki.rulesets.ruleset import RuleSet

_NO_SCENE = Scene((), "true", lambda rule_sets, facts: None)


class StagedSpace(ConcreteSpace):
    bounds = "every value of the scope's givens, within their declared ranges"
    left_out = ""
    caveat = "These values are within the declared ranges. Play may never reach them."

    def __init__(self, scope: str, rule_sets: Sequence[RuleSet]) -> None:
        super().__init__(scope, rule_sets)
        self.scene = SCENES.get((rule_sets[0].game.name, scope), _NO_SCENE)
        self.broken_field = self.scene.broken_field
        self._free = FreeCases(self.unknowns, rule_sets)
        self._case = self._free.case(scope)
        self._case.later.pop("afterwards", None)
        build_all(self._case)
        self._cases: dict[RuleSet, SymbolicRecord] = {}

    def case(self, rules: RuleSet) -> SymbolicRecord:
        if self.scope != "buyin":
            return self._case
        if rules not in self._cases:
            score = self._case[rules.linker.fact(self.scope, "buyin_score")]
            score = score if rules["score.below_zero"] else larger(score, 0)
            self._cases[rules] = SymbolicRecord(self._case, afterwards=SymbolicRecord(score=score))
        return self._cases[rules]

    def real_case(self, rules: RuleSet, model: Model) -> Record:
        return read(self.case(rules), model)

    def possible(self, rules: RuleSet) -> Test:
        return self._case[rules.possible(self.scope)]

    def showable(self) -> Test:
        return self._case[self.rule_sets[0].shipped_formula(self.scene.needs, self.scope)]

    def _order(self) -> list[Number]:
        shown = (_as_number(self._fact(name)) for name in self.scene.facts)
        return [each for number in shown for each in nearest_zero(number)] or self._free.choices

    def details(self) -> list[Number]:
        return self._free.choices

    def request_shows(self, tree: Node) -> bool:
        shipped = self.rule_sets[0].linker.shipped
        staged = {shipped.fact(self.scope, n) for n in (*self.scene.facts, *self.scene.implied)}
        stand_in = node("staged")
        rest = replaced(tree, lambda part: stand_in if part in staged else None)
        return not any(part.op == "given" for part in walk(rest))

    def was_judged(self, reply: Json) -> bool:
        return self.scene.was_judged(reply)

    def request(self, model: Model) -> Json | None:
        if not (model[self.showable()] and all(map(has_usual_pack, self.rule_sets))):
            return None
        facts = SimpleNamespace(**{name: model[self._fact(name)] for name in self.scene.facts})
        return self.scene.stage(self.rule_sets, facts)


def _as_number(value: Any) -> Number:
    if isinstance(value, SymbolicWord):
        return value.index
    return value if isinstance(value, int | Bits) else bit(value)
