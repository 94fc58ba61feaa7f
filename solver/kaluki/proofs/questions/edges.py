"""Find for each clause a smallest case that breaks it alone, and its nearest legal neighbour."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple, TypedDict

from kaluki.cards import RANKS
from kaluki.errors import InputError, quote, suggest
from kaluki.formulas.nodes import FALSE, TRUE
from kaluki.formulas.types import INT
from kaluki.operations.fields import Json
from kaluki.progress import Progress, unwatched
from kaluki.proofs.encoding.logic import Test, negation
from kaluki.proofs.questions.case_facts import facts_in_words
from kaluki.proofs.questions.inquiry import BOUNDED, FOUND, PROVED, Inquiry, Witness
from kaluki.proofs.spaces.packs import with_each_pack
from kaluki.proofs.store.cache import remembered
from kaluki.proofs.store.goals import Goal
from kaluki.proofs.store.keys import bearing_on
from kaluki.protocol.examples import example_outcome, example_reply
from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.ruleset import RuleSet

SHOWN, UNSHOWN, NONE = "shown", "unshown", "none"


class Showcase(NamedTuple):
    """A showcase is a case worth seeing, as a game's `edges.toml` asks for it."""

    topic: str
    scope: str
    name: str
    where: str
    least: str = ""
    most: str = ""
    is_one_of_each_rank: bool = False


class EdgeCase(TypedDict):
    name: str
    request: Json
    broken_field: str  # This field of the reply lists the broken clauses.


class _EdgeResult(TypedDict):
    """An edge's result is the part that Z3 finds, and the only part that is cached."""

    verdict: str
    why: str  # It is empty if the verdict is `shown`.
    cases: list[EdgeCase]


class Edge(NamedTuple):
    """An edge is a clause or a showcase, with the cases that show it."""

    topic: str
    title: str
    verdict: str
    why: str
    cases: list[EdgeCase]
    clause: str | None = None  # It is None for a showcase.
    is_one_of_each_rank: bool = False


@cache
def _showcases(game: GameDefinition) -> list[Showcase]:
    found = []
    for showcase in (Showcase(**table) for table in game.read("edges.toml")["edge"]):
        if "{rank}" not in showcase.where:
            found.append(showcase)
            continue
        for rank in RANKS:
            name, where = (text.replace("{rank}", rank) for text in (showcase.name, showcase.where))
            found.append(showcase._replace(name=name, where=where, is_one_of_each_rank=True))
    return found


def scopes_by_topic(rules: RuleSet) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for scope in rules.game.scopes:
        for clause in rules.scope(scope).clauses.values():
            found.setdefault(clause.topic, set()).add(scope)
    for showcase in _showcases(rules.game):
        found.setdefault(showcase.topic, set()).add(showcase.scope)
    return found


def edges(
    rules: RuleSet,
    wanted: Collection[str] = (),
    scopes: Collection[str] = (),
    progress: Progress = unwatched,
) -> list[Edge]:
    """Return the edges of these topics and scopes, or of all, sorted by topic."""
    known = scopes_by_topic(rules)
    for topic in wanted:
        if topic not in known:
            hint = suggest(topic, known)
            raise InputError(f"{quote(topic)} is not a topic", hint)
    needed = {scope for topic in wanted or known for scope in known[topic]}
    searched = [s for s in rules.game.scopes if s in needed and s in (scopes or needed)]
    found: list[Edge] = []
    for done, scope in enumerate(searched):
        progress(scope, done, len(searched))
        found += _edges_in(rules, scope)
    found = [edge for edge in found if edge.topic in (wanted or known)]
    return sorted(found, key=lambda edge: list(known).index(edge.topic))


def _showcases_in(rules: RuleSet, scope: str) -> list[Showcase]:
    own = (showcase for showcase in _showcases(rules.game) if showcase.scope == scope)
    return [showcase for showcase in own if rules.formula(showcase.where, scope) is not FALSE]


def _clauses_in(rules: RuleSet, scope: str) -> dict[str, tuple[Clause, RuleSet]]:
    """Return each clause that can apply, with the rules of the first table at which it can."""
    found: dict[str, tuple[Clause, RuleSet]] = {}
    for seated in with_each_pack(rules):
        for clause in seated.scope(scope).active:
            found.setdefault(clause.id, (clause, seated))
    return found


def edge_goals(rules: RuleSet, scopes: Collection[str] = ()) -> list[Goal[dict[str, _EdgeResult]]]:
    """Return the searches that `edges` makes for these scopes, or for all."""
    searched = (scope for scope in rules.game.scopes if scope in scopes or not scopes)
    return [goal for scope in searched if (goal := _goal(rules, scope))]


def _goal(rules: RuleSet, scope: str) -> Goal[dict[str, _EdgeResult]] | None:
    """Return the search for a scope's edge cases, if it has any clause or showcase."""
    showcases = _showcases_in(rules, scope)
    if not (_clauses_in(rules, scope) or showcases):
        return None
    asked = [(each.name, each.where, each.least, each.most) for each in showcases]
    formulas = [text for _, *texts in asked for text in texts if text]
    return Goal(
        "edges",
        f"{rules.name} {scope}" + (f", revision {rules.revision}" if rules.revision else ""),
        lambda: (scope, asked, bearing_on(rules, scope, formulas)),
        partial(_search, rules, scope),
        [rules],
    )


def _edges_in(rules: RuleSet, scope: str) -> Iterator[Edge]:
    if not (goal := _goal(rules, scope)):
        return
    found = remembered(goal)
    for id, (clause, seated) in _clauses_in(rules, scope).items():
        yield Edge(clause.topic, seated.says(clause), **found[id], clause=id)
    for each in _showcases_in(rules, scope):
        is_by_rank = each.is_one_of_each_rank
        yield Edge(each.topic, each.name, **found[each.name], is_one_of_each_rank=is_by_rank)


def _search(rules: RuleSet, scope: str) -> dict[str, _EdgeResult]:
    """Map each clause's id and each showcase's name to what Z3 finds for it."""
    inquiry_with, found = cache(lambda seated: Inquiry(scope, [seated])), {}
    for id in _clauses_in(rules, scope):
        in_force = [s for s in with_each_pack(rules) if s.scope(scope).nodes[id] is not TRUE]
        found[id] = _first_shown(_of_clause(inquiry_with(seated), id) for seated in in_force)
    for each in _showcases_in(rules, scope):
        results = (_of_showcase(inquiry_with(seated), each) for seated in with_each_pack(rules))
        found[each.name] = _first_shown(results)
    return found


def _first_shown(results: Iterable[_EdgeResult]) -> _EdgeResult:
    """Return the first pack's result that has an example.

    If none has, prefer `unshown` and then `bounded`, since a proof must hold of every pack.
    """
    unshown = []
    for result in results:
        if result["verdict"] == SHOWN:
            return result
        unshown.append(result)
    return min(unshown, key=lambda each: (each["verdict"] != UNSHOWN, each["verdict"] != BOUNDED))


def _case(name: str, witness: Witness, inquiry: Inquiry) -> EdgeCase:
    return {"name": name, "request": witness.request, "broken_field": inquiry.space.broken_field}


def _why_unshown(inquiry: Inquiry, test: Test) -> str:
    """Describe a case that the engine confirms, but that no plain request can show."""
    case = facts_in_words(inquiry.smallest_facts(test))
    return f"There is such a case, but no plain example: {case}"


def _of_showcase(inquiry: Inquiry, showcase: Showcase) -> _EdgeResult:
    first = []
    if showcase.least:
        first.append(inquiry.formula(showcase.least, INT))
    if showcase.most:
        first.append(inquiry.formula(showcase.most, INT) * -1)
    where = inquiry.formula(showcase.where)
    if witness := inquiry.witness(where, first=[*first, inquiry.breaches()], name=showcase.name):
        return {"verdict": SHOWN, "why": "", "cases": [_case(showcase.name, witness, inquiry)]}
    outcome = inquiry.search(lambda encoding: encoding.formula(showcase.where))
    if outcome == FOUND:
        return {"verdict": UNSHOWN, "why": _why_unshown(inquiry, where), "cases": []}
    if outcome == PROVED:
        return {"verdict": NONE, "why": "There is none.", "cases": []}
    return {"verdict": BOUNDED, "why": f"None is among {inquiry.space.bounds}.", "cases": []}


def _of_clause(inquiry: Inquiry, id: str) -> _EdgeResult:
    witness = inquiry.witness(inquiry.breaks_only(id), name=f"breaks {id}")
    if witness:
        verdict, why = SHOWN, ""
    elif (outcome := inquiry.search(lambda encoding: encoding.breaks_only(id))) == FOUND:
        verdict, why = UNSHOWN, _why_unshown(inquiry, inquiry.breaks_only(id))
    else:
        among = "" if outcome == PROVED else f" among {inquiry.space.bounds}"
        verdict, why = outcome, f"No case{among} breaks it and nothing else."
        witness = inquiry.witness(negation(inquiry.holds[0][id]), first=[inquiry.breaches()])
    cases = []
    if witness:
        cases.append(_case(f"breaks {id}", witness, inquiry))
        if neighbour := inquiry.nearest_legal(witness, name=f"keeps {id}"):
            cases.append(_case(f"keeps {id}", neighbour, inquiry))
    return {"verdict": verdict, "why": why, "cases": cases}


def cases_json(rules: RuleSet, found: list[Edge], naming: Json) -> Iterator[Json]:
    """Yield the cases in the case format. `naming` holds the fields that name the rule set."""
    for edge in found:
        for case in edge.cases:
            request, field = case["request"], case["broken_field"]
            reply = example_reply(rules, request)
            expect = example_outcome(rules, request, reply)
            if field in reply:
                expect[field] = reply[field]
            named = {"op": request["op"], **naming, **request}
            yield {"name": case["name"], "request": named, "expect": expect, "topic": edge.topic}
