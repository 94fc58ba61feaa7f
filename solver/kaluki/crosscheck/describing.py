"""Turn a group of failures, or a guess at a house rule, into the data of a report."""

import json
import shlex
from collections.abc import Sequence
from typing import Any, TypedDict

from kaluki.crosscheck.adapter.examiner import Examiner
from kaluki.crosscheck.adapter.outcomes import AGREED, ERRORED, FIELDS, CaseOutcome
from kaluki.crosscheck.adapter.process import ABANDONED, NoAnswer
from kaluki.crosscheck.adapter.verdicts import rejudge
from kaluki.crosscheck.cases.case import GAME, steps_of
from kaluki.crosscheck.coverage import off_by_one
from kaluki.crosscheck.diagnosis.candidates import Changes
from kaluki.crosscheck.diagnosis.causes import OPENING_TURN, TURN_SO_FAR, Cause
from kaluki.crosscheck.diagnosis.grouping import FailureGroup
from kaluki.crosscheck.diagnosis.house_rules import Guess
from kaluki.crosscheck.diagnosis.shorter_games import move_in_words, record_of
from kaluki.crosscheck.diagnosis.traits import IN_WORDS
from kaluki.crosscheck.known import PLAYS
from kaluki.formats.names import seat_names
from kaluki.operations.explaining.answers import full_answer
from kaluki.operations.fields import Json
from kaluki.protocol.examples import question
from kaluki.rulesets.provenance import ClauseCredit, describe_clause
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import as_typed
from kaluki.wording import listed

_EXAMPLES, _TRIED_OFF_BY_ONE = 3, 12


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


def _setting_off_by_one(rules: RuleSet, examples: Sequence[CaseOutcome]) -> str:
    """Name a numeric setting that the program seems to have one too high or too low, if any."""
    op = examples[0].op
    for key in rules.graph.settings(f"operation.{'opening' if op == GAME else op}"):
        for other in off_by_one(rules, key):
            if all(rejudge(other, each).status == AGREED for each in examples):
                return f"{key}: {rules.sentence(key).removesuffix('.')}"
    return ""


def _title(rules: RuleSet, group: FailureGroup, first: CaseOutcome) -> str:
    cause, problem = group.cause, first.problem.words
    if first.status == ERRORED:
        return problem
    if group.is_of_a_clause:
        says = rules.says(rules.clauses[cause.where]).removesuffix(".")
        return f"{problem}, against rule {cause.where}: {says}"
    if rule := _setting_off_by_one(rules, group.smallest[:_TRIED_OFF_BY_ONE]):
        return f"{problem}, as if off by one in {rule}"
    named = cause.traits - {"joker"} if "jokers" in cause.traits else cause.traits
    traits = listed(words for trait, words in IN_WORDS.items() if trait in named)
    return f"{problem}, in {_where_in_words(first, cause)}{f' with {traits}' if traits else ''}"


def _where_in_words(outcome: CaseOutcome, cause: Cause) -> str:
    if outcome.op != GAME:
        return f"`{cause.where}`"
    if cause.where == OPENING_TURN:
        return "a game, in the turn in which a player opens"
    if cause.where == TURN_SO_FAR:
        return "a game"
    return f"a game, at `{cause.where.removeprefix('move-')}`"


def describe_group(examiner: Examiner, group: FailureGroup) -> FailureReport:
    rules, (first, *others) = examiner.rules, group.examples(_EXAMPLES)
    request, reply, record = first.case.request, first.last_reply, ""
    if first.op == GAME:
        record = record_of(rules, examiner.source, request, first.case.truth["replies"])
        explanation = []
    else:
        _, told = full_answer(rules, request)
        explanation = [told.summary, *told.details, *(reason["text"] for reason in told.reasons)]
    start, *moves = steps_of(request)
    steps = [{"id": id, **step} for id, step in enumerate([examiner.named(start), *moves], 1)]
    sent = " ".join(shlex.quote(json.dumps(line)) for line in [{"op": "hello"}, *steps])
    command = examiner.adapter.command
    return {
        "id": first.case.id,
        "cause": str(group.cause),
        "title": _title(rules, group, first),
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


def cause_of(changes: Changes) -> str:
    return f"{PLAYS} " + " ".join(f"{key}={as_typed(value)}" for key, value in changes.items())


def describe_guess(examiner: Examiner, guess: Guess) -> Evidence:
    return {
        "cause": cause_of(guess.changes),
        "changes": guess.changes,
        "explains": len(guess.explained),
        "upsets": guess.upset,
        "example": example_of(examiner, examiner.given, guess.explained[0]),
    }
