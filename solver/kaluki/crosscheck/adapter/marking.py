"""Judge kept answers under any rules. Rules that are alike for an operation share outcomes."""

from collections.abc import Iterable

from kaluki.crosscheck.adapter.examiner import Exchange
from kaluki.crosscheck.adapter.outcomes import CaseOutcome
from kaluki.crosscheck.adapter.verdicts import judge
from kaluki.crosscheck.cases.case import CheckCase, bearing_of, case_for
from kaluki.crosscheck.cases.fairness import fair_case
from kaluki.crosscheck.cases.style import Style
from kaluki.rulesets.ruleset import RuleSet

_Outcomes = dict[Exchange, CaseOutcome | None]


class Marker:
    def __init__(self, style: Style) -> None:
        self.style = style
        self.kept: dict[object, _Outcomes] = {}

    def under(self, rules: RuleSet) -> "Marks":
        return Marks(self, rules)


class Marks:
    """Marks map each exchange to its outcome under some rules, or to None if it is unfair there."""

    def __init__(self, marker: Marker, rules: RuleSet) -> None:
        self.rules, self._marker = rules, marker
        self._by_op: dict[str, _Outcomes] = {}

    def _kept(self, op: str) -> _Outcomes:
        if op not in self._by_op:
            self._by_op[op] = self._marker.kept.setdefault(bearing_of(self.rules, op), {})
        return self._by_op[op]

    def __getitem__(self, exchange: Exchange) -> CaseOutcome | None:
        kept = self._kept(exchange.op)
        if exchange not in kept:
            if exchange.is_listed:
                case = case_for(self.rules, exchange.request, exchange.name)
            else:
                case = fair_case(self.rules, self._marker.style, exchange.request, exchange.name)
            kept[exchange] = case and judge(self.rules, case, exchange.answer)
        return kept[exchange]

    def mark(self, case: CheckCase, exchange: Exchange) -> CaseOutcome:
        """Judge an exchange whose case under these rules is at hand."""
        outcome = self._kept(exchange.op)[exchange] = judge(self.rules, case, exchange.answer)
        return outcome

    def of(self, exchanges: Iterable[Exchange]) -> dict[Exchange, CaseOutcome]:
        return {each: outcome for each in exchanges if (outcome := self[each])}

    def may_differ_from(self, other: "Marks", op: str) -> bool:
        return self._kept(op) is not other._kept(op)
