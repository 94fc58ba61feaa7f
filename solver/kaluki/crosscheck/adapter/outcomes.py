"""Say how one answer came out, and which fields are compared."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kaluki.crosscheck.adapter import problems
from kaluki.crosscheck.adapter.problems import AnswerProblem
from kaluki.crosscheck.adapter.process import NoAnswer
from kaluki.crosscheck.cases.case import GAME, CheckCase
from kaluki.crosscheck.lists import grouped
from kaluki.operations.fields import Json

STATUSES = ("agreed", "disagreed", "not_best", "unsupported", "errored")
AGREED, DISAGREED, NOT_BEST, UNSUPPORTED, ERRORED = STATUSES
_NONE = type(None)
_SLIGHT = 0.25
FIELDS: dict[str, dict[str, tuple[type, ...]]] = {
    "meld": {"legal": (bool,), "value": (int, _NONE)},
    "opening": {"legal": (bool,), "points": (int, _NONE)},
    "penalty": {"points": (int,)},
    "layoff": {"legal": (bool,), "result": (list, _NONE)},
    "swap": {"legal": (bool,), "result": (list, _NONE), "freed": (int, _NONE)},
    "best": {"moves": (list,), "laid": (int,)},
    "turn": {"legal": (bool,)},
    "score": {
        "legal": (bool,),
        **dict.fromkeys(("scores", "out", "money", "coins", "winners", "may_buy_in"), (list,)),
        "board": (dict,),
    },
    "poker": {"winners": (list,), "best": (list,)},
    "stops": {
        "legal": (bool,),
        "played": (list,),
        "claims": (dict,),
        "out": (int, _NONE),
        "leader": (int, _NONE),
        "shared": (dict,),
        "pass_fee": (int,),
    },
    GAME: {
        "legal": (bool,),
        "hands": (list,),
        "table": (list,),
        "stock": (int, list),
        "discards": (int, list),
        "discard": (str, _NONE),
        "coins": (list,),
        "board": (dict,),
        "over": (bool,),
        "turn": (int, _NONE),
        "scores": (list,),
    },
}


class CaseOutcome(NamedTuple):
    case: CheckCase
    answer: Json | NoAnswer
    status: str
    problem: AnswerProblem = problems.NO_PROBLEM
    broken: tuple[str, ...] = ()
    step: int = 0  # A game was compared up to this step. The start is step 0.

    def with_problem(self, problem: AnswerProblem, broken: Iterable[str] = ()) -> "CaseOutcome":
        """Return this outcome as one whose answer differs from the oracle's."""
        status = NOT_BEST if problem == problems.LESSER_PLAY else DISAGREED
        return self._replace(status=status, problem=problem, broken=tuple(broken))

    @property
    def op(self) -> str:
        return str(self.case.request["op"])

    @property
    def verb(self) -> str:
        """Return the verb of the move at which a game fails, or "" if no move does."""
        return str(self.case.request["moves"][self.step - 1]["move"]) if self.step else ""

    @property
    def last_reply(self) -> Json | NoAnswer:
        """Return the answer, or in a game the reply to the step that fails."""
        if self.op != GAME or isinstance(self.answer, NoAnswer):
            return self.answer
        reply: Json | NoAnswer = self.answer["replies"][self.step]
        return reply

    @property
    def truths_compared(self) -> Sequence[Json]:
        """Return the oracle's reply, or those of a game as far as the program followed it."""
        truth = self.case.truth
        truths = truth["replies"][: self.step + 1] if self.op == GAME else [truth]
        return truths if self.is_compared else []

    @property
    def differs(self) -> bool:
        return self.status in (DISAGREED, NOT_BEST)

    @property
    def is_compared(self) -> bool:
        return self.differs or self.status == AGREED

    @property
    def fails(self) -> bool:
        return self.differs or self.status == ERRORED

    @property
    def distance(self) -> float | None:
        """Return how wrong the answer is, from 0 to 1, or None if it is no evidence.

        An answer that goes wrong later, in its game or among its fields, is less wrong.
        """
        if self.problem in (problems.LESSER_PLAY, problems.NO_MOVE):
            return _SLIGHT
        if not self.differs:
            return 0 if self.status == AGREED else None
        fields = list(FIELDS[self.op])
        field = fields.index(self.problem.field) if self.problem.field in fields else 0
        progress = self.step + field / len(fields)
        return (1 + 1 / (1 + progress)) / 2


def by_op(outcomes: Iterable[CaseOutcome]) -> dict[str, list[CaseOutcome]]:
    return grouped(outcomes, lambda each: each.op)
