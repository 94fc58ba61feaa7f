"""The facts and clauses in force: a game's, with whatever rule files add or replace."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from kaluki.formulas.nodes import Node
from kaluki.formulas.types import TEST, Type
from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.facts import Fact
from kaluki.rulesets.graph import LEGAL, Graph

if TYPE_CHECKING:
    from kaluki.rulesets.game import GameDefinition

HouseFacts = Mapping[tuple[str, str], Fact]  # by scope and name


class Definitions:
    """Rule sets that differ only in their settings share one of these."""

    def __init__(
        self,
        game: "GameDefinition",
        house_facts: HouseFacts | None = None,
        house_clauses: Mapping[str, Clause] | None = None,
    ) -> None:
        self.game = game
        self.house_facts, self.house_clauses = dict(house_facts or {}), dict(house_clauses or {})
        self.linked: dict[tuple[Any, ...], Node] = {}  # by name, and the settings that it reads

    @cached_property
    def graph(self) -> Graph:
        return Graph(self)

    def fact(self, scope: str, name: str) -> Fact | None:
        return self.house_facts.get((scope, name)) or self.game.scope(scope).facts.get(name)

    def facts(self, scope: str) -> dict[str, Fact]:
        own = {name: fact for (each, name), fact in self.house_facts.items() if each == scope}
        return self.game.scope(scope).facts | own

    def clauses(self, scope: str) -> dict[str, Clause]:
        shipped, house = self.game.scope(scope).clauses, self.house_clauses
        kept = {id: clause for id, clause in shipped.items() if id not in house}
        return kept | {id: clause for id, clause in house.items() if clause.scope == scope}

    def without(self, labels: Iterable[str]) -> "Definitions":
        """As if these house clauses, and these replacements of shipped facts, were not there."""
        dropped = set(labels)
        facts = {key: fact for key, fact in self.house_facts.items() if fact.label not in dropped}
        clauses = {id: clause for id, clause in self.house_clauses.items() if id not in dropped}
        return Definitions(self.game, facts, clauses)

    def setting_type(self, key: str) -> Type | None:
        setting = self.game.settings.get(key)
        return setting.type if setting else None

    def field_type(self, scope: str, name: str) -> Type | None:
        if name == LEGAL:
            return TEST
        found = self.fact(scope, name) or self.game.scope(scope).givens.get(name)
        return found.type if found else None

    def is_for_claims(self, scope: str, name: str) -> bool:
        found = self.fact(scope, name) or self.game.scope(scope).givens.get(name)
        return found.claims_only if found else False

    def setting_keys(self) -> Iterable[str]:
        return self.game.settings

    def field_names(self, scope: str) -> Iterable[str]:
        return dict.fromkeys([*self.game.scope(scope).givens, *self.facts(scope), LEGAL])

    def scopes_with(self, name: str) -> list[str]:
        return [scope for scope in self.game.scopes if name in self.field_names(scope)]

    def words(self, scope: str) -> Iterable[str]:
        givens = [*self.game.scope(scope).givens.values(), *self.game.scope("card").givens.values()]
        for each in [
            *(given.type for given in givens),
            *map(self.setting_type, self.game.settings),
        ]:
            yield from each.words if each else ()
