"""Read the facts, formulas and clauses of a rule file, and check that they fit the rest."""

import keyword
import re
from typing import Any

from kaluki.errors import InputError, Place, at, quote, suggest
from kaluki.formulas.nodes import Node, walk
from kaluki.formulas.ranges import range_within
from kaluki.formulas.types import BOOL, IN_WORDS, INT, SET, WORD
from kaluki.rulesets.clauses import CLAUSE_KEYS, Clause, check_blanks, read_clause
from kaluki.rulesets.definitions import Definitions
from kaluki.rulesets.document import Document
from kaluki.rulesets.facts import FACT_KEYS, FORMULA_KEYS, LEGAL, Fact
from kaluki.rulesets.fixed_facts import require_replaceable
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.graph import clause_vertex, fact_vertex
from kaluki.rulesets.link import Linker

MOST_CLAUSES = 100
MOST_FACTS = 100
DEEPEST_WITH_FACTS = 100
LARGEST_VALUE = 10**15
_RESERVED_NAMES = (LEGAL, "true", "false", "other")
_TOO_DEEP = (
    f"with the facts that it uses, it is nested deeper than the limit of {DEEPEST_WITH_FACTS}"
)


def rules_in_words(document: Document, game: GameDefinition) -> dict[str, str]:
    """Return the sentence of each clause that has no formula, by its id."""
    found = {}
    for id in document.table("clause"):
        keys = set(document.table("clause", id))
        if keys <= {"says", "topic"} and (says := document.text("clause", id, "says")):
            with document.at("clause", id):
                _check_id(id)
                if any(id in game.scope(scope).clauses for scope in game.scopes):
                    raise InputError("`requires` is missing")
            found[id] = says
    return found


def with_additions(document: Document, base: Definitions) -> Definitions:
    if not any(document.table(heading) for heading in ("fact", "formula", "clause")):
        return base
    return _AdditionsReader(document, base).read()


class _AdditionsReader:
    def __init__(self, document: Document, base: Definitions) -> None:
        self.document, self.base, self.game = document, base, base.game
        self.result = Definitions(base.game, base.house_facts, base.house_clauses)
        self.places: dict[str, Place] = {}  # Each addition's vertex maps to its place in the file.
        self.depths: dict[Node, int] = {}

    def read(self) -> Definitions:
        document, result = self.document, self.result
        for scope in document.table("fact"):
            with document.at("fact", scope):
                self.game.scope(scope)
            for name in document.table("fact", scope):
                self.add_fact(scope, name)
                self.refuse_too_many_facts()
        for id in document.table("formula"):
            self.add_formula(id)
            self.refuse_too_many_facts()
        ids = {*result.house_clauses, *document.table("clause")}
        self.refuse_more_than(MOST_CLAUSES, len(ids), "clauses")
        for fact in result.house_facts.values():
            try:
                _ = fact.typed
            except RecursionError:
                raise fact.fault(_TOO_DEEP) from None
        in_words = rules_in_words(document, self.game)
        for id in document.table("clause"):
            if id not in in_words:
                result.house_clauses[id] = self.clause(id)
        for check in (self.refuse_cycle, self.refuse_depth):
            for vertex, place in self.places.items():
                with at(place):
                    check(vertex)
        return result

    def refuse_too_many_facts(self) -> None:
        self.refuse_more_than(MOST_FACTS, len(self.result.house_facts), "facts and formulas")

    def refuse_more_than(self, most: int, number: int, things: str) -> None:
        if number > most:
            raise InputError(f"{self.document.name}: over the limit of {most} {things}")

    def texts(self, *path: str, keys: tuple[str, ...]) -> dict[str, str]:
        table = self.document.table(*path, keys=keys)
        return {key: self.document.text(*path, key) for key in table}

    def add_fact(self, scope: str, name: str) -> None:
        path = ("fact", scope, name)
        if not isinstance(self.document.table("fact", scope)[name], dict):
            with self.document.at(*path):
                hint = f"Head it `[fact.{scope}.NAME]`, and put `equals` under that."
                raise InputError("a fact needs a scope and a name", hint)
        table = self.texts(*path, keys=FACT_KEYS)
        with self.document.at(*path):
            if not re.fullmatch(r"[a-z][a-z0-9_]{0,40}", name):
                raise InputError("a name is short, and made of small letters, digits and _")
            self.add(scope, name, table, "", self.document.place(*path))

    def add_formula(self, id: str) -> None:
        table = self.texts("formula", id, keys=FORMULA_KEYS)
        with self.document.at("formula", id):
            _check_id(id)
            known = {f.id: s for s in self.game.scopes for f in self.base.facts(s).values() if f.id}
            if id not in known and not table.get("scope"):
                problem = "no formula has this id, and a new one needs a `scope`"
                raise InputError(problem, suggest(id, known))
            scope = known.get(id) or table["scope"]
            if table.get("scope", scope) != scope:
                raise InputError(f"this formula belongs to the scope `{scope}`")
            self.add(scope, id.replace("-", "_"), table, id, self.document.place("formula", id))

    def add(self, scope: str, name: str, table: dict[str, Any], id: str, place: Place) -> None:
        if not table.get("equals"):
            raise InputError("`equals` is missing")
        if name in _RESERVED_NAMES or keyword.iskeyword(name):
            raise InputError(f"{quote(name)} has a meaning of its own in formulas")
        if fact_vertex(scope, name) in self.places:
            raise InputError(f"{quote(name)} is given twice, as a fact and as a formula")
        replaces = self.base.field_type(scope, name)
        if replaces and replaces.kind not in (BOOL, INT, WORD, SET):
            is_a = IN_WORDS[replaces.kind]
            raise InputError(f"{quote(name)} is {is_a} that the engine gives, and is not a fact")
        require_replaceable(self.game, scope, name)
        table = {"says": table.get("means", ""), **table}
        if old := self.base.fact(scope, name):
            inherited = {key: old.table[key] for key in ("range", "except") if key in old.table}
            table = {**inherited, "means": table.get("says") or old.means, **table}
            id = old.id
        elif given := self.game.scope(scope).givens.get(name):
            table = {"means": given.means, **table}
        fact = Fact(scope, name, table, self.result, id, place, replaces)
        self.result.house_facts[scope, name] = fact
        self.places[fact_vertex(scope, name)] = place

    def clause(self, id: str) -> Clause:
        table = self.texts("clause", id, keys=CLAUSE_KEYS)
        with self.document.at("clause", id):
            _check_id(id)
            for key in ("says", "requires"):
                if not table.get(key):
                    raise InputError(f"`{key}` is missing")
            for file in map(self.game.scope, self.game.scopes):
                if id in file.formulas:
                    problem = "this is a formula, so it cannot be replaced by a clause"
                    raise InputError(problem, f"Head it `[formula.{id}]`, with `equals`.")
                if shipped := file.clauses.get(id):
                    if shipped.fixed:
                        raise InputError("the engine depends on this one, so it cannot be replaced")
                    # A file may be older than an optional clause, and mean its own by that id.
                    if not self.is_optional(shipped):
                        table = {"scope": shipped.scope, "topic": shipped.topic, **table}
            scope = table.get("scope", self.game.scopes[0])
            if not self.game.scope(scope).takes_clauses:
                taking = [each for each in self.game.scopes if self.game.scope(each).takes_clauses]
                problem = f"the scope {quote(scope)} has nothing to refuse, so it takes no clauses"
                raise InputError(problem, f"These do: {', '.join(taking)}.")
            clause = read_clause(id, table, scope, self.result)._replace(is_house=True)
            check_blanks(clause, self.result)
        self.places[clause_vertex(scope, id)] = self.document.place("clause", id)
        return clause

    def is_optional(self, clause: Clause) -> bool:
        settings = map(self.game.settings.get, clause.basis)
        return all(setting and setting.is_optional for setting in settings)

    def refuse_cycle(self, vertex: str) -> None:
        if path := self.result.graph.cycle(vertex):
            steps = " needs ".join(f"`{each.partition('.')[2]}`" for each in path)
            raise InputError(f"it is needed to work out itself, in a cycle: {steps}")

    def refuse_depth(self, vertex: str) -> None:
        kind, scope, name = vertex.split(".")
        try:
            depth = self.depth_of_fact(scope, name if kind == "fact" else LEGAL)
        except RecursionError:
            raise InputError(_TOO_DEEP) from None
        if depth > DEEPEST_WITH_FACTS:
            raise InputError(_TOO_DEEP)

    def depth_of_fact(self, scope: str, name: str) -> int:
        if name == LEGAL:
            return max((self.depth(c.node) for c in self.result.clauses(scope).values()), default=0)
        fact = self.result.fact(scope, name)
        return self.depth(fact.typed.node) if fact else 0

    def depth(self, tree: Node) -> int:
        if tree not in self.depths:
            below = [self.depth(arg) for arg in tree.args if isinstance(arg, Node)]
            if tree.op == "field":
                below.append(self.depth_of_fact(*tree.args[1:]))
            self.depths[tree] = 1 + max(below, default=0)
        return self.depths[tree]


def refuse_huge_values(definitions: Definitions, linker: Linker) -> None:
    """Refuse facts that multiply up to huge values, for which Z3 would need very wide numbers."""
    ranges: dict[Node, tuple[int, int]] = {}
    for fact in definitions.house_facts.values():
        for part in walk(linker.fact(fact.scope, fact.name)):
            if max(map(abs, range_within(part, ranges))) > LARGEST_VALUE:
                raise fact.fault(f"it could pass the limit of {LARGEST_VALUE:,}")


def _check_id(id: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,40}", id):
        raise InputError("an id is short, and made of small letters, digits and hyphens")
