"""Look for answers that could overturn a house rule which few answers bear out."""

from collections.abc import Collection, Iterator
from itertools import islice

from kaluki.crosscheck.adapter.examiner import Exchange
from kaluki.crosscheck.adapter.marking import Marker
from kaluki.crosscheck.cases.build import cases_from, seeded_requests
from kaluki.crosscheck.cases.case import CheckCase, case_for
from kaluki.crosscheck.fitting.account import Account
from kaluki.crosscheck.fitting.evidence import nearer

_WELL_BORNE_OUT, _MOST_CHALLENGES = 10, 40


def _without_each_change(account: Account) -> Iterator[Account]:
    return (each for each in map(account.without, account.changes) if each.is_playable)


def upsets_among(
    marker: Marker, account: Account, exchanges: Collection[Exchange]
) -> Iterator[Exchange]:
    """Yield the answers that would be nearer without one of the house rules."""
    for without in _without_each_change(account):
        yield from nearer(marker.under(account.rules), marker.under(without.rules), exchanges)


def challenges(
    marker: Marker, account: Account, exchanges: Collection[Exchange], seed: int
) -> Iterator[CheckCase]:
    """Yield cases whose verdict depends on a house rule that few answers bear out.

    They are made for the rules without it. Cases that are made for the fitted rules keep to what
    those allow, and so seldom test them.
    """
    marks = marker.under(account.rules)
    for without in _without_each_change(account):
        explained = [
            *islice(nearer(marker.under(without.rules), marks, exchanges), _WELL_BORNE_OUT)
        ]
        if len(explained) < _WELL_BORNE_OUT:
            style = marker.style._replace(ops=tuple({each.op: None for each in explained}))
            requests = seeded_requests(without.rules, style, seed, thorough=False)
            cases = cases_from(account.rules, style, requests)
            turned = (
                case
                for case in cases
                if (other := case_for(without.rules, case.request))
                and other.truth.get("legal") != case.truth.get("legal")
            )
            yield from islice(turned, _MOST_CHALLENGES)
