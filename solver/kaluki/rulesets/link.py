"""Put a rule set's settings and facts into formulas.

A linked formula holds all of its meaning: it names only givens. So if two rule sets link a formula
to the same tree, they agree on it in every case.
"""

from collections.abc import Callable, Mapping
from typing import Any

from kaluki.errors import InputError
from kaluki.formulas.evaluate import Record
from kaluki.formulas.nodes import AGGREGATES, SELF, Node, const, node, rebuilt, simplified
from kaluki.formulas.parse import OTHER
from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.definitions import Definitions
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.graph import clause_vertex, fact_vertex

_MOST_KEPT = 5000
_EMPTY_LIST = node("table", ())


class Linker:
    def __init__(self, definitions: Definitions, values: Mapping[str, Any]) -> None:
        self._definitions, self._values = definitions, values
        self._verdicts = self  # This linker's clauses say what is legal.
        self._facts: dict[tuple[str, str], Node] = {}
        self.shipped = self  # This linker uses the facts as they are shipped.
        if definitions.house_facts:
            self.shipped = Linker(Definitions(definitions.game), values)
            self.shipped._verdicts = self

    def link(self, tree: Node, other: "Linker | None" = None) -> Node:
        done: dict[Node, Node] = {}

        def linked(part: Node) -> Node:
            if part not in done:
                done[part] = self._link_part(part, linked, other)
            return done[part]

        return linked(tree)

    def _link_part(
        self, part: Node, linked: Callable[[Node], Node], other: "Linker | None"
    ) -> Node:
        if part.op == "setting":
            key = part.args[0]
            entries = self._definitions.game.settings[key].entries(self._values[key])
            return const(self._values[key]) if entries is None else node("table", entries)
        if part.op == "field":
            record, scope, name = part.args
            if record is not OTHER:
                return self.field(linked(record), scope, name)
            if other is None:
                raise InputError(f"`other.{name}` needs another rule set to speak of")
            return other.field(SELF, scope, name)
        result = rebuilt(part, linked)
        if result.op in AGGREGATES and result.op != "set":
            if result.is_constant:
                return const(Record()[result])
            if result.args[0] is _EMPTY_LIST:
                return const({"all": True, "any": False}.get(result.op, 0))
        return result

    def field(self, record: Node, scope: str, name: str) -> Node:
        if name == LEGAL:
            return simplified("fact", record, self._verdicts.fact(scope, name))
        if self._definitions.fact(scope, name):
            return simplified("fact", record, self.fact(scope, name))
        return node("given", record, name, self._definitions.game.scope(scope).givens[name].type)

    def fact(self, scope: str, name: str) -> Node:
        """Return the linked formula of a fact or a given, for a case of its own scope."""
        if (scope, name) not in self._facts:
            if name == LEGAL:
                clauses = self._definitions.clauses(scope).values()
                found = simplified("and", *map(self.clause, clauses))
            elif fact := self._definitions.fact(scope, name):
                found = self._shared(fact_vertex(scope, name), self, fact.typed.node)
            else:
                found = self.field(SELF, scope, name)
            self._facts[scope, name] = found
        return self._facts[scope, name]

    def clause(self, clause: Clause) -> Node:
        linker = self.shipped if clause.fixed else self
        return self._shared(clause_vertex(clause.scope, clause.id), linker, clause.node)

    def _shared(self, vertex: str, linker: "Linker", tree: Node) -> Node:
        """Link a formula once for all rule sets that agree on the settings that it can reach."""
        kept, values = self._definitions.linked, self._values
        key = (vertex, *[values[each] for each in self._definitions.graph.settings(vertex)])
        if key not in kept:
            found = linker.link(tree)
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            kept[key] = found
        return kept[key]
