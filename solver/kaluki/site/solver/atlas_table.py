"""Draw the atlas: a row for each point, and a column for each rule set.

On a phone each row's marks go under its cards, each with its game's name. That takes the table's
layout away, and with it its meaning to a screen reader, so every part has its role written out.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from kaluki.errors import InputError
from kaluki.operations.explaining.grouping import grouped
from kaluki.operations.fields import Json
from kaluki.proofs.atlas.rows import AtlasRow, mark
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.figures import Figures, answer_to
from kaluki.site.live.markup import Content, Html, coded, fold, join, prose, table, tag
from kaluki.site.live.own_rules import carried
from kaluki.site.live.rulings import asked, look_and_sign

_IN_DOUBT = tag(
    "span.in-doubt",
    tag("span", "?", aria_hidden="true"),
    tag("span.visually-hidden", ", on an open question"),
)
_CANNOT_ARISE = join(
    tag("span", "–", aria_hidden="true"), tag("span.visually-hidden", "cannot arise")
)


def short_title(rules: RuleSet) -> str:
    """Return a name that fits over a narrow column."""
    if rules.text or len(rules.title) <= len(rules.name):
        return rules.title
    return rules.name.replace("-", " ").capitalize()


def by_game(rule_sets: Sequence[RuleSet], rows: Iterable[Html], label: str) -> Html:
    """Draw a table that has a column for each rule set, from rows made by `table_row`."""
    games = (
        tag("th", short_title(rules), scope="col", role="columnheader", data_game=rules.name)
        for rules in rule_sets
    )
    first, last = (
        tag(f"th.{name}", tag("span.visually-hidden", words), scope="col", role="columnheader")
        for name, words in (("case", "The case"), ("more", "The rule behind it"))
    )
    head = tag("thead", tag("tr", first, games, last, role="row"), role="rowgroup")
    return tag(
        "table.atlas", head, tag("tbody", rows, role="rowgroup"), role="table", aria_label=label
    )


def table_row(case: Content, cells: Iterable[Html], more: Content) -> Html:
    first = tag("th.case", case, scope="row", role="rowheader")
    return tag("tr", first, cells, tag("td.more", more, role="cell"), role="row")


def table_cell(rules: RuleSet, content: Content, look: str = "plain", said: str = "") -> Html:
    """Draw one game's answer. `atlas.js` hides a row if the chosen games share its `said`."""
    game = tag("span.game", short_title(rules), aria_hidden="true")
    return tag(
        f"td.{look}",
        game,
        content or _CANNOT_ARISE,
        role="cell",
        data_game=rules.name,
        data_said=said or None,
    )


def points_table(
    figures: Figures, rule_sets: Sequence[RuleSet], rows: Iterable[AtlasRow], label: str
) -> Html:
    return by_game(rule_sets, (_point(figures, rule_sets, row) for row in rows), label)


def _point(figures: Figures, rule_sets: Sequence[RuleSet], row: AtlasRow) -> Html:
    title = tag("strong", coded(row.title))
    shown = (
        asked(rule_sets[0], row.request, is_of_one=False)
        if row.request
        else tag("p", prose(row.facts))
    )
    cells = (_cell(rules, row) for rules in rule_sets)
    why = row.request and fold(
        "", "The rule, and an example to change", _rulings(figures, rule_sets, row.request)
    )
    return table_row([title, shown], cells, why or None)


def _cell(rules: RuleSet, row: AtlasRow) -> Html:
    cell, words = row.cells[rules.name], mark(row, rules.name)
    look, drawn = look_and_sign(None if words.isdigit() else cell["allowed"])
    return table_cell(
        rules, words and [drawn, words, _IN_DOUBT if cell["depends_on"] else None], look, words
    )


def settings_table(rule_sets: Sequence[RuleSet], keys: Iterable[str]) -> Html:
    """Draw the question that each setting answers, and each rule set's answer in its own words."""

    def answer(rules: RuleSet, key: str) -> Content:
        return prose(rules.sentence(key)) if rules.matters(key) else _CANNOT_ARISE

    settings = rule_sets[0].game.settings
    rows = [[settings[key].asks, *(answer(rules, key) for rules in rule_sets)] for key in keys]
    return table(["The question", *map(short_title, rule_sets)], rows, "Their other differences")


def _rulings(figures: Figures, rule_sets: Sequence[RuleSet], request: Json) -> Html:
    """Draw each rule set's ruling, with its rule and source, and a link to change the example."""
    explanations = {}
    for rules in rule_sets:
        with suppress(InputError):
            explanations[rules.name] = answer_to(rules, request).explanation
    asked_under = [rules for rules in rule_sets if rules.name in explanations]
    for rules in asked_under:
        figures.check(rules, request)
    linked = next(filter(carried, asked_under), asked_under[0])
    return figures.figure(
        linked, request, figures.render.groups(grouped(explanations)), is_for_all=True
    )
