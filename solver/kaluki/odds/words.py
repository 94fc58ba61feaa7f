"""Put a report into words, for the terminal and the site alike."""

from kaluki.odds.report import FEWEST_FOR_A_CLAIM, Estimate, Figure, OddsReport, Versus
from kaluki.wording import count

BOTS_MARK = "*"
_TOO_FEW = "too few cases"


def number(value: float, unit: str, signed: bool = False) -> str:
    """Write a figure in its unit.

    >>> number(0.134, "share"), number(0.02, "edge"), number(-1.234, "mean", signed=True)
    ('13.4%', '+2.0%', '-1.2')
    """
    sign = "+" if signed or unit == "edge" else ""
    return f"{value:{sign}z,.1f}" if unit == "mean" else f"{value:{sign}z.1%}"


def axis_number(value: float, unit: str) -> str:
    return number(value, unit).replace(".0", "")


def with_interval(estimate: Estimate | None, unit: str, signed: bool = False) -> tuple[str, str]:
    """Write the value, and the range that it could well be in."""
    if not estimate:
        return "none", ""
    value, low, high = estimate["value"], estimate["low"], estimate["high"]
    if value is None or low is None or high is None:
        return _TOO_FEW, ""
    ends = " to ".join(number(each, unit, signed) for each in (low, high))
    return number(value, unit, signed), f"({ends})"


def label_of(figure: Figure) -> str:
    return figure["label"] + (BOTS_MARK if figure["depends_on_bots"] else "")


def every_figure(report: OddsReport) -> dict[str, Figure]:
    """Return the figures of both sides, since two rule sets need not have the same measures."""
    others = report["versus"]["measures"] if "versus" in report else {}
    return {**report["measures"], **others, **report["measures"]}


def rows(report: OddsReport) -> list[tuple[str, list[tuple[str, str]]]]:
    """Return each measure's label, its figure on each side, and any difference."""
    found = []
    for name, figure in every_figure(report).items():
        cells = [with_interval(report["measures"].get(name), figure["unit"])]
        if versus := report.get("versus"):
            cells.append(with_interval(versus["measures"].get(name), figure["unit"]))
            cells.append(with_interval(versus["differences"].get(name), figure["unit"], True))
        found.append((label_of(figure), cells))
    return found


def method(report: OddsReport) -> str:
    hands, bots = count(report["hands"], "hand"), f"{report['players']} {report['bot']} bots"
    dealt = ", each dealt the same under both readings" if "versus" in report else ""
    return f"{hands} between {bots}{dealt}."


def caveats(report: OddsReport) -> list[str]:
    sure = f"{report['confidence']:.0%}"
    together = " Those of the differences are wider, so that they all hold together."
    return [
        f"The ranges are {sure} intervals.{together if 'versus' in report else ''}",
        f"{BOTS_MARK} This depends on how the bots play. People may do otherwise.",
    ]


def verdict(report: OddsReport, versus: Versus, most_shifts: int | None = None) -> list[str]:
    """Say whether the reading matters. Claim a difference only if its interval leaves out zero."""
    if report["hands"] < FEWEST_FOR_A_CLAIM:
        return ["These are too few hands to tell."]
    shown = [name for name, each in versus["differences"].items() if each["shown"]]
    shifts = [_shift(report["measures"][name], versus["measures"][name]) for name in shown]
    if most_shifts is not None and (more := len(shifts[most_shifts:])):
        shifts[most_shifts:] = [f"It shows in {count(more, 'more figure')} too."]
    if shifts:
        return ["It matters.", *shifts]
    lines = ["These hands show no difference in the figures, though a small one may hide."]
    if not (unlike := versus["ends_otherwise"])["value"]:
        return [*lines, "Every deal ended with the same winner and the same scores."]
    share = " ".join(with_interval(unlike, "share"))
    return [*lines, f"Still, {share} of deals had another winner, score or payment{BOTS_MARK}."]


def _shift(first: Figure, second: Figure) -> str:
    before, after = (with_interval(each, each["unit"])[0] for each in (first, second))
    return f"{label_of(first)}: {before}, against {after} the other way."
