"""Make one change after another to an account, for as long as any brings the answers nearer."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from kaluki.crosscheck.adapter.examiner import Exchange
from kaluki.crosscheck.adapter.marking import Marker, Marks
from kaluki.crosscheck.adapter.outcomes import CaseOutcome
from kaluki.crosscheck.cases.case import settings_of
from kaluki.crosscheck.fitting.account import Account
from kaluki.crosscheck.fitting.candidates import ROUND_NUMBERS, Changes, amounts
from kaluki.crosscheck.fitting.evidence import EXPLAINED_FOR_EACH_UPSET, gains_between, nearer
from kaluki.crosscheck.fitting.samples import Sample, Sampler
from kaluki.crosscheck.fitting.screening import Screening

Doubts = Collection[tuple[str, object]]  # Each is a key and a value that it must not be given.

# Among a few answers a change may do more harm, since a second change may yet undo that.
FEW_ANSWERS = 1500
_FAILURES_TO_TRY_A_NUMBER_ON = 6
_HELP_THAT_IS_WORTH_A_PAIR = 20


class Climber:
    """A climber ranks changes on samples, and makes one only if all the answers bear it out."""

    def __init__(
        self, marker: Marker, exchanges: Sequence[Exchange], candidates: Sequence[Changes]
    ) -> None:
        self._marker, self._exchanges, self._candidates = marker, exchanges, candidates
        self._sampler = Sampler(exchanges)
        self._screenings: dict[str, Screening] = {}
        self._weight_of_harm = 1 if len(exchanges) < FEW_ANSWERS else EXPLAINED_FOR_EACH_UPSET / 2

    def marks(self, account: Account) -> Marks:
        return self._marker.under(account.rules)

    def samples(self, account: Account) -> list[Sample]:
        return self._sampler.under(self.marks(account))

    def climbed(self, account: Account, doubts: Doubts) -> Account:
        """Make known changes while they help. If none does, try other numbers, and then pairs."""
        for _ in account.base.game.settings:
            for candidates in (self._candidates, self._numbers(account), self._pairs(account)):
                better = self._with_the_helpful(account, list(candidates), doubts)
                if better is not account:
                    break
            else:
                break
            account = better
        return account

    def mending(self, account: Account, failures: Sequence[Exchange]) -> Iterator[Changes]:
        """Yield the known changes that bring all of these failures nearer."""
        marks, keys = self.marks(account), {*settings_of(account.base, failures[0].op)}
        for changes in (each for each in self._candidates if keys.intersection(each)):
            other = self.marks(account.changed(changes))
            if all(any(nearer(marks, other, [each])) for each in failures):
                yield changes

    def _pairs(self, account: Account) -> Iterator[Changes]:
        """Yield pairs of changes: the one that helps most, with another that undoes its harm."""
        screened = [each for each in self._candidates if repr(each) in self._screenings]
        helped = [(self._screenings[repr(each)].helped, each) for each in screened]
        most, first = max(helped, key=lambda each: each[0], default=(0, {}))
        if most >= _HELP_THAT_IS_WORTH_A_PAIR:
            trial = account.changed(first)
            agreeing = (each for sample in self.samples(account) for each in sample.agreeing)
            harmed = list(islice(nearer(self.marks(trial), self.marks(account), agreeing), 2))
            seconds = self.mending(trial, harmed) if harmed else ()
            yield from (first | each for each in seconds if each.keys().isdisjoint(first))

    def _with_the_helpful(
        self, account: Account, candidates: Sequence[Changes], doubts: Doubts
    ) -> Account:
        """Make the most helpful change, then the best of the others that helped, and so on."""
        made: list[Changes] = []
        while True:
            allowed = (c for c in candidates if not any(each in doubts for each in c.items()))
            candidates = self._ranked(account, [each for each in allowed if each not in made])
            best = next((each for each in candidates if self._helps(account, each)), None)
            if not best:
                return account
            account, made = account.changed(best), [*made, best]

    def _ranked(self, account: Account, candidates: Sequence[Changes]) -> list[Changes]:
        """Return the candidates that help on the samples, the most helpful first."""
        marks, every_sample, gains = self.marks(account), self.samples(account), []
        bearing = {each.op: set(settings_of(account.base, each.op)) for each in every_sample}
        for changes in candidates:
            samples = [each for each in every_sample if bearing[each.op].intersection(changes)]
            # A search for a play is slow, and tells less of a rule than any ruling on it does.
            samples = [each for each in samples if each.op != "best"] or samples
            other = account.changed(changes)
            if any(each.failing for each in samples) and other != account and other.is_playable:
                screening = self._screenings.setdefault(repr(changes), Screening())
                gains.append((screening.net_gain(marks, self.marks(other), samples), changes))
        return [changes for gain, changes in sorted(gains, key=lambda each: -each[0]) if gain > 0]

    def _helps(self, account: Account, changes: Changes) -> bool:
        """Tell whether a change does more good than harm, over all the answers."""
        old, new, total = self.marks(account), self.marks(account.changed(changes)), 0.0
        outcomes = old.of(self._exchanges)
        for _, gain in gains_between(old, new, (e for e in outcomes if outcomes[e].distance)):
            total += gain
        for _, gain in gains_between(old, new, (e for e in outcomes if not outcomes[e].distance)):
            if (total := total + self._weight_of_harm * gain) <= 0:
                break
        return total > 0

    def _numbers(self, account: Account) -> Iterator[Changes]:
        """Yield changes to round numbers that mend most of the first failures that they bear on.

        A number must do better than both ends of its setting's range, or it is no limit at all.
        """
        samples = [each for each in self.samples(account) if each.failing]
        for key, limits in amounts(account.rules).items():
            simplest = next((e for e in samples if key in settings_of(account.base, e.op)), None)
            if simplest and account.rules.matters(key):
                yield from self._numbers_for(account, key, limits, simplest)

    def _numbers_for(
        self, account: Account, key: str, limits: Sequence[int], sample: Sample
    ) -> Iterator[Changes]:
        ends = low, high = [self.marks(account.changed({key: each})) for each in limits]
        moved = (each for each in sample.failing if _would_answer_otherwise(low[each], high[each]))
        tried = list(islice(moved, _FAILURES_TO_TRY_A_NUMBER_ON))
        for number in ROUND_NUMBERS if tried else ():
            other = self.marks(account.changed({key: number}))
            mends_most = 2 * len([*nearer(self.marks(account), other, tried)]) >= len(tried)
            if mends_most and all(any(nearer(e, other, (*tried, *sample.agreeing))) for e in ends):
                yield {key: number}


def _would_answer_otherwise(one: CaseOutcome | None, other: CaseOutcome | None) -> bool:
    """Tell whether the oracle's two replies differ in a field that the program gave."""
    if not (one and other and isinstance(one.answer, dict)):
        return False
    fields = ["laid" if field == "moves" else field for field in one.answer]
    return any(one.case.truth.get(field) != other.case.truth.get(field) for field in fields)
