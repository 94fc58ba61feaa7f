"""Find cases that meet a formula: the plainest, or those with the least or most of something."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from kaluki.errors import InputError, at
from kaluki.formulas.nodes import Node, const, simplified
from kaluki.formulas.types import INT
from kaluki.operations.fields import Json
from kaluki.progress import Progress, unwatched
from kaluki.proofs.encoding.logic import Test, both, negation
from kaluki.proofs.questions.find_request import FindRequest
from kaluki.proofs.questions.inquiry import BOUNDED, FOUND, PROVED, Inquiry, bounds_of, overall
from kaluki.proofs.questions.query import Query
from kaluki.proofs.spaces.packs import paired_with_each_pack
from kaluki.protocol.examples import example_answer
from kaluki.rulesets.asking import premise_and_formula, require_askable, usual_premise
from kaluki.rulesets.ruleset import RuleSet

NONE = "none"
MOST_CASES = 100


class FoundCase(TypedDict):
    """A case that no request poses has its facts in place of a request and a reply."""

    request: Json | None
    reply: NotRequired[Json | None]  # Only `find_with_replies` adds the replies.
    other_reply: NotRequired[Json]
    facts: NotRequired[Json]


class Extreme(TypedDict):
    kind: str  # It is `least` or `most`.
    of: str
    value: int
    status: str  # It is `proved`, or `bounded` if a case beyond the bounds might beat it.


class FoundJson(TypedDict):
    status: str  # It is `found`, `none` (which is proved) or `bounded`.
    rules: str
    scope: str
    given: str
    bounds: str
    cases: list[FoundCase]
    is_all: bool  # It is proved that there are no other cases.
    extreme: NotRequired[Extreme]
    why: NotRequired[str]  # This warns that the cases may mislead.


def find_with_replies(
    search: FindRequest,
    rules: RuleSet,
    other: RuleSet | None = None,
    progress: Progress = unwatched,
) -> FoundJson:
    found = find_cases(search, rules, other, progress)
    for case in found["cases"]:
        request = case["request"]
        case["reply"] = example_answer(rules, request).reply if request else None
        if request and other:
            case["other_reply"] = example_answer(other, request).reply
    return found


def find_cases(
    search: FindRequest, rules: RuleSet, other: RuleSet | None, progress: Progress
) -> FoundJson:
    if search.least and search.most:
        raise InputError("ask for the least of something or for the most, not both")
    if type(search.limit) is not int or not 1 <= search.limit <= MOST_CASES:
        raise InputError(f"the number of cases must be from 1 to {MOST_CASES}")
    scope = search.scope or rules.game.scopes[0]
    require_askable(scope, rules, other)
    given = search.given or usual_premise(search.formula, rules, scope)
    queries = [
        Query(scope, *pair, *premise_and_formula(given, search.formula, scope, *pair))
        for pair in paired_with_each_pack(rules, other)
    ]
    measures = {query: _measure(search, query) for query in queries if search.least or search.most}
    progress("looking")
    inquiries = [Inquiry(scope, query.rule_sets) for query in queries]
    searches = dict(zip(queries, inquiries, strict=True))
    outcome = overall(inquiry.search(query.is_met) for query, inquiry in searches.items())
    found: FoundJson = {
        "status": NONE if outcome == PROVED else outcome,
        "rules": rules.name,
        "scope": scope,
        "given": " ".join(given.split()),
        "bounds": bounds_of(inquiries),
        "cases": [],
        "is_all": outcome == PROVED,
    }
    if outcome != FOUND:
        return found
    if measures:
        found["extreme"] = extreme = _extreme(search, searches, measures)
        searches = {
            _narrowed(query, simplified("==", measure, const(extreme["value"]))): searches[query]
            for query, measure in measures.items()
        }
    found["cases"], found["is_all"] = _cases(searches, search.limit, progress)
    if inquiries[0].space.caveat and any("facts" in case for case in found["cases"]):
        found["why"] = inquiries[0].space.caveat
    return found


def _measure(search: FindRequest, query: Query) -> Node:
    with at("the least of" if search.least else "the most of"):
        text = search.least or search.most
        return query.rules.formula(text, query.scope, INT, other=query.other)


def _narrowed(query: Query, test: Node) -> Query:
    return query._replace(sought=simplified("and", query.sought, test))


def _extreme(
    search: FindRequest, searches: Mapping[Query, Inquiry], measures: Mapping[Query, Node]
) -> Extreme:
    sign, lowest = 1 if search.least else -1, []
    for query, inquiry in searches.items():
        test, number = query.is_met(inquiry), inquiry.value(measures[query]) * sign
        if model := inquiry.find(test):
            lowest.append(inquiry.least(number, model, test))
    value = sign * min(lowest)

    def may_be_beaten(query: Query) -> bool:
        ends = (measures[query], const(value))[::sign]
        return searches[query].may_lie_beyond(_narrowed(query, simplified("<", *ends)).is_met)

    return {
        "kind": "least" if search.least else "most",
        "of": " ".join((search.least or search.most).split()),
        "value": value,
        "status": BOUNDED if any(map(may_be_beaten, searches)) else PROVED,
    }


def _cases(
    searches: Mapping[Query, Inquiry], limit: int, progress: Progress
) -> tuple[list[FoundCase], bool]:
    """Return the plainest cases, pack by pack, and whether they are proved to be all."""
    cases: list[FoundCase] = []
    for done, (query, inquiry) in enumerate(searches.items()):
        can_be_posed = all(map(inquiry.space.request_shows, (query.given, query.sought)))
        is_new = (negation(each.is_possible_and_met(inquiry)) for each in list(searches)[:done])
        tests: list[Test] = [inquiry.solver.define(both(query.is_met(inquiry), *is_new))]
        while inquiry.find(*tests):
            if len(cases) == limit:
                return cases, False
            progress("making examples plain", len(cases), limit)
            if can_be_posed and (witness := inquiry.witness(*tests)):
                model = witness.model
                cases.append({"request": witness.request})
            else:
                model = inquiry.smallest(*tests)
                cases.append({"request": None, "facts": inquiry.facts(model, query.rules)})
            tests.append(inquiry.solver.define(inquiry.unlike(model)))
    # Cases that differ only in a detail are listed once, so "all" is said only where none can.
    return cases, all(
        inquiry.space.is_listed_whole and not inquiry.may_lie_beyond(query.is_met)
        for query, inquiry in searches.items()
    )
