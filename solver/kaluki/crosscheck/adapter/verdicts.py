"""Judge one answer by comparing it with the oracle's."""

from typing import Any

from kaluki.crosscheck.adapter import problems
from kaluki.crosscheck.adapter.comparing import compare
from kaluki.crosscheck.adapter.outcomes import AGREED, ERRORED, FIELDS, UNSUPPORTED, CaseOutcome
from kaluki.crosscheck.adapter.problems import ALLOWS, REFUSES
from kaluki.crosscheck.adapter.process import NoAnswer
from kaluki.crosscheck.cases.case import GAME, TURN_SCOPES, CheckCase, case_for, without_pins
from kaluki.errors import InputError
from kaluki.operations.fields import Json, as_whole
from kaluki.rulesets.ruleset import RuleSet


def judge(rules: RuleSet, case: CheckCase, answer: Json | NoAnswer) -> CaseOutcome:
    if case.op == GAME and not isinstance(answer, NoAnswer):
        return _judge_game(rules, case, answer)
    given = _read(case, answer)
    if isinstance(given, CaseOutcome):
        return given
    try:
        return compare(rules, CaseOutcome(case, answer, AGREED), given)
    except InputError as error:
        return CaseOutcome(case, answer, ERRORED, problems.unreadable(error.message))


def _read(
    case: CheckCase, answer: Json | NoAnswer, may_be_empty: bool = False
) -> Json | CaseOutcome:
    """Return the fields to compare, or else the outcome that says why there are none."""
    if isinstance(answer, NoAnswer):
        return CaseOutcome(case, answer, ERRORED, problems.of_the_adapter(answer))
    if answer.get("unsupported") is True:
        return CaseOutcome(case, answer, UNSUPPORTED)
    if answer.get("error"):
        return CaseOutcome(case, answer, ERRORED, problems.OWN_ERROR)
    types = FIELDS[case.op]
    given = {field: as_whole(answer[field]) for field in types if field in answer}
    if not (given or may_be_empty):
        return CaseOutcome(case, answer, ERRORED, problems.none_of(list(types)))
    for field, value in given.items():
        if type(value) not in types[field]:
            return CaseOutcome(case, answer, ERRORED, problems.wrong_type(field))
    return given


def _judge_game(rules: RuleSet, case: CheckCase, answer: Json) -> CaseOutcome:
    """Judge a game up to the first step that differs, since nothing after it can be trusted."""
    replies, has_moved, reached = answer["replies"], False, 0
    for step, (reply, truth) in enumerate(zip(replies, case.truth["replies"], strict=False)):
        here = CaseOutcome(case, answer, AGREED, step=step)
        given = _read(case, reply, may_be_empty=not step)
        if isinstance(given, CaseOutcome):
            if given.status == UNSUPPORTED and step:
                break
            return given._replace(answer=answer, step=step)
        if given.get("legal", truth["legal"]) != truth["legal"]:
            later = [each for each in replies[step + 1 :] if not isinstance(each, NoAnswer)]
            if may_wait(rules, case, step) and later and later[0].get("legal") is False:
                break
            return here.with_problem(REFUSES if truth["legal"] else ALLOWS, truth.get("broken", ()))
        for field, value in given.items():
            if field in truth and not _is_same_state(field, value, truth):
                return here.with_problem(problems.wrong(field))
        has_moved, reached = has_moved or bool(step and truth["legal"]), step
    if not has_moved:
        return CaseOutcome(case, answer, UNSUPPORTED, problems.NO_MOVE)
    return CaseOutcome(case, answer, AGREED, step=reached)


def may_wait(rules: RuleSet, case: CheckCase, step: int) -> bool:
    """Tell whether a program may let a move that dooms its turn pass, and refuse the discard."""
    broken = [rules.clauses[id] for id in case.truth["replies"][step].get("broken", ())]
    verbs = [move["move"] for move in case.request["moves"][step - 1 : step + 1]]
    is_of_the_turn = bool(broken) and all(each.scope in TURN_SCOPES for each in broken)
    return is_of_the_turn and verbs[1:] == ["discard"] and verbs[0] != "discard"


def _is_same_state(field: str, value: Any, truth: Json) -> bool:
    """Compare one field of a position. Cards may be given in any order, or only counted."""
    if field in ("hands", "table"):
        return len(value) == len(truth[field]) and all(map(_is_same_pile, value, truth[field]))
    if field in ("stock", "discards") and isinstance(value, list):
        return bool(len(value) == truth[field])
    return bool(value == truth[field] or (field == "turn" and truth["over"]))


def _is_same_pile(given: Any, cards: list[str]) -> bool:
    if not isinstance(given, list):
        return bool(given == len(cards))
    return sorted(without_pins(str(name).upper() for name in given)) == sorted(without_pins(cards))


def rejudged(rules: RuleSet, outcome: CaseOutcome) -> CaseOutcome | None:
    """Return the outcome under other rules, or None if its case cannot arise under them."""
    case = case_for(rules, outcome.case.request, outcome.case.name)
    return case and judge(rules, case, outcome.answer)
