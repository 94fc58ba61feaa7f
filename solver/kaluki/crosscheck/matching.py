"""Compare a run's house rules and groups of failures with a list of known failures."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from kaluki.crosscheck.adapter.outcomes import AGREED, CaseOutcome
from kaluki.crosscheck.adapter.process import ABANDONED
from kaluki.crosscheck.adapter.verdicts import rejudged
from kaluki.crosscheck.diagnosis.causes import descriptions_of
from kaluki.crosscheck.diagnosis.grouping import FailureGroup
from kaluki.crosscheck.diagnosis.house_rules import HouseRule, Reckoning
from kaluki.crosscheck.known import KnownFailures
from kaluki.rulesets.ruleset import RuleSet


class ListComparison(NamedTuple):
    new_house_rules: list[HouseRule]
    new_groups: list[FailureGroup]
    lines_that_hold: set[str]


def match_up(
    known: KnownFailures, reckoning: Reckoning, groups: Sequence[FailureGroup]
) -> ListComparison:
    """Return the house rules and groups that the list lacks, and its lines that still hold.

    A line may call a house rule what this run calls a bug, or the other way round.
    """
    account, held = reckoning.account, set[str]()
    plays = known.house_rules(account.base)

    covering = partial(lines_covering, known)

    def explaining(rules: RuleSet, outcome: CaseOutcome) -> set[str]:
        return {line for line, changes in plays.items() if _agrees(rules.changed(changes), outcome)}

    def has_a_listed_id(outcomes: Iterable[CaseOutcome]) -> bool:
        return bool(known.ids) and any(each.case.id in known.ids for each in outcomes)

    in_force = {line: own for line, own in plays.items() if account.changed(own) == account}
    held |= in_force.keys()
    new_house_rules, new_groups = [], []
    for rule in reckoning.house_rules:
        if any(rule.key in changes for changes in in_force.values()):
            continue  # Its own line accounts for it, so it keeps no other line alive.
        lines = covering(account.base, rule.explained[:1])
        lines |= explaining(account.without(rule.key).rules, rule.example)
        held |= lines | covering(account.base, rule.explained)
        if not (lines or has_a_listed_id(rule.explained)):
            new_house_rules.append(rule)
    for group in groups:
        lines = covering(account.rules, group.smallest)
        lines |= explaining(account.rules, group.smallest[0])
        held |= lines | covering(account.rules, group.failures)
        if group.cause.what == ABANDONED or not (lines or has_a_listed_id(group.failures)):
            new_groups.append(group)
    return ListComparison(new_house_rules, new_groups, held)


def lines_covering(
    known: KnownFailures, rules: RuleSet, failures: Iterable[CaseOutcome]
) -> set[str]:
    causes = (cause for each in failures for cause in descriptions_of(rules, each))
    return known.lines_covering(causes) if known.causes else set()


def _agrees(rules: RuleSet, outcome: CaseOutcome) -> bool:
    again = rejudged(rules, outcome)
    return bool(again and again.status == AGREED)
