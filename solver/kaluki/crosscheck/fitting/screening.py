"""Guess quickly, from samples, how much one change of rules would help."""

from collections.abc import Iterator, Sequence

from kaluki.crosscheck.adapter.marking import Marks
from kaluki.crosscheck.fitting.evidence import gains_between
from kaluki.crosscheck.fitting.samples import Sample, Weights


class Screening:
    """A screening tries one change of rules. It skips answers that the change has left alone."""

    def __init__(self) -> None:
        self._unaffected: set[object] = set()
        self.helped = 0.0  # This was the last gain, before any harm was taken off.

    def net_gain(self, old: Marks, new: Marks, samples: Sequence[Sample]) -> float:
        """Return how much nearer the new rules are, or else some number that is not above zero."""
        bearing = [each for each in samples if new.may_differ_from(old, each.op)]
        total = self.helped = 0.0
        # The simplest operation refutes most changes, which saves trying them on the others.
        if any(each.failing for each in bearing[1:]):
            _, failing, agreeing = bearing.pop(0)
            self.helped = sum(self._gains(old, new, failing))
            total = self._less_the_harm(self.helped, old, new, agreeing)
        if total >= 0:
            more = sum(sum(self._gains(old, new, each.failing)) for each in bearing)
            total, self.helped = total + more, self.helped + more
        for each in bearing:
            total = self._less_the_harm(total, old, new, each.agreeing) if total > 0 else total
        return total

    def _less_the_harm(self, total: float, old: Marks, new: Marks, agreeing: Weights) -> float:
        for gain in self._gains(old, new, agreeing):
            if (total := total + gain) < 0:
                break
        return total

    def _gains(self, old: Marks, new: Marks, weights: Weights) -> Iterator[float]:
        for exchange, weight in weights.items():
            outcome = old[exchange]
            symptom = outcome and (exchange, outcome.problem, outcome.broken)
            if symptom not in self._unaffected:
                if gain := next(gains_between(old, new, [exchange]), None):
                    yield weight * gain.amount
                else:
                    self._unaffected.add(symptom)
