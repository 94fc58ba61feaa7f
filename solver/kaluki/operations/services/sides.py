"""The `sides` operation asks several rule sets one question, and groups those that agree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, TypedDict

from kaluki.errors import InputError, Undecided, quote, suggest
from kaluki.operations.context import Context
from kaluki.operations.explaining.answers import brief_answer, full_answer
from kaluki.operations.explaining.grouping import Group, grouped
from kaluki.operations.fields import Json, ListOf, Object, Text
from kaluki.operations.operation import Service
from kaluki.operations.registry import RULINGS, games_side_by_side
from kaluki.operations.replies import Answer, Explanation
from kaluki.operations.requests import Changes, Explain, op_of
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import sentence

MOST_RULE_SETS = 20
# With these error codes, one rule set may give no ruling while the others do.
_UNANSWERED = {
    "impossible": "This position cannot arise.",
    "needs-cards": "These rules need the cards left, not only their points.",
}


@dataclass
class SidesRequest:
    request: Annotated[Json, Object()]
    rule_sets: Annotated[Sequence[str], ListOf(Text(), MOST_RULE_SETS)] = ()
    with_: Changes = None
    explain: Explain = True


class SidesReply(TypedDict):
    replies: dict[str, Json]
    groups: list[Group]


def side_by_side(
    rule_sets: Sequence[RuleSet], ask: Callable[[RuleSet], Answer[Json]]
) -> SidesReply:
    """Ask each rule set. If none can answer, raise the first one's error."""
    answers: dict[str, Answer[Json]] = {}
    errors: list[Exception] = []
    for rules in rule_sets:
        try:
            answers[rules.name] = ask(rules)
        except InputError as error:
            if error.code not in _UNANSWERED:
                raise
            errors.append(error)
            answers[rules.name] = _no_answer(_UNANSWERED[error.code], error.hint or str(error))
        except Undecided as error:
            errors.append(error)
            answers[rules.name] = _no_answer("Undecided.", sentence(str(error)), undecided=True)
    if len(errors) == len(rule_sets):
        raise errors[0]
    return {
        "replies": {name: answer.reply for name, answer in answers.items()},
        "groups": grouped({name: answer.explanation for name, answer in answers.items()}),
    }


def asking(request: Json, explain: bool) -> Callable[[RuleSet], Answer[Json]]:
    return lambda rules: (full_answer if explain else brief_answer)(rules, request)


def _no_answer(summary: str, detail: str, **more: bool) -> Answer[Json]:
    reply = {"summary": summary, "details": [detail], **more}
    return Answer(reply, Explanation(summary, details=[detail]))


def rule_sets_asked(context: Context, request: SidesRequest) -> list[RuleSet]:
    op = op_of(request.request)
    if op not in RULINGS:
        raise InputError(f"{quote(op)} is not a ruling", suggest(op, RULINGS), "unknown-op")
    if "use" in request.request:
        raise InputError("`use` belongs beside `request`, not inside it", code="bad-request")
    names = request.rule_sets or [
        name for game in games_side_by_side(request.request) for name in context.names(game)
    ]
    return [context.rules_for(name, request.with_) for name in names]


def sides(context: Context, request: SidesRequest) -> SidesReply:
    return side_by_side(rule_sets_asked(context, request), asking(request.request, request.explain))


SERVICE = Service(SidesRequest, (SidesReply,), sides)
