"""Find out what a program plays by asking telling questions, and then probe that game."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

from kaluki.crosscheck.adapter.examiner import Examiner, Exchange
from kaluki.crosscheck.adapter.marking import Marker
from kaluki.crosscheck.adapter.outcomes import CaseOutcome
from kaluki.crosscheck.cases.build import (
    SolverCases,
    built_requests,
    cases_from,
    seeded_requests,
    solver_cases,
)
from kaluki.crosscheck.cases.case import CheckCase, Requests, steps_of
from kaluki.crosscheck.cases.sources import whole_games
from kaluki.crosscheck.cases.style import read_style
from kaluki.crosscheck.fitting.account import Account
from kaluki.crosscheck.fitting.challenges import challenges, upsets_among
from kaluki.crosscheck.fitting.search import fitted
from kaluki.crosscheck.fitting.telling import telling_requests
from kaluki.crosscheck.lists import grouped, interleaved
from kaluki.operations.fields import Json
from kaluki.progress import Progress, unwatched
from kaluki.rulesets.ruleset import RuleSet

OnSlowness = Callable[[float], None]  # It is told once how many seconds a slow program will take.

# These need a table or a turn, which a program may fairly choke on unless its own rules allow it.
_IN_A_POSITION = ("layoff", "swap", "best", "turn")
# Each stage ends when this share of the budget is spent. The rest is for shrinking failures.
_FOR_FIRST_QUESTIONS, _FOR_POSITIONS, _FOR_FIRST_GAMES, _FOR_PROBING = 0.3, 0.65, 0.7, 0.85
_MOST_ROUNDS, _FIRST_GAMES = 4, 8
_SECONDS_TO_JUDGE_THE_PACE, _SLOW_ANSWER = 1.5, 0.005


class _OutOfTime(Exception):
    """The budget ran out while Z3 was finding cases."""


class Investigation:
    """An investigation keeps all that it learns in its fields, so it can be stopped at any time."""

    def __init__(
        self, examiner: Examiner, bases: Sequence[RuleSet], seed: int, thorough: bool
    ) -> None:
        self._examiner, self._bases, self._seed, self._thorough = examiner, bases, seed, thorough
        self.style = read_style(examiner.adapter.hello)
        self.marker = Marker(self.style)
        self.accounts = [Account(bases[0])]  # Any after the first are from other bases.
        self.exchanges: dict[Exchange, None] = {}  # Those that only shrink a failure are not here.
        self.solved = SolverCases()
        self._answers_fitted = 0
        self._probe: list[CheckCase] | None = None
        self._progress: Progress = unwatched
        self._on_slowness: OnSlowness | None = None

    @property
    def rules(self) -> RuleSet:
        return self.accounts[0].rules

    def carry_out(self, progress: Progress, on_slowness: OnSlowness | None) -> None:
        self._progress, self._on_slowness = progress, on_slowness
        first = [each for each in self._telling if each[1]["op"] not in _IN_A_POSITION]
        self._until_settled(lambda: first, _FOR_FIRST_QUESTIONS)
        self._until_settled(self._telling_and_solved, _FOR_POSITIONS)
        if self.style.plays_games:
            self._until_settled(self._first_games, _FOR_FIRST_GAMES)
        self._probe_until_settled()

    def takes_in(self, examples: Iterable[CaseOutcome]) -> bool:
        """Count as evidence any shrunk failures that go against a house rule, and tell if any do.

        Before it was shrunk, a failure may have broken another rule too, which hid this one.
        """
        asked = [*filter(None, (self._examiner.exchange_of(e.case.request) for e in examples))]
        new = [each for each in asked if each not in self.exchanges]
        against = [*upsets_among(self.marker, self.accounts[0], new)]
        self.exchanges.update(dict.fromkeys(against))
        if against and self.refit():
            self._probe_until_settled()
        return bool(against)

    def _probe_until_settled(self) -> None:
        for number in range(_MOST_ROUNDS):
            if not self._examiner.has_time(self._share_for_probing()):
                self._probe = None  # The fitted rules have not been probed.
                break
            self._probe = self._probing_cases(with_seeded_ones=not number)
            self._ask(self._probe, "probing", _FOR_PROBING)
            self._ask(self.unasked(), "probing", self._share_for_probing())
            if not (self.refit() or self._is_overturned()):
                break

    def _is_overturned(self) -> bool:
        """Challenge the house rules that few answers bear out, and tell whether the fit changes."""
        cases = list(challenges(self.marker, self.accounts[0], self.exchanges, self._seed))
        self._ask(cases, "probing", _FOR_PROBING)
        answered = islice(self.exchanges, self._answers_fitted, None)
        if not any(each.differs for each in self.marker.under(self.rules).of(answered).values()):
            self._answers_fitted = len(self.exchanges)
        return self.refit()

    def _new_cases(self, requests: Requests) -> list[CheckCase]:
        return cases_from(self.rules, self.style, requests, self._examiner.exchanges)

    def _share_for_probing(self) -> float:
        outcomes = self.marker.under(self.rules).of(self.exchanges).values()
        return _FOR_PROBING if any(each.fails for each in outcomes) else 1

    def _until_settled(self, requests: Callable[[], Requests], share: float) -> None:
        for _ in range(_MOST_ROUNDS):
            if self._examiner.has_time(share):
                self._ask(self._new_cases(requests()), "first questions", share)
            if not self.refit():
                break

    @cached_property
    def _telling(self) -> list[tuple[str, Json]]:
        return list(telling_requests(self.rules.game, self.style))

    def _telling_and_solved(self) -> Requests:
        def while_in_time(stage: str, done: int = 0, total: int = 0) -> None:
            if not self._examiner.has_time():
                raise _OutOfTime
            self._progress(stage, done, total)

        self.solved = SolverCases()
        with suppress(_OutOfTime):
            self.solved = solver_cases(self.accounts[0].base, self.rules, self.style, while_in_time)
        by_op = grouped(self.solved.requests, lambda each: each[1]["op"]).values()
        return interleaved([self._telling, interleaved(by_op)])

    def _first_games(self) -> Requests:
        return whole_games(self.rules, self.style, self._seed, _FIRST_GAMES)

    def _made(self, with_seeded_ones: bool) -> Requests:
        for make in (built_requests, seeded_requests)[: 1 + with_seeded_ones]:
            yield from make(self.rules, self.style, self._seed, self._thorough)

    def _probing_cases(self, with_seeded_ones: bool) -> list[CheckCase]:
        """Return the cases for the fitted rules, with some of every kind among the first."""
        requests = chain(self._telling_and_solved(), self._made(with_seeded_ones))
        self._progress("making cases")
        cases = self._new_cases(requests)
        return interleaved(grouped(cases, lambda case: (case.op, case.name)).values())

    def _ask(self, cases: Sequence[CheckCase], stage: str, share: float) -> None:
        marks, examiner = self.marker.under(self.rules), self._examiner
        for done, (case, exchange) in enumerate(examiner.ask(self.rules, cases, share)):
            marks.mark(case, exchange)
            self.exchanges[exchange] = None
            self._progress(stage, done, len(cases))
            if self._on_slowness and examiner.seconds_waited > _SECONDS_TO_JUDGE_THE_PACE:
                self._judge_the_pace(self._on_slowness)

    def _judge_the_pace(self, on_slowness: OnSlowness) -> None:
        pace = self._examiner.seconds_waited / self._examiner.requests_sent
        if pace > _SLOW_ANSWER:
            self._on_slowness = None
            on_slowness(pace * sum(len(steps_of(case.request)) for case in self.unasked()))

    def ask_listed(self, cases: Sequence[CheckCase]) -> None:
        """Ask cases that a list of known failures names. They count even if they are unfair."""
        for _, exchange in self._examiner.ask(self.rules, cases):
            if exchange not in self.exchanges:
                self.exchanges[replace(exchange, is_listed=True)] = None

    def refit(self) -> bool:
        """Fit the rules to any new answers, and tell whether that has changed them."""
        before = self.accounts[0]
        if len(self.exchanges) > self._answers_fitted:
            self._progress("fitting the rules")
            self.accounts = fitted(self.marker, before, self._bases, list(self.exchanges))
            self._answers_fitted = len(self.exchanges)
        return self.accounts[0] != before

    def unasked(self) -> list[CheckCase]:
        """Return the planned cases that have no answer. Z3 is not asked for more."""
        planned = self._probe
        if planned is None:
            requests = chain(self._telling, self.solved.requests, self._made(with_seeded_ones=True))
            planned = self._new_cases(requests)
        return [case for case in planned if not self._examiner.exchange_of(case.request)]
