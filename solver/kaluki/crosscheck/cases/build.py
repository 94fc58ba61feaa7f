"""Put together the cases that probe one rule set: Z3's, built ones and seeded ones."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from types import MappingProxyType
from typing import Any, NamedTuple

from kaluki.crosscheck.cases import plays
from kaluki.crosscheck.cases.case import (
    GAME,
    CheckCase,
    Requests,
    case_for,
    key_of,
    settings_of,
    with_pack_of,
)
from kaluki.crosscheck.cases.fairness import can_be_dealt, fair_case
from kaluki.crosscheck.cases.sources import GAMES, sources_of, whole_games
from kaluki.crosscheck.cases.style import Style
from kaluki.operations.fields import Json
from kaluki.operations.registry import CHECKABLE_BY_GAME
from kaluki.progress import Progress, unwatched
from kaluki.proofs.questions.boundaries import boundaries, boundary_goal
from kaluki.proofs.questions.edges import edge_goals, edges
from kaluki.proofs.store.goals import Goal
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
_TIMES_AS_THOROUGH = 5

# These are the keys of the requests on each side, by a vertex of the graph and then by side.
Sides = Mapping[str, Mapping[str, Sequence[str]]]


class SolverCases(NamedTuple):
    """Solver cases are the requests that Z3 found for some rules, and the sides that they cover."""

    requests: Sequence[tuple[str, Json]] = ()
    sides: Sides = MappingProxyType({})
    given_up: Sequence[str] = ()  # Z3 could not settle some side of these clauses and facts.
    outdated: Sequence[str] = ()  # The rules that are probed have moved these scopes' boundaries.


def ops_of(rules: RuleSet, style: Style) -> list[str]:
    ops = [op for op in CHECKABLE_BY_GAME[rules.game.name] if op in style.ops]
    return [*ops, GAME] if style.plays_games else ops


def _revisions_of(rules: RuleSet, op: str) -> list[RuleSet]:
    """Return the rules, and their first revision if it differs, as old lists name its cases."""
    earlier, bearing = as_of(rules, FIRST_REVISION), settings_of(rules, op)
    is_corrected = any(each["key"] in bearing for each in corrections(earlier))
    return [rules, earlier] if is_corrected else [rules]


def _scopes_of(ops: Iterable[str]) -> list[str]:
    """Return the scopes whose boundaries Z3 searches for these operations.

    Scores are left to `matches`, since Z3 puts more points in a hand than it can hold.
    """
    scopes = (_BORROWED.get(op, ()) + _SCOPES.get(op, ()) for op in ops if op != "score")
    return list(dict.fromkeys(chain.from_iterable(scopes)))


def solver_goals(rules: RuleSet, ops: Sequence[str]) -> Iterator[Goal[Any]]:
    """Yield all that Z3 is asked about these rules in a cross-check of these operations."""
    yield from filter(None, (boundary_goal(rules, scope) for scope in _scopes_of(ops)))
    for op in (op for op in ops if op in _SCOPES):
        for each in _revisions_of(rules, op):
            yield from edge_goals(each, _SCOPES[op])


def _on_edges(rules: RuleSet, ops: Sequence[str], progress: Progress) -> Requests:
    scopes = [scope for op in ops for scope in _SCOPES.get(op, ())]
    for edge in edges(rules, scopes=scopes, progress=progress) if scopes else ():
        yield from ((case["name"], case["request"]) for case in edge.cases)


def _needs_another_pack(rules: RuleSet, request: Json) -> bool:
    usual = with_pack_of(rules, {})
    return request["op"] != "score" and with_pack_of(rules, request) is not usual


def solver_cases(
    base: RuleSet, rules: RuleSet, style: Style, progress: Progress = unwatched
) -> SolverCases:
    """Return Z3's requests for `base`, to be judged by `rules`, which may have house rules too."""
    ops, given_up, outdated = ops_of(base, style), set[str](), list[str]()
    sides: dict[str, dict[str, list[str]]] = {}
    requests = [
        (name, request)
        for name, request in _on_edges(base, ops, progress)
        if style.players or not _needs_another_pack(base, request)
    ]
    for done, scope in enumerate(scopes := _scopes_of(ops)):
        progress(f"boundaries of `{scope}`", done, len(scopes))
        goals = [boundary_goal(each, scope) for each in dict.fromkeys((base, rules))]
        if len({goal and goal.key for goal in goals}) > 1:
            outdated.append(scope)
        for boundary in boundaries(base, scope):
            request = boundary["request"]
            ways = [request, *plays.in_other_operations(rules, request)] if request else []
            requests += (("on a boundary", each) for each in ways)
            keys = list(map(key_of, filter(None, map(style.arrange, ways))))
            for subject, side in () if scope in outdated else boundary["sides"]:
                if request:
                    sides.setdefault(subject, {}).setdefault(side, []).extend(keys)
                else:
                    given_up.add(subject)
    return SolverCases(requests, sides, sorted(given_up), outdated)


def seeded_requests(rules: RuleSet, style: Style, seed: int, thorough: bool) -> Requests:
    for op in (op for op in ops_of(rules, style) if op != GAME):
        yield from sources_of(rules).near_the_edge(rules, op, seed, thorough)


def built_requests(rules: RuleSet, style: Style, seed: int, thorough: bool) -> Requests:
    ops, sources = ops_of(rules, style), sources_of(rules)
    for op in (op for op in ops if op != GAME):
        yield from sources.for_house_rules(rules, op, seed, style.moment)
    yield from sources.built(rules, style, ops, seed)
    if GAME in ops:
        yield from whole_games(rules, style, seed, GAMES * (_TIMES_AS_THOROUGH if thorough else 1))


def _arranged_once(style: Style, requests: Requests, but: Iterable[str] = ()) -> Requests:
    seen = set(but)
    for name, request in requests:
        if (arranged := style.arrange(request)) and (key := key_of(arranged)) not in seen:
            seen.add(key)
            yield name, arranged


def cases_from(
    rules: RuleSet, style: Style, requests: Requests, answered: Iterable[str] = ()
) -> list[CheckCase]:
    """Arrange the requests, and return as cases the fair ones whose keys are not `answered`."""
    new = _arranged_once(style, requests, answered)
    return list(filter(None, (fair_case(rules, style, each, name) for name, each in new)))


def every_case(
    rules: RuleSet,
    style: Style,
    seed: int = 0,
    thorough: bool = False,
    progress: Progress = unwatched,
) -> list[CheckCase]:
    """Return the cases that probe a program which plays by just these rules."""
    found = solver_cases(rules, rules, style, progress).requests
    progress("making cases")
    made = (make(rules, style, seed, thorough) for make in (seeded_requests, built_requests))
    return cases_from(rules, style, chain(found, *made))


def cases_of_the_base(base: RuleSet, rules: RuleSet, style: Style, seed: int) -> list[CheckCase]:
    """Return the cases made for `base`, fair or not, but no whole games.

    An older list of known failures may know a cause only by these.
    """
    made = (make(base, style, seed, False) for make in (seeded_requests, built_requests))
    rulings = (each for each in _arranged_once(style, chain(*made)) if each[1]["op"] != GAME)
    cases = (case_for(rules, request, name) for name, request in rulings)
    return [case for case in cases if case and can_be_dealt(rules, case)]


def cases_with_ids(
    rules: RuleSet, style: Style, seed: int, ids: Collection[str]
) -> Iterator[CheckCase]:
    """Yield the cases that a list of format 1 names, even those that the pack cannot deal."""
    for op in (op for op in ops_of(rules, style) if op != GAME):
        for each in _revisions_of(rules, op):
            seeded = sources_of(rules).near_the_edge(each, op, seed, False)
            requests = chain(_on_edges(each, [op], unwatched), seeded)
            for name, request in _arranged_once(style, requests):
                is_listed = CheckCase(name, request, {}).id in ids
                if is_listed and (case := case_for(rules, request, name)):
                    yield case
