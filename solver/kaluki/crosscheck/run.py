"""Run one cross-check, from `hello` to the report's data."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from kaluki.crosscheck.adapter.examiner import Examiner
from kaluki.crosscheck.adapter.outcomes import AGREED, STATUSES, by_op
from kaluki.crosscheck.adapter.process import Adapter
from kaluki.crosscheck.adapter.verdicts import judge
from kaluki.crosscheck.cases.build import cases_of_the_base, cases_with_ids, ops_of
from kaluki.crosscheck.cases.case import GAME, CheckCase, steps_of, vertex_of
from kaluki.crosscheck.cases.style import read_style
from kaluki.crosscheck.coverage import coverage
from kaluki.crosscheck.describing import (
    FailureReport,
    describe_group,
    describe_house_rule,
    example_of,
)
from kaluki.crosscheck.diagnosis.follow_up import FollowUp
from kaluki.crosscheck.diagnosis.grouping import FailureGroup, group_by_cause
from kaluki.crosscheck.diagnosis.house_rules import Reckoning, reckon
from kaluki.crosscheck.gaps import gaps_in_the_answers, gaps_in_the_cases
from kaluki.crosscheck.investigation import Investigation, OnSlowness
from kaluki.crosscheck.known import KnownFailures, plays_line
from kaluki.crosscheck.matching import lines_covering, match_up
from kaluki.crosscheck.report import BUDGET, INTERRUPTED, CrosscheckReport, Diagnosis
from kaluki.operations.fields import Json
from kaluki.operations.registry import games_of
from kaluki.progress import Progress, unwatched
from kaluki.rulesets.catalogue import as_used
from kaluki.rulesets.library import load, shipped_names
from kaluki.rulesets.overlay import overlay_text
from kaluki.rulesets.revisions import FIRST_REVISION, as_of
from kaluki.rulesets.ruleset import RuleSet


def default_rules(adapter: Adapter) -> str:
    games = [games[0] for games in map(games_of, read_style(adapter.hello).ops) if len(games) == 1]
    return shipped_names(games[0] if games else None)[0]


def _since_corrected(rules: RuleSet, changes: Json) -> list[str]:
    """Return the keys among these changes that only bring back a default of the first revision."""
    earlier = as_of(rules, FIRST_REVISION)
    return [key for key in earlier.corrected if changes.get(key) == earlier.choices[key].value]


@dataclass(eq=False)
class Run:
    """A run is one cross-check. Call `carry_out` and then `report`, even after an interruption."""

    adapter: Adapter
    rules: RuleSet
    source: str  # This is the rules' name or path, as the user gave it or by default.
    may_change_base: bool = False
    known: KnownFailures = field(default_factory=KnownFailures)
    seed: int = 0
    thorough: bool = False
    budget: float | None = None

    def __post_init__(self) -> None:
        changes = dict(self.rules.changes)
        naming = {"rules": self.source, **({"with": changes} if changes else {})}
        others = shipped_names(self.rules.game.name) if self.may_change_base else []
        bases = [self.rules, *(load(name, changes) for name in others if name != self.source)]
        self._examiner = Examiner(self.adapter, naming, self.budget)
        self._investigation = Investigation(self._examiner, bases, self.seed, self.thorough)
        self._is_finished = self._ran_out_of_time = False
        self._mended: list[str] = []

    def carry_out(
        self, progress: Progress = unwatched, on_slowness: OnSlowness | None = None
    ) -> "Run":
        investigation = self._investigation
        investigation.carry_out(progress, on_slowness)
        if self.known.ids:  # A list of format 1 may know a cause only by a case that is not asked.
            base = investigation.accounts[0].base
            listed = cases_with_ids(base, investigation.style, self.seed, self.known.ids)
            investigation.ask_listed(list(listed))
        progress("shrinking failures")
        if investigation.takes_in(group.smallest[0] for group in self._groups):
            del self._reckoning, self._groups
        groups = self._groups
        if not (self._unasked or self._ran_out_of_time):
            self._mended = self._no_longer_failing(groups)
        self._is_finished = True
        return self

    @cached_property
    def _reckoning(self) -> Reckoning:
        investigation = self._investigation
        investigation.refit()
        return reckon(investigation.marker, investigation.accounts[0], investigation.exchanges)

    @cached_property
    def _groups(self) -> list[FailureGroup]:
        investigation, reckoning = self._investigation, self._reckoning
        marks = investigation.marker.under(reckoning.account.rules)
        follow_up = FollowUp(self._examiner, investigation.style, marks)
        groups = group_by_cause(follow_up, reckoning.failures, reckoning.fitted)
        self._ran_out_of_time = follow_up.ran_out_of_time
        return groups

    @cached_property
    def _unasked(self) -> list[CheckCase]:
        return self._investigation.unasked()

    @property
    def _base_name(self) -> str:
        base = self._reckoning.account.base
        return self.source if base is self.rules else base.name

    def _no_longer_failing(self, groups: Sequence[FailureGroup]) -> list[str]:
        """Return the known failures that fail neither under this seed nor under the list's own."""
        known = self.known
        gone = known.causes.keys() - match_up(known, self._reckoning, groups).lines_that_hold
        if gone:
            gone -= self._lines_that_hold_among_the_cases_of_the_base()
        if gone and known.seed != self.seed:
            again = replace(self, seed=known.seed, budget=self._examiner.seconds_left).carry_out()
            gone &= set(again._mended)
        if not self._examiner.has_time():
            self._ran_out_of_time = bool(known.causes)
            return []
        # Older lists may hold a table meld that reads two ways, which no program could get right.
        outcomes = self._reckoning.outcomes if known.ids else ()
        agreed = (each.case for each in outcomes if each.status == AGREED)
        return sorted(gone | (known.ids & {case.id for case in agreed if not case.doubtful_kinds}))

    def _lines_that_hold_among_the_cases_of_the_base(self) -> set[str]:
        base, rules = self._reckoning.account.base, self._reckoning.account.rules
        cases = cases_of_the_base(base, rules, self._investigation.style, self.seed)
        answered = self._examiner.ask(rules, cases)
        outcomes = (judge(rules, case, exchange.answer) for case, exchange in answered)
        return lines_covering(self.known, rules, (each for each in outcomes if each.differs))

    @property
    def cut_short(self) -> str | None:
        if not self._is_finished:
            return INTERRUPTED
        return BUDGET if self._unasked or self._ran_out_of_time else None

    def report(self, must_be_whole: bool = False) -> CrosscheckReport:
        """Return the report. With `must_be_whole`, a run that its budget cut short has failed."""
        self._examiner.stop()
        investigation, reckoning = self._investigation, self._reckoning
        account, outcomes, style = reckoning.account, reckoning.outcomes, investigation.style
        house_rules, groups, _ = match_up(self.known, reckoning, self._groups)
        counts, asked = Counter(each.status for each in outcomes), by_op(outcomes)
        compared = sum(each.is_compared for each in outcomes)
        failing = [each.case.id for each in outcomes if each.fails]
        new = sum(len(each.explained) for each in house_rules)
        new += sum(len(each.failures) for each in groups)
        strays, solved = self.adapter.strays, investigation.solved
        ops = ops_of(account.rules, style)
        covered = coverage(account.rules, solved.sides, reckoning.fitted, self._scopes_reached(ops))
        is_too_short = self.cut_short == INTERRUPTED or (self.cut_short and must_be_whole)
        has_failed = house_rules or groups or self._mended or strays or is_too_short
        return {
            "ok": bool(compared) and not has_failed,
            "rules": self._base_name,
            "with": dict(self.rules.changes),
            "also_fits": [each.base.name for each in investigation.accounts[1:]],
            "cut_short": self.cut_short,
            "unasked": len(self._unasked),
            "counts": {status: counts[status] for status in STATUSES},
            "compared": compared,
            "ops": {op: dict(Counter(each.status for each in asked.get(op, ()))) for op in ops},
            "clauses": covered["clauses"],
            "facts": covered["facts"],
            "settings": covered["settings"],
            "undecided": list(solved.given_up),
            "not_reached": [
                *gaps_in_the_answers(account, style, reckoning.fitted, self._unasked),
                *gaps_in_the_cases(account, solved),
            ],
            "diagnosis": self._diagnosis() if house_rules else None,
            "findings": [self._described(group) for group in groups],
            "stray_lines": strays[:5],
            "known_failures": len(failing) - new,
            "no_longer_failing": self._mended,
            "failing": sorted(set(failing)),
        }

    def _described(self, group: FailureGroup) -> FailureReport:
        return describe_group(self._examiner, self._reckoning.account.rules, self._base_name, group)

    def _scopes_reached(self, ops: Sequence[str]) -> set[str]:
        reached = self.rules.graph.reach(map(vertex_of, ops))
        scopes = {vertex.split(".")[1] for vertex in reached if vertex.startswith("scope.")}
        return scopes - {"move"}

    def _diagnosis(self) -> Diagnosis:
        account, house_rules = self._reckoning.account, self._reckoning.house_rules
        fitted, changes = account.rules, account.changes
        used = as_used(fitted.game, fitted.changes)
        return {
            "with": changes,
            "use": list(as_used(fitted.game, changes)),
            "says": [fitted.sentence(key) for key in changes],
            "corrected": _since_corrected(account.base, changes),
            "explains": sum(len(each.explained) for each in house_rules),
            "evidence": [describe_house_rule(self._examiner, fitted, each) for each in house_rules],
            "file": overlay_text(self._base_name, fitted.changes, used),
        }

    def causes_in_words(self) -> dict[str, str]:
        """Return each cause with a comment, for a list of known failures. Skip unasked cases."""
        account = self._reckoning.account
        changes = account.changes.items()
        causes = {plays_line(key, value): account.rules.sentence(key) for key, value in changes}
        for report in map(self._described, self._groups):
            if report["asked"]:
                causes[report["cause"]] = f"{report['title']}. As in: {report['question']}"
        return causes

    def failure_lines(self) -> Iterator[str]:
        """Yield every failing case as a line of JSON, with its cause."""
        rules, house_rules = self._reckoning.account.rules, self._reckoning.house_rules
        causes = [(plays_line(each.key, each.value), each.explained) for each in house_rules]
        for cause, outcomes in (*causes, *((str(g.cause), g.failures) for g in self._groups)):
            for each in outcomes:
                example = example_of(self._examiner, rules, each)
                line = {
                    "id": each.case.id,
                    "cause": cause,
                    "problem": each.problem.words,
                    **example,
                }
                if each.op == GAME:
                    line["earlier"] = steps_of(each.case.request)[: each.step]
                yield json.dumps(line, default=repr)
