"""Offer `find`, `count` and `prove` to Python programs. Z3 loads when one is first used."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kaluki import api
from kaluki.api import Rules
from kaluki.proofs.encoding.interrupts import prompt_interrupts
from kaluki.proofs.questions import counting
from kaluki.proofs.questions.case_facts import facts_in_words
from kaluki.proofs.questions.find import find_with_replies
from kaluki.proofs.questions.find_request import USUAL_CASES, FindRequest
from kaluki.proofs.questions.sentences import search_outcome
from kaluki.proofs.theorems.prover import Prover
from kaluki.proofs.theorems.smtlib_files import files_for, write_files
from kaluki.proofs.theorems.theorem import own_claim
from kaluki.protocol.examples import question
from kaluki.rulesets.ruleset import RuleSet


@dataclass(frozen=True)
class Case:
    """A case is a request for `kaluki.ask`, less its `rules`, and a reply; or else only facts."""

    request: Mapping[str, Any] | None
    reply: Mapping[str, Any] | None
    facts: Mapping[str, Any] | None
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Found:
    """A result of `find` is true if it has cases."""

    status: str  # It is `found`, `none` (which is proved) or `bounded`.
    cases: tuple[Case, ...]
    value: int | None  # This is the least or the most, if that was asked for.
    is_extreme_proved: bool  # No case of any size goes beyond `value`.
    text: str

    def __bool__(self) -> bool:
        return bool(self.cases)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Proof:
    """A result of `prove` is true if the claim is proved."""

    status: str  # It is `proved`, `false`, `vacuous`, `bounded` or `undecided`.
    counterexample: Case | None
    because: tuple[str, ...]  # With `why`, these are the ids of the clauses that the proof needs.

    def __bool__(self) -> bool:
        return self.status == "proved"


def _case(rules: RuleSet, request: Any, reply: Any, facts: Any) -> Case:
    text = question(rules, request) if request else facts_in_words(facts)
    return Case(request, reply, facts, text)


def find(
    formula: str,
    rules: Rules,
    *,
    scope: str = "",
    given: str = "",
    other: Rules | None = None,
    limit: int = USUAL_CASES,
    least: str = "",
    most: str = "",
) -> Found:
    """Find cases that meet a formula, plainest first. They are legal unless it names `legal`.

    >>> found = find("kind == 'set'", "classic", most="value", limit=1)
    >>> found.value, found.cases[0].request["cards"]
    (44, ['AC', 'AD', 'AH', 'AS'])
    """
    first, second = api.rules(rules), api.rules(other) if other else None
    with prompt_interrupts():
        search = FindRequest(formula, scope, given, least, most, limit)
        found = find_with_replies(search, first, second)
    cases = (_case(first, c["request"], c["reply"], c.get("facts")) for c in found["cases"])
    extreme = found.get("extreme")
    return Found(
        found["status"],
        tuple(cases),
        value=extreme["value"] if extreme else None,
        is_extreme_proved=bool(extreme and extreme["status"] == "proved"),
        text=" ".join(search_outcome(found)),
    )


def count(formula: str, rules: Rules, *, given: str = "", other: Rules | None = None) -> int:
    """Count the melds that meet a formula. The same cards count once.

    >>> count("size == 3", "classic")
    318
    """
    second = api.rules(other) if other else None
    return counting.count(formula, api.rules(rules), second, given)["count"]


def prove(
    claim: str,
    rules: Rules,
    *,
    given: str = "legal",
    scope: str = "",
    other: Rules | None = None,
    why: bool = False,
    smtlib: str | os.PathLike[str] | None = None,
) -> Proof:
    """Prove a claim of every case that meets the premise. `smtlib` is a folder for the queries.

    >>> prove("size >= 3", "classic", why=True).because
    ('set-size', 'run-size')
    """
    first, second = api.rules(rules), api.rules(other) if other else None
    theorem = own_claim(claim, given, scope or first.game.scopes[0])
    with prompt_interrupts():
        proof = Prover(with_reasons=why).prove(theorem, first, second)
        if smtlib is not None:
            write_files(Path(smtlib), files_for(theorem, first, second))
    counterexample = None
    if example := proof.get("example"):
        reply = example["replies"][0] if "replies" in example else None
        counterexample = _case(first, example.get("request"), reply, example.get("facts"))
    return Proof(proof["status"], counterexample, tuple(proof.get("because", ())))
