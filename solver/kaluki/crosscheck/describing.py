"""A finding and a guess, as the report has them."""

import json
import shlex
from collections.abc import Sequence
from typing import Any, TypedDict

from kaluki.crosscheck.adapter.examiner import Examiner
from kaluki.crosscheck.adapter.outcomes import AGREED, ERRORED, FIELDS, Outcome, fault_in
from kaluki.crosscheck.adapter.process import ABANDONED, NoAnswer
from kaluki.crosscheck.adapter.verdicts import rejudge
from kaluki.crosscheck.cases.case import GAME, steps_of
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
from kaluki.proofs.questions.boundaries import PACK
from kaluki.protocol.examples import question
from kaluki.rulesets.provenance import ClauseCredit, describe_clause
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import as_typed
from kaluki.wording import listed

_EXAMPLES, _TRIED_NEXT_DOOR = 3, 12


class FailureExample(TypedDict):
    question: str
    request: Json
    answer: Json | None
    expected: Json


class FindingReport(FailureExample):
    id: str
    cause: str  # its line in a list of known failures
    title: str
    status: str
    problem: str
    asked: bool  # not once the adapter has failed too often
    failures: int
    explanation: list[str]
    rules: list[ClauseCredit]
    examples: list[FailureExample]  # others, unlike the first
    record: str  # of a whole game
    stderr: str
    reproduce: str


class Evidence(TypedDict):
    cause: str
    changes: dict[str, Any]
    explains: int
    upsets: int
    example: FailureExample


def example_of(examiner: Examiner, rules: RuleSet, outcome: Outcome) -> FailureExample:
    request, truth, answer = outcome.case.request, outcome.case.truth, outcome.answer
    if outcome.case.op == GAME:
        request, truth = steps_of(request)[outcome.step], truth["replies"][outcome.step]
        answer = answer if isinstance(answer, NoAnswer) else answer["replies"][outcome.step]
        mover = (
            f"{seat_names(request['seat'] + 1)[-1]}: {move_in_words(rules, request)}"
            if outcome.step
            else "the deal"
        )
        asked = f"Step {outcome.step} of a game, {mover}"
    else:
        request, asked = examiner.named(request), question(rules, request)
    fields = [field for field in FIELDS[outcome.case.op] if field in truth]
    if isinstance(answer, NoAnswer):
        given = None
    elif outcome.case.op == GAME and outcome.differs:  # a whole table would bury what differs
        fields = [field for field in fields if field in ("legal", outcome.problem.field)]
        given = {field: answer[field] for field in fields if field in answer}
    else:
        given = {key: value for key, value in answer.items() if key != "id"}
    return {
        "question": asked,
        "request": request,
        "answer": given,
        "expected": {f: truth[f] for f in fields},
    }


def _rule_next_door(rules: RuleSet, examples: Sequence[Outcome]) -> str:
    """A number that the program seems to have one too high or too low."""
    op = examples[0].case.op
    if op == GAME and rules.game.name != "rummy":
        return ""
    for key in rules.graph.settings(f"operation.{'opening' if op == GAME else op}"):
        value, limits = rules.choices[key].value, rules.game.settings[key].range
        if key.startswith(f"{PACK}."):
            continue
        if limits and type(value) is int and rules.matters(key) and not rules.choices[key].is_unset:
            for other in (
                each for each in (value + 1, value - 1) if limits[0] <= each <= limits[1]
            ):
                if all(
                    rejudge(rules.changed({key: other}), each).status == AGREED for each in examples
                ):
                    return f"{key}: {rules.sentence(key).removesuffix('.')}"
    return ""


def _title(rules: RuleSet, finding: FailureGroup, first: Outcome) -> str:
    cause, problem = finding.cause, first.problem.words
    if first.status == ERRORED:
        return problem
    if finding.is_of_a_clause:
        says = rules.says(rules.clauses[cause.where]).removesuffix(".")
        return f"{problem}, against rule {cause.where}: {says}"
    if rule := _rule_next_door(rules, finding.smallest[:_TRIED_NEXT_DOOR]):
        return f"{problem}, as if off by one in {rule}"
    named = cause.traits - {"joker"} if "jokers" in cause.traits else cause.traits
    traits = listed(words for trait, words in IN_WORDS.items() if trait in named)
    return f"{problem}, in {_setting_of(first, cause)}{f' with {traits}' if traits else ''}"


def _setting_of(outcome: Outcome, cause: Cause) -> str:
    if outcome.case.op != GAME:
        return f"`{cause.where}`"
    if cause.where == OPENING_TURN:
        return "a game, in the turn in which a player opens"
    if cause.where == TURN_SO_FAR:
        return "a game"
    return f"a game, at `{cause.where.removeprefix('move-')}`"


def describe_finding(examiner: Examiner, finding: FailureGroup) -> FindingReport:
    rules, (first, *others) = examiner.rules, finding.examples(_EXAMPLES)
    request, fault, record = first.case.request, fault_in(first), ""
    if first.case.op == GAME:
        record = record_of(rules, examiner.source, request, first.case.truth["replies"])
        explanation = []
    else:
        _, told = full_answer(rules, request)
        explanation = [told.summary, *told.details, *(reason["text"] for reason in told.reasons)]
    start, *moves = steps_of(request)
    lines = [
        {"op": "hello"},
        *({"id": id, **step} for id, step in enumerate([examiner.named(start), *moves], 1)),
    ]
    sent = " ".join(shlex.quote(json.dumps(line)) for line in lines)
    command = examiner.adapter.command
    return {
        "id": first.case.id,
        "cause": str(finding.cause),
        "title": _title(rules, finding, first),
        "status": first.status,
        "problem": first.problem.words,
        "asked": finding.cause.what != ABANDONED,
        "failures": len(finding.failures),
        **example_of(examiner, rules, first),
        "explanation": explanation,
        "rules": [describe_clause(rules, rules.clauses[id]) for id in first.broken],
        "examples": [example_of(examiner, rules, each) for each in others],
        "record": record,
        "stderr": fault.stderr if fault else "",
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
