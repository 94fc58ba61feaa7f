"""Say how one answer came out, and which fields are compared."""

from typing import NamedTuple

from kaluki.crosscheck.adapter.problems import ALLOWS, NO_PROBLEM, REFUSES, AnswerProblem
from kaluki.crosscheck.adapter.process import NoAnswer
from kaluki.crosscheck.cases.case import GAME, CheckCase
from kaluki.operations.fields import Json

AGREED, DISAGREED, NOT_BEST, UNSUPPORTED, ERRORED = STATUSES = (
    "agreed",
    "disagreed",
    "not_best",
    "unsupported",
    "errored",
)
_NONE = type(None)
FIELDS: dict[str, dict[str, tuple[type, ...]]] = {
    "meld": {"legal": (bool,), "value": (int, _NONE)},
    "opening": {"legal": (bool,), "points": (int, _NONE)},
    "penalty": {"points": (int,)},
    "layoff": {"legal": (bool,), "result": (list, _NONE)},
    "swap": {"legal": (bool,), "freed": (int, _NONE), "result": (list, _NONE)},
    "best": {"moves": (list,), "laid": (int,)},
    "turn": {"legal": (bool,)},
    "score": {
        "legal": (bool,),
        "scores": (list,),
        "out": (list,),
        "money": (list,),
        "coins": (list,),
        "winners": (list,),
        "may_buy_in": (list,),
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
    problem: AnswerProblem = NO_PROBLEM
    broken: tuple[str, ...] = ()
    step: int = 0  # In a game, this step fails. The start is step 0.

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
    def distance(self) -> int:
        """Return 2 for a wrong verdict, 1 for any other difference, and otherwise 0."""
        return self.differs * (2 if self.problem in (ALLOWS, REFUSES) else 1)


def no_answer_in(outcome: CaseOutcome) -> NoAnswer | None:
    answer = outcome.answer
    if outcome.case.op == GAME and not isinstance(answer, NoAnswer):
        answer = answer["replies"][outcome.step]
    return answer if isinstance(answer, NoAnswer) else None
