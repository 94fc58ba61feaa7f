"""Read the questions of a game's `interview.toml`. Their answers come from the engine."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any

from kaluki.errors import InputError
from kaluki.operations.explaining.answers import bare_reply
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.library import load
from kaluki.rulesets.ruleset import RuleSet

NOT_APPLICABLE = "does not apply"
Values = dict[str, Any]  # These are some settings' values, by key.
Choices = Mapping[str, Sequence[Any]]  # These are the values that each setting may have.


def every_combination(keys: Sequence[str], choices: Choices) -> list[Values]:
    combinations = product(*(choices[key] for key in keys))
    return [dict(zip(keys, values, strict=True)) for values in combinations]


def _yes_or_no(is_so: object) -> str:
    return "yes" if is_so else "no"


class InterviewQuestion:
    def __init__(self, id: str, entry: Mapping[str, Any], bank: "QuestionBank") -> None:
        self.id, self._entry, self._bank = id, entry, bank
        self.asks: str = entry["asks"]
        self.stage: int = entry["stage"]
        self.about: list[str] = entry["about"]
        self.after: list[str] = entry.get("after", [])
        self._answers: dict[tuple[Any, ...], str] = {}
        self.answer = cache(self._answer)

    def options_among(self, choices: Choices) -> list[str]:
        answers = {*map(self.answer_with, every_combination(self.about, choices))}
        return sorted(answers, key=lambda a: (a != "yes", a == NOT_APPLICABLE, len(a), a))

    @property
    def numbers(self) -> range:
        """Return the numbers that the question takes besides its options, for its last setting."""
        ends, times = self._bank.game.settings[self.about[-1]].range, self._entry.get("number", 0)
        return range(ends[0] * times, ends[1] * times + 1, times) if ends and times else range(0)

    def value_for(self, answer: Any) -> int | None:
        """Return the value of the question's last setting, if the answer is among `numbers`."""
        if re.fullmatch(r"[0-9]{1,9}", str(answer)) and int(answer) in self.numbers:
            return int(answer) // int(self._entry["number"])
        return None

    def as_worded_today(self, answer: Any) -> Any:
        """Reword an answer that an earlier release stored. Any other stays as it is."""
        key, earlier = self.about[-1], self._entry.get("earlier", {})
        if not (isinstance(answer, str) and answer in earlier):
            return answer
        return self.answer_with({key: self._bank.choices[key][earlier[answer]]})

    def _answer(self, rules: RuleSet) -> str:
        """Return what a player who follows these rules would say."""
        if "holds" in self._entry:
            return _yes_or_no(rules.holds(self._entry["holds"]))
        if "request" not in self._entry:
            key = self.about[-1]
            value = rules.choices[key].value
            if not rules.matters(key):
                return NOT_APPLICABLE
            return str(value) if type(value) is int else rules.sentence(key)
        try:
            found = bare_reply(rules, self._entry["request"])[self._entry.get("field", "legal")]
        except InputError:
            found = None
        return str(found) if type(found) is int else _yes_or_no(found)

    def answer_with(self, values: Values) -> str:
        own = tuple(values[key] for key in self.about)
        if own not in self._answers:
            changes = dict(zip(self.about, own, strict=True))
            self._answers[own] = self._answer(self._bank.base.changed(changes))
        return self._answers[own]


class QuestionBank:
    def __init__(self, game: GameDefinition) -> None:
        self.game, data = game, game.read("interview.toml")
        self.described: str = data["described"]
        self.choices: Choices = {
            key: [*map(game.settings[key].read, values)] for key, values in data["choices"].items()
        }
        self.base = load(data["base"], data.get("with"))
        self.questions = {
            id: InterviewQuestion(id, entry, self) for id, entry in data["question"].items()
        }

    def choices_with(self, answers: Mapping[str, Any]) -> Choices:
        """Return the choices, with each number of their own that the players have given."""
        choices = dict(self.choices)
        for id in answers.keys() & self.questions.keys():
            key, value = self.questions[id].about[-1], self.questions[id].value_for(answers[id])
            if value is not None and value not in choices[key]:
                choices[key] = [*choices[key], value]
        return choices


question_bank = cache(QuestionBank)
