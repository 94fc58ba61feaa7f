"""Take a request through its operation's steps, under rules that are already loaded."""

from typing import Any

from kaluki.operations.explaining.doubts import doubts
from kaluki.operations.explaining.grounds import Cited, ground_of_setting, grounds
from kaluki.operations.explaining.unusual_rules import unusual_grounds
from kaluki.operations.fields import Json
from kaluki.operations.operation import Operation, RequestT, ResultT
from kaluki.operations.registry import operation_under
from kaluki.operations.replies import Answer, Explanation, Ground, reasons
from kaluki.rulesets.ruleset import RuleSet


def bare_reply(rules: RuleSet, data: Json) -> Json:
    """The ruling with no words, which is much quicker."""
    operation = operation_under(rules, data["op"])
    return operation.reply(operation.rule(rules, operation.reader.read(data)))


def brief_answer(rules: RuleSet, data: Json) -> Answer[Json]:
    """The ruling and its summary."""
    operation = operation_under(rules, data["op"])
    result = operation.rule(rules, operation.reader.read(data))
    summary = operation.lone_summary(result)
    reply = {**operation.reply(result), "summary": summary}
    return Answer(reply, Explanation(summary, operation.is_yes(result)))


def full_answer(rules: RuleSet, data: Json) -> Answer[Json]:
    operation = operation_under(rules, data["op"])
    request = operation.reader.read(data)
    return explained(operation, rules, request, operation.rule(rules, request))


def explained(
    operation: Operation[RequestT, ResultT], rules: RuleSet, request: RequestT, result: ResultT
) -> Answer[Json]:
    words, summary = operation.words(rules, request, result), operation.summary(result)
    faults, doubted = reasons(rules, words.faults or ()), doubts(operation, rules, request, result)
    reply: dict[str, Any] = dict(operation.reply(result))
    if words.faults is not None:
        reply["reasons"] = faults
    if words.details is not None:
        reply["details"] = words.details
    is_allowed, cited = reply.get("legal", True) and not faults, []
    if is_allowed:
        cited = grounds(rules, operation.name, operation.judged_case(rules, request, result))
        behind = operation.settings_behind(result)
        cited += [Cited(ground_of_setting(rules, key), [key]) for key in behind]
    spoken_of = {key for fault in faults for key in fault["settings"]}
    spoken_of |= {key for each in cited for key in each.settings}
    rests_on = [each.ground for each in cited]
    rests_on += _unusual_rules(operation, rules, request, result, spoken_of)
    if is_allowed or rests_on:
        reply["grounds"] = rests_on
    explanation = Explanation(
        summary=summary,
        is_yes=operation.is_yes(result),
        details=words.details or (),
        reasons=faults,
        otherwise=doubted["otherwise"],
        assumptions=doubted["assumptions"],
        grounds=rests_on,
    )
    return Answer({**reply, **words.advice, "summary": summary, **doubted}, explanation)


def _unusual_rules(
    operation: Operation[RequestT, ResultT],
    rules: RuleSet,
    request: RequestT,
    result: ResultT,
    spoken_of: set[str],
) -> list[Ground]:
    """Those that decide this ruling, and that the rules already named do not cover."""
    outcome = operation.at_issue(operation.reply(result))

    def rules_otherwise(other: RuleSet) -> bool:
        again = operation.rule_again(other, request, result)
        return operation.at_issue(operation.reply(again)) != outcome

    bearing = set(rules.graph.settings(f"operation.{operation.name}"))
    return list(unusual_grounds(rules, bearing - spoken_of, rules_otherwise))
