"""The `interview` operation takes answers, and gives the next question and rules that fit."""

from dataclasses import dataclass
from typing import Annotated, Any, NotRequired, TypedDict

from kaluki.operations.context import Context
from kaluki.operations.fields import Flag, Json, Object
from kaluki.operations.interview.nearest_rules import nearest_fits, rule_file
from kaluki.operations.interview.sitting import AnsweredQuestion, QuestionJson, Sitting
from kaluki.operations.operation import Service
from kaluki.operations.replies import Count

_ALL = Flag().as_option("Also ask what is settled already, to check the answers.")


@dataclass
class InterviewRequest:
    answers: Annotated[Json | None, Object()] = None  # They are by question id.
    all: Annotated[bool, _ALL] = False
    done: Annotated[bool, Flag()] = False  # It skips to the last question, on house rules.
    short: Annotated[bool, Flag()] = False  # It keeps the interview to a dozen questions.


class ClashReply(TypedDict):
    asked: list[AnsweredQuestion]
    clash: list[AnsweredQuestion]


class Assumed(TypedDict):
    key: str
    says: str


class InterviewReply(TypedDict):
    asked: list[AnsweredQuestion]
    question: NotRequired[QuestionJson]  # It is left out once no question is left.
    left: Count
    skipped: Count  # These could still be asked, but for `done` or `short`.
    nearest: str
    narrowed: bool  # No other rule set is as near, so this is a fair place to stop.
    changes: dict[str, Any]
    differences: list[str]
    assumed: list[Assumed]
    file: str


@dataclass
class Clash:
    """A clash is the result when some answers cannot all hold."""

    reply: ClashReply


def interview(request: InterviewRequest) -> InterviewReply | Clash:
    sitting = Sitting(request.answers or {})
    asked = sitting.asked
    if ids := sitting.clashing():
        return Clash({"asked": asked, "clash": [each for each in asked if each["id"] in ids]})
    fit, *others = fits = nearest_fits(sitting.bank, sitting.possible, sitting.ticked)
    unsettled = sitting.unsettled(request.all)
    left = min(len(unsettled), sitting.room) if request.short else len(unsettled)
    left = 0 if request.done else left
    question = last = sitting.house_rules_question(fit.rules)
    if left:
        question = sitting.next_question(unsettled, [each.base for each in fits])
    answers = [f"{each['asks']} {each['answer']}" for each in asked]
    reply: InterviewReply = {
        "asked": asked,
        "left": left + (1 if last else 0),
        "skipped": len(unsettled) - left,
        "nearest": fit.base.name,
        "narrowed": not others,
        "changes": fit.changes,
        "differences": fit.differences(),
        "assumed": [{"key": key, "says": fit.rules.sentence(key)} for key in fit.assumed()],
        "file": rule_file(fit, sitting.ticked, answers),
    }
    if question:
        reply["question"] = question
    return reply


def _serve(context: Context, request: InterviewRequest) -> InterviewReply | ClashReply:
    result = interview(request)
    return result.reply if isinstance(result, Clash) else result


SERVICE = Service(InterviewRequest, (InterviewReply, ClashReply), _serve)
