"""Route a request to its operation, under the rules that it names."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

from kaluki.errors import InputError, Undecided, at, quote, suggest
from kaluki.oracle.doubts import doubts
from kaluki.oracle.operation import Operation, Reply, Request, as_object, flag_of, text_of
from kaluki.rulesets.game import game_named
from kaluki.rulesets.library import load, shipped_names
from kaluki.rulesets.ruleset import RuleSet

PROTOCOL = 1
# Each ruling's game and module. Modules load on first use, which keeps a cold start short.
RULINGS: dict[str, tuple[str | None, str]] = {
    "meld": ("rummy", "melds"),
    "opening": ("rummy", "melds"),
    "penalty": ("rummy", "melds"),
    "layoff": ("rummy", "changes"),
    "swap": ("rummy", "changes"),
    "best": ("rummy", "turns"),
    "turn": ("rummy", "turns"),
    "score": (None, "scores"),
    "poker": ("stops", "stops"),
    "stops": ("stops", "stops"),
}
SERVICES = {
    "hello": "catalogue",
    "rules": "catalogue",
    "sides": "sides",
    "referee": "documents",
    "sheet": "documents",
    "play": "practice",
    "interview": "interview",
}
_COMMON_FIELDS = ("op", "id", "rules", "with", "explain")


@cache
def operation(op: str) -> Operation:
    found: Operation = import_module(f"kaluki.oracle.{RULINGS[op][1]}").OPERATIONS[op]
    return found


@cache
def _fields(op: str) -> frozenset[str]:
    return frozenset((*_COMMON_FIELDS, *operation(op).fields))


class Oracle:
    """`house` adds rule sets by name. `defaults` fills in `rules` and `with` for every request."""

    def __init__(
        self,
        house: Mapping[str, RuleSet] | None = None,
        defaults: Request | None = None,
        loader: Callable[[str], RuleSet] = load,
    ) -> None:
        self.house, self.defaults = dict(house or {}), defaults or {}
        self._load = lru_cache(maxsize=32)(loader)

    def find(self, name: str) -> RuleSet:
        return self.house.get(name) or self._load(name)

    def names(self, game: str | None = None) -> list[str]:
        house = [name for name, rules in self.house.items() if game in (None, rules.game.name)]
        return list(dict.fromkeys(house + shipped_names(game)))

    def changes_in(self, request: Request) -> Request:
        return {**self.defaults.get("with", {}), **as_object("with", request.get("with", {}))}

    def rules_for(self, request: Request) -> RuleSet:
        rules = self.find(text_of(request if "rules" in request else self.defaults, "rules"))
        if "with" not in request and not self.defaults:
            return rules
        with at("`with`"):
            return rules.changed(self.changes_in(request))

    def ask(self, request: Request) -> Reply:
        """The reply, or an exception."""
        op = text_of(as_object("request", request), "op")
        if op in RULINGS:
            return ruling(self.rules_for(request), request, flag_of(request, "explain", True))
        if op not in SERVICES:
            raise InputError(
                f"{quote(op)} is not an operation", suggest(op, [*RULINGS, *SERVICES]), "unknown-op"
            )
        service, fields = import_module(f"kaluki.oracle.{SERVICES[op]}").SERVICES[op]
        _refuse_strays(request, frozenset((*_COMMON_FIELDS, *fields)))
        reply: Reply = service(self, request)
        return reply

    def answer(self, request: Any) -> Reply:
        """The reply as the protocol gives it: with the request's id, and any error as data."""
        id = request.get("id") if isinstance(request, dict) else None
        try:
            reply = self.ask(request)
        except InputError as error:
            return error_reply(id, error.code, str(error))
        except Undecided as error:
            return error_reply(id, "undecided", str(error))
        return {"id": id, **reply} if "id" in request else reply


def ruling(rules: RuleSet, request: Request, explain: bool = True) -> Reply:
    """Put a request to rules that are already loaded."""
    op = request["op"]
    game, chosen = RULINGS[op][0], operation(op)
    if game and game != rules.game.name:
        rules.require_game(game_named(game), op)
    _refuse_strays(request, _fields(op))
    reply = chosen.run(rules, request, explain)
    if explain:
        reply = {**reply, "summary": chosen.summary(reply), **doubts(chosen, rules, request, reply)}
    return reply


def error_reply(id: Any, code: str, message: str) -> Reply:
    return {"id": id, "error": {"code": code, "message": message}}


def _refuse_strays(request: Request, fields: frozenset[str]) -> None:
    if not fields.issuperset(request):
        stray = next(key for key in request if key not in fields)
        problem = f"{quote(stray)} is not a field of `{request['op']}`"
        raise InputError(problem, suggest(stray, sorted(fields)), "bad-request")
