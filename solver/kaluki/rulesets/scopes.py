"""Read the file of a scope, and look up the names that a formula may use there."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from kaluki.formulas.parse import Names
from kaluki.formulas.types import TEST, Type
from kaluki.rulesets.clauses import Clause, read_clause
from kaluki.rulesets.facts import LEGAL, Fact, read_given
from kaluki.rulesets.settings import Setting

HouseFacts = Mapping[tuple[str, str], Fact]  # The key is the fact's scope and its name.


class ScopeFile:
    def __init__(self, scope: str, data: dict[str, Any], names: Names) -> None:
        self._scope, self._data, self._names = scope, data, names
        self.about: str = data["about"]
        self.takes_clauses: bool = data.get("takes_clauses", False)
        self.possible: str = data.get("possible", "true")  # This test holds of every case in play.
        self.givens = {name: read_given(table) for name, table in data["given"].items()}
        tables = data.get("fact", {}).get(scope, {})
        self.facts = {name: Fact(scope, name, table, names) for name, table in tables.items()}
        self.formulas = {
            id: Fact(scope, id.replace("-", "_"), table, names, id)
            for id, table in data.get("formula", {}).items()
        }
        self.facts |= {formula.name: formula for formula in self.formulas.values()}
        # These facts go into rulings.
        self.results: list[str] = data.get("results", []) + [f.name for f in self.formulas.values()]

    @cached_property
    def clauses(self) -> dict[str, Clause]:
        tables = self._data.get("clause", {})
        return {id: read_clause(id, each, self._scope, self._names) for id, each in tables.items()}


class Vocabulary:
    """A vocabulary gives the parser a game's settings, givens and facts, and any house facts."""

    def __init__(
        self,
        settings: Mapping[str, Setting],
        scopes: Sequence[str],
        file_of: Callable[[str], ScopeFile],
        house_facts: HouseFacts | None = None,
    ) -> None:
        self._settings, self._scopes, self._file_of = settings, scopes, file_of
        self.house_facts = dict(house_facts or {})

    def fact(self, scope: str, name: str) -> Fact | None:
        return self.house_facts.get((scope, name)) or self._file_of(scope).facts.get(name)

    def facts(self, scope: str) -> dict[str, Fact]:
        own = {name: fact for (each, name), fact in self.house_facts.items() if each == scope}
        return self._file_of(scope).facts | own

    def setting_type(self, key: str) -> Type | None:
        setting = self._settings.get(key)
        return setting.type if setting else None

    def field_type(self, scope: str, name: str) -> Type | None:
        if name == LEGAL:
            return TEST
        found = self.fact(scope, name) or self._file_of(scope).givens.get(name)
        return found.type if found else None

    def is_for_claims(self, scope: str, name: str) -> bool:
        found = self.fact(scope, name) or self._file_of(scope).givens.get(name)
        return found.claims_only if found else False

    def setting_keys(self) -> Iterable[str]:
        return self._settings

    def field_names(self, scope: str) -> Iterable[str]:
        return dict.fromkeys([*self._file_of(scope).givens, *self.facts(scope), LEGAL])

    def scopes_with(self, name: str) -> list[str]:
        return [scope for scope in self._scopes if name in self.field_names(scope)]

    def words(self, scope: str) -> Iterable[str]:
        givens = [*self._file_of(scope).givens.values(), *self._file_of("card").givens.values()]
        for each in [*(given.type for given in givens), *map(self.setting_type, self._settings)]:
            yield from each.words if each else ()
