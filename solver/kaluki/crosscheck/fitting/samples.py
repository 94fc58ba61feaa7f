"""Pick a few answers that stand for all of them, since each guess has to be tried on these."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kaluki.crosscheck.adapter.examiner import Exchange
from kaluki.crosscheck.adapter.marking import Marks
from kaluki.crosscheck.adapter.outcomes import FIELDS
from kaluki.crosscheck.cases.case import GAME, bearing_of, steps_of
from kaluki.crosscheck.lists import grouped, interleaved
from kaluki.crosscheck.traits import Traits, traits_of

Weights = Mapping[Exchange, float]  # Each exchange stands for this many with its symptom.

SLOWNESS = {"turn": 3, "score": 3, "best": 5, GAME: 10}  # This divides the size of a sample.
_FAILURES, _AGREEMENTS = 30, 120


class Sample(NamedTuple):
    """A sample holds some failing and some agreeing answers to one operation."""

    op: str
    failing: Weights
    agreeing: Weights


class Sampler:
    def __init__(self, exchanges: Sequence[Exchange]) -> None:
        shortest_first = sorted(exchanges, key=lambda each: len(steps_of(each.request)))
        by_op = grouped(shortest_first, lambda each: each.op)
        self._by_op = {op: by_op[op] for op in FIELDS if op in by_op}
        # An exchange keeps its first traits, so that samples change little from rules to rules.
        self._traits: dict[Exchange, Traits] = {}
        self._samples: dict[object, Sample] = {}

    def under(self, marks: Marks) -> list[Sample]:
        """Return a sample of each operation, the simplest first."""
        keys = {op: bearing_of(marks.rules, op) for op in self._by_op}
        for op in (op for op, key in keys.items() if key not in self._samples):
            self._samples[keys[op]] = self._sample(marks, op)
        return [self._samples[key] for key in keys.values()]

    def _sample(self, marks: Marks, op: str) -> Sample:
        outcomes = marks.of(self._by_op[op])
        for each in outcomes.keys() - self._traits.keys():
            self._traits[each] = traits_of(outcomes[each])

        def symptom(each: Exchange) -> object:
            return outcomes[each].problem, *outcomes[each].case.truth.get("broken", ())

        def weights(differs: bool, size: int) -> Weights:
            own = (each for each, outcome in outcomes.items() if outcome.differs == differs)
            alike = grouped(own, symptom).values()
            kinds = [
                sorted(grouped(each, self._traits.get).values(), key=len, reverse=True)
                for each in alike
            ]
            return _picked(kinds, size // SLOWNESS.get(op, 1))

        return Sample(op, weights(True, _FAILURES), weights(False, _AGREEMENTS))


def _picked(by_symptom: list[list[list[Exchange]]], size: int) -> Weights:
    """Pick exchanges from each symptom and kind in turn, weighted to stand for those left out."""
    picked = dict.fromkeys(interleaved(map(interleaved, by_symptom))[:size], 0.0)
    for kinds in by_symptom:
        taken = [(kind, own) for kind in kinds if (own := [e for e in kind if e in picked])]
        for kind, own in taken:
            for_the_rest = sum(map(len, kinds)) / sum(len(each) for each, _ in taken)
            picked |= dict.fromkeys(own, len(kind) / len(own) * for_the_rest)
    return picked
