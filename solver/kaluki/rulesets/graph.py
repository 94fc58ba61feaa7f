"""One graph shows what depends on what, among settings, facts, clauses and the engine's parts.

A vertex is a dotted name: `setting.run.ace`, `fact.meld.size`, `clause.meld.set-size`,
`scope.turn`, `play.deal` or `operation.best`. Formulas give their own edges. What Python reads is
declared in each game's `engine.toml`.
"""

from collections.abc import Callable, Iterable, Mapping

from kaluki.formulas.nodes import Node, walk
from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.facts import LEGAL, Fact
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.mistakes import PARTS

SETTING = "setting."


def fact_vertex(scope: str, name: str) -> str:
    return f"fact.{scope}.{name}"


def clause_vertex(scope: str, id: str) -> str:
    return f"clause.{scope}.{id}"


def named_by(tree: Node) -> list[str]:
    """Return the vertices that an unlinked formula names."""
    named = []
    for part in walk(tree):
        if part.op == "setting":
            named.append(SETTING + part.args[0])
        elif part.op == "field":
            named.append(fact_vertex(*part.args[1:]))
    return named


class Graph:
    def __init__(
        self,
        game: GameDefinition,
        fact: Callable[[str, str], Fact | None],
        clauses: Callable[[str], Mapping[str, Clause]],
        shipped: "Graph | None",  # The shipped graph is given only if there are house facts.
    ) -> None:
        self._game, self._fact, self._clauses, self._shipped = game, fact, clauses, shipped
        self._edges: dict[str, list[str]] = {}
        self._settings: dict[str, tuple[str, ...]] = {}

    def edges(self, vertex: str) -> list[str]:
        """Return the vertices that this one reads directly."""
        if vertex not in self._edges:
            self._edges[vertex] = self._find_edges(*vertex.split(".", 1))
        return self._edges[vertex]

    def _find_edges(self, kind: str, rest: str) -> list[str]:
        scope, _, name = rest.partition(".")
        if kind == "setting":
            return [SETTING + key for key in self._game.settings[rest].overruled_by]
        if kind == "clause":
            return self._clause_edges(scope, name)
        if kind == "fact" and name == LEGAL:
            return [clause_vertex(scope, id) for id in self._clauses(scope)]
        if kind == "fact":
            fact = self._fact(scope, name)
            return named_by(fact.typed.node) if fact else []
        entry = self._game.engine.get(kind, {}).get(rest, {})
        edges = [*entry.get("uses", ()), *(SETTING + key for key in entry.get("settings", ()))]
        if entry.get("reads_mistakes"):
            edges += [SETTING + key for key in self._mistake_keys()]
        if kind == "scope":
            edges += [fact_vertex(rest, each) for each in (LEGAL, *self._game.scope(rest).results)]
        return edges

    def _clause_edges(self, scope: str, id: str) -> list[str]:
        clause = self._clauses(scope).get(id)
        if not clause:
            return []  # The clause belongs to another rule set.
        named = named_by(clause.node)
        if not (clause.fixed and self._shipped):
            return named
        # A fixed clause reads shipped facts, which lead only to settings and to `legal` facts.
        found, pending = [], named
        while pending:
            vertex = pending.pop()
            if vertex.startswith(SETTING) or vertex.endswith(f".{LEGAL}"):
                found.append(vertex)
            else:
                pending += self._shipped.edges(vertex)
        return found

    def reach(self, starts: Iterable[str]) -> list[str]:
        """Return these vertices and all that they read, however far away."""
        return list(self._readers(starts))

    def _readers(self, starts: Iterable[str]) -> dict[str, str]:
        """Search breadth first, and map each vertex to the first that reads it. A start has ""."""
        readers = dict.fromkeys(starts, "")
        pending = list(readers)
        for vertex in pending:
            for edge in self.edges(vertex):
                if edge not in readers:
                    readers[edge] = vertex
                    pending.append(edge)
        return readers

    def settings(self, vertex: str) -> tuple[str, ...]:
        """Return the key of every setting that can bear on a vertex."""
        if vertex not in self._settings:
            keys = (each for each in self.reach([vertex]) if each.startswith(SETTING))
            self._settings[vertex] = tuple(key.removeprefix(SETTING) for key in keys)
        return self._settings[vertex]

    def limits(self, op: str) -> list[str]:
        """Return the settings that decide only whether an operation's question can be asked."""
        return list(self._game.engine["operation"][op].get("limits", ()))

    def whole_game(self) -> list[str]:
        return self.reach(f"operation.{op}" for op in self._game.engine["operation"])

    def read_by_python(self) -> set[str]:
        """Return the settings that Python reads, which no proof about formulas shows harmless."""
        entries = (entry for kind in self._game.engine.values() for entry in kind.values())
        declared = {key for entry in entries for key in entry.get("settings", ())}
        return declared.union(self._mistake_keys())

    def _mistake_keys(self) -> list[str]:
        return [each.key(part) for each in self._game.mistakes.values() for part in PARTS]

    def cycle(self, start: str) -> list[str]:
        """Return a shortest path from a vertex back to itself, or an empty list."""
        readers, path = self._readers([start]), [start]
        vertex = next((each for each in readers if start in self.edges(each)), "")
        while vertex:
            path.insert(0, vertex)
            vertex = readers[vertex]
        return path if path[1:] else []
