"""Weigh one account of a program's answers against another."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kaluki.crosscheck.adapter.examiner import Exchange
from kaluki.crosscheck.adapter.marking import Marks
from kaluki.crosscheck.adapter.outcomes import CaseOutcome
from kaluki.crosscheck.adapter.problems import ALLOWS, LESSER_PLAY
from kaluki.crosscheck.cases.case import GAME
from kaluki.crosscheck.lists import grouped
from kaluki.crosscheck.traits import traits_of

EXPLAINED_FOR_EACH_UPSET = 4  # With more upsets, a rule only resembles a bug.
_FEWEST_TO_TELL_BY = 10
_NEARLY_ALL = 0.8


class Gain(NamedTuple):
    """A gain says how much nearer one exchange is under the new rules than under the old."""

    exchange: Exchange
    amount: float


def gains_between(old: Marks, new: Marks, exchanges: Iterable[Exchange]) -> Iterator[Gain]:
    """Yield each exchange that is evidence under both rules, and is nearer under one of them."""
    for each in exchanges:
        if new.may_differ_from(old, each.op) and (before := old[each]) and (after := new[each]):
            was, now = before.distance, after.distance
            if was is not None and now is not None and was != now:
                yield Gain(each, was - now)


def nearer(old: Marks, new: Marks, exchanges: Iterable[Exchange]) -> Iterator[Exchange]:
    return (each.exchange for each in gains_between(old, new, exchanges) if each.amount > 0)


def could_show(problem_of: CaseOutcome, outcome: CaseOutcome) -> bool:
    """Tell whether a case could have another's problem. Only an illegal one is wrongly allowed."""
    needs_a_legal_case = problem_of.problem != ALLOWS
    is_legal: bool = outcome.case.truth.get("legal", True)
    return outcome.op == problem_of.op and outcome.is_compared and is_legal == needs_a_legal_case


def nearly_all_fail(like: CaseOutcome, outcomes: Sequence[CaseOutcome]) -> bool:
    failing = sum(each.problem == like.problem for each in outcomes)
    return len(outcomes) >= _FEWEST_TO_TELL_BY and failing >= _NEARLY_ALL * len(outcomes)


def allows_nearly_everything(outcomes: Sequence[CaseOutcome]) -> bool:
    """Tell whether a program allows nearly every illegal case of one operation."""
    one = next((each for each in outcomes if each.problem == ALLOWS and each.op != GAME), None)
    return bool(one and nearly_all_fail(one, [each for each in outcomes if could_show(one, each)]))


def is_never_enforced(explained: Sequence[CaseOutcome], outcomes: Iterable[CaseOutcome]) -> bool:
    """Tell whether a rule only eases a clause that the program then goes on overlooking."""
    broken = [set(each.broken) for each in explained]
    eased = set.intersection(*broken) if broken else set()
    overlooked = enforced = 0
    for each in outcomes if eased else ():
        times = sum(eased <= set(truth.get("broken", ())) for truth in each.truths_compared)
        is_overlooked = each.problem == ALLOWS and eased <= set(each.broken)
        overlooked, enforced = overlooked + is_overlooked, enforced + times - is_overlooked
    return overlooked > 1 and overlooked >= _NEARLY_ALL * (overlooked + enforced)


def failures_like(explained: Sequence[CaseOutcome], outcomes: Iterable[CaseOutcome]) -> int:
    """Count the failures that remain among cases like those that a rule explains.

    A kind of case counts only if nearly all of it still fails. If more remain than are explained,
    the rule is part of a bug, as "no two jokers" is of "no joker". A weak search for the best play
    misses plays of every kind, so all its misses count.
    """
    by_symptom = grouped(explained, lambda each: (each.op, each.problem))
    if not (alike := max(by_symptom.values(), key=len, default=[])) or alike[0].op == GAME:
        return 0
    peers = [each for each in outcomes if could_show(alike[0], each)]
    if (left := sum(each.problem == alike[0].problem for each in peers)) < _FEWEST_TO_TELL_BY:
        return 0
    if alike[0].problem == LESSER_PLAY:
        return left
    with_traits = [(traits_of(each), each) for each in peers]
    shared = frozenset.intersection(*map(traits_of, alike))
    kinds = ([each for traits, each in with_traits if trait in traits] for trait in shared)
    return max(
        (len(kind) for kind in (peers, *kinds) if nearly_all_fail(alike[0], kind)), default=0
    )
