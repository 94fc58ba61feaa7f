"""A coach is all that the lessons need to know of one game."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple

from kaluki.cards import Cards
from kaluki.games.moves import CountPoints, Move
from kaluki.games.state import StateT
from kaluki.operations.services.play import OTHERS, YOU
from kaluki.rulesets.ruleset import Breaches, RuleSet


@dataclass(frozen=True, slots=True)
class Show(Move):
    """Point to some cards in one's hand, in answer to a question."""

    verb = "show"
    cards: Cards


Answer = Show | CountPoints


class Trap(NamedTuple):
    """A trap is some of the learner's cards that look like a right answer, and are refused."""

    cards: Cards
    breaches: Breaches


class Scene(NamedTuple, Generic[StateT]):
    """A scene is where a lesson begins."""

    state: StateT
    you: int
    trap: Trap | None = None


class Marking(NamedTuple):
    is_right: bool
    words: str


class Quiz(NamedTuple, Generic[StateT]):
    """A quiz is a test of success that is met by an answer, and moves no card."""

    answer: Callable[[Scene[StateT]], Answer]
    hint: Callable[[Scene[StateT]], str]
    mark: Callable[[Scene[StateT], Answer], Marking]


@dataclass(frozen=True)
class Coach(Generic[StateT]):
    # `scenes` yields scenes that have what a lesson's `position` asks. Its flag is set for the
    # first scene that a learner meets, which should show the rule at its plainest.
    scenes: Callable[[RuleSet, Mapping[str, Any], Random, bool], Iterator[Scene[StateT]]]
    # Each feat tells whether the learner has done something since the scene began.
    feats: Mapping[str, Callable[[Scene[StateT], StateT], bool]]
    quizzes: Mapping[str, Quiz[StateT]]
    # `response` gives any move that another player must make before the learner's takes effect.
    response: Callable[[StateT], Move | None] = lambda state: None
    # `owed` gives what the learner's moves so far have left them owing.
    owed: Callable[[StateT], Breaches] = lambda state: ()
    # `good_cards` gives a learner's first whole hand, or no cards if any hand will do.
    good_cards: Callable[[RuleSet, Random], Cards] = lambda rules, chance: ()


def seat_names(rules: RuleSet, wanted: int, you: int = 0) -> tuple[str, ...]:
    """Name as many players as are wanted, or the nearest number that the rules allow."""
    players = min(rules.table_sizes, key=lambda size: abs(size - wanted))
    others = OTHERS[: players - 1]
    return (*others[:you], YOU, *others[you:])
