"""Find an operation by name. Each module loads on first use, to keep a cold start short."""

from functools import cache
from importlib import import_module
from typing import Any

from kaluki.operations.fields import Json
from kaluki.operations.operation import Operation, Service
from kaluki.rulesets.game import game_named
from kaluki.rulesets.ruleset import RuleSet

CHECKABLE_BY_GAME = {  # `crosscheck` asks these of other programs.
    "rummy": ("meld", "opening", "penalty", "layoff", "swap", "best", "turn", "score"),
    "stops": ("score", "poker", "stops"),
}
CHECKABLE = tuple(dict.fromkeys(op for ops in CHECKABLE_BY_GAME.values() for op in ops))
_OF_ANY_GAME = ("mistake",)
RULINGS_BY_GAME = {  # Add here any operation that `crosscheck` has no cases for.
    "rummy": (*CHECKABLE_BY_GAME["rummy"], *_OF_ANY_GAME),
    "stops": (*CHECKABLE_BY_GAME["stops"], *_OF_ANY_GAME),
}
_OF_ONE_GAME = (op for ops in RULINGS_BY_GAME.values() for op in ops if op not in _OF_ANY_GAME)
RULINGS = (*dict.fromkeys(_OF_ONE_GAME), *_OF_ANY_GAME)
GAME_OPS = ("start", "move")  # `crosscheck` plays whole hands with these.
SERVICES = ("hello", "rules", "sides", "referee", "sheet", "play", "interview", *GAME_OPS)


@cache
def operation(game: str, op: str) -> Operation[Any, Any]:
    module = f"kaluki.operations.{op if op in _OF_ANY_GAME else f'{game}.{op}'}"
    found: Operation[Any, Any] = import_module(module).OPERATION
    return found


@cache
def service(op: str) -> Service[Any]:
    found: Service[Any] = import_module(f"kaluki.operations.services.{op}").SERVICE
    return found


def games_of(op: str) -> list[str]:
    return [game for game, ops in RULINGS_BY_GAME.items() if op in ops]


def games_side_by_side(request: Json) -> list[str]:
    """Return the games whose rule sets answer a request that names none."""
    first = games_of(op := request["op"])[0]
    asked = operation(first, op)
    return asked.games_for(asked.reader.read(request)) if op in _OF_ANY_GAME else [first]


def require_game(rules: RuleSet, op: str) -> None:
    if op not in RULINGS_BY_GAME[rules.game.name]:
        rules.require_game(game_named(games_of(op)[0]), op)


def operation_under(rules: RuleSet, op: str) -> Operation[Any, Any]:
    require_game(rules, op)
    return operation(rules.game.name, op)
