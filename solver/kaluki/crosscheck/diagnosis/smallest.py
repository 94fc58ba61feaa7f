"""Find for each failure the smallest case that shows the same bug."""

from collections.abc import Sequence
from dataclasses import dataclass

from kaluki.crosscheck.adapter.outcomes import CaseOutcome
from kaluki.crosscheck.cases.case import GAME, size_of
from kaluki.crosscheck.diagnosis.causes import place_of
from kaluki.crosscheck.diagnosis.follow_up import FollowUp
from kaluki.crosscheck.diagnosis.shrinking import shrunk
from kaluki.crosscheck.diagnosis.tracing import traced
from kaluki.crosscheck.lists import from_both_ends, grouped, interleaved
from kaluki.crosscheck.traits import Traits, traits_of

_MOST_SHRUNK = {"best": 30, "turn": 30, "score": 30, "stops": 60, GAME: 16}
_MOST_SHRUNK_OF_OTHERS = 120


@dataclass(eq=False)
class _Failure:
    outcome: CaseOutcome
    traits: Traits

    @property
    def symptom(self) -> object:
        outcome = self.outcome
        return outcome.op, place_of(outcome), outcome.problem.name, outcome.broken


def smallest_of_each(follow_up: FollowUp, outcomes: Sequence[CaseOutcome]) -> list[CaseOutcome]:
    """Return a smallest case for each failure.

    Some failures of every kind are shrunk. Each other one shares the case of the one most like it.
    """
    failures = [_Failure(each, traits_of(each)) for each in outcomes]
    by_op = grouped(failures, lambda each: each.outcome.op)
    picked = interleaved(_to_shrink(op, own) for op, own in by_op.items())
    smallest = {each: _smallest(follow_up, each.outcome) for each in picked}
    needed = {each: traits_of(small) for each, small in smallest.items()}
    by_symptom = grouped(picked, lambda each: each.symptom)

    def most_like(failure: _Failure) -> _Failure:
        def likeness(other: _Failure) -> tuple[bool, bool, int]:
            unlike = failure.traits ^ other.traits
            return not unlike, needed[other] <= failure.traits, -len(unlike)

        return failure if failure in smallest else max(by_symptom[failure.symptom], key=likeness)

    return [smallest[most_like(each)] for each in failures]


def _to_shrink(op: str, failures: Sequence[_Failure]) -> list[_Failure]:
    """Pick the failures to shrink, from each symptom and set of traits, both small and large."""
    by_size = sorted(failures, key=lambda each: size_of(each.outcome.case.request))
    by_symptom = [
        interleaved(map(from_both_ends, grouped(alike, lambda each: each.traits).values()))
        for alike in grouped(by_size, lambda each: each.symptom).values()
    ]
    most = max(len(by_symptom), _MOST_SHRUNK.get(op, _MOST_SHRUNK_OF_OTHERS))
    return interleaved(by_symptom)[:most]


def _smallest(follow_up: FollowUp, failure: CaseOutcome) -> CaseOutcome:
    small = shrunk(follow_up, traced(follow_up, failure))
    simpler = traced(follow_up, small, thoroughly=True)
    return small if simpler is small else shrunk(follow_up, simpler)
