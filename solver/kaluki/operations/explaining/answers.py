"""Take a request through its operation's steps, under rules that are already loaded."""

from typing import Generic, NamedTuple

from kaluki.operations.explaining.doubts import doubts, open_questions
from kaluki.operations.explaining.grounds import Cited, ground_of_setting, grounds
from kaluki.operations.explaining.unusual_rules import unusual_grounds
from kaluki.operations.fields import Json
from kaluki.operations.operation import Operation, RequestT, ResultT, Words
from kaluki.operations.registry import operation_under, require_game
from kaluki.operations.replies import Answer, AtTables, Explanation, reasons
from kaluki.operations.table_size import at_table, rule_at_table, rulings_by_table, summary_by_table
from kaluki.rulesets.ruleset import RuleSet


class ExplainedResult(NamedTuple, Generic[ResultT]):
    result: ResultT
    explanation: Explanation
    words: Words


def rule_and_explain(
    operation: Operation[RequestT, ResultT], rules: RuleSet, request: RequestT
) -> ExplainedResult[ResultT]:
    """Rule on a typed request. The API, the command line and the protocol all come in here."""
    require_game(rules, operation.name)
    return explain(operation, rules, request, rule_at_table(operation, rules, request))


def bare_reply(rules: RuleSet, data: Json) -> Json:
    """Return the ruling with no words, which is much quicker."""
    operation = operation_under(rules, data["op"])
    return operation.reply(rule_at_table(operation, rules, operation.reader.read(data)))


def brief_answer(rules: RuleSet, data: Json) -> Answer[Json]:
    """Return the ruling and its summary, without looking for grounds or doubts."""
    operation = operation_under(rules, data["op"])
    result = rule_at_table(operation, rules, request := operation.reader.read(data))
    explanation = Explanation(operation.lone_summary(result), operation.is_yes(result))
    explanation = _at_every_table(explanation, rulings_by_table(operation, rules, request, result))
    return Answer({**operation.reply(result), "summary": explanation.summary}, explanation)


def _at_every_table(explanation: Explanation, rulings: list[AtTables]) -> Explanation:
    """Give neither a yes nor a no if the ruling turns on a number of players that is not given."""
    if not rulings:
        return explanation
    return explanation._replace(summary=summary_by_table(rulings), is_yes=None, by_players=rulings)


def full_answer(rules: RuleSet, data: Json) -> Answer[Json]:
    operation = operation_under(rules, data["op"])
    return as_answer(operation, rule_and_explain(operation, rules, operation.reader.read(data)))


def as_answer(
    operation: Operation[RequestT, ResultT], explained: ExplainedResult[ResultT]
) -> Answer[Json]:
    """Write an explained result as the protocol's reply."""
    result, explanation, words = explained
    reply = dict(operation.reply(result))
    if words.faults is not None:
        reply["reasons"] = explanation.reasons
    if words.details is not None or words.provisos:
        reply["details"] = list(explanation.details)
    if explanation.grounds or (reply.get("legal", True) and not explanation.reasons):
        reply["grounds"] = explanation.grounds
    if explanation.by_players:
        reply["by_players"] = explanation.by_players
    reply |= {**words.advice, "summary": explanation.summary}
    reply |= open_questions(list(explanation.otherwise))
    reply |= {"assumes": explanation.assumed_keys, "assumptions": explanation.assumptions}
    return Answer(reply, explanation)


def explain(
    operation: Operation[RequestT, ResultT], rules: RuleSet, request: RequestT, result: ResultT
) -> ExplainedResult[ResultT]:
    seated = at_table(rules, request)
    words, reply, cited = operation.words(seated, request, result), operation.reply(result), []
    faults = reasons(seated, words.faults or ())
    otherwise, assumed_keys = doubts(operation, rules, request, result)
    if not faults and reply.get("legal", True):
        cited = grounds(seated, operation.name, operation.judged_case(seated, request, result))
        behind = operation.settings_behind(result)
        cited += [Cited(ground_of_setting(rules, key), [key]) for key in behind]

    def rules_otherwise(other: RuleSet) -> bool:
        again = operation.rule_again(at_table(other, request), request, result)
        return operation.at_issue(operation.reply(again)) != operation.at_issue(reply)

    unnamed = set(rules.graph.settings(f"operation.{operation.name}"))
    unnamed -= {key for fault in faults for key in fault["settings"]}
    unnamed -= {key for each in cited for key in each.settings}
    rests_on = [*(each.ground for each in cited), *unusual_grounds(rules, unnamed, rules_otherwise)]
    explanation = Explanation(
        summary=operation.summary(result),
        is_yes=operation.is_yes(result),
        details=[*(words.details or ()), *words.provisos],
        reasons=faults,
        otherwise=otherwise,
        assumptions=[rules.sentence(key) for key in assumed_keys],
        assumed_keys=assumed_keys,
        grounds=rests_on,
        provisos=words.provisos,
    )
    by_players = rulings_by_table(operation, rules, request, result)
    return ExplainedResult(result, _at_every_table(explanation, by_players), words)
