"""Draw what it takes to open under each rule set, and the spread of its melds' values."""

from collections.abc import Iterator, Sequence

from kaluki.proofs.atlas.thresholds import Threshold, Thresholds, thresholds_goal
from kaluki.proofs.atlas.words import atlas_file
from kaluki.proofs.questions.inquiry import PROVED
from kaluki.proofs.store.cache import remembered
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Content, Html, fold, join, tag
from kaluki.site.pages.page import Page
from kaluki.site.solver.atlas_table import by_game, short_title, table_cell, table_row

_WIDTH, _HEIGHT, _MARGIN = 320, 96, 16
_TICK = 20  # The marks on the axis are this many points apart.


def thresholds(page: Page, rules: RuleSet) -> Html:
    rule_sets = page.contents.of_game(rules.game)
    found = {each: remembered(thresholds_goal(each)) for each in rule_sets}
    rows = [
        _extreme_row(page, asked["title"], {r: each["extremes"][i] for r, each in found.items()})
        for i, asked in enumerate(atlas_file(rules.game)["threshold"])
    ]
    for title, counts in (
        ("Different melds", {r: each["melds"] for r, each in found.items()}),
        ("Those that open by themselves", {r: each["opening_alone"] for r, each in found.items()}),
    ):
        cells = (table_cell(each, tag("small", f"{count:,}")) for each, count in counts.items())
        rows.append(table_row(tag("strong", title), cells, None))
    highest = max((value for each in found.values() for value, *_ in each["spread"]), default=0)
    spreads = tag("div.spreads", (_spread(r, each, highest) for r, each in found.items()))
    return join(by_game(rule_sets, rows, "What it takes to open"), spreads)


def _extreme_row(page: Page, title: str, extremes: dict[RuleSet, Threshold]) -> Html:
    cells, examples = [], []
    for rules, extreme in extremes.items():
        shown: list[Content] = [] if extreme["value"] is None else [extreme["value"]]
        if extreme["status"] != PROVED:
            shown.append(tag("small", " not proved" if shown else "not found"))
        cells.append(table_cell(rules, shown))
        if extreme["request"]:
            example = tag("p.who", rules.title), page.ruled(rules, extreme["request"])
            examples.append(tag("div", example, data_game=rules.name))
    return table_row(tag("strong", title), cells, fold("", "An example from each game", examples))


def _spread(rules: RuleSet, found: Thresholds, highest: int) -> Html:
    """Draw a bar for each value, on an axis that all the rule sets share."""
    step = (_WIDTH - 2 * _MARGIN) / (highest + 1)
    values = [value for value, *_ in found["spread"]]
    points = rules["opening.points"] if rules.matters("opening.points") else None
    words = f"{found['opening_alone']:,} of {found['melds']:,} melds open by themselves."
    words += f" The threshold is {points}." if points else " It opens by a contract, not by points."
    label = f"The melds are worth {min(values, default=0)} to {max(values, default=0)}. {words}"
    parts = [*_bars(found["spread"], step), *_axis(highest, step)]
    if points:
        x = f"{_MARGIN + points * step:.1f}"
        parts.append(tag("line.threshold", x1=x, x2=x, y1=0, y2=_HEIGHT - _MARGIN))
    chart = tag("svg", parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=label)
    caption = tag("figcaption", tag("strong", f"{short_title(rules)}. "), words)
    return tag("figure", caption, chart, data_game=rules.name)


def _bars(spread: Sequence[Sequence[int]], step: float) -> Iterator[Html]:
    floor, tallest = _HEIGHT - _MARGIN, max((melds for _, melds, _ in spread), default=1)
    for look, column in (("short", 1), ("opens", 2)):
        bars = (
            f"M{_MARGIN + each[0] * step:.1f} {floor}v-{max(1, floor * each[column] / tallest):.1f}"
            for each in spread
            if each[column]
        )
        yield tag(f"path.{look}", d="".join(bars), stroke_width=f"{step:.2f}")


def _axis(highest: int, step: float) -> Iterator[Html]:
    for value in range(0, highest + 1, _TICK * (1 + highest // (10 * _TICK))):
        yield tag("text", value, x=f"{_MARGIN + value * step:.1f}", y=_HEIGHT - 3)
