"""Scopes whose facts are a few plain numbers and flags. Z3 picks the facts, and a scene shows
them.
"""

from collections.abc import Sequence
from typing import Any

import z3

from kaluki.cards import RANKS
from kaluki.games.moves import Facts
from kaluki.oracle.operation import Reply
from kaluki.proofs.situations.base import Situation
from kaluki.proofs.situations.scenes import SCENES
from kaluki.proofs.solver import Model
from kaluki.proofs.terms import TRUE, Z, bit, look_up, to_z3, width
from kaluki.rulesets.evaluate import fold
from kaluki.rulesets.formula import Term, parse
from kaluki.rulesets.ruleset import RuleSet


class StagedSituation(Situation):
    """Also the widest view of any scope: every value of every fact, whether or not cards give
    it.
    """

    bounds = "every value of the scope's facts, within their declared ranges"

    def __init__(self, scope: str, rule_sets: Sequence[RuleSet]) -> None:
        super().__init__(scope, rule_sets)
        self.game = rule_sets[0].game
        self.scene = SCENES.get((self.game.name, scope))
        self.broken_field = self.scene.broken_field if self.scene else self.broken_field
        self.terms = {
            name: term for name, term in self.game.facts[scope].items() if term.type != "text"
        }
        self.variables: dict[str, Z] = {}
        self.values = {name: self._declare(name, term) for name, term in self.terms.items()}

    def _declare(self, name: str, term: Term) -> Z:
        if term.type == "set":
            return {word: z3.FreshBool() for word in term.words}
        if term.type == "bool":
            self.variables[name] = z3.FreshBool()
            return self.variables[name]
        high = term.high if term.type == "int" else len(term.words) - 1
        self.variables[name] = variable = z3.FreshConst(z3.BitVecSort(width(high)))
        self.given.append(z3.ULE(variable, high))
        return (
            variable if term.type == "int" else {w: variable == i for i, w in enumerate(term.words)}
        )

    def _facts(self, rules: RuleSet) -> Any:
        facts = Facts()
        for name, value in self.values.items():
            group, _, inner = name.rpartition(".")
            setattr(vars(facts).setdefault(group, Facts()) if group else facts, inner, value)
        if self.scope == "follow":
            place = [rules["cards.order"].index(rank) + 1 for rank in RANKS]
            facts.place, facts.last_place = (
                look_up(self.variables[n], place) for n in ("rank", "last_rank")
            )
        return facts

    def showable(self) -> Z:
        if not self.scene:
            return TRUE
        rules = self.rule_sets[0]
        node = fold(parse(self.scene.needs, self.game.terms(self.scope)), rules.values)
        return to_z3(node, lambda name: getattr(self.facts(rules), name))

    def _order(self) -> list[Z]:
        return [bit(v) if z3.is_bool(v) else v for v in self.variables.values()]

    def read(self, model: Model) -> Reply:
        return {
            name: self.terms[name].words[model[v]] if self.terms[name].words else model[v]
            for name, v in self.variables.items()
        }

    def request(self, model: Model) -> Reply | None:
        return self.scene and self.scene.stage(self.rule_sets, Facts(**self.read(model)))
