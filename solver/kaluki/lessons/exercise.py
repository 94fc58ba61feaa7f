"""Set a lesson in a position, and judge what the learner does there."""

import re
from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple

from kaluki.card_reading import read_cards
from kaluki.cards import spell
from kaluki.errors import InputError
from kaluki.games.codec import move_text
from kaluki.games.moves import CountPoints, Move, Refusal
from kaluki.games.state import GameState
from kaluki.lessons.coach import Answer, Scene, Show
from kaluki.lessons.coaches import coach_of
from kaluki.lessons.lesson import Lesson, lessons_of
from kaluki.play.match import Match, match_from
from kaluki.rulesets.ruleset import Breaches, RuleSet


class Outcome(NamedTuple):
    """An outcome is what comes of one try. After a wrong one, the match is as it was."""

    status: Literal["done", "going-on", "refused", "missed"]
    match: Match
    breaches: Breaches = ()  # The breaches say why the try is refused, or what it has left owing.
    words: str = ""


class Hint(NamedTuple):
    move: str  # `attempt` takes this text.
    words: str


class Exercise:
    """An exercise is a lesson in one scene."""

    def __init__(self, rules: RuleSet, lesson: Lesson, scene: Scene[GameState]) -> None:
        self.rules, self.lesson, self.scene = rules, lesson, scene
        self.start = match_from(scene.state, ())
        self._coach = coach_of(rules)
        self._quiz = self._coach.quizzes.get(lesson.success)

    def attempt(self, match: Match, text: str) -> Outcome:
        """Judge a move, written as in a record, or the answer to a quiz."""
        if self._quiz:
            is_right, words = self._quiz.mark(self.scene, self._answer_in(text))
            return Outcome("done" if is_right else "missed", match, words=words)
        after = self._after(match, match.read(text))
        if isinstance(after, Refusal):
            return Outcome("refused", match, after.breaches)
        if self._is_done(after):
            return Outcome("done", after)
        if self.lesson.several_moves and self._shortest_way(after):
            return Outcome("going-on", after, self._coach.owed(after.state))
        return Outcome("missed", match, words=self.lesson.missed)

    def hint(self, match: Match) -> Hint | None:
        """Return the next step to success, if there is a way."""
        if self._quiz:
            return Hint(_answer_text(self._quiz.answer(self.scene)), self._quiz.hint(self.scene))
        for move in self._shortest_way(match):
            return Hint(move_text(move), match.game.words.instruction(match.state, move))
        return None

    def is_a_test(self) -> bool:
        """Tell whether the learner can succeed here, and has not done so by sitting still."""
        return bool(self._quiz or (not self._is_done(self.start) and self.hint(self.start)))

    def _is_done(self, match: Match) -> bool:
        return self._coach.feats[self.lesson.success](self.scene, match.state)

    def _after(self, match: Match, move: Move) -> Match | Refusal:
        after = match.make(move, self.scene.you)
        while isinstance(after, Match) and (response := self._coach.response(after.state)):
            after = after.after(response)
        return after

    def _shortest_way(self, match: Match) -> Sequence[Move]:
        """Return the fewest moves of the lesson's kinds that succeed, within the learner's turn."""
        waiting = deque[tuple[Match, tuple[Move, ...]]]([(match, ())])
        while waiting:
            now, way = waiting.popleft()
            is_yours = now.state.to_act == self.scene.you and not now.state.hand_is_over
            for move in now.legal_moves() if is_yours else ():
                after = self._after(now, move) if move.verb in self.lesson.verbs else None
                if isinstance(after, Match) and self._is_done(after):
                    return *way, move
                if isinstance(after, Match) and self.lesson.several_moves:
                    waiting.append((after, (*way, move)))
        return ()

    def _answer_in(self, text: str) -> Answer:
        verb, _, rest = text.partition(" ")
        if verb == Show.verb:
            return Show(read_cards(rest))
        if len(numbers := re.findall(r"\d{1,9}", rest)) != 1:
            raise InputError("give one number, such as 18")
        return CountPoints(int(numbers[0]))


def _answer_text(answer: Answer) -> str:
    return f"{answer.verb} {spell(answer.cards) if isinstance(answer, Show) else answer.points}"


@lru_cache(maxsize=32)  # Each move of a lesson asks for its exercise again.
def exercise_for(rules: RuleSet, lesson_id: str, number: int = 0) -> Exercise | None:
    """Return the exercise that has this number, or None if these rules have none."""
    lesson = next((each for each in lessons_of(rules) if each.id == lesson_id), None)
    if not lesson:
        return None
    chance = Random(f"{lesson_id} {number}")
    scenes = coach_of(rules).scenes(rules, lesson.position, chance, number == 0)
    return next(filter(Exercise.is_a_test, (Exercise(rules, lesson, s) for s in scenes)), None)
