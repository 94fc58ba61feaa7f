"""One scope under one or two rule sets, loaded into Z3, with every witness replayed."""

from collections.abc import Sequence
from typing import NamedTuple

import z3

from kaluki.errors import InputError
from kaluki.oracle.door import Oracle
from kaluki.oracle.operation import Reply, Request
from kaluki.proofs.situations import situation
from kaluki.proofs.situations.base import Situation
from kaluki.proofs.situations.staged import StagedSituation
from kaluki.proofs.solver import Model, Solver
from kaluki.proofs.terms import Signed, Z, all_of, any_of, count, to_z3
from kaluki.rulesets.evaluate import fold
from kaluki.rulesets.formula import Node, Term, parse
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.vocabulary.rummy import MOST_POINTS
from kaluki.rulesets.vocabulary.terms import flag, number

_RETRIES = 8
EXTRA_TERMS: dict[str, dict[str, Term]] = {
    "meld": {
        "opens": flag("the meld opens by itself"),
        "jokered.legal": flag(
            "the meld is legal with one natural card replaced by a joker pinned to it"
        ),
        "jokered.value": number(MOST_POINTS, "its value then"),
        "other.legal": flag("the meld is legal under the other rule set"),
        "other.value": number(MOST_POINTS, "its value there"),
        "other.opens": flag("it opens there by itself"),
    },
    "lead": {
        "anyone_may_lead": flag("some player has a legal lead"),
        "may_lead": number(8, "players who have a legal lead"),
    },
}


class Witness(NamedTuple):
    model: Model
    request: Reply
    replies: list[Reply]


def put(rules: RuleSet, request: Request, explain: bool = True) -> Reply:
    return Oracle({rules.name: rules}).ask({**request, "rules": rules.name, "explain": explain})


def claim_terms(rules: RuleSet, scope: str) -> dict[str, Term]:
    """A scope's vocabulary, with what claims may speak of besides."""
    terms = (
        rules.game.terms(scope)
        | EXTRA_TERMS.get(scope, {})
        | {"legal": flag("no clause is broken")}
    )
    for id, formula in rules.scope(scope).formulas.items():
        terms[id.replace("-", "_")] = Term("bool" if formula.is_test else "int", formula.says)
    return terms


class Inquiry:
    def __init__(
        self, scope: str, rule_sets: Sequence[RuleSet], space: Situation | None = None
    ) -> None:
        self.scope, self.rule_sets = scope, rule_sets
        self.space = space or situation(scope, rule_sets)
        self.solver = Solver([*self.space.given, *map(self.space.possible, rule_sets)])
        self.holds: list[dict[str, Z]] = [
            {id: self.solver.define(term) for id, term in self.space.verdicts(rules).items()}
            for rules in rule_sets
        ]
        self.legal = [all_of(holds.values()) for holds in self.holds]
        self.showable = self.solver.define(self.space.showable())

    def widest(self) -> "Inquiry":
        """The same clauses over facts that vary freely. What cannot happen there cannot happen."""
        return Inquiry(self.scope, self.rule_sets, StagedSituation(self.scope, self.rule_sets))

    def alone(self, id: str, side: int = 0) -> Z:
        return all_of(
            z3.Not(term) if each == id else term for each, term in self.holds[side].items()
        )

    def breaches(self, side: int = 0) -> Z:
        return count(map(z3.Not, self.holds[side].values()))

    def formula(self, text: str) -> Z:
        rules = self.rule_sets[0]
        return self._term(fold(parse(text, claim_terms(rules, self.scope)), rules.values))

    def _term(self, node: Node) -> Z:
        return to_z3(node, self._fact)

    def _fact(self, name: str) -> Z:
        side = int(name.startswith("other."))
        if side >= len(self.rule_sets):
            raise InputError(f"`{name}` needs another rule set to speak of")
        rules, name = self.rule_sets[side], name.removeprefix("other.")
        bound = rules.scope(self.scope)
        if name == "legal":
            return self.legal[side]
        # A clause that is just this fact has it digested already, and a second copy is slow to
        # match.
        for id, defined in self.holds[side].items():
            if bound.nodes[id] == Node("name", (name,)):
                return defined
        if (id := name.replace("_", "-")) in bound.formulas:
            result = self._term(bound.nodes[id])
            return result if z3.is_bool(result) else Signed(result)
        return self.space.extra(rules, name)

    def witness(self, *formulas: Z, first: Sequence[Z] = ()) -> Witness | None:
        """The smallest showable case, once the engine has ruled on it just as Z3 did."""
        order, excluded = [*first, *self.space.order], list[Z]()
        for _ in range(_RETRIES):
            model = self.solver.smallest(order, self.showable, *formulas, *excluded)
            if not model:
                return None
            request = self.space.request(model)
            if request is None:
                return None
            if replies := self._replay(model, request):
                return Witness(model, request, replies)
            if self.space.is_exact(model):
                raise AssertionError(f"Z3 and the engine disagree on {request}")
            # The same cards can be played another way, or this scene does not suit these rules.
            excluded.append(any_of(term != model[term] for term in self.space.order))
        return None

    def _replay(self, model: Model, request: Reply) -> list[Reply]:
        replies = []
        for rules, holds in zip(self.rule_sets, self.holds, strict=True):
            try:
                reply = put(rules, request)
            except InputError:
                return []
            found = set(reply.get(self.space.broken_field, ())) & set(holds)
            expected = {id for id, term in holds.items() if not model[term]}
            # A refusal may leave out lesser faults, but never invents one.
            if not found <= expected or bool(expected) != bool(found):
                return []
            if not expected and not reply["legal"] and self.space.is_exact(model):
                return []
            if (
                self.scope == "meld"
                and not expected
                and reply["value"] != model[self.space.facts(rules).value]
            ):
                return []
            replies.append(reply)
        return replies

    def nearest_legal(self, witness: Witness) -> Witness | None:
        return self.witness(self.legal[0], first=[self.space.distance_from(witness.model)])
