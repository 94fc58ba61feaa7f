"""Put questions to an adapter, and judge its answers without holding our own guesses against it."""

import json
from collections.abc import Iterator, Sequence

from kaluki.crosscheck.adapter.outcomes import AGREED, CaseOutcome
from kaluki.crosscheck.adapter.problems import NO_PROBLEM
from kaluki.crosscheck.adapter.process import Adapter, NoAnswer
from kaluki.crosscheck.adapter.verdicts import judge, may_wait, rejudge
from kaluki.crosscheck.cases.case import GAME, CheckCase, can_be_dealt, case_for, steps_of
from kaluki.crosscheck.cases.style import Style
from kaluki.crosscheck.lists import merged
from kaluki.operations.fields import Json
from kaluki.progress import Progress, unwatched
from kaluki.rulesets.ruleset import RuleSet


class Examiner:
    """An examiner asks one adapter under one rule set, which the user named as `source`."""

    def __init__(self, adapter: Adapter, style: Style, rules: RuleSet, source: str) -> None:
        self.adapter, self.style, self.source = adapter, style, source
        self.given = self.rules = rules
        self._without_guesses: list[RuleSet] = []
        self._tried: dict[str, CaseOutcome | None] = {}

    def guess(self, guesses: Sequence[Json]) -> None:
        """Adopt these guesses. A case then fails only if it does so with all, and without each."""
        self.rules, self._tried = self.given.changed(merged(guesses)), {}
        but_one = (merged(each for each in guesses if each is not one) for one in guesses)
        others = map(self.given.changed, [*but_one, {}] if guesses else [])
        self._without_guesses = list(dict.fromkeys(others))

    def named(self, request: Json) -> Json:
        changes = {"with": dict(self.given.changes)} if self.given.changes else {}
        return {"op": request["op"], "rules": self.source, **changes, **request}

    def send_ahead(self, cases: Sequence[CheckCase]) -> None:
        """Let the adapter start on cases that the next `ask` will begin with."""
        self.adapter.send_ahead([self.named(case.request) for case in cases if case.op != GAME])

    def ask(self, cases: Sequence[CheckCase], progress: Progress = unwatched) -> list[CaseOutcome]:
        """Judge each ruling while the adapter works on the next. Whole games come afterwards."""
        rulings = [case for case in cases if case.op != GAME]
        answers = self._answers([self.named(case.request) for case in rulings], progress)
        judged = iter([self._judged(*each) for each in zip(rulings, answers, strict=True)])
        return [
            self._judged(case, self._play(case)) if case.op == GAME else next(judged)
            for case in cases
        ]

    def _judged(self, case: CheckCase, answer: Json | NoAnswer) -> CaseOutcome:
        return self.excused(judge(self.rules, case, answer))

    def _answers(self, requests: Sequence[Json], progress: Progress) -> Iterator[Json | NoAnswer]:
        for done, answer in enumerate(self.adapter.ask(requests) if requests else ()):
            if done % 200 == 199:
                progress("asking", done, len(requests))
            yield answer

    def _play(self, case: CheckCase) -> Json | NoAnswer:
        """Send a game's moves until a verdict differs, after which they would make no sense."""
        start, *moves = steps_of(case.request)
        replies: list[Json | NoAnswer] = []
        last = len(moves)
        for step, request in enumerate([self.named(start), *moves]):
            replies += self.adapter.ask([request])
            reply, legal = replies[-1], case.truth["replies"][step]["legal"]
            if isinstance(reply, NoAnswer) or reply.get("unsupported") is True:
                break
            if reply.get("legal", legal) != legal:
                last = min(last, step + may_wait(self.rules, case, step))
            if step == last:
                break
        return replies[0] if isinstance(replies[0], NoAnswer) else {"replies": replies}

    def excused(self, outcome: CaseOutcome) -> CaseOutcome:
        for rules in self._without_guesses if outcome.differs else ():
            other = rejudge(rules, outcome)
            if not other.differs or other.step > outcome.step:
                return outcome._replace(status=AGREED, problem=NO_PROBLEM, broken=())
            if in_both := tuple(id for id in outcome.broken if id in other.broken):
                outcome = outcome._replace(broken=in_both)
        return outcome

    def tried(self, request: Json) -> CaseOutcome | None:
        """Ask an arranged request once. Return None if it cannot or should not be asked."""
        if (key := json.dumps(request, sort_keys=True)) not in self._tried:
            case = case_for(self.rules, request)
            is_dealt = case and (self.style.undealable or can_be_dealt(self.rules, case))
            is_fair = case and is_dealt and self.style.suits(case)
            self._tried[key] = self.ask([case])[0] if case and is_fair else None
        return self._tried[key]
