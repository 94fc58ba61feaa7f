"""Have Z3 find a disagreement, name its cause, rule that cause out and ask again.

A cause is ruled out only for the pairs of rule sets that its example parts. So when no disagreement
is left, any two rule sets that differ on a case differ in some row too, for one of its causes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import starmap
from typing import NamedTuple, TypedDict

from kaluki.operations.fields import Json
from kaluki.proofs.atlas.causes import Cause, Pair
from kaluki.proofs.atlas.panel import Panel
from kaluki.proofs.atlas.words import kinds_of_case, title_of
from kaluki.proofs.encoding.bits import count
from kaluki.proofs.encoding.logic import Test, all_of, any_of, both, negation
from kaluki.proofs.encoding.solver import Model
from kaluki.proofs.questions.case_facts import facts_in_words
from kaluki.proofs.questions.inquiry import BOUNDED, FOUND, PROVED

_RETRIES = 8


class Parting(TypedDict):
    """A parting names the pairs of rule sets that disagree on a point's case, and the cause."""

    cause: str  # It is a clause's id, a setting's key or a house fact's name.
    result: str  # A setting or a fact changes this result, if any.
    pairs: list[list[int]]


class Point(TypedDict):
    title: str
    topic: str  # This is the topic of its clause, if it has one.
    about: list[str]
    request: Json | None  # It is None only if no request can pose the case.
    facts: str  # They describe such a case instead.
    broken_field: str  # This field of a reply lists the broken clauses.
    partings: list[Parting]


class _Example(NamedTuple):
    model: Model
    pairs: list[Pair]
    is_posed: bool  # The engine has ruled on its request as Z3 does.


def known_causes(points: Iterable[Point]) -> Mapping[Pair, list[Cause]]:
    known = defaultdict(list)
    for parting in (parting for point in points for parting in point["partings"]):
        for pair in parting["pairs"]:
            known[Pair(*pair)].append(Cause(parting["cause"], parting["result"]))
    return known


def completeness(panel: Panel, points: Sequence[Point]) -> str:
    """Return FOUND if these points leave a disagreement unexplained, or else PROVED or BOUNDED."""
    known = known_causes(points)
    if panel.find(any_of(_unexplained(panel, known).values())):
        return FOUND
    beyond = (panel.may_differ_beyond(pair, known[pair]) for pair in panel.pairs)
    return BOUNDED if any(beyond) else PROVED


def _unexplained(panel: Panel, known: Mapping[Pair, list[Cause]]) -> dict[Pair, Test]:
    return {pair: panel.unexplained(pair, known[pair]) for pair in panel.pairs}


def find_points(panel: Panel, earlier: Sequence[Point] = ()) -> list[Point]:
    """Return the `earlier` points, and more until no disagreement is left unexplained.

    Each cause that can part a pair alone gets such a case. Only then are mixed cases sought.
    """
    points = list(earlier)
    for cause in _in_order(panel):
        while shows := _showing_alone(panel, cause, known_causes(points)):
            points = _with_one_more(panel, points, [cause], shows)
    while panel.find(any_of((tests := _unexplained(panel, known_causes(points))).values())):
        pair = next(pair for pair, test in tests.items() if panel.find(test))
        model = panel.smallest(tests[pair])
        causes = panel.causes_in(model, pair, known_causes(points)[pair])
        if causes[0].result:
            shown = panel.legal[pair.second]
        else:
            shown = negation(panel.holds[pair.second][causes[0].name])
        points = _with_one_more(panel, points, causes, {pair: both(tests[pair], shown)})
    return points


def _with_one_more(
    panel: Panel, points: list[Point], causes: Sequence[Cause], shows: Mapping[Pair, Test]
) -> list[Point]:
    """Add the point for these causes. It replaces any earlier point that its example also shows."""
    example = _example(panel, causes[0], shows)
    point = _point(panel, causes, example)
    twins = [
        each
        for each in points
        if _is_the_same_row(each, point) or _shows_too(panel, example, causes[0], each)
    ]
    point["partings"] = [parting for each in (*twins, point) for parting in each["partings"]]
    point["about"] = [*dict.fromkeys(id for each in (*twins, point) for id in each["about"])]
    place = points.index(twins[0]) if twins else len(points)
    return [*points[:place], point, *(each for each in points[place:] if each not in twins)]


def _shows_too(panel: Panel, example: _Example, cause: Cause, point: Point) -> bool:
    """Tell whether a later example of a cause also shows all that an earlier point does."""
    return example.is_posed and all(
        Cause(parting["cause"], parting["result"]) == cause
        and pair in panel.pairs
        and example.model[panel.shows_alone(pair, cause)]
        and all(panel.engine_agrees(example.model, side) for side in pair)
        for parting in point["partings"]
        for pair in starmap(Pair, parting["pairs"])
    )


def _is_the_same_row(first: Point, second: Point) -> bool:
    has_the_same_case = (first["request"], first["facts"]) == (second["request"], second["facts"])
    return has_the_same_case and first["title"] == second["title"]


def _in_order(panel: Panel) -> list[Cause]:
    """Return the causes with the clauses first, each kind in the order of its file."""
    rules = panel.rule_sets[0]
    names = [*rules.game.scope(panel.scope).clauses, *rules.game.settings]
    causes = dict.fromkeys(cause for sides in panel.pairs.values() for cause in sides.causes)
    return sorted(
        causes, key=lambda c: (c.result, names.index(c.name) if c.name in names else len(names))
    )


def _showing_alone(
    panel: Panel, cause: Cause, known: Mapping[Pair, list[Cause]]
) -> dict[Pair, Test]:
    """Return a test for each pair that this cause may yet part alone, or {} if it parts no more."""
    pairs = (p for p in panel.pairs if cause in panel.pairs[p].causes and cause not in known[p])
    alone = {pair: panel.shows_alone(pair, cause) for pair in pairs}
    for kind in kinds_of_case(panel.rule_sets[0], cause.name) if alone else ():
        shows = {pair: both(test, panel.formula(kind)) for pair, test in alone.items()}
        if panel.find(any_of(shows.values())):
            return shows
    return {}


def _example(panel: Panel, cause: Cause, shows: Mapping[Pair, Test]) -> _Example:
    """Return the plainest case among those that part the most pairs."""
    shows = {pair: panel.solver.define(test) for pair, test in shows.items()}
    unparted = count(map(negation, shows.values()))
    tests, unposed = [any_of(shows.values())], list[_Example]()
    while len(unposed) < _RETRIES and (model := panel.plainest(unparted, cause, *tests)):
        parted = [pair for pair, test in shows.items() if model[test]]
        agreeing = {side for pair in parted for side in pair if panel.engine_agrees(model, side)}
        if posed := [pair for pair in parted if agreeing >= set(pair)]:
            return _Example(model, posed, is_posed=True)
        # The oracle plays the same cards another way, or no request can pose them.
        unposed.append(_Example(model, parted, is_posed=False))
        tests.append(panel.unlike(model))
    return unposed[0]


def _point(panel: Panel, causes: Sequence[Cause], example: _Example) -> Point:
    (model, pairs, is_posed), cause = example, causes[0]
    is_a_clause, about = panel.is_a_clause(cause), [each.name for each in causes]
    rules = panel.rule_sets[pairs[0].second if is_a_clause else pairs[0].first]
    for sides in (panel.pairs[pair] for pair in pairs if is_a_clause and pair in panel.pairs):
        about += sides.settings_behind(cause.name, panel.space.real_case(sides.theirs, model))
    return Point(
        title=title_of(rules, panel.scope, cause.name, panel.space.real_case(rules, model)),
        topic=rules.clauses[cause.name].topic if is_a_clause else "",
        about=list(dict.fromkeys(about)),
        request=panel.space.request(model) if is_posed else None,
        facts="" if is_posed else facts_in_words(panel.facts(model, rules)),
        broken_field=panel.space.broken_field,
        partings=[
            Parting(cause=c.name, result=c.result, pairs=[*map(list, pairs)]) for c in causes
        ],
    )


def near_misses(panel: Panel, clauses: Iterable[str]) -> Iterator[Point]:
    """Yield for each of these clauses the plainest case that every rule set refuses, if any."""
    for cause in (Cause(id) for id in clauses if all(id in holds for holds in panel.holds)):
        is_refused = all_of(negation(holds[cause.name]) for holds in panel.holds)
        model = panel.plainest(panel.other_breaches(cause), cause, is_refused)
        if model and all(panel.engine_agrees(model, side) for side in range(len(panel.holds))):
            yield _point(panel, [cause], _Example(model, [Pair(0, 0)], is_posed=True))
