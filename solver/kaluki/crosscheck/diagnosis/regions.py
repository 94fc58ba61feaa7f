"""Tell which traits go with one problem, from all the cases that could have had it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kaluki.crosscheck.adapter.outcomes import ERRORED, CaseOutcome
from kaluki.crosscheck.cases.case import GAME
from kaluki.crosscheck.diagnosis.causes import Cause, innermost
from kaluki.crosscheck.fitting.evidence import could_show
from kaluki.crosscheck.traits import Traits, traits_of, widest_first
from kaluki.rulesets.ruleset import RuleSet

_DOUBT = 3  # This many passing cases are added to a region, so that one failure proves little.
_SELDOM = 0.25  # This is a share of the failures that a region's rate would lead us to expect.
_FEWEST_EXPECTED = 4


class _Rate(NamedTuple):
    failing: int
    total: int

    def is_far_below(self, other: "_Rate") -> bool:
        expected = self.total * other.failing / (other.total + _DOUBT)
        return expected >= _FEWEST_EXPECTED and self.failing < _SELDOM * expected


class Regions:
    """A region is the cases that have some traits. With no cases, only the traits are compared."""

    def __init__(self, cases: Iterable[tuple[Traits, bool]]) -> None:
        self._counts = Counter(cases)

    def _rate(self, traits: Traits, outside: Sequence[Traits] = ()) -> _Rate:
        """Count the cases in one region and outside others."""
        failing = total = 0
        for (own, fails), number in self._counts.items():
            if traits <= own and not any(each <= own for each in outside):
                failing, total = failing + fails * number, total + number
        return _Rate(failing, total)

    def stand_apart(self, one: Traits, other: Traits) -> bool:
        """Tell whether the cases of two regions fail too unevenly for one bug to explain both."""
        wide, narrow = sorted((one, other), key=len)
        if not self._counts or wide == narrow:
            return not wide <= narrow
        if wide <= narrow:
            return self._rate(wide, [narrow]).is_far_below(self._rate(narrow))
        parts = [self._rate(one, [other]), self._rate(other, [one]), self._rate(one | other)]
        rest = self._rate(one & other, [one, other])
        return any(each.is_far_below(worst) for each in (*parts, rest) for worst in parts)

    def needed_among(self, traits: Traits, of_other_bugs: Sequence[Traits]) -> Traits:
        """Leave out each trait that others imply, or without which cases fail about as often."""
        for trait in widest_first(traits) if self._counts else ():
            wider = traits - {trait}
            others = [each for each in of_other_bugs if not each <= wider]
            gained, free = self._rate(wider, [traits]), self._rate(wider, [traits, *others])
            if 2 * free.total >= gained.total and not free.is_far_below(self._rate(traits)):
                traits = wider
        return traits


def regions_of(
    rules: RuleSet, cause: Cause, smallest: Sequence[CaseOutcome], outcomes: Sequence[CaseOutcome]
) -> Regions:
    """Return the regions for one cause, whose smallest failures count among the cases."""
    kinds = {(each.op, each.problem): each for each in smallest if each.op != GAME}.values()
    if not kinds or smallest[0].status == ERRORED:
        return Regions(())
    overlooked = {id for each in smallest for id in each.broken}

    def is_a_peer(outcome: CaseOutcome) -> bool:
        broken = innermost(rules, tuple(outcome.case.truth.get("broken", ())))
        is_of_the_clause = cause.where in broken and overlooked.issuperset(broken)
        return is_of_the_clause or not broken or cause.where not in rules.clauses

    cases = [(traits_of(each), True) for each in smallest if each.op != GAME]
    for kind in kinds:
        peers = (each for each in outcomes if could_show(kind, each) and is_a_peer(each))
        cases += ((traits_of(each), each.problem == kind.problem) for each in peers)
    return Regions(cases)
