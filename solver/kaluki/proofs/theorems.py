"""Theorems kept as data, and claims typed by a user."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import z3

from kaluki.errors import InputError, Undecided, at
from kaluki.files import bundled
from kaluki.oracle.operation import Reply
from kaluki.proofs.compare import require_one_game
from kaluki.proofs.inquiry import Inquiry, put
from kaluki.proofs.situations.staged import StagedSituation
from kaluki.proofs.terms import Z
from kaluki.rulesets.library import load, shipped_names
from kaluki.rulesets.ruleset import RuleSet


class Theorem(NamedTuple):
    id: str
    says: str
    claim: str = ""
    example: str = ""  # instead of a claim: some case is like this
    given: str = "legal"
    scope: str = "meld"
    rules: tuple[str, ...] = ()
    other: str = ""
    every_reading: bool = False
    changes: Mapping[str, Any] = {}


@cache
def shipped(game: str) -> list[Theorem]:
    data = tomllib.loads(
        (bundled("rules") / "theorems" / f"{game}.toml").read_text(encoding="utf-8")
    )
    return [
        Theorem(
            id,
            **{"changes": table.pop("with", {}), **table, "rules": tuple(table.get("rules", ()))},
        )
        for id, table in data["theorem"].items()
    ]


def theorems_for(rules: RuleSet) -> list[Theorem]:
    """A house file is held to the theorems of the shipped rule set that it extends."""
    base: RuleSet | None = rules
    while base and base.name not in shipped_names():
        base = base.parent
    return [t for t in shipped(rules.game.name) if not t.rules or (base and base.name in t.rules)]


def _readings(rules: RuleSet, theorem: Theorem) -> Iterator[RuleSet]:
    bound = rules.scope(theorem.scope)
    keys = sorted({key for c in (bound.clauses | bound.formulas).values() for key in c.settings})
    choices = {
        k: rules.choices[k] for k in keys if theorem.every_reading and rules.choices[k].others
    }
    for values in product(*((choice.value, *choice.others) for choice in choices.values())):
        yield rules.changed(
            {k: v for k, v in zip(choices, values, strict=True) if v != choices[k].value}
        )


class Prover:
    """Keeps each encoding, since many theorems speak of the same scope and rules."""

    def __init__(self) -> None:
        self._inquiry = cache(lambda scope, *rule_sets: Inquiry(scope, rule_sets))

    def prove(self, theorem: Theorem, rules: RuleSet, other: RuleSet | None = None) -> Reply:
        """The status is proved, false, vacuous (nothing meets the premise), bounded or
        undecided.
        """
        rules.game.terms(theorem.scope)
        others = [other or load(theorem.other)] if other or theorem.other else []
        for second in others:
            require_one_game(rules, second)
            if theorem.scope != "meld":
                raise InputError("only a claim about melds can speak of another rule set")
        result: Reply = {
            "id": theorem.id,
            "says": theorem.says,
            "rules": rules.name,
            "scope": theorem.scope,
        }
        result |= {
            "other": others[0].name if others else None,
            "given": theorem.given,
            "claim": " ".join((theorem.claim or theorem.example).split()),
        }
        for number, reading in enumerate(_readings(rules.changed(theorem.changes), theorem), 1):
            try:
                result |= {
                    "readings": number,
                    **_decide(self._inquiry(theorem.scope, reading, *others), theorem),
                }
            except Undecided as error:
                result |= {"status": "undecided", "why": str(error)}
            if result["status"] != "proved" or theorem.example:
                return {**result, "with": dict(reading.changes)}
        return result


def _formulas(inquiry: Inquiry, theorem: Theorem) -> tuple[Z, Z]:
    """The premise, and what a counterexample or an example must be like."""
    with at("the premise"):
        given = inquiry.formula(theorem.given)
    with at("the claim"):
        sought = inquiry.formula(theorem.example or theorem.claim)
    return given, sought if theorem.example else z3.Not(sought)


def _decide(inquiry: Inquiry, theorem: Theorem) -> Reply:
    given, sought = _formulas(inquiry, theorem)
    space, result = inquiry.space, {"bounds": inquiry.space.bounds}
    if not inquiry.solver.find(given):
        return {**result, "status": "vacuous"}
    if inquiry.solver.find(given, sought):
        example = _example(inquiry, theorem, given, sought)
        return {**result, "status": "proved" if theorem.example else "false", "example": example}
    if theorem.example:
        return {**result, "status": "false"}
    if space.is_complete:
        # A premise that reaches the edge of the space may hold of cases beyond it too.
        whole = not inquiry.solver.find(given, space.at_its_edge())
    else:
        widest = inquiry.widest()
        whole = not widest.solver.find(*_formulas(widest, theorem))
    return {**result, "status": "proved" if whole else "bounded"}


def _example(inquiry: Inquiry, theorem: Theorem, *formulas: Z) -> Reply:
    if witness := inquiry.witness(*formulas):
        request = witness.request
        if inquiry.scope == "lead" and "may_lead" in theorem.claim + theorem.example:
            request = {**request, "leads": []}  # the point is the position, not any one lead
        return {"request": request, "replies": [put(rules, request) for rules in inquiry.rule_sets]}
    model = inquiry.solver.smallest(inquiry.space.order, *formulas)
    assert model
    if isinstance(inquiry.space, StagedSituation):
        return {"facts": inquiry.space.read(model)}
    return {"facts": inquiry.space.request(model)}
