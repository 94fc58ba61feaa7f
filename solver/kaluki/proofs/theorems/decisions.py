"""Have Z3 decide a theorem, under the defaults and under every other reading."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, NotRequired, TypedDict

from kaluki.errors import at
from kaluki.formulas.nodes import Node, simplified
from kaluki.proofs.encoding.logic import any_of
from kaluki.proofs.questions.inquiry import (
    BOUNDED,
    FOUND,
    PROVED,
    Example,
    Inquiry,
    bounds_of,
    overall,
)
from kaluki.proofs.questions.query import Query
from kaluki.proofs.spaces import space_for
from kaluki.proofs.spaces.packs import as_written, paired_with_each_pack
from kaluki.proofs.store.keys import bearing_on
from kaluki.proofs.theorems.needed_clauses import clauses_needed
from kaluki.proofs.theorems.readings import open_choices, readings
from kaluki.proofs.theorems.theorem import Theorem
from kaluki.rulesets.library import load
from kaluki.rulesets.ruleset import RuleSet

EVERY_READING, DEFAULTS = "every-reading", "defaults"
_EVERY_PACK = ", with the pack of any number of players"
_PERHAPS_VACUOUS = "No case within the bounds meets the premise, and there may be none at all."


class ProofDetails(TypedDict, total=False):
    """Each of these details of a proof is present only where it applies."""

    readings: int  # The theorem is known to hold under this many readings.
    bounds: str
    covers: str  # This says in words of which cases it is proved.
    why: str  # This says why it is less than proved, or why its example may mislead.
    because: list[str]  # The proof needs these clauses. They are listed only on request.
    holds_under: str


class Decision(TypedDict):
    """A decision is what Z3 found. It names no rule set, so that rule sets can share it."""

    status: str
    outcome: ProofDetails
    example: NotRequired[Example]
    fails_under: NotRequired[list[dict[str, Any]]]  # These are changes to each rule set in turn.


def other_of(theorem: Theorem, chosen: RuleSet | None) -> RuleSet | None:
    return chosen or (load(theorem.other) if theorem.other else None)


def queries_of(theorem: Theorem, rules: RuleSet, other: RuleSet | None) -> list[Query]:
    """Return the theorem's query with each pack that the rules use, the usual table's first."""
    return [_query_of(theorem, *pair) for pair in paired_with_each_pack(rules, other)]


def _query_of(theorem: Theorem, rules: RuleSet, other: RuleSet | None) -> Query:
    with at("the premise"):
        given = rules.formula(theorem.given, theorem.scope, other=other)
    with at("the claim"):
        claim = rules.formula(theorem.statement, theorem.scope, other=other)
    sought = claim if theorem.example else simplified("not", claim)
    return Query(theorem.scope, rules, other, given, sought)


def decide(theorem: Theorem, searches: Mapping[Query, Inquiry], *, with_reasons: bool) -> Decision:
    decision, queries = _under_the_defaults(theorem, searches), list(searches)
    if decision["status"] != PROVED:
        return decision
    if with_reasons:
        decision["outcome"]["because"] = clauses_needed(queries, exists=bool(theorem.example))
    if theorem.refuted_by:
        outcome, refuting = _under_other_readings(theorem, queries)
        decision["outcome"].update(outcome)
        if refuting:
            decision["fails_under"] = _changes_between(queries[0], refuting)
    return decision


def _formulas_in(theorem: Theorem, rules: RuleSet) -> list[str]:
    return [theorem.given, theorem.statement, rules.game.scope(theorem.scope).possible]


def what_bears_on(theorem: Theorem, rule_sets: Sequence[RuleSet]) -> object:
    """Return all that can change a theorem's decision."""
    scope, texts = theorem.scope, _formulas_in(theorem, rule_sets[0])
    asked = scope, [" ".join(text.split()) for text in texts], bool(theorem.example)
    rules = [bearing_on(each, scope, texts) for each in rule_sets]
    if not theorem.refuted_by:
        return asked, rules  # A user's claim is decided under the defaults alone.
    return asked, rules, [open_choices(each, scope, texts) for each in rule_sets]


def _under_the_defaults(theorem: Theorem, searches: Mapping[Query, Inquiry]) -> Decision:
    inquiries, outcomes = list(searches.values()), []
    outcome: ProofDetails = {"bounds": bounds_of(inquiries)}
    for query, inquiry in searches.items():
        outcomes.append(inquiry.search(query.is_met))
        if outcomes[-1] == FOUND:
            example = _example(inquiry, theorem, query)
            if example.get("facts") and inquiry.space.caveat:
                outcome["why"] = inquiry.space.caveat
            status = PROVED if theorem.example else "false"
            return {"status": status, "outcome": outcome, "example": example}
    searched = overall(outcomes)
    premise = overall(inquiry.search(query.premise) for query, inquiry in searches.items())
    if premise == PROVED:
        return {"status": "vacuous", "outcome": outcome}
    if searched == PROVED:
        outcome["covers"] = inquiries[0].space.covered + (_EVERY_PACK if inquiries[1:] else "")
    if premise == BOUNDED:
        outcome["why"] = _PERHAPS_VACUOUS
    status = "false" if theorem.example and searched == PROVED else searched
    return {"status": status, "outcome": outcome}


def _example(inquiry: Inquiry, theorem: Theorem, query: Query) -> Example:
    example = inquiry.example(query.is_met(inquiry), about=(query.given, query.sought))
    if (request := example.get("request")) and _is_about_who_may_lead(theorem, query.rules):
        return {"request": {**request, "leads": []}}
    return example


def _is_about_who_may_lead(theorem: Theorem, rules: RuleSet) -> bool:
    named = rules.named_in(theorem.statement, theorem.scope)
    return "fact.player.leads" in rules.graph.reach(named)


def _under_other_readings(
    theorem: Theorem, asked: Sequence[Query]
) -> tuple[ProofDetails, Query | None]:
    """Say under which readings a theorem holds, and return the nearest one that refutes it."""
    scope, rules = theorem.scope, as_written(asked[0].rules)
    other = asked[0].other and as_written(asked[0].other)
    texts = _formulas_in(theorem, rules)
    own, theirs = readings(rules, scope, texts), readings(other, scope, texts) if other else [None]
    pairs = [(each, second) for each in own for second in theirs]
    pairs.sort(key=lambda pair: sum(len(each.changes) for each in pair if each))
    by_reading = [queries_of(theorem, *pair) for pair in pairs]
    different: dict[tuple[Node, ...], Query] = {}
    for query in chain.from_iterable(by_reading):
        different.setdefault((query.given, query.sought, query.rules.possible(scope)), query)
    others = [query for query in different.values() if query not in asked]
    everywhere = ProofDetails(holds_under=EVERY_READING, readings=len(pairs))
    by_default = ProofDetails(holds_under=DEFAULTS)
    if not others:
        return everywhere, None
    rule_sets = dict.fromkeys(each for q in chain(*by_reading) for each in q.rule_sets)
    inquiry = Inquiry(scope, (), space_for(scope, list(rule_sets)))
    if theorem.example:
        shown = (any(inquiry.find(q.is_possible_and_met(inquiry)) for q in qs) for qs in by_reading)
        return everywhere if all(shown) else by_default, None
    searched = inquiry.search(lambda each: any_of(q.is_possible_and_met(each) for q in others))
    if searched != FOUND:
        return everywhere if searched == PROVED else by_default, None
    return by_default, next(q for q in others if inquiry.find(q.is_possible_and_met(inquiry)))


def _changes_between(asked: Query, reading: Query) -> list[dict[str, Any]]:
    return [
        {key: value for key, value in changed.changes.items() if key not in rules.changes}
        for rules, changed in zip(asked.rule_sets, reading.rule_sets, strict=True)
    ]
