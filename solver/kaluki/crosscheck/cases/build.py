"""Put a run's questions together: Z3's, those built round plays, every small meld, seeded ones."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from kaluki.crosscheck.adapter.style import Style
from kaluki.crosscheck.cases import games, house, matches, melds, plays, stops
from kaluki.crosscheck.cases.case import GAME, Case, can_be_dealt, case_for
from kaluki.crosscheck.coverage import Sides
from kaluki.operations.fields import Json
from kaluki.operations.registry import CHECKABLE_BY_GAME
from kaluki.progress import Progress, unwatched
from kaluki.proofs.questions.boundaries import Boundary, boundaries, boundary_goal
from kaluki.proofs.questions.edges import edge_goals, edges
from kaluki.proofs.store.cache import remembered
from kaluki.proofs.store.goals import Goal
from kaluki.proofs.store.keys import whole_game
from kaluki.rulesets.revisions import FIRST_REVISION, as_of, corrections
from kaluki.rulesets.ruleset import RuleSet

# The scopes whose own cases are put to each operation.
_SCOPES = {
    "meld": ("meld",),
    "opening": ("opening",),
    "layoff": ("layoff",),
    "swap": ("swap",),
    "turn": ("draw", "turn"),
    "score": ("standing", "buyin"),
    "stops": ("lead", "follow", "claim"),
}
# And those whose cases are also dressed up for it.
_BORROWED = {
    "opening": ("meld",),
    "layoff": ("meld",),
    "turn": ("meld", "opening", "layoff", "swap"),
    "best": ("meld", "opening", "layoff", "swap", "draw", "turn"),
}
_CASES_IN_A_BATCH = 100
_SOURCES = {"rummy": melds.requests, "stops": stops.requests}
_SOURCES_FOR_HOUSE_RULES = {"rummy": house.requests, "stops": stops.more_requests}


OnCases = Callable[[Sequence[Case]], None]


class NamedRequest(NamedTuple):
    name: str
    request: Json
    sides: Iterable[tuple[str, str]] = ()


class CasePlan(NamedTuple):
    cases: list[Case]
    sides: Sides
    given_up: list[str]  # the clauses and facts for which Z3 could not settle some side
    undealable: list[Case]  # and so not asked, unless a list of known failures names them


def ops_of(rules: RuleSet, style: Style) -> list[str]:
    ops = [op for op in CHECKABLE_BY_GAME[rules.game.name] if op in style.ops]
    return [*ops, GAME] if style.plays_games else ops


def _revisions_of(rules: RuleSet, op: str) -> list[RuleSet]:
    """Cases are also drawn as they were before a correction, since known failures name them."""
    earlier, graph = as_of(rules, FIRST_REVISION), rules.graph
    bearing = {*graph.settings(f"operation.{op}"), *graph.limits(op)}
    is_corrected = any(each["key"] in bearing for each in corrections(earlier))
    return [rules, earlier] if is_corrected else [rules]


def _scopes_of(ops: Iterable[str]) -> list[str]:
    """Z3's scenes for a score put too many points in one hand, so `matches` does those."""
    own = (op for op in ops if op != "score")
    return list(
        dict.fromkeys(s for op in own for s in (*_BORROWED.get(op, ()), *_SCOPES.get(op, ())))
    )


def _scopes_with_edges(rules: RuleSet, ops: Iterable[str]) -> dict[RuleSet, list[str]]:
    own: dict[RuleSet, list[str]] = {}
    for op in (op for op in ops if op in _SCOPES):
        for each in _revisions_of(rules, op):
            own.setdefault(each, []).extend(_SCOPES[op])
    return own


def solver_goals(rules: RuleSet, ops: Sequence[str]) -> Iterator[Goal[Any]]:
    """Yield all that Z3 is asked in a cross-check of these operations."""
    yield from filter(None, (boundary_goal(rules, scope) for scope in _scopes_of(ops)))
    for each, scopes in _scopes_with_edges(rules, ops).items():
        yield from edge_goals(each, scopes)


def _on_edges(rules: RuleSet, ops: list[str], progress: Progress) -> Iterator[NamedRequest]:
    for each, scopes in _scopes_with_edges(rules, ops).items():
        for finding in edges(each, scopes=scopes, progress=progress):
            yield from (NamedRequest(case["name"], case["request"]) for case in finding.cases)


def _boundaries_of(rules: RuleSet, ops: list[str], progress: Progress) -> Iterator[Boundary]:
    for done, scope in enumerate(scopes := _scopes_of(ops)):
        progress(f"boundaries of `{scope}`", done, len(scopes))
        yield from boundaries(rules, scope)


def _on_boundaries(rules: RuleSet, found: Iterable[Boundary]) -> Iterator[NamedRequest]:
    for boundary in found:
        if request := boundary["request"]:
            for each_request in (request, *plays.in_other_operations(rules, request)):
                yield NamedRequest("on a boundary", each_request, boundary["sides"])


def _by_design(
    rules: RuleSet, style: Style, seed: int, thorough: bool, progress: Progress
) -> Iterator[tuple[str, Json]]:
    ops = ops_of(rules, style)
    for done, op in enumerate(ops):
        progress(f"cases for `{op}`", done, len(ops))
        if op == GAME:
            yield from games.requests(rules, seed, style.jokers != "none", thorough)
            continue
        for each in _revisions_of(rules, op):
            yield from _SOURCES[rules.game.name](each, op, seed, thorough)
        yield from _SOURCES_FOR_HOUSE_RULES[rules.game.name](rules, op, seed, style.moment)
    if rules.game.name != "rummy":
        return
    if {"opening", "turn", "best"}.intersection(ops):
        yield from plays.around_openings(rules, seed)
        yield from plays.rare_openings(rules, seed, style.moment)
    for number, (name, request) in enumerate(
        plays.around_table_melds(rules)
        if {"layoff", "swap", "turn", "best"}.intersection(ops)
        else ()
    ):
        yield name, request
        if number % 5 == 0:  # whole turns are slow
            yield from ((name, each) for each in plays.in_other_operations(rules, request))
    if "score" in ops:
        yield from matches.requests(rules)


def _plan(
    rules: RuleSet, style: Style, seed: int, thorough: bool, progress: Progress, on_cases: OnCases
) -> CasePlan:
    ops = ops_of(rules, style)
    cases, undealable = list[Case](), list[Case]()
    places: dict[str, int | None] = {}
    sides: Sides = {}
    on_edges = list(_on_edges(rules, ops, progress))
    found = list(_boundaries_of(rules, ops, progress))
    by_design = (NamedRequest(*each) for each in _by_design(rules, style, seed, thorough, progress))
    for asked in chain(on_edges, _on_boundaries(rules, found), by_design):
        arranged = style.arrange(
            {k: v for k, v in asked.request.items() if (k, v) != ("own", False)}
        )
        if arranged and (key := repr(arranged)) not in places:
            case = case_for(rules, arranged, asked.name)
            places[key] = None
            if case and style.suits(case) and (style.undealable or can_be_dealt(rules, case)):
                places[key] = len(cases)
                cases.append(case)
                if len(cases) % _CASES_IN_A_BATCH == 0:
                    on_cases(cases[-_CASES_IN_A_BATCH:])
            elif case and style.suits(case):
                undealable.append(case)
        place = places[repr(arranged)] if arranged else None
        for subject, side in asked.sides:
            sides.setdefault(subject, {}).setdefault(side, []).extend(
                [] if place is None else [place]
            )
    lost = (each for each in found if not each["request"])
    given_up = sorted({subject for each in lost for subject, _ in each["sides"]})
    return CasePlan(cases, sides, given_up, undealable)


def _words_in_replies(rules: RuleSet) -> object:
    """A plan holds the oracle's replies, whose notes can speak of any rule and its source."""
    facts = [fact.table for fact in rules.definitions.house_facts.values()]
    clauses = [(clause.says, clause.refusal) for clause in rules.house_clauses.values()]
    return rules.name, rules.credits, rules.in_words, rules.choices, facts, clauses


def plan_for(
    rules: RuleSet,
    style: Style,
    seed: int = 0,
    thorough: bool = False,
    progress: Progress = unwatched,
    on_cases: OnCases = lambda cases: None,
) -> CasePlan:
    """Return the plan. While a new one is made, `on_cases` gets its first cases in batches."""
    find = partial(_plan, rules, style, seed, thorough, progress, on_cases)
    if thorough:  # too large to be worth keeping
        return find()

    def depends_on() -> object:
        revisions = [whole_game(each) for each in (rules, as_of(rules, FIRST_REVISION))]
        return revisions, _words_in_replies(rules), style, seed

    cases, sides, given_up, others = remembered(Goal("plans", rules.name, depends_on, find))
    return CasePlan(
        [Case(*each) for each in cases], sides, given_up, [Case(*each) for each in others]
    )
