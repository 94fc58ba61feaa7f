"""Estimate shares and means, with confidence intervals.

Hands are independent, but the cases within one hand need not be.
"""

from dataclasses import dataclass
from math import exp, inf, sqrt
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95
FEWEST_FOR_A_MEAN = 5  # This many hands must have a case of the measure.


class Interval(NamedTuple):
    value: float
    low: float
    high: float


def _quantile(confidence: float, samples: int | None = None) -> float:
    """Return the normal quantile or, with `samples`, Student's t by its first terms."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    if samples is None:
        return z
    freedom = samples - 1
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)


def share(value: float, samples: int) -> Interval:
    """Return Wilson's interval for a share.

    >>> [round(each, 3) for each in share(0.6, 100)]
    [0.6, 0.502, 0.691]
    """
    z = _quantile(CONFIDENCE)
    middle, scale = value + z * z / (2 * samples), 1 + z * z / samples
    reach = z * sqrt(value * (1 - value) / samples + (z / (2 * samples)) ** 2)
    low, high = (middle - reach) / scale, (middle + reach) / scale
    return Interval(value, max(0, min(value, low)), min(1, max(value, high)))


@dataclass
class Ratio:
    """A ratio divides the sum of some amounts by the sum of their cases, kept hand by hand."""

    amounts: list[float]
    cases: list[int]

    @property
    def samples(self) -> int:
        return sum(map(bool, self.cases))

    @property
    def value(self) -> float:
        return sum(self.amounts) / sum(self.cases)

    def errors(self) -> list[float]:
        """Return what each hand adds to the error of the value, to first order."""
        value, cases = self.value, sum(self.cases)
        return [(a - value * c) / cases for a, c in zip(self.amounts, self.cases, strict=True)]

    def as_share(self) -> Interval | None:
        """Estimate a share. Each hand is only one sample, which errs on the wide side."""
        return share(self.value, self.samples) if self.samples else None

    def as_mean(self) -> Interval | None:
        """Estimate a mean on a log scale, as every amount is zero or more."""
        if self.samples < FEWEST_FOR_A_MEAN:
            return None
        reach = _quantile(CONFIDENCE, self.samples) * _spread(self.errors())
        factor = exp(reach / self.value) if self.value else 1
        return Interval(self.value, self.value / factor, self.value * factor)


def _spread(errors: list[float]) -> float:
    return sqrt(sum(error * error for error in errors) * len(errors) / (len(errors) - 1))


def difference(first: Ratio, second: Ratio, is_share: bool, compared: int) -> Interval | None:
    """Estimate the second ratio less the first, on the same deals.

    The intervals of all the measures that are compared hold together, by Bonferroni's rule.
    """
    samples = min(first.samples, second.samples)
    if samples < FEWEST_FOR_A_MEAN:
        return None
    spread = _spread([b - a for a, b in zip(first.errors(), second.errors(), strict=True)])
    if is_share:  # Allow half a hand each way, so that a few that agree do not pass for certain.
        spread = sqrt(spread**2 + samples**-2)
    reach = _quantile(1 - (1 - CONFIDENCE) / compared, samples) * spread
    value = second.value - first.value
    limit = 1 if is_share else inf
    return Interval(value, max(-limit, value - reach), min(limit, value + reach))
