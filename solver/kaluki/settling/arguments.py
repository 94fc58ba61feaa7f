"""Read the questions that players argue over. `rules/games/arguments.toml` gives their format."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from kaluki.errors import InputError
from kaluki.operations.fields import Json
from kaluki.rulesets.definitions import shipped_definitions
from kaluki.rulesets.document import games_file
from kaluki.rulesets.game import GameDefinition, game_named
from kaluki.rulesets.mistakes import PARTS

LONGEST_QUESTION = 300


class Argument(NamedTuple):
    """An argument is one question about the rules, with the ways in which people ask it."""

    id: str
    game: GameDefinition
    topic: str
    asks: str
    also: Sequence[str]
    about: Sequence[str]
    says: Sequence[str]
    yes_if: str = ""
    no_if: str = ""
    yes_if_legal: bool = False
    only_if: str = ""
    if_moot: str = ""
    example: Sequence[Json] = ()
    opposite_of: str = ""
    twin: str = ""

    @property
    def matter(self) -> str:
        """Return the id that this argument shares with its opposite."""
        return self.opposite_of or self.id


def require_short(question: str) -> None:
    if len(question) > LONGEST_QUESTION:
        problem = f"the question is over the limit of {LONGEST_QUESTION} characters"
        raise InputError(problem, "Ask one thing at a time.", "too-large")


@cache
def _shared() -> dict[str, Any]:
    return games_file("arguments.toml")


@cache
def players_words() -> Mapping[str, Any]:
    return games_file("words.toml")


def topics(game: GameDefinition) -> Mapping[str, str]:
    """Return the titles of a game's topics, by id."""
    titles: dict[str, str] = _shared()["topics"][game.name]
    return titles


def words_for_rule_sets() -> Mapping[str, Sequence[str]]:
    words: dict[str, list[str]] = _shared()["rule_sets"]
    return words


def matters_with_no_rule() -> dict[str, list[str]]:
    """Return the wordings of each matter that the book is known not to rule on."""
    return {id: lines.splitlines() for id, lines in _shared()["no_rule"].items()}


@cache
def arguments() -> Mapping[str, Argument]:
    """Return every game's arguments, by id."""
    games = map(game_named, _shared()["topics"])
    return {each.id: each for game in games for t in topics(game) for each in _of_topic(game, t)}


def arguments_on(game: GameDefinition, topic: str) -> list[Argument]:
    """Return a topic's arguments, leaving out those that only ask another the other way round."""
    listed = (each for each in arguments().values() if (each.game, each.topic) == (game, topic))
    return [each for each in listed if not each.opposite_of]


def _of_topic(game: GameDefinition, topic: str) -> Iterator[Argument]:
    tables = game.read(f"arguments/{topic}.toml")
    for id, own in tables.items():
        table = tables.get(own.get("opposite_of"), {}) | own
        lists = {
            "also": table["also"].splitlines(),
            "about": table["about"].split(),
            "says": table.get("says", table["about"]).split(),
        }
        yield Argument(id=id, game=game, topic=topic, **table | lists)


def about(argument: Argument) -> list[str]:
    """Return what an argument is about, with its settings' clauses and its mistake's settings."""
    game = argument.game
    mistakes = (game.mistakes[name] for name in argument.about if name in game.mistakes)
    keys = [mistake.key(part) for mistake in mistakes for part in PARTS]
    return [*with_clauses(game, argument.about), *keys]


def with_clauses(game: GameDefinition, names: Sequence[str]) -> list[str]:
    shipped = shipped_definitions(game)
    clauses = (clause for scope in game.scopes for clause in shipped.clauses(scope).values())
    return list(dict.fromkeys([*names, *(c.id for c in clauses if set(c.basis) & set(names))]))
