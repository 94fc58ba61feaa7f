"""The facts and clauses in force: a game's, with whatever rule files add or replace."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import Any

from kaluki.formulas.nodes import Node
from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.graph import Graph
from kaluki.rulesets.scopes import HouseFacts, Vocabulary


class Definitions(Vocabulary):
    """Rule sets that differ only in their settings share one of these."""

    def __init__(
        self,
        game: GameDefinition,
        house_facts: HouseFacts | None = None,
        house_clauses: Mapping[str, Clause] | None = None,
    ) -> None:
        super().__init__(game.settings, game.scopes, game.scope, house_facts)
        self.game, self.house_clauses = game, dict(house_clauses or {})
        self.linked: dict[tuple[Any, ...], Node] = {}  # by name, and the settings that it reads

    @cached_property
    def graph(self) -> Graph:
        shipped = shipped_definitions(self.game).graph if self.house_facts else None
        return Graph(self.game, self.fact, self.clauses, shipped)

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


@cache
def shipped_definitions(game: GameDefinition) -> Definitions:
    """Return the game's own facts and clauses, as they are before any rule file."""
    return Definitions(game)
