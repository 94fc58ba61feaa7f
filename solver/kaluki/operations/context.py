"""A context holds what a caller's requests can refer to."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from kaluki.errors import at
from kaluki.operations.fields import Json
from kaluki.operations.requests import missing
from kaluki.rulesets.library import load, main_names
from kaluki.rulesets.ruleset import RuleSet

if TYPE_CHECKING:  # A cold ruling would pay for this import, and never use it.
    from kaluki.games.state import GameState


class Context:
    """A context finds rule sets by name, and keeps the hand that `start` began.

    `house` adds rule sets by name. The defaults stand in for a request's `rules` and `with`.
    """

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
        self.state: GameState | None = None

    def find(self, name: str) -> RuleSet:
        return self.house.get(name) or self._load(name)

    def names(self, game: str | None = None) -> list[str]:
        """Return the rule sets that are shown side by side, which leaves out the relatives."""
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
