"""Restate an account from the base rule set that needs the fewest changes."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, islice, starmap
from math import inf

from kaluki.crosscheck.adapter.examiner import Exchange
from kaluki.crosscheck.adapter.marking import Marker, Marks
from kaluki.crosscheck.fitting.account import Account
from kaluki.crosscheck.fitting.evidence import EXPLAINED_FOR_EACH_UPSET, nearer
from kaluki.crosscheck.fitting.samples import Sample, Weights
from kaluki.rulesets.ruleset import RuleSet

_MOST_ADDED = 50
# A change that the answers half bear out is a bug from any base, and so hardly counts.
_COST_OF_A_CHANGE, _COST_OF_A_READING, _COST_OF_A_DOUBTFUL_CHANGE = 10, 9, 1


def plainest(
    marker: Marker,
    account: Account,
    bases: Sequence[RuleSet],
    samples: Sequence[Sample],
    exchanges: Sequence[Exchange],
) -> list[Account]:
    """Return the cheapest accounts that explain what this one does, in the order of the bases.

    The search uses the samples. If its best account gets another answer wrong, that answer is
    added to them and the search is repeated.
    """
    marks = marker.under(account.rules)
    failing = {each: weight for sample in samples for each, weight in sample.failing.items()}
    agreeing = {each: weight for sample in samples for each, weight in sample.agreeing.items()}
    while True:
        accounts = _Restating(marker, account, failing, agreeing).cheapest(bases)
        lost = nearer(marker.under(accounts[0].rules), marks, exchanges)
        missed = (each for each in lost if each not in agreeing and each not in failing)
        if not (added := dict.fromkeys(islice(missed, _MOST_ADDED), 1.0)):
            return accounts
        agreeing = added | agreeing


class _Restating:
    """A restating expresses one account from each base, with only the changes that answers need."""

    def __init__(
        self, marker: Marker, account: Account, failing: Weights, agreeing: Weights
    ) -> None:
        self._marker, self._account, self._failing = marker, account, failing
        self._weights = {**agreeing, **failing}
        self._needed_before: set[str] = set()
        self._is_needed = cache(self._would_lose_by)
        self._is_borne_out = cache(self._is_well_ahead_of)

    def _marks(self, account: Account) -> Marks:
        return self._marker.under(account.rules)

    def _is_worse(self, other: Account, than: Account) -> bool:
        if not other.is_playable:
            return True
        lost = nearer(self._marks(other), self._marks(than), self._weights)
        first, second = next(lost, None), next(lost, None)
        # A single answer may be one of a bug's, unless its operation has no other failure.
        return bool(second or (first and all(each.op != first.op for each in self._failing)))

    def _would_lose_by(self, key: str, value: object) -> bool:
        return self._is_worse(self._account.changed({key: value}), self._account)

    def _is_well_ahead_of(self, key: str, value: object) -> bool:
        own, other = self._marks(self._account), self._marks(self._account.changed({key: value}))
        upsets = sum(self._failing[each] for each in nearer(own, other, self._failing))
        explained = accumulate(self._weights[each] for each in nearer(other, own, self._weights))
        return not upsets or any(total >= EXPLAINED_FOR_EACH_UPSET * upsets for total in explained)

    def _cost(self, account: Account) -> int:
        def cost_of(key: str, value: object) -> int:
            choice = account.base.choices[key]
            if not self._is_borne_out(key, choice.value):
                return _COST_OF_A_DOUBTFUL_CHANGE
            return _COST_OF_A_READING if value in choice.others else _COST_OF_A_CHANGE

        return sum(starmap(cost_of, account.changes.items()))

    def _needed_on(self, base: RuleSet, most: float) -> Account | None:
        """Return a base with the changes that are each needed, unless they cost over `most`."""
        needed, differences = Account(base), self._account.differences_from(base)
        for key in sorted(differences, key=lambda key: key not in self._needed_before):
            if self._is_needed(key, base.choices[key].value):
                self._needed_before.add(key)
                if self._cost(needed := needed.changed({key: differences[key]})) > most:
                    return None
        in_order = {key: value for key, value in differences.items() if key in needed.changes}
        return Account(base, in_order)

    def _restated(self, needed: Account) -> Account:
        """Add to the needed changes any that only seemed needless because another did their job."""
        if not self._is_worse(needed, self._account):
            return needed
        account = Account(needed.base, self._account.differences_from(needed.base))
        for key in reversed([key for key in account.changes if key not in needed.changes]):
            if not self._is_worse(account.without(key), account):
                account = account.without(key)
        return account

    def cheapest(self, bases: Sequence[RuleSet]) -> list[Account]:
        found: list[Account] = []
        for base in sorted(bases, key=lambda each: each is not self._account.base):
            if needed := self._needed_on(base, min(map(self._cost, found), default=inf)):
                found.append(self._restated(needed))
        least = min(map(self._cost, found))
        cheapest = (each for each in found if self._cost(each) == least)
        return sorted(cheapest, key=lambda each: bases.index(each.base))
