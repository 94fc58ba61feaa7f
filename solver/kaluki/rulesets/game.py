"""A game's definition: the settings, clauses and formulas that all its rule sets share."""

import tomllib
from functools import cache
from typing import Any

from kaluki.errors import InputError, quote, suggest
from kaluki.files import bundled
from kaluki.rulesets.clauses import Clause, read_clause
from kaluki.rulesets.formula import Term
from kaluki.rulesets.settings import Setting
from kaluki.rulesets.vocabulary import FACTS


class Game:
    def __init__(self, name: str) -> None:
        self.name = name
        self.folder = bundled("rules") / "games" / name
        data = self.read("settings.toml")
        self.title: str = data["title"]
        self.settings = {key: Setting(key, table) for key, table in data["setting"].items()}
        self.setting_terms = {key: setting.term for key, setting in self.settings.items()}
        self.facts = FACTS[name]
        self._scopes: dict[str, tuple[dict[str, Clause], dict[str, Clause]]] = {}

    def read(self, file: str) -> dict[str, Any]:
        return tomllib.loads((self.folder / file).read_text(encoding="utf-8"))

    def terms(self, scope: str) -> dict[str, Term]:
        if scope not in self.facts:
            raise InputError(f"{quote(scope)} is not a scope", suggest(scope, self.facts))
        return {**self.facts[scope], **self.setting_terms}

    def setting(self, key: str) -> Setting:
        if key not in self.settings:
            problem = f"{quote(key)} is not a setting of {self.title}"
            raise InputError(problem, suggest(key, self.settings), "bad-rules")
        return self.settings[key]

    def scope(self, scope: str) -> tuple[dict[str, Clause], dict[str, Clause]]:
        """A scope's clauses and formulas. Each has its own file, read when first needed."""
        if scope not in self._scopes:
            data, terms = self.read(f"{scope}.toml"), self.terms(scope)
            clauses, formulas = (
                {
                    id: read_clause(id, {**table, "scope": scope}, terms)
                    for id, table in part.items()
                }
                for part in (data.get("clause", {}), data.get("formula", {}))
            )
            self._scopes[scope] = clauses, formulas
        return self._scopes[scope]


@cache
def game_named(name: str) -> Game:
    if name not in FACTS:
        raise InputError(f"{quote(name)} is not a game", suggest(name, FACTS))
    return Game(name)
