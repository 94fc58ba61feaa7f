"""Find the open questions and assumptions behind a ruling, by trying it the other way."""

from collections.abc import Sequence
from typing import Any

from kaluki.errors import InputError, Undecided
from kaluki.operations.operation import Operation, RequestT, ResultT
from kaluki.operations.replies import OpenQuestions, OtherReading
from kaluki.operations.table_size import at_table
from kaluki.rulesets.provenance import standing_of
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import Choice


def values_to_try(rules: RuleSet, key: str) -> Sequence[Any]:
    """Return a setting's other readings if it is in doubt, or its neighbours if it is assumed."""
    choice = rules.choices[key]
    if choice.status == "assumed":
        return rules.game.settings[key].neighbours(choice.value)
    return choice.others if choice.is_in_doubt else ()


def _unsettled_choices(rules: RuleSet) -> dict[str, Choice]:
    return {k: c for k, c in rules.choices.items() if c.is_in_doubt or c.status == "assumed"}


def doubts(
    operation: Operation[RequestT, ResultT], rules: RuleSet, request: RequestT, result: ResultT
) -> tuple[list[OtherReading], list[str]]:
    """Return the readings that give another ruling, and the assumed settings that it rests on."""
    outcome = operation.at_issue(operation.reply(result))

    def other_ruling(key: str, value: Any) -> str | None:
        """Return the ruling under this value in a sentence, or None if it is the same."""
        try:
            changed = at_table(rules.changed({key: value}), request)
            other = operation.rule_again(changed, request, result)
        except InputError:
            return "This position could not arise."
        except Undecided:
            return "Undecided."
        is_same = operation.at_issue(operation.reply(other)) == outcome
        return None if is_same else operation.lone_summary(other)

    bearing = rules.graph.settings(f"operation.{operation.name}")
    declared, otherwise, assumes = operation.rests_on(request, result), [], []
    for key, choice in rules.part(_unsettled_choices).items():
        values = values_to_try(rules, key) if key in bearing else ()
        if choice.is_in_doubt:
            for value in values:
                if (summary := other_ruling(key, value)) is not None:
                    otherwise.append(other_reading(rules, key, value, summary))
        elif key in declared or any(other_ruling(key, value) is not None for value in values):
            assumes.append(key)
    return otherwise, assumes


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
