"""Lay the facts and clauses of rule files over those of a game."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import Any

from kaluki.formulas.nodes import Node
from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.graph import Graph
from kaluki.rulesets.scopes import HouseFacts, Vocabulary


class Definitions(Vocabulary):
    """Definitions hold the formulas in force, shared by rule sets that differ only in settings."""

    def __init__(
        self,
        game: GameDefinition,
        house_facts: HouseFacts | None = None,
        house_clauses: Mapping[str, Clause] | None = None,
    ) -> None:
        super().__init__(game.settings, game.scopes, game.scope, house_facts)
        self.game, self.house_clauses = game, dict(house_clauses or {})
        # The linker keeps formulas here, by vertex and by the values of the settings they read.
        self.linked: dict[tuple[Any, ...], Node] = {}

    @cached_property
    def graph(self) -> Graph:
        shipped = shipped_definitions(self.game).graph if self.house_facts else None
        return Graph(self.game, self.fact, self.clauses, shipped)

    def clauses(self, scope: str) -> dict[str, Clause]:
        shipped, house = self.game.scope(scope).clauses, self.house_clauses
        kept = {id: clause for id, clause in shipped.items() if id not in house}
        return kept | {id: clause for id, clause in house.items() if clause.scope == scope}

    def without(self, labels: Iterable[str]) -> "Definitions":
        """Return these definitions without some house clauses and replacements of shipped facts."""
        dropped = set(labels)
        facts = {key: fact for key, fact in self.house_facts.items() if fact.label not in dropped}
        clauses = {id: clause for id, clause in self.house_clauses.items() if id not in dropped}
        return Definitions(self.game, facts, clauses)


@cache
def shipped_definitions(game: GameDefinition) -> Definitions:
    return Definitions(game)
