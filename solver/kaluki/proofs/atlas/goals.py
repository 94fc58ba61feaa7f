"""Make the atlas of some rule sets out of one search for each scope."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from copy import deepcopy
from functools import partial
from itertools import chain, combinations, product
from typing import TypedDict

from kaluki.digests import digest
from kaluki.errors import InputError, quote, suggest
from kaluki.progress import Progress, unwatched
from kaluki.proofs.atlas.panel import Panel
from kaluki.proofs.atlas.points import Point, completeness, find_points, near_misses
from kaluki.proofs.atlas.words import AtlasScope, atlas_file, atlas_scopes
from kaluki.proofs.questions.inquiry import PROVED, overall
from kaluki.proofs.spaces.packs import players_to_compare
from kaluki.proofs.store.goals import Goal, Solve
from kaluki.proofs.store.keys import bearing_on
from kaluki.rulesets.asking import require_one_game
from kaluki.rulesets.ruleset import RuleSet

MOST_RULE_SETS = 12


class Chart(TypedDict):
    """A chart is the part of an atlas that covers one scope."""

    points: list[Point]
    complete: str  # It is `proved` or `bounded`.
    bounds: str  # If it is bounded, no point is missing among these cases.
    near_misses: list[Point]


def charts(
    rule_sets: Sequence[RuleSet],
    solve: Solve,
    only: Collection[str] = (),
    progress: Progress = unwatched,
) -> dict[str, Chart]:
    """Return the chart of each of these scopes, or of all that the atlas covers."""
    goals, found = chart_goals(rule_sets, only), {}
    scopes = atlas_scopes(rule_sets[0].game)
    for done, (scope, goal) in enumerate(goals.items()):
        progress(scopes[scope].cases, done, len(goals))
        found[scope] = _for_all(solve(goal), _alike_on(scope, rule_sets))
    return found


def chart_goals(rule_sets: Sequence[RuleSet], only: Collection[str] = ()) -> dict[str, Goal[Chart]]:
    if not 2 <= len(rule_sets) <= MOST_RULE_SETS:
        raise InputError(f"an atlas is of 2 to {MOST_RULE_SETS} rule sets, not {len(rule_sets)}")
    for rules in rule_sets[1:]:
        require_one_game(rule_sets[0], rules)
    scopes = atlas_scopes(rule_sets[0].game)
    for name in (name for name in only if name not in scopes):
        raise InputError(f"{quote(name)} is not a scope of the atlas", suggest(name, scopes))
    return {
        name: _goal(scope, rule_sets) for name, scope in scopes.items() if name in (only or scopes)
    }


def _bearing(rules: RuleSet, scope: str) -> object:
    words = [rules.says(clause) for clause in rules.scope(scope).active]
    return words, bearing_on(rules, scope, ()), list(rules.table_sizes)


def _alike_on(scope: str, rule_sets: Sequence[RuleSet]) -> list[list[int]]:
    """Group the indexes of the rule sets that are alike in a scope.

    Only the first of each group is searched. A search needs two, so there are at least two groups.
    """
    groups = defaultdict(list)
    for side, rules in enumerate(rule_sets):
        groups[digest(_bearing(rules, scope))].append(side)
    return [*groups.values()] if len(groups) > 1 else [[0], [*range(1, len(rule_sets))]]


def _goal(scope: AtlasScope, rule_sets: Sequence[RuleSet]) -> Goal[Chart]:
    unlike = [rule_sets[group[0]] for group in _alike_on(scope.name, rule_sets)]

    def depends_on() -> object:
        titles = atlas_file(rule_sets[0].game)["title"]
        return scope, titles, [_bearing(rules, scope.name) for rules in unlike]

    title = f"{scope.name}: {', '.join(rules.name for rules in unlike)}"
    return Goal("atlas", title, depends_on, partial(_chart, scope, unlike), unlike)


def _for_all(chart: Chart, groups: Sequence[Sequence[int]]) -> Chart:
    """Return a chart whose pairs are of rule sets, from one whose pairs are of their groups."""
    chart = deepcopy(chart)
    for parting in (parting for point in chart["points"] for parting in point["partings"]):
        pairs = (product(groups[first], groups[second]) for first, second in parting["pairs"])
        # A pair that differs on a value is always in order, since neither side refuses.
        parting["pairs"] = [sorted(p) if parting["result"] else list(p) for p in chain(*pairs)]
    return chart


def table_sizes(rule_sets: Sequence[RuleSet]) -> list[int]:
    """Return enough sizes of table that any two rule sets meet with each pair of their packs."""
    sizes = (size for two in combinations(rule_sets, 2) for size in players_to_compare(*two))
    return list(dict.fromkeys(sizes))


def _chart(scope: AtlasScope, rule_sets: Sequence[RuleSet]) -> Chart:
    points, outcomes, panels = list[Point](), [], []
    for players in table_sizes(rule_sets):
        panel = Panel(scope.name, rule_sets, players, is_quick=True)
        points = find_points(panel, points)
        outcome = completeness(panel, points)
        if outcome != PROVED and panel.is_partial:
            panel = Panel(scope.name, rule_sets, players)
            points = find_points(panel, points)
            outcome = completeness(panel, points)
        outcomes.append(outcome)
        panels.append(panel)
    return Chart(
        points=points,
        complete=overall(outcomes),
        bounds=panels[0].space.bounds,
        near_misses=[*near_misses(panels[0], scope.near_misses)],
    )
