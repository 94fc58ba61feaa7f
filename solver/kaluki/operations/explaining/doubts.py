"""Find the open questions and assumptions behind a ruling, by trying it the other way."""

from typing import Any

from kaluki.errors import InputError, Undecided
from kaluki.operations.operation import Operation, RequestT, ResultT
from kaluki.operations.replies import Doubts, OpenQuestions, OtherReading
from kaluki.rulesets.provenance import standing_of
from kaluki.rulesets.ruleset import RuleSet


def doubts(
    operation: Operation[RequestT, ResultT], rules: RuleSet, request: RequestT, result: ResultT
) -> Doubts:
    outcome = operation.at_issue(operation.reply(result))

    def other_ruling(key: str, value: Any) -> str | None:
        """Return the ruling under this value in a sentence, or None if it is the same."""
        try:
            other = operation.rule_again(rules.changed({key: value}), request, result)
        except InputError:
            return "This position could not arise."
        except Undecided:
            return "Undecided."
        is_same = operation.at_issue(operation.reply(other)) == outcome
        return None if is_same else operation.lone_summary(other)

    bearing = rules.graph.settings(f"operation.{operation.name}")
    declared, otherwise, assumes = operation.rests_on(request, result), [], []
    for key, choice in rules.choices.items():
        if choice.is_in_doubt and key in bearing:
            for value in choice.others:
                if (summary := other_ruling(key, value)) is not None:
                    otherwise.append(other_reading(rules, key, value, summary))
        elif choice.status == "assumed":
            values = rules.game.settings[key].neighbours(choice.value) if key in bearing else ()
            if key in declared or any(other_ruling(key, value) is not None for value in values):
                assumes.append(key)
    assumptions = [rules.sentence(key) for key in assumes]
    return {**open_questions(otherwise), "assumes": assumes, "assumptions": assumptions}


def other_reading(rules: RuleSet, key: str, value: Any, summary: str) -> OtherReading:
    setting = rules.game.settings[key]
    return {
        "key": key,
        "value": value,
        "asks": setting.asks,
        "says": setting.sentence(value),
        "summary": summary,
        "standing": standing_of(rules.choices[key]),
    }


def open_questions(otherwise: list[OtherReading]) -> OpenQuestions:
    keys = list(dict.fromkeys(each["key"] for each in otherwise))
    return {"depends_on": keys, "otherwise": otherwise}
