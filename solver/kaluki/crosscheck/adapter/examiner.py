"""Put each question to an adapter once, for as long as the time allows, and keep its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from time import monotonic

from kaluki.crosscheck.adapter.process import Adapter, NoAnswer
from kaluki.crosscheck.adapter.verdicts import may_wait
from kaluki.crosscheck.cases.case import GAME, CheckCase, key_of, steps_of
from kaluki.operations.fields import Json
from kaluki.rulesets.ruleset import RuleSet

_SECONDS_FOR_A_BATCH, _LARGEST_BATCH = 0.25, 500


@dataclass(eq=False)
class Exchange:
    """An exchange is a question and the program's answer, which any rules can judge."""

    name: str
    request: Json
    answer: Json | NoAnswer
    is_listed: bool = False  # Known failures name it, so it counts even if it cannot be dealt.

    @property
    def op(self) -> str:
        return str(self.request["op"])

    @property
    def is_an_answer(self) -> bool:
        return not (isinstance(self.answer, NoAnswer) or self.answer.get("unsupported") is True)


class Examiner:
    """An examiner asks an adapter questions, and keeps the answers.

    Every request names the rules in the same way, so that no answer depends on the fitted rules.
    """

    def __init__(self, adapter: Adapter, naming: Json, budget: float | None = None) -> None:
        self.adapter, self._naming = adapter, naming
        self._started, self._budget = monotonic(), inf if budget is None else budget
        self.exchanges: dict[str, Exchange] = {}  # The key is that of the request.
        self.seconds_waited, self.requests_sent = 0.0, 0

    def named(self, request: Json) -> Json:
        return {"op": request["op"], **self._naming, **request}

    def has_time(self, share: float = 1) -> bool:
        """Tell whether less than this share of the budget is spent."""
        return monotonic() - self._started < share * self._budget

    @property
    def seconds_left(self) -> float:
        return self._budget - (monotonic() - self._started)

    def stop(self) -> None:
        """Ask nothing more. What has been answered can still be looked up."""
        self._budget = 0

    def exchange_of(self, request: Json) -> Exchange | None:
        return self.exchanges.get(key_of(request))

    def ask(
        self, rules: RuleSet, cases: Sequence[CheckCase], share: float = 1
    ) -> Iterator[tuple[CheckCase, Exchange]]:
        """Yield each case that is answered before this share of the budget is spent."""
        new = {}
        for case in cases:
            if known := self.exchanges.get(key := key_of(case.request)):
                yield case, known
            else:
                new[key] = case
        keys, done, size = list(new), 0, 1
        while done < len(keys) and self.has_time(share):
            batch, waited = keys[done : done + size], self.seconds_waited
            rulings = [key for key in batch if new[key].op != GAME]
            answers = self._answers([self.named(new[key].request) for key in rulings])
            for key in (*rulings, *(key for key in batch if new[key].op == GAME)):
                case = new[key]
                if case.op == GAME and not self.has_time(share):
                    break
                answer = self._play(rules, case) if case.op == GAME else next(answers)
                self.exchanges[key] = Exchange(case.name, case.request, answer)
                yield case, self.exchanges[key]
            done += size
            is_quick = self.seconds_waited - waited < _SECONDS_FOR_A_BATCH
            size = min(2 * size, _LARGEST_BATCH) if is_quick else max(size // 2, 1)

    def _answers(self, requests: Sequence[Json]) -> Iterator[Json | NoAnswer]:
        answers = self.adapter.ask(requests)
        for _ in requests:
            before = monotonic()
            answer = next(answers)
            self.seconds_waited += monotonic() - before
            self.requests_sent += 1
            yield answer

    def _play(self, rules: RuleSet, case: CheckCase) -> Json | NoAnswer:
        """Send a game's moves until a verdict differs, after which they would make no sense."""
        start, *moves = steps_of(case.request)
        replies: list[Json | NoAnswer] = []
        last = len(moves)
        for step, request in enumerate([self.named(start), *moves]):
            replies += self._answers([request])
            reply, legal = replies[-1], case.truth["replies"][step]["legal"]
            if isinstance(reply, NoAnswer) or reply.get("unsupported") is True:
                break
            if reply.get("legal", legal) != legal:
                last = min(last, step + may_wait(rules, case, step))
            if step == last or not self.has_time():
                break
        return replies[0] if isinstance(replies[0], NoAnswer) else {"replies": replies}
