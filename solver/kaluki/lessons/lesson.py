"""Read a game's `lessons.toml`, and find what a lesson says under one rule set."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.ruleset import RuleSet
from kaluki.text.teaching import Passage, is_rare, paragraph


class Lesson(NamedTuple):
    """A lesson is one step of the path. `rules/games/rummy/lessons.toml` describes its fields."""

    id: str
    title: str
    paragraphs: Sequence[str]
    teaches: Sequence[str]
    task: str
    verbs: Sequence[str]
    position: Mapping[str, Any]
    success: str
    when: str = "true"
    missed: str = ""
    several_moves: bool = False
    face_up: bool = False


@cache
def lessons_file(game: GameDefinition) -> Mapping[str, Any]:
    return game.read("lessons.toml")


def lessons_of(rules: RuleSet) -> list[Lesson]:
    """Return the lessons that apply under these rules, in the order of the path."""
    every = (Lesson(**table) for table in lessons_file(rules.game)["lesson"])
    return [lesson for lesson in every if rules.holds(lesson.when)]


def the_rule(rules: RuleSet, lesson: Lesson) -> list[Passage]:
    """Return the one passage to repeat after a wrong answer: the first that `teaches` names."""
    at_once, _ = what_it_teaches(rules, lesson)
    return [each for name in lesson.teaches for each in at_once if each.is_among([name])][:1]


def what_it_teaches(rules: RuleSet, lesson: Lesson) -> tuple[list[Passage], list[Passage]]:
    """Return the passages to say at once, and then the rest of their paragraphs.

    An unusual rule is said at once, since it is what sets these rules apart.
    """

    def comes_first(passage: Passage) -> bool:
        keys = () if passage.id or is_rare(rules, passage) else passage.keys
        is_unusual = any(rules.game.settings[k].is_optional and not rules.is_idle(k) for k in keys)
        return is_unusual or passage.is_a_house_rule(rules) or passage.is_among(lesson.teaches)

    passages = [each for name in lesson.paragraphs for each in paragraph(rules, name)]
    return [*filter(comes_first, passages)], [each for each in passages if not comes_first(each)]
