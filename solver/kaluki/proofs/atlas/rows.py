"""Turn what Z3 has found into rows, with the engine's own answer under each rule set."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple, NotRequired, TypedDict

from kaluki.card_reading import read_card, read_cards
from kaluki.errors import InputError
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.operations.fields import Json
from kaluki.proofs.atlas.goals import Chart
from kaluki.proofs.atlas.points import Point
from kaluki.proofs.atlas.words import atlas_file, atlas_scopes, heading_over, sections
from kaluki.proofs.questions.inquiry import PROVED
from kaluki.protocol.examples import example_answer, example_reply
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import listed


class Cell(TypedDict):
    legal: bool | None  # This is the oracle's verdict, or None if the case cannot arise.
    # It is false where a legal lead is not followed, and None where the cards are refused for
    # something that is beside the point.
    allowed: bool | None
    value: NotRequired[int]
    summary: str
    depends_on: list[str]  # The answer would be another if one of these were read otherwise.


class AtlasRow(NamedTuple):
    title: str
    request: Json | None
    cells: dict[str, Cell]  # There is one for each rule set, by its name.
    is_about_values: bool = False
    scope: str = ""
    heading: str = ""
    about: Sequence[str] = ()
    facts: str = ""  # They describe a case that no request can pose.
    pairs: Sequence[Sequence[str]] = ()  # The row shows why each of these pairs disagrees.


def point_rows(rule_sets: Sequence[RuleSet], charts: Mapping[str, Chart]) -> list[AtlasRow]:
    """Return a row for each point, in the order of the headings."""
    rows = [_row(rule_sets, scope, p) for scope, chart in charts.items() for p in chart["points"]]
    headings = [section.heading for section in sections(rule_sets[0].game)]
    return sorted(rows, key=lambda row: headings.index(row.heading))


def near_miss_rows(rule_sets: Sequence[RuleSet], charts: Mapping[str, Chart]) -> list[AtlasRow]:
    return [_row(rule_sets, s, p) for s, chart in charts.items() for p in chart["near_misses"]]


def _row(rule_sets: Sequence[RuleSet], scope: str, point: Point) -> AtlasRow:
    request, partings = point["request"], point["partings"]
    pairs = [[rule_sets[side].name for side in pair] for each in partings for pair in each["pairs"]]
    is_about_values = any(each["result"] for each in partings)
    heading = heading_over(rule_sets[0].game, scope, point["topic"])
    if request:
        cells = {r.name: _point_cell(r, point, heading, is_about_values) for r in rule_sets}
    else:
        cells = {
            rules.name: _unposed_cell(rules.name, pairs, is_about_values) for rules in rule_sets
        }
    return AtlasRow(
        point["title"],
        request,
        cells,
        is_about_values,
        scope,
        heading,
        point["about"],
        point["facts"],
        pairs,
    )


def _point_cell(rules: RuleSet, point: Point, heading: str, has_points: bool) -> Cell:
    """Return the engine's answer on a point's case.

    If it refuses the case only for something under another heading, `allowed` is None.
    """
    assert point["request"]
    cell = _cell(rules, point["request"], point["broken_field"], has_points)
    broken = example_reply(rules, point["request"])["broken"] if cell["legal"] is False else []
    searched = atlas_scopes(rules.game)
    clauses = [rules.clauses[id] for id in broken if rules.clauses[id].scope in searched]
    is_aside = any(heading_over(rules.game, c.scope, c.topic) != heading for c in clauses)
    return {**cell, "allowed": None} if is_aside and not {*broken} & {*point["about"]} else cell


def _cell(
    rules: RuleSet, request: Json, broken_field: str = "broken", has_points: bool = False
) -> Cell:
    try:
        reply, explanation = example_answer(rules, request)
    except InputError as error:
        summary = f"This cannot arise: {error.message}."
        return Cell(legal=None, allowed=None, summary=summary, depends_on=[])
    legal = reply.get("legal", True)
    cell = Cell(
        legal=legal,
        allowed=legal and not reply.get(broken_field),
        summary=explanation.summary,
        depends_on=list(dict.fromkeys(other["key"] for other in explanation.otherwise)),
    )
    value = reply.get("value", reply.get("points") if has_points else None)
    return {**cell, "value": value} if legal and value is not None else cell


def _unposed_cell(name: str, pairs: Sequence[Sequence[str]], is_about_values: bool) -> Cell:
    """Return only what Z3 has shown of a case that the oracle cannot be asked about."""
    allows, refuses = (any(name == pair[side] for pair in pairs) for side in (0, 1))
    legal = (allows or is_about_values) if allows or refuses else None
    return Cell(legal=legal, allowed=legal, summary="No request can pose this case.", depends_on=[])


def number_rows(rule_sets: Sequence[RuleSet]) -> Iterator[AtlasRow]:
    """Yield what one card is worth in each meld that `atlas.toml` lists, or else in the hand."""
    for asked in atlas_file(rule_sets[0].game)["number"]:
        meld, card = asked.get("meld"), asked["card"]
        request = {"op": "meld" if meld else "penalty", "cards": (meld or card).split()}
        cells = {rules.name: _cell(rules, request, has_points=True) for rules in rule_sets}
        for rules in (rules for rules in rule_sets if meld and cells[rules.name]["legal"]):
            judge = rules.part(MeldJudge)
            best = judge.judge(read_cards(meld), False).readings[0].meld
            cells[rules.name]["value"] = judge.card_values(best)[best.cards.index(read_card(card))]
        yield AtlasRow(asked["title"], request, cells, is_about_values=True)


def mark(row: AtlasRow, name: str) -> str:
    """Return a cell as "yes", "no" or a number. It is empty if the case cannot arise."""
    cell = row.cells[name]
    if row.is_about_values and "value" in cell:
        return str(cell["value"])
    return {True: "yes", False: "no", None: ""}[cell["allowed"]]


def atlas_json(rule_sets: Sequence[RuleSet], charts: Mapping[str, Chart]) -> Json:
    def row_json(row: AtlasRow) -> Json:
        described = {} if row.request else {"facts": row.facts}
        fields = {
            "scope": row.scope,
            "title": row.title,
            "about": row.about,
            "request": row.request,
        }
        return {**fields, **described, "answers": row.cells}

    return {
        "rules": [rules.name for rules in rule_sets],
        "points": [*map(row_json, point_rows(rule_sets, charts))],
        "complete": {scope: chart["complete"] for scope, chart in charts.items()},
        "not_searched": settings_not_searched(rule_sets, charts),
        "near_misses": [*map(row_json, near_miss_rows(rule_sets, charts))],
    }


def settings_not_searched(rule_sets: Sequence[RuleSet], charts: Mapping[str, Chart]) -> list[str]:
    """Return the settings that differ and have no point, if a search could not see all they do."""
    first, searched = rule_sets[0], set[str]()
    for rules, scope in product(rule_sets, charts):
        searched.update(rules.graph.settings(f"scope.{scope}"))
    searched -= first.graph.read_by_python()
    searched.update(key for chart in charts.values() for p in chart["points"] for key in p["about"])
    return [
        key
        for key in first.game.settings
        if key not in searched and len({r.sentence(key) for r in rule_sets if r.matters(key)}) > 1
    ]


def what_is_left_out(rule_sets: Sequence[RuleSet], charts: Mapping[str, Chart]) -> list[str]:
    """Name the scopes and the differences that these charts do not cover."""
    every_scope = atlas_scopes(rule_sets[0].game)
    scopes = [each.cases for name, each in every_scope.items() if name not in charts]
    keys = [f"`{key}`" for key in settings_not_searched(rule_sets, charts)]
    sentences = [f"Not searched: {listed(scopes)}."] if scopes else []
    if keys:
        beyond = "The deal, the scoring and the order of play are not searched."
        sentences.append(f"{beyond} These rules also differ on {listed(keys)}.")
    return sentences


def completeness_in_words(rule_sets: Sequence[RuleSet], charts: Mapping[str, Chart]) -> list[str]:
    scopes = atlas_scopes(rule_sets[0].game)
    proved = [scopes[name].cases for name, chart in charts.items() if chart["complete"] == PROVED]
    sentences = [f"Proved: no point is missing for {listed(proved)}."] if proved else []
    return sentences + [
        f"Bounded, for {scopes[name].cases}: no point is missing among {chart['bounds']}. "
        "A larger case is not ruled out."
        for name, chart in charts.items()
        if chart["complete"] != PROVED
    ]
