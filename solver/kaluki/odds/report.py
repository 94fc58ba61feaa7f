"""Add up the hands that have been played."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from kaluki.odds.intervals import CONFIDENCE, Interval, Ratio, difference, share
from kaluki.odds.measures import Measure
from kaluki.odds.trials import Experiment, Trial

FEWEST_FOR_A_CLAIM = 20  # This many hands must have a case of the measure, on each side.


class Estimate(TypedDict):
    """An estimate's three numbers are null while there are too few cases."""

    value: float | None
    low: float | None
    high: float | None


class Figure(Estimate):
    label: str
    unit: str  # The unit is "share", from 0 to 1; "edge", a share less the fair one; or "mean".
    depends_on_bots: bool


class EstimatedDifference(Estimate):
    shown: bool  # The interval leaves out zero.


class Versus(TypedDict):
    rules: str
    changes: dict[str, object]
    measures: dict[str, Figure]
    differences: dict[str, EstimatedDifference]  # Each is this side less the first.
    ends_otherwise: Estimate  # This share of deals had another winner, score or payment.


class OddsReport(TypedDict):
    rules: str
    changes: dict[str, object]
    players: int
    bot: str
    seed: int
    hands: int
    confidence: float
    measures: dict[str, Figure]
    versus: NotRequired[Versus]


class Tally:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.hands, self._unlike = experiment, 0, 0
        self._sides: list[dict[str, tuple[Measure, Ratio]]] = [{} for _ in experiment.sides]

    def add(self, trials: Sequence[Trial]) -> None:
        self.hands += 1
        self._unlike += trials[0].result != trials[-1].result
        for side, trial in zip(self._sides, trials, strict=True):
            for measure, amount, cases in trial.counts:
                _, ratio = side.setdefault(measure.name, (measure, Ratio([], [])))
                ratio.amounts.append(amount)
                ratio.cases.append(cases)

    def report(self) -> OddsReport:
        (rules, *others), players, seed, bot = self.experiment
        report: OddsReport = {
            "rules": rules.name,
            "changes": dict(rules.changes),
            "players": players,
            "bot": bot,
            "seed": seed,
            "hands": self.hands,
            "confidence": CONFIDENCE,
            "measures": self._figures(0),
        }
        for other in others:
            report["versus"] = {
                "rules": other.name,
                "changes": dict(other.changes),
                "measures": self._figures(1),
                "differences": self._differences(),
                "ends_otherwise": _estimate(share(self._unlike / self.hands, self.hands)),
            }
        return report

    def _figures(self, side: int) -> dict[str, Figure]:
        return {name: _figure(*counted) for name, counted in self._sides[side].items()}

    def _differences(self) -> dict[str, EstimatedDifference]:
        first, second = self._sides
        names, found = [name for name in first if name in second], dict[str, EstimatedDifference]()
        for name in names:
            (measure, ours), (_, theirs) = first[name], second[name]
            interval = difference(ours, theirs, measure.is_share, len(names))
            has_enough = min(ours.samples, theirs.samples) >= FEWEST_FOR_A_CLAIM
            shown = has_enough and interval is not None and not interval.low <= 0 <= interval.high
            found[name] = {**_estimate(interval), "shown": shown}
        return found


def _estimate(interval: Interval | None, less: float = 0) -> Estimate:
    if not interval:
        return {"value": None, "low": None, "high": None}
    value, low, high = (round(each - less, 6) for each in interval)
    return {"value": value, "low": low, "high": high}


def _figure(measure: Measure, ratio: Ratio) -> Figure:
    interval = ratio.as_share() if measure.is_share else ratio.as_mean()
    return {
        **_estimate(interval, less=measure.fair_share),
        "label": measure.label,
        "unit": "edge" if measure.fair_share else "share" if measure.is_share else "mean",
        "depends_on_bots": measure.depends_on_bots,
    }
