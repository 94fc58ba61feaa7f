"""Make one group for each bug, out of the failures whose smallest cases have most in common."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import NamedTuple

from kaluki.crosscheck.adapter.outcomes import AGREED, ERRORED, CaseOutcome, by_op
from kaluki.crosscheck.adapter.problems import ALLOWS
from kaluki.crosscheck.adapter.process import ABANDONED
from kaluki.crosscheck.adapter.verdicts import rejudged
from kaluki.crosscheck.cases.case import GAME, settings_of, size_of
from kaluki.crosscheck.coverage import off_by_one
from kaluki.crosscheck.diagnosis.causes import OPENING_TURN, Cause, causes_behind
from kaluki.crosscheck.diagnosis.follow_up import FollowUp
from kaluki.crosscheck.diagnosis.regions import Regions, regions_of
from kaluki.crosscheck.diagnosis.smallest import smallest_of_each
from kaluki.crosscheck.fitting.evidence import allows_nearly_everything
from kaluki.crosscheck.lists import grouped
from kaluki.crosscheck.traits import JOKER_PLACES, Traits, traits_of
from kaluki.rulesets.ruleset import RuleSet


@dataclass(eq=False)
class FailureGroup:
    cause: Cause
    traits: Traits  # The example has these, and cases that lack any of them seldom fail.
    smallest: list[CaseOutcome]  # The first is the example.
    failures: list[CaseOutcome]  # These are as they were first asked.
    off_by_one: str = ""  # With this setting one higher or lower, none of them would fail.

    def take_in(self, other: "FailureGroup") -> None:
        self.smallest += other.smallest
        self.failures += other.failures

    def examples(self, most: int) -> list[CaseOutcome]:
        """Return the example, and then the smallest failure of each other kind."""
        kinds = grouped(self.smallest, lambda each: (each.op, each.broken, traits_of(each)))
        return [kind[0] for kind in kinds.values()][:most]


class _Shrunk(NamedTuple):
    failure: CaseOutcome
    smallest: CaseOutcome


def group_by_cause(
    follow_up: FollowUp, failures: Sequence[CaseOutcome], outcomes: Sequence[CaseOutcome]
) -> list[FailureGroup]:
    """Group the failures. All the run's `outcomes` show how far a trait goes with failing."""
    rules, smallest = follow_up.rules, smallest_of_each(follow_up, failures)
    lax = {op for op, own in by_op(outcomes).items() if allows_nearly_everything(own)}
    causes, groups = _likeliest_causes(rules, smallest, lax), []
    pairs = zip(causes, map(_Shrunk, failures, smallest), strict=True)
    for cause, own in grouped(pairs, lambda pair: pair[0]).items():
        family = _by_traits(cause, [each for _, each in own])
        examples = [each for group in family for each in group.smallest]
        groups += _one_for_each_bug(rules, family, regions_of(rules, cause, examples, outcomes))
    groups = _with_one_for_each_slip(groups)
    for group in groups:
        group.off_by_one = _setting_off_by_one(rules, group, outcomes)
    return sorted(
        groups,
        key=lambda f: (f.smallest[0].status == ERRORED, f.cause.what == ABANDONED, str(f.cause)),
    )


def _by_traits(cause: Cause, shrunk: Sequence[_Shrunk]) -> list[FailureGroup]:
    groups = []
    for traits, own in grouped(shrunk, lambda each: _traits_of(cause, each.smallest)).items():
        smallest = {id(each.smallest): each.smallest for each in own}.values()
        groups.append(FailureGroup(cause, traits, [*smallest], [each.failure for each in own]))
    return groups


def _likeliest_causes(
    rules: RuleSet, smallest: Sequence[CaseOutcome], lax: set[str]
) -> list[Cause]:
    """Return a cause for each case. Of several broken clauses, it is the one most cases break.

    An operation in `lax` allows nearly everything, and so has overlooked no clause in particular.
    """
    possible = [
        [Cause(ALLOWS.name, each.op)]
        if each.op in lax and each.problem == ALLOWS
        else causes_behind(rules, each)
        for each in smallest
    ]
    counts = Counter(cause for causes in possible for cause in causes)
    return [max(causes, key=counts.__getitem__) for causes in possible]


def _traits_of(cause: Cause, outcome: CaseOutcome) -> Traits:
    is_a_breach_in_a_game = outcome.op == GAME and outcome.broken
    if outcome.status == ERRORED or cause.where == OPENING_TURN or is_a_breach_in_a_game:
        return frozenset()
    return traits_of(outcome)


def _one_for_each_bug(
    rules: RuleSet, family: list[FailureGroup], regions: Regions
) -> list[FailureGroup]:
    """Merge the groups of one cause, the most alike first, until all that remain stand apart."""
    while pairs := [
        (one, other)
        for one, other in combinations(family, 2)
        if not regions.stand_apart(one.traits, other.traits)
    ]:
        one, other = max(pairs, key=lambda pair: len(pair[0].traits & pair[1].traits))
        one.traits &= other.traits
        one.take_in(other)
        family.remove(other)
    shared = {group: group.traits for group in family}
    for group in family:
        others = [traits for each, traits in shared.items() if each is not group]
        group.traits = regions.needed_among(group.traits, others)
        group.smallest.sort(key=lambda each: (len(each.broken), size_of(each.case.request)))
        if family[1:] or group.cause.where not in rules.clauses:
            group.cause = group.cause._replace(traits=group.cause.traits | group.traits)
    return family


def _with_one_for_each_slip(groups: list[FailureGroup]) -> list[FailureGroup]:
    """Merge the groups that show one slip, which breaks whichever rule it happens to meet.

    Such slips are a joker misread in one place, a copy overlooked, and a meld changed wrongly.
    """

    places = [place for place in JOKER_PLACES if any(place in each.traits for each in groups)]

    def slip(group: FailureGroup) -> object:
        example, shared = group.smallest[0], frozenset.intersection(*map(traits_of, group.smallest))
        if example.status == ERRORED:
            return group
        if example.problem.field == "result":
            return example.op
        if place := next((each for each in places if each in shared), None):
            return place
        has_a_copy = example.op == "meld" and all(
            "doubled" in traits_of(each) for each in group.failures
        )
        return example.problem if has_a_copy or "doubled" in group.traits else group

    merged = []
    for alike in grouped(groups, slip).values():
        first, *others = sorted(alike, key=_plainness)
        for other in others:
            first.take_in(other)
        merged.append(first)
    return merged


def _plainness(group: FailureGroup) -> tuple[bool, int, int]:
    """Return a key that puts first the group that names a rule, and has the smallest example."""
    example = group.smallest[0]
    return not example.broken, *size_of(example.case.request)


def _setting_off_by_one(
    rules: RuleSet, group: FailureGroup, outcomes: Sequence[CaseOutcome]
) -> str:
    """Name a number that, one higher or lower, would mend the whole group and upset nothing."""
    op = group.smallest[0].op
    agreed = [each for each in outcomes if each.op == op and each.status == AGREED]

    def is_played_by(other: RuleSet) -> bool:
        mended = map(partial(rejudged, other), (*group.smallest, *group.failures))
        upset = (each and each.differs for each in map(partial(rejudged, other), agreed))
        return all(each and each.status == AGREED for each in mended) and not any(upset)

    keys = settings_of(rules, op)
    return next((key for key in keys if any(map(is_played_by, off_by_one(rules, key)))), "")
