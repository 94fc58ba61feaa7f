"""Put a run's questions together: Z3's, those built round plays, every small meld, seeded ones."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from kaluki.crosscheck.cases import (
    house,
    matches,
    packs,
    plays,
    rummy,
    rummy_games,
    stops,
    stops_games,
)
from kaluki.crosscheck.cases.case import (
    GAME,
    CheckCase,
    Requests,
    can_be_dealt,
    case_for,
    with_pack_of,
)
from kaluki.crosscheck.cases.style import Style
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

# The cases of these scopes are put to each operation as they are.
_SCOPES: dict[str, tuple[str, ...]] = {
    "meld": ("meld",),
    "opening": ("opening",),
    "layoff": ("layoff",),
    "swap": ("swap",),
    "turn": ("draw", "turn"),
    "score": ("standing", "buyin"),
    "stops": ("lead", "follow", "claim"),
}
# The cases of these scopes are also turned into requests for each operation.
_BORROWED: dict[str, tuple[str, ...]] = {
    "opening": ("meld",),
    "layoff": ("meld",),
    "turn": ("meld", "opening", "layoff", "swap"),
    "best": ("meld", "opening", "layoff", "swap", "draw", "turn"),
}
_CASES_IN_A_BATCH = 100
_GAMES = 65

# These are the places of the cases on each side, by a vertex of the graph and then by side.
Sides = dict[str, dict[str, list[int]]]
OnCases = Callable[[Sequence[CheckCase]], None]


class NamedRequest(NamedTuple):
    name: str
    request: Json
    sides: Iterable[tuple[str, str]] = ()


class CasePlan(NamedTuple):
    cases: list[CheckCase]
    sides: Sides
    given_up: list[str]  # Z3 could not settle some side of these clauses and facts.
    undealable: list[CheckCase]  # These are asked only if a list of known failures names them.


def ops_of(rules: RuleSet, style: Style) -> list[str]:
    ops = [op for op in CHECKABLE_BY_GAME[rules.game.name] if op in style.ops]
    return [*ops, GAME] if style.plays_games else ops


def _revisions_of(rules: RuleSet, op: str) -> list[RuleSet]:
    """Return the rules, and their first revision if it differs: known failures name its cases."""
    earlier, graph = as_of(rules, FIRST_REVISION), rules.graph
    bearing = {*graph.settings(f"operation.{op}"), *graph.limits(op)}
    is_corrected = any(each["key"] in bearing for each in corrections(earlier))
    return [rules, earlier] if is_corrected else [rules]


def _scopes_of(ops: Iterable[str]) -> list[str]:
    """Return the scopes to search. `matches` does scores, since Z3 overfills a hand with points."""
    scopes = (_BORROWED.get(op, ()) + _SCOPES.get(op, ()) for op in ops if op != "score")
    return list(dict.fromkeys(chain.from_iterable(scopes)))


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


def _needs_another_pack(rules: RuleSet, request: Json) -> bool:
    usual = with_pack_of(rules, {})
    return request["op"] != "score" and with_pack_of(rules, request) is not usual


def _boundaries_of(rules: RuleSet, ops: list[str], progress: Progress) -> Iterator[Boundary]:
    for done, scope in enumerate(scopes := _scopes_of(ops)):
        progress(f"boundaries of `{scope}`", done, len(scopes))
        yield from boundaries(rules, scope)


def _on_boundaries(rules: RuleSet, found: Iterable[Boundary]) -> Iterator[NamedRequest]:
    for boundary in found:
        if request := boundary["request"]:
            for each_request in (request, *plays.in_other_operations(rules, request)):
                yield NamedRequest("on a boundary", each_request, boundary["sides"])


def _built_for_rummy(rules: RuleSet, ops: list[str], seed: int, with_moments: bool) -> Requests:
    if {"opening", "turn", "best"}.intersection(ops):
        yield from plays.around_openings(rules, seed)
        yield from plays.rare_openings(rules, seed, with_moments)
    if {"layoff", "swap", "turn", "best"}.intersection(ops):
        for number, (name, request) in enumerate(plays.around_table_melds(rules)):
            yield name, request
            if number % 5 == 0:  # Whole turns are slow.
                yield from ((name, each) for each in plays.in_other_operations(rules, request))
    if "score" in ops:
        yield from matches.requests(rules)


class _CaseSources(NamedTuple):
    near_the_edge: Callable[[RuleSet, str, int, bool], Requests]
    for_house_rules: Callable[[RuleSet, str, int, bool], Requests]
    scripted_game: Callable[[RuleSet, Random, int, int, bool], Json]
    special_games: Callable[[RuleSet, int], Requests] = lambda *_: ()
    built: Callable[[RuleSet, list[str], int, bool], Requests] = lambda *_: ()


_SOURCES = {
    "rummy": _CaseSources(
        rummy.requests,
        house.requests,
        rummy_games.scripted,
        rummy_games.whole_hands,
        _built_for_rummy,
    ),
    "stops": _CaseSources(stops.requests, stops.house_requests, stops_games.scripted),
}


def _whole_games(rules: RuleSet, seed: int, with_jokers: bool, thorough: bool) -> Requests:
    sources = _SOURCES[rules.game.name]
    for number in range(_GAMES * (5 if thorough else 1)):
        players = min(rules["players.min"] + number % 3, rules["players.max"])
        chance = Random(f"{seed}:game:{number}")
        yield "a whole game", sources.scripted_game(rules, chance, players, number, with_jokers)
    yield from sources.special_games(rules, seed)


def _by_design(
    rules: RuleSet, style: Style, seed: int, thorough: bool, progress: Progress
) -> Requests:
    ops, sources = ops_of(rules, style), _SOURCES[rules.game.name]
    for done, op in enumerate(ops):
        progress(f"cases for `{op}`", done, len(ops))
        if op == GAME:
            yield from _whole_games(rules, seed, style.jokers != "none", thorough)
            continue
        for each in _revisions_of(rules, op):
            yield from sources.near_the_edge(each, op, seed, thorough)
        yield from sources.for_house_rules(rules, op, seed, style.moment)
    yield from sources.built(rules, ops, seed, style.moment)
    if style.players:
        yield from packs.requests(rules, ops, seed, style.jokers != "none")


def _plan(
    rules: RuleSet, style: Style, seed: int, thorough: bool, progress: Progress, on_cases: OnCases
) -> CasePlan:
    ops = ops_of(rules, style)
    cases, undealable = list[CheckCase](), list[CheckCase]()
    places: dict[str, list[int]] = {}  # A request that is not asked has no place.
    sides: Sides = {}
    on_edges = [
        each
        for each in _on_edges(rules, ops, progress)
        if style.players or not _needs_another_pack(rules, each.request)
    ]
    found = list(_boundaries_of(rules, ops, progress))
    by_design = (NamedRequest(*each) for each in _by_design(rules, style, seed, thorough, progress))
    for asked in chain(on_edges, _on_boundaries(rules, found), by_design):
        request = {k: v for k, v in asked.request.items() if (k, v) != ("own", False)}
        key = repr(arranged := style.arrange(request))
        if arranged and key not in places:
            places[key] = []
            case = case_for(rules, arranged, asked.name)
            if case and _moves_a_joker(rules, case, request):
                case = None
            if case and style.suits(case) and (style.undealable or can_be_dealt(rules, case)):
                places[key] = [len(cases)]
                cases.append(case)
                if len(cases) % _CASES_IN_A_BATCH == 0:
                    on_cases(cases[-_CASES_IN_A_BATCH:])
            elif case and style.suits(case):
                undealable.append(case)
        for subject, side in asked.sides:
            sides.setdefault(subject, {}).setdefault(side, []).extend(places.get(key, ()))
    lost = (each for each in found if not each["request"])
    given_up = sorted({subject for each in lost for subject, _ in each["sides"]})
    return CasePlan(cases, sides, given_up, undealable)


def _moves_a_joker(rules: RuleSet, case: CheckCase, pinned: Json) -> bool:
    """Tell whether a turn is legal only with a joker moved, which a program need not allow."""
    if case.op != "turn" or not case.truth["legal"] or case.request["moves"] == pinned["moves"]:
        return False
    as_meant = case_for(rules, pinned)
    return bool(as_meant and not as_meant.truth["legal"])


def _words_in_replies(rules: RuleSet) -> object:
    """Return the rules' words that a plan depends on, since its replies can quote any of them."""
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
    if thorough:  # Such a plan is too large to be worth keeping.
        return find()

    def depends_on() -> object:
        revisions = [whole_game(each) for each in (rules, as_of(rules, FIRST_REVISION))]
        return revisions, _words_in_replies(rules), style, seed

    cases, sides, given_up, others = remembered(Goal("plans", rules.name, depends_on, find))
    asked, undealable = ([*map(CheckCase._make, each)] for each in (cases, others))
    return CasePlan(asked, sides, given_up, undealable)
