"""Find cases that meet a formula: the plainest, or those with the least or most of something."""

from typing import NotRequired, TypedDict

from kaluki.errors import InputError, at
from kaluki.formulas.nodes import Node, const, simplified
from kaluki.formulas.types import INT
from kaluki.operations.fields import Json
from kaluki.progress import Progress, unwatched
from kaluki.proofs.encoding.logic import Test
from kaluki.proofs.questions.find_request import FindRequest
from kaluki.proofs.questions.inquiry import BOUNDED, FOUND, PROVED, Inquiry
from kaluki.proofs.questions.query import Query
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
    trees = premise_and_formula(given, search.formula, scope, rules, other)
    query = Query(scope, rules, other, *trees)
    measure = _measure(search, query)
    progress("looking")
    inquiry = Inquiry(scope, query.rule_sets)
    outcome = inquiry.search(query.is_met)
    found: FoundJson = {
        "status": NONE if outcome == PROVED else outcome,
        "rules": rules.name,
        "scope": scope,
        "given": " ".join(given.split()),
        "bounds": inquiry.space.bounds,
        "cases": [],
        "is_all": outcome == PROVED,
    }
    if outcome != FOUND:
        return found
    if measure:
        found["extreme"] = extreme = _extreme(inquiry, query, search, measure)
        query = _narrowed(query, simplified("==", measure, const(extreme["value"])))
    found["cases"], found["is_all"] = _cases(inquiry, query, search.limit, progress)
    if inquiry.space.caveat and any("facts" in case for case in found["cases"]):
        found["why"] = inquiry.space.caveat
    return found


def _measure(search: FindRequest, query: Query) -> Node | None:
    if not (search.least or search.most):
        return None
    with at("the least of" if search.least else "the most of"):
        text = search.least or search.most
        return query.rules.formula(text, query.scope, INT, other=query.other)


def _narrowed(query: Query, test: Node) -> Query:
    return query._replace(sought=simplified("and", query.sought, test))


def _extreme(inquiry: Inquiry, query: Query, search: FindRequest, measure: Node) -> Extreme:
    sign, test = 1 if search.least else -1, query.is_met(inquiry)
    number = inquiry.value(measure) * sign
    model = inquiry.find(test)
    assert model
    value = sign * inquiry.least(number, model, test)
    ends = (measure, const(value)) if search.least else (const(value), measure)
    better = _narrowed(query, simplified("<", *ends))
    return {
        "kind": "least" if search.least else "most",
        "of": " ".join((search.least or search.most).split()),
        "value": value,
        "status": BOUNDED if inquiry.may_lie_beyond(better.is_met) else PROVED,
    }


def _cases(
    inquiry: Inquiry, query: Query, limit: int, progress: Progress
) -> tuple[list[FoundCase], bool]:
    """Return the plainest cases, and whether they are proved to be all."""
    can_be_posed = all(map(inquiry.space.request_shows, (query.given, query.sought)))
    tests: list[Test] = [inquiry.solver.define(query.is_met(inquiry))]
    cases: list[FoundCase] = []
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
    return cases, inquiry.space.is_listed_whole and not inquiry.may_lie_beyond(query.is_met)
