"""Run one cross-check, from `hello` to the report's data."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kaluki.crosscheck.adapter.examiner import Examiner
from kaluki.crosscheck.adapter.outcomes import AGREED, STATUSES, CaseOutcome, by_op
from kaluki.crosscheck.adapter.process import ABANDONED, Adapter
from kaluki.crosscheck.cases.build import ops_of, plan_for
from kaluki.crosscheck.cases.case import GAME, steps_of, vertex_of
from kaluki.crosscheck.cases.style import read_style
from kaluki.crosscheck.coverage import coverage
from kaluki.crosscheck.describing import cause_of, describe_group, describe_guess, example_of
from kaluki.crosscheck.diagnosis.grouping import FailureGroup, group_by_cause
from kaluki.crosscheck.diagnosis.house_rules import Guess, diagnose, nearest_rule_set
from kaluki.crosscheck.known import KnownFailures
from kaluki.crosscheck.lists import merged
from kaluki.crosscheck.report import CrosscheckReport, Diagnosis
from kaluki.operations.fields import Json
from kaluki.operations.registry import games_of
from kaluki.progress import Progress, unwatched
from kaluki.rulesets.catalogue import as_used
from kaluki.rulesets.library import shipped_names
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


def examined(
    adapter: Adapter,
    rules: RuleSet,
    source: str,
    seed: int = 0,
    thorough: bool = False,
    find_nearest: bool = False,
    progress: Progress = unwatched,
) -> "Run":
    run = Run(adapter, rules, source, seed, thorough, progress)
    if find_nearest and any(outcome.differs for outcome in run.outcomes):
        progress("looking for the nearest rule set")
        nearest = nearest_rule_set(rules, run.outcomes)
        if nearest.name != rules.name:
            # It was chosen on the first rule set's cases, and its own may tell another story.
            other = replace(run, rules=nearest, source=nearest.name)
            return min(other, run, key=lambda each: sum(len(kind) for kind in each.causes))
    return run


@dataclass(eq=False)
class Run:
    """A run asks all its cases when it is made. The user named the rules as `source`."""

    adapter: Adapter
    rules: RuleSet
    source: str
    seed: int
    thorough: bool
    progress: Progress

    def __post_init__(self) -> None:
        style = read_style(self.adapter.hello)
        self._examiner = Examiner(self.adapter, style, self.rules, self.source)
        ahead = self._examiner.send_ahead
        self._plan = plan_for(self.rules, style, self.seed, self.thorough, self.progress, ahead)
        self.outcomes = self._examiner.ask(self._plan.cases, self.progress)

    @cached_property
    def causes(self) -> tuple[list[Guess], list[FailureGroup]]:
        examiner = self._examiner
        self.progress("looking for house rules")
        guesses, fitted = diagnose(self.rules, self.outcomes, examiner.style.undealable)
        examiner.guess([guess.changes for guess in guesses])
        self.progress("shrinking failures")
        fitted = [examiner.excused(each) for each in fitted]
        return guesses, group_by_cause(examiner, [each for each in fitted if each.fails], fitted)

    def _lines_that_hold(self, known: KnownFailures) -> set[str]:
        guesses, groups = self.causes
        lines = {known.line_for(group.cause) for group in groups}
        return known.causes.keys() & {*lines, *(cause_of(guess.changes) for guess in guesses)}

    def _mended(self, known: KnownFailures) -> list[str]:
        """Return the known failures that fail neither under this seed nor under the list's own."""
        gone = known.causes.keys() - self._lines_that_hold(known)
        if gone and known.seed != self.seed:
            gone -= replace(self, seed=known.seed)._lines_that_hold(known)
        # Older lists may hold a table meld that reads two ways, which no program could get right.
        agreed = (each.case for each in self.outcomes if each.status == AGREED and known.ids)
        return sorted(gone | (known.ids & {case.id for case in agreed if not case.doubtful_kinds}))

    def report(self, known: KnownFailures) -> CrosscheckReport:
        def has_a_known_case(outcomes: Sequence[CaseOutcome]) -> bool:
            return bool(known.ids) and any(each.case.id in known.ids for each in outcomes)

        if known.ids:  # A list of format 1 may know a cause only by a case that cannot be dealt.
            listed = [case for case in self._plan.undealable if case.id in known.ids]
            self.outcomes += self._examiner.ask(listed)
        examiner, (guesses, groups) = self._examiner, self.causes
        new_guesses = [
            each
            for each in guesses
            if cause_of(each.changes) not in known.causes and not has_a_known_case(each.explained)
        ]
        new_groups = [
            each
            for each in groups
            if each.cause.what == ABANDONED
            or not (known.line_for(each.cause) or has_a_known_case(each.failures))
        ]
        counts, mended = Counter(each.status for each in self.outcomes), self._mended(known)
        compared = sum(each.is_compared for each in self.outcomes)
        failing = [each.case.id for each in self.outcomes if each.fails]
        new = {each.case.id for guess in new_guesses for each in guess.explained}
        new |= {each.case.id for group in new_groups for each in group.failures}
        known_failures = 0 if known == KnownFailures() else sum(id not in new for id in failing)
        strays = self.adapter.strays
        ops, asked = ops_of(self.rules, examiner.style), by_op(self.outcomes)
        covered = coverage(self.rules, self._plan.sides, self.outcomes, self._scopes_reached(ops))
        return {
            "ok": bool(compared) and not (new_guesses or new_groups or mended or strays),
            "rules": self.source,
            "with": dict(self.rules.changes),
            "counts": {status: counts[status] for status in STATUSES},
            "compared": compared,
            "ops": {op: dict(Counter(each.status for each in asked.get(op, ()))) for op in ops},
            "clauses": covered["clauses"],
            "facts": covered["facts"],
            "settings": covered["settings"],
            "undecided": self._plan.given_up,
            "diagnosis": self._diagnosis(guesses) if new_guesses else None,
            "findings": [describe_group(examiner, group) for group in new_groups],
            "stray_lines": strays[:5],
            "known_failures": known_failures,
            "no_longer_failing": mended,
            "failing": sorted(set(failing)),
        }

    def _scopes_reached(self, ops: Sequence[str]) -> set[str]:
        reached = self.rules.graph.reach(map(vertex_of, ops))
        scopes = {vertex.split(".")[1] for vertex in reached if vertex.startswith("scope.")}
        return scopes - {"move"}

    def _diagnosis(self, guesses: Sequence[Guess]) -> Diagnosis:
        examiner, fitted = self._examiner, self._examiner.rules
        changes = merged(guess.changes for guess in guesses)
        return {
            "with": changes,
            "use": list(as_used(fitted.game, changes)),
            "says": [fitted.sentence(key) for key in changes],
            "corrected": _since_corrected(self.rules, changes),
            "explains": len({each.case.id for guess in guesses for each in guess.explained}),
            "evidence": [describe_guess(examiner, guess) for guess in guesses],
            "file": overlay_text(self.source, fitted.changes, as_used(fitted.game, fitted.changes)),
        }

    def causes_in_words(self) -> dict[str, str]:
        """Return each cause with a comment, for a list of known failures. Skip unasked cases."""
        examiner, (guesses, groups) = self._examiner, self.causes
        causes = {
            cause_of(g.changes): " ".join(map(examiner.rules.sentence, g.changes)) for g in guesses
        }
        for report in (describe_group(examiner, each) for each in groups):
            if report["asked"]:
                causes[report["cause"]] = f"{report['title']}. As in: {report['question']}"
        return causes

    def failure_lines(self) -> Iterator[str]:
        """Yield every failing case as a line of JSON, with its cause."""
        examiner, (guesses, groups) = self._examiner, self.causes
        causes = {o.case.id: cause_of(guess.changes) for guess in guesses for o in guess.explained}
        causes |= {o.case.id: str(group.cause) for group in groups for o in group.failures}
        for each in (each for each in self.outcomes if each.fails):
            id, example = each.case.id, example_of(examiner, self.rules, each)
            line = {"id": id, "cause": causes.get(id), "problem": each.problem.words, **example}
            if each.op == GAME:
                line["earlier"] = steps_of(each.case.request)[: each.step]
            yield json.dumps(line, default=repr)
