"""Show whether an open question matters. Each call plays a few more hands and draws the figures."""

from functools import lru_cache
from math import floor, log10
from time import monotonic
from typing import TypedDict

from kaluki.odds import words
from kaluki.odds.report import Figure, OddsReport, Tally, Versus
from kaluki.odds.trials import experiment
from kaluki.operations.fields import Json
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Html, join, table, tag
from kaluki.site.live.rulings import Renderer

HANDS_IN_A_RUN = 200  # A run then waits to be asked for more, which spares a phone's battery.
_SECONDS_IN_A_STEP = 0.4
_SHIFTS_TOLD = 2  # The sentence names this many shifts, and the chart marks the rest.
_SIDES = ("Our default", "The other reading")
_ROUND_NUMBERS = (1, 2, 5, 10)


class Odds(TypedDict):
    chart: Html
    table: Html
    sentence: str
    done: bool


@lru_cache(maxsize=16)
def _tally(rules: RuleSet, key: str, other: int) -> Tally:
    return Tally(experiment([rules, rules.changed({key: rules.choices[key].others[other]})]))


def answer(oracle: Oracle, render: Renderer, message: Json) -> Odds:
    tally = _tally(oracle.find(message["rules"]), message["key"], int(message["other"]))
    until, done = monotonic() + _SECONDS_IN_A_STEP, False
    while not done and monotonic() < until:
        tally.add(tally.experiment.hand(tally.hands))
        done = tally.hands % HANDS_IN_A_RUN == 0
    report = tally.report()
    versus = report["versus"]
    return {
        "chart": _chart(report, versus),
        "table": _table(report),
        "sentence": " ".join([*words.verdict(report, versus, _SHIFTS_TOLD), words.method(report)]),
        "done": done,
    }


def _table(report: OddsReport) -> Html:
    rows = (
        [label, *([value, " ", tag("small.points", ends)] for value, ends in cells)]
        for label, cells in words.rows(report)
    )
    return table(["Figure", *_SIDES, "Difference"], rows, "The figures of the chart")


def _chart(report: OddsReport, versus: Versus) -> Html:
    plots = []
    for name, figure in words.every_figure(report).items():
        sides = [report["measures"].get(name), versus["measures"].get(name)]
        low, high = _axis(figure["unit"], [each["value"] or 0 for each in sides if each])
        is_shown = name in versus["differences"] and versus["differences"][name]["shown"]
        mark = tag("span.badge.open", "differs") if is_shown else None
        ends = (tag("span", words.axis_number(end, figure["unit"])) for end in (low, high))
        bars = (_bar(side, each, low, high) for side, each in enumerate(sides) if each)
        heading = tag("p", words.label_of(figure), " ", mark)
        plots.append(tag("div.plot", heading, bars, tag("div.axis", ends)))
    key = tag("p.key", (tag(f"span.side-{i}", tag("i.dot"), name) for i, name in enumerate(_SIDES)))
    described = "A chart of the figures. The table below has the same numbers."
    legend = "A dot is the figure so far, and its bar narrows as hands are played."
    chart = tag("div.plots", key, plots, role="img", aria_label=described)
    return join(chart, tag("p.rule", " ".join([legend, *words.caveats(report)])))


def _axis(unit: str, values: list[float]) -> tuple[float, float]:
    """Return round numbers for the ends of an axis, so that it stays put while the bars narrow."""
    if unit != "mean":
        return (0, 1) if unit == "share" else (-1 / 2, 1 / 2)
    needed = max(1, 1.3 * max(values))
    power = 10 ** floor(log10(needed))
    return 0, next(step * power for step in _ROUND_NUMBERS if step * power >= needed)


def _bar(side: int, figure: Figure, low: float, high: float) -> Html:
    def place(value: float) -> float:
        return 100 * min(1, max(0, (value - low) / (high - low)))

    marks, value, start, end = [], figure["value"], figure["low"], figure["high"]
    if value is not None and start is not None and end is not None:
        reach = f"left:{place(start):.1f}%;width:{place(end) - place(start):.1f}%"
        marks = [tag("i.reach", style=reach), tag("i.dot", style=f"left:{place(value):.1f}%")]
    number = words.with_interval(figure, figure["unit"])[0] if marks else "…"
    return tag(f"div.bar.side-{side}", tag("span.track", marks), tag("span", number))
