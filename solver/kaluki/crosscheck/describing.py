"""Turn a group of failures, or a house rule, into the data of a report."""

import json
import shlex
from typing import Any, TypedDict

from kaluki.crosscheck.adapter.examiner import Examiner
from kaluki.crosscheck.adapter.outcomes import ERRORED, FIELDS, CaseOutcome
from kaluki.crosscheck.adapter.problems import ALLOWS, REFUSES
from kaluki.crosscheck.adapter.process import ABANDONED, NoAnswer
from kaluki.crosscheck.cases.case import GAME, steps_of, without_pins
from kaluki.crosscheck.diagnosis.causes import OPENING_TURN, TURN_SO_FAR, Cause
from kaluki.crosscheck.diagnosis.grouping import FailureGroup
from kaluki.crosscheck.diagnosis.house_rules import HouseRule
from kaluki.crosscheck.game_record import move_in_words, record_of
from kaluki.crosscheck.known import plays_line
from kaluki.crosscheck.traits import in_words
from kaluki.formats.names import seat_names
from kaluki.games.rummy.melds.shapes import RUN
from kaluki.operations.explaining.answers import full_answer
from kaluki.operations.fields import Json
from kaluki.protocol.examples import question
from kaluki.rulesets.provenance import ClauseCredit, describe_clause
from kaluki.rulesets.ruleset import RuleSet

_EXAMPLES = 3
_ABOUT_THE_ORDER = (
    "This run came shuffled, as `hello` asked. If your code wants runs from low to high, set "
    "`order` to `ascending` and `jokers` to `positional`, and run again before you trust the rest."
)


class FailureExample(TypedDict):
    question: str
    request: Json
    answer: Json | None
    expected: Json


class FailureReport(FailureExample):
    id: str
    cause: str  # This is its line in a list of known failures.
    title: str
    status: str
    problem: str
    asked: bool  # Nothing is asked once the adapter has failed too often.
    failures: int
    explanation: list[str]
    rules: list[ClauseCredit]
    examples: list[FailureExample]  # These are further examples, unlike the first.
    record: str  # Only a whole game has a record.
    stderr: str
    reproduce: str


class Evidence(TypedDict):
    cause: str
    changes: dict[str, Any]
    explains: int
    upsets: int
    example: FailureExample


def example_of(examiner: Examiner, rules: RuleSet, outcome: CaseOutcome) -> FailureExample:
    request, truth, answer = outcome.case.request, outcome.case.truth, outcome.last_reply
    if outcome.op == GAME:
        request, truth = steps_of(request)[outcome.step], truth["replies"][outcome.step]
        move = "the deal"
        if outcome.step:
            move = f"{seat_names(request['seat'] + 1)[-1]}: {move_in_words(rules, request)}"
        asked = f"Step {outcome.step} of a game, {move}"
    else:
        request, asked = examiner.named(request), question(rules, request)
    fields = [field for field in FIELDS[outcome.op] if field in truth]
    if isinstance(answer, NoAnswer):
        given = None
    elif outcome.op == GAME and outcome.differs:  # The whole position would bury what differs.
        fields = [field for field in fields if field in ("legal", outcome.problem.field)]
        given = {field: answer[field] for field in fields if field in answer}
    else:
        given = {key: value for key, value in answer.items() if key != "id"}
    expected = {field: truth[field] for field in fields}
    return {"question": asked, "request": request, "answer": given, "expected": expected}


def _title(rules: RuleSet, group: FailureGroup) -> str:
    first, cause = group.smallest[0], group.cause
    problem, traits = first.problem.words, f" with {in_words(group.traits)}" if group.traits else ""
    if first.status == ERRORED:
        return problem
    if cause.where in first.broken:
        says = rules.says(rules.clauses[cause.where]).removesuffix(".")
        return f"{problem}{traits and f',{traits}'}, against rule {cause.where}: {says}"
    if first.problem == ALLOWS:
        return f"{problem}, nearly always, in `{cause.where}`"
    if key := group.off_by_one:
        return f"{problem}, as if off by one in {key}: {rules.sentence(key).removesuffix('.')}"
    return f"{problem}, in {_where_in_words(first, cause)}{traits}"


def _where_in_words(outcome: CaseOutcome, cause: Cause) -> str:
    if outcome.op != GAME:
        return f"`{cause.where}`"
    if cause.where == OPENING_TURN:
        return "a game, in the turn in which a player opens"
    if cause.where == TURN_SO_FAR:
        return "a game"
    return f"a game, at `{cause.where.removeprefix('move-')}`"


def _is_a_shuffled_run(outcome: CaseOutcome) -> bool:
    """Tell whether a meld was refused that is a run, but that did not arrive from low to high."""
    if (outcome.op, outcome.problem) != ("meld", REFUSES):
        return False
    runs = [each["cards"] for each in outcome.case.truth["readings"] if each["kind"] == RUN]
    as_sent = without_pins(outcome.case.request["cards"])
    return bool(runs) and as_sent not in map(without_pins, runs)


def describe_group(
    examiner: Examiner, rules: RuleSet, source: str, group: FailureGroup
) -> FailureReport:
    """Describe a group under the fitted rules, whose base the user would name as `source`."""
    first, *others = group.examples(_EXAMPLES)
    request, reply, record = first.case.request, first.last_reply, ""
    if first.op == GAME:
        record = record_of(rules, source, request, first.case.truth["replies"])
        explanation = []
    else:
        _, told = full_answer(rules, request)
        explanation = [told.summary, *told.details, *(reason["text"] for reason in told.reasons)]
        explanation += [_ABOUT_THE_ORDER] if _is_a_shuffled_run(first) else []
    start, *moves = steps_of(request)
    steps = [{"id": id, **step} for id, step in enumerate([examiner.named(start), *moves], 1)]
    sent = " ".join(shlex.quote(json.dumps(line)) for line in [{"op": "hello"}, *steps])
    command = examiner.adapter.command
    return {
        "id": first.case.id,
        "cause": str(group.cause),
        "title": _title(rules, group),
        "status": first.status,
        "problem": first.problem.words,
        "asked": group.cause.what != ABANDONED,
        "failures": len(group.failures),
        **example_of(examiner, rules, first),
        "explanation": explanation,
        "rules": [describe_clause(rules, rules.clauses[id]) for id in first.broken],
        "examples": [example_of(examiner, rules, each) for each in others],
        "record": record,
        "stderr": reply.stderr if isinstance(reply, NoAnswer) else "",
        "reproduce": f"printf '%s\\n' {sent} | {shlex.join(command)}" if command else "",
    }


def describe_house_rule(examiner: Examiner, rules: RuleSet, rule: HouseRule) -> Evidence:
    return {
        "cause": plays_line(rule.key, rule.value),
        "changes": {rule.key: rule.value},
        "explains": len(rule.explained),
        "upsets": rule.upsets,
        "example": example_of(examiner, rules, rule.example),
    }
