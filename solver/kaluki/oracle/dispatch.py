"""Route a request to its operation, under the rules that it names."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from kaluki.errors import InputError, Undecided, at, quote, suggest
from kaluki.oracle.fields import Flag, Json, Object, wrong_type
from kaluki.oracle.reading import missing, op_of
from kaluki.oracle.registry import RULINGS, SERVICES, service
from kaluki.oracle.replies import error_reply
from kaluki.oracle.rulings import bare_reply, full_answer
from kaluki.rulesets.catalogue import changes_for
from kaluki.rulesets.library import load, main_names
from kaluki.rulesets.ruleset import RuleSet

PROTOCOL = 1


def _with_named_rules(request: Json) -> Json:
    """`use` is short for some changes. Those of `with` come on top."""
    with at("`use`"):
        changes = changes_for(request["use"])
    rest = {key: value for key, value in request.items() if key != "use"}
    return {**rest, "with": {**changes, **Object().read("with", request.get("with", {}))}}


class Oracle:
    """`house` adds rule sets by name. The defaults stand in for a request's `rules` and `with`."""

    def __init__(
        self,
        house: Mapping[str, RuleSet] | None = None,
        *,
        default_rules: str | None = None,
        default_changes: Json | None = None,
        loader: Callable[[str], RuleSet] = load,
    ) -> None:
        self.house, self._load = dict(house or {}), lru_cache(maxsize=32)(loader)
        self._default_rules, self._default_changes = default_rules, default_changes or {}
        self.game: Any = None  # the state of the game that `start` began

    def find(self, name: str) -> RuleSet:
        return self.house.get(name) or self._load(name)

    def names(self, game: str | None = None) -> list[str]:
        """Those that are shown side by side, which leaves out the relatives."""
        house = [name for name, rules in self.house.items() if game in (None, rules.game.name)]
        return list(dict.fromkeys(house + main_names(game)))

    def all_changes(self, changes: Json | None) -> Json:
        return {**self._default_changes, **(changes or {})}

    def rules_for(self, name: str | None, changes: Json | None = None) -> RuleSet:
        if name is None and (name := self._default_rules) is None:
            raise missing("rules")
        rules = self.find(name)
        if not (changes or self._default_changes):
            return rules
        with at("`with`"):
            return rules.changed(self.all_changes(changes))

    def ask(self, request: Json) -> Json:
        """The reply, or an exception."""
        op = op_of(request)
        if "use" in request:
            request = _with_named_rules(request)
        if op in RULINGS:
            name, explain = request.get("rules"), request.get("explain", True)
            if type(name) is not str and "rules" in request:
                raise wrong_type("rules", name, "text")
            changes = Object().read("with", request["with"]) if "with" in request else None
            rules = self.rules_for(name, changes)
            # The pipe's usual `false` needs no reading, which saves time on every request.
            if explain is not False and Flag().read("explain", explain):
                return full_answer(rules, request).reply
            return bare_reply(rules, request)
        if op not in SERVICES:
            hint = suggest(op, [*RULINGS, *SERVICES])
            raise InputError(f"{quote(op)} is not an operation", hint, "unknown-op")
        return service(op).serve(self, service(op).reader.read(request))

    def answer(self, request: Any) -> Json:
        """The reply as the protocol gives it: with the request's id, and any error as data."""
        id = request.get("id") if isinstance(request, dict) else None
        try:
            reply = self.ask(request)
        except InputError as error:
            return error_reply(id, error.code, str(error))
        except Undecided as error:
            return error_reply(id, "undecided", str(error))
        return {"id": id, **reply} if "id" in request else reply
