"""Put each disagreement with the base rule set down to one house rule, or leave it as a failure."""

from collections.abc import Iterable
from typing import NamedTuple

from kaluki.crosscheck.adapter.examiner import Exchange
from kaluki.crosscheck.adapter.marking import Marker
from kaluki.crosscheck.adapter.outcomes import AGREED, CaseOutcome
from kaluki.crosscheck.cases.case import size_of
from kaluki.crosscheck.fitting.account import Account
from kaluki.crosscheck.fitting.evidence import nearer


class HouseRule(NamedTuple):
    key: str
    value: object
    explained: list[CaseOutcome]  # These are as the base rule set judges them, the smallest first.
    example: CaseOutcome  # This is judged by the fitted rules, but without this one.
    upsets: int  # This many failures would be nearer without the rule.


class Reckoning(NamedTuple):
    """A reckoning puts each failing outcome either in `failures` or under just one house rule."""

    account: Account
    house_rules: list[HouseRule]
    failures: list[CaseOutcome]
    outcomes: list[CaseOutcome]
    fitted: list[CaseOutcome]  # These are the same answers, all judged by the fitted rules.


def reckon(marker: Marker, account: Account, exchanges: Iterable[Exchange]) -> Reckoning:
    marks, base = marker.under(account.rules), marker.under(account.base)
    fitted = marks.of(exchanges)
    failing = [each for each, outcome in fitted.items() if outcome.fails]
    agreeing = [each for each, outcome in fitted.items() if outcome.status == AGREED]
    disputed = {each: outcome for each, outcome in base.of(agreeing).items() if outcome.differs}
    unclaimed = sorted(disputed, key=lambda each: size_of(each.request))
    house_rules = []
    for key, value in account.changes.items():
        if not account.without(key).is_playable:
            continue  # It is part of another change, as the contracts are of opening by contract.
        without = marker.under(account.without(key).rules)
        own = list(nearer(without, marks, unclaimed))
        shown = own or nearer(without, marks, (e for e in fitted if fitted[e].is_compared))
        if not (example := next(filter(None, map(without.__getitem__, shown)), None)):
            return reckon(marker, account.without(key), fitted)  # No compared answer bears it out.
        claimed = set(own)
        unclaimed = [each for each in unclaimed if each not in claimed]
        upsets = len(list(nearer(marks, without, failing)))
        house_rules.append(HouseRule(key, value, [disputed[e] for e in own], example, upsets))
    for each in unclaimed:  # Two rules would each explain it, so that neither alone is needed.
        alone = (Account(account.base, {rule.key: rule.value}) for rule in house_rules)
        helps = [any(nearer(base, marker.under(one.rules), [each])) for one in alone]
        house_rules[helps.index(max(helps))].explained.append(disputed[each])
    outcomes = list({**fitted, **disputed}.values())
    failures = [fitted[each] for each in failing]
    return Reckoning(account, house_rules, failures, outcomes, list(fitted.values()))
