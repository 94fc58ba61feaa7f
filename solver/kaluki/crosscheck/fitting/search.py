"""Find the plainest account that a program's answers bear out."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from kaluki.crosscheck.adapter.examiner import Exchange
from kaluki.crosscheck.adapter.marking import Marker
from kaluki.crosscheck.adapter.outcomes import CaseOutcome
from kaluki.crosscheck.cases.case import settings_of
from kaluki.crosscheck.fitting.account import Account
from kaluki.crosscheck.fitting.candidates import board_of_names, compartments_paid, known_changes
from kaluki.crosscheck.fitting.climbing import FEW_ANSWERS, Climber
from kaluki.crosscheck.fitting.evidence import (
    EXPLAINED_FOR_EACH_UPSET,
    allows_nearly_everything,
    failures_like,
    gains_between,
    is_never_enforced,
    nearer,
)
from kaluki.crosscheck.fitting.plainest import plainest
from kaluki.crosscheck.fitting.screening import Screening
from kaluki.crosscheck.lists import grouped
from kaluki.rulesets.ruleset import RuleSet

_ENOUGH_TO_SEE_WHAT_THEY_SHARE = 30
_EXPLAINED_BY_A_RIVAL_TOO = 2
_SO_MANY_CHANGES = 3  # This many may only imitate another base, so the next nearest is tried too.
_WORTH_OF_A_CHANGE = 2  # This is counted in answers that are explained.
_FEWEST_REFUSALS = 10
_MOST_REVISIONS = 12


def fitted(
    marker: Marker, start: Account, bases: Sequence[RuleSet], exchanges: Sequence[Exchange]
) -> list[Account]:
    """Return the plainest account from any of the bases, and then any that are just as plain."""
    by_op = grouped((each for each in exchanges if each.is_an_answer), lambda each: each.op)
    evidence = [each for own in by_op.values() if _can_tell(marker, start, own) for each in own]
    return _Search(marker, evidence, bases).accounts_from(start)


def _can_tell(marker: Marker, account: Account, exchanges: Sequence[Exchange]) -> bool:
    """Tell whether one operation's answers are evidence of any rules.

    They are not if they allow nearly everything, or refuse everything and no one rule explains it.
    """
    outcomes = list(marker.under(account.rules).of(exchanges).values())
    refusals = sum(isinstance(e.answer, dict) and e.answer.get("legal") is False for e in exchanges)
    if refusals < max(len(exchanges), _FEWEST_REFUSALS):
        return not allows_nearly_everything(outcomes)
    keys = {*settings_of(account.base, exchanges[0].op)}
    known = (each for each in ({}, *known_changes(account.base)) if keys >= each.keys())
    for marks in (marker.under(account.changed(each).rules) for each in known):
        if not any((outcome := marks[each]) and outcome.differs for each in exchanges):
            return True
    return False


class _Search:
    """A search makes the changes that help, restates them plainly, and then doubts each in turn."""

    def __init__(
        self, marker: Marker, exchanges: Sequence[Exchange], bases: Sequence[RuleSet]
    ) -> None:
        self._marker, self._exchanges, self._bases = marker, exchanges, bases
        known = known_changes(bases[0])
        board = board_of_names(bases[0], known, compartments_paid(e.answer for e in exchanges))
        self._climber = Climber(marker, exchanges, [*known, board] if board else known)
        self._marks = self._climber.marks

    def accounts_from(self, start: Account) -> list[Account]:
        others = (Account(base) for base in self._bases if base is not start.base)
        nearest, *next_nearest = self._nearest_first(start, others)
        first = self._settled(nearest)
        is_in_doubt = len(first[0].changes.keys() - start.changes.keys()) >= _SO_MANY_CHANGES
        if not (is_in_doubt and next_nearest and len(self._exchanges) < FEW_ANSWERS):
            return first
        second = self._settled(next_nearest[0])
        saved = len(first[0].changes) - len(second[0].changes)
        return second if self._gain(first[0], second[0]) + saved * _WORTH_OF_A_CHANGE > 0 else first

    def _nearest_first(self, account: Account, others: Iterable[Account]) -> list[Account]:
        """Rank an account and some others by a sample of the answers."""
        marks, samples = self._marks(account), self._climber.samples(account)

        def gain_of(other: Account) -> float:
            return Screening().net_gain(marks, self._marks(other), samples)

        return sorted([account, *others], key=gain_of, reverse=True)

    def _gain(self, old: Account, new: Account) -> float:
        gains = gains_between(self._marks(old), self._marks(new), self._exchanges)
        return sum(each.amount for each in gains)

    def _settled(self, account: Account) -> list[Account]:
        doubts: list[tuple[str, object]] = []
        for _ in range(_MOST_REVISIONS):
            account = self._climber.climbed(account, doubts)
            samples = self._climber.samples(account)
            accounts = plainest(self._marker, account, self._bases, samples, self._exchanges)
            if not (revised := self._revised(accounts[0], doubts)):
                return accounts
            account = revised
        return [account]

    def _revised(self, account: Account, doubts: list[tuple[str, object]]) -> Account | None:
        """Return the account without its first change that is refuted, or that a rival beats.

        That change joins the doubts, and so is not made again. Return None if every change stands.
        """
        marks = self._marks(account)
        outcomes = marks.of(self._exchanges)
        failing = [each for each, outcome in outcomes.items() if outcome.differs]
        for key, value in account.changes.items() if failing else ():
            if not (undone := account.without(key)).is_playable:
                continue
            without = self._marks(undone)
            upsets = len([*nearer(marks, without, failing)])
            explained = (without[each] for each in nearer(without, marks, outcomes))
            if _is_refuted(filter(None, explained), upsets, outcomes.values()):
                doubts.append((key, value))
                return undone
            first = list(islice(nearer(without, marks, outcomes), _EXPLAINED_BY_A_RIVAL_TOO))
            is_unsure = upsets or any(outcomes[each].distance for each in first)
            if first and is_unsure:
                mending = self._climber.mending(undone, first)
                rivals = (undone.changed(each) for each in mending if not each.items() & doubts)
                rival = self._nearest_first(account, rivals)[0]
                if self._gain(account, rival) > 0:
                    doubts.append((key, value))
                    return rival
        return None


def _is_refuted(
    explained: Iterator[CaseOutcome], upsets: int, outcomes: Collection[CaseOutcome]
) -> bool:
    """Tell whether a change only resembles a bug. No more is read of `explained` than is needed."""
    first = list(islice(explained, _ENOUGH_TO_SEE_WHAT_THEY_SHARE))
    least = max(EXPLAINED_FOR_EACH_UPSET * upsets, failures_like(first, outcomes))
    found = len(first) + len([*islice(explained, max(least - len(first), 0))])
    return found < least or is_never_enforced(first, outcomes)
