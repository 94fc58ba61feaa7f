"""A sitting reads the answers so far, and chooses what to ask next."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from kaluki.errors import InputError, quote, suggest
from kaluki.operations.interview.possible import GivenAnswer, Possible, clash, information
from kaluki.operations.interview.questions import (
    NOT_APPLICABLE,
    InterviewQuestion,
    QuestionBank,
    Values,
    question_bank,
)
from kaluki.operations.services.rules import NamedRuleJson, describe_named
from kaluki.rulesets.catalogue import catalogue, changes_for
from kaluki.rulesets.game import game_named, index
from kaluki.rulesets.library import shipped, shipped_names
from kaluki.rulesets.ruleset import RuleSet

UNKNOWN, NONE = "don't know", "none"
GAME, HOUSE_RULES = "game", "house-rules"  # These are the first question and the last.
SHORT = 12  # A short interview has this many questions at most, counting those two.


class QuestionJson(TypedDict):
    id: str
    asks: str
    options: list[str]
    numbers: NotRequired[list[int]]  # They are the least and the most, if it takes other numbers.
    house_rules: NotRequired[list[NamedRuleJson]]  # It takes any of these names, with commas.


class AnsweredQuestion(QuestionJson):
    answer: str


def _banks() -> list[QuestionBank]:
    return [question_bank(game_named(name)) for name in index()]


def game_question() -> QuestionJson:
    options = [bank.described for bank in _banks()]
    return {"id": GAME, "asks": "Which kind of game do you play?", "options": [*options, UNKNOWN]}


def _house_rules_question() -> QuestionJson:
    asks = "Do you also play any of these house rules?"
    return {"id": HOUSE_RULES, "asks": asks, "options": [NONE, UNKNOWN]}


def described(question: InterviewQuestion, options: Sequence[str]) -> QuestionJson:
    found: QuestionJson = {"id": question.id, "asks": question.asks, "options": [*options, UNKNOWN]}
    if question.numbers:
        found["numbers"] = [question.numbers[0], question.numbers[-1]]
    return found


class Sitting:
    def __init__(self, given: Mapping[str, Any]) -> None:
        self.bank = _bank_for(given)
        self.choices = self.bank.choices_with(given)
        self.ticked: Values = {}  # These are the settings of the named rules that were picked.
        self.asked = [self._read(id, answer) for id, answer in given.items()]
        self.answers: list[GivenAnswer] = [
            (self.bank.questions[each["id"]], each["answer"])
            for each in self.asked
            if each["id"] in self.bank.questions and each["answer"] != UNKNOWN
        ]
        self.possible, self._given = Possible(self.choices, self.answers), set(given)

    def _read(self, id: str, answer: Any) -> AnsweredQuestion:
        questions = self.bank.questions
        if id == GAME:
            asked = game_question()
        elif id == HOUSE_RULES:
            asked = _house_rules_question()
        elif id in questions:
            asked = described(questions[id], questions[id].options_among(self.choices))
            answer = questions[id].as_worded_today(answer)
        else:
            raise InputError(f"{quote(id)} is not a question", suggest(id, questions))
        if answer == "no" and NOT_APPLICABLE in asked["options"]:  # Protocol 1 allows "no" for it.
            answer = NOT_APPLICABLE
        if answer in asked["options"]:
            return {**asked, "answer": answer}
        if id == HOUSE_RULES:
            names = re.split(r"[,;]", answer) if isinstance(answer, str) else answer
            self.ticked = changes_for(names, self.bank.game)
            return {**asked, "answer": ", ".join(" ".join(name.split()) for name in names) or NONE}
        if id in questions and questions[id].value_for(answer) is not None:
            return {**asked, "answer": str(int(answer))}
        hint = suggest(answer, asked["options"])
        if id in questions and (numbers := questions[id].numbers):
            whole = "whole number" if numbers.step == 1 else f"multiple of {numbers.step}"
            hint = f"Give a {whole} from {numbers[0]} to {numbers[-1]}."
        raise InputError(f"{quote(answer)} is not an answer to “{asked['asks']}”", hint)

    def clashing(self) -> list[str]:
        """Return the ids of some questions whose answers cannot all hold, if there are any."""
        if self.possible.is_impossible:
            return [question.id for question, _ in clash(self.choices, self.answers)]
        settled = self.possible.settled()
        gainsaid = {key for key, value in self.ticked.items() if settled.get(key, value) != value}
        ids = [question.id for question, _ in self.answers if gainsaid & set(question.about)]
        return [*ids, HOUSE_RULES] if ids else []

    def unsettled(self, ask_all: bool) -> list[InterviewQuestion]:
        unasked = (each for each in self.bank.questions.values() if each.id not in self._given)
        return [each for each in unasked if ask_all or len(self.possible.answers_to(each)) > 1]

    @property
    def room(self) -> int:
        """Return how many more questions a short interview can ask before its last."""
        return max(0, SHORT - 1 - len(self._given - {HOUSE_RULES}))

    def _variety(self, question: InterviewQuestion) -> float:
        """Measure how much the shipped rule sets disagree, of those that fit related answers."""
        related = [each for each in self.answers if set(each[0].about) & set(question.about)]
        alike = (
            rules
            for rules in map(shipped, shipped_names(self.bank.game.name))
            if all(asked.answer(rules) == answer for asked, answer in related)
        )
        return information(Counter(map(question.answer, alike)))

    def next_question(
        self, unsettled: Sequence[InterviewQuestion], nearest: Sequence[RuleSet]
    ) -> QuestionJson:
        """Choose a question that tells the nearest rule sets apart.

        Failing that, a short interview asks where rule sets vary most. The rest go stage by stage.
        """
        if not self.asked:
            return game_question()

        def priority(question: InterviewQuestion) -> tuple[float, float, int, float]:
            narrows = information(Counter(map(question.answer, nearest)))
            varies = self._variety(question) if self.room > 0 else 0
            unknown = information(self.possible.answers_to(question))
            return -narrows, -varies, question.stage, -unknown

        waiting = {question.id for question in unsettled}
        chosen = min((each for each in unsettled if waiting.isdisjoint(each.after)), key=priority)
        answers = self.possible.answers_to(chosen)
        options = chosen.options_among(self.choices)
        still_possible = [option for option in options if option in answers]
        return described(chosen, still_possible if len(answers) > 1 else options)

    def house_rules_question(self, rules: RuleSet) -> QuestionJson | None:
        """Offer the named rules that would have a bearing, and that no other question covers."""
        if HOUSE_RULES in self._given:
            return None
        offered = [
            describe_named(rule)
            for rule in catalogue(rules.game).values()
            if rule.sets.keys() - self.bank.choices.keys()
            and any(map(rules.changed({**rule.needs, **rule.changes()}).matters, rule.sets))
        ]
        return {**_house_rules_question(), "house_rules": offered}


def _bank_for(given: Mapping[str, Any]) -> QuestionBank:
    """Return the questions of the game that is named or answered about, or else the first's."""
    banks = _banks()
    named = [bank for bank in banks if bank.described == given.get(GAME)]
    return (named or [bank for bank in banks if bank.questions.keys() & given.keys()] or banks)[0]
