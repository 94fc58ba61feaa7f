"""A game's definition holds the settings, facts and clauses that all its rule sets share."""

from functools import cache, cached_property
from typing import Any

from kaluki.errors import InputError, quote, suggest
from kaluki.rulesets.document import games_file
from kaluki.rulesets.mistakes import SECTION, Mistake
from kaluki.rulesets.scopes import ScopeFile, Vocabulary
from kaluki.rulesets.settings import Setting


@cache
def index() -> dict[str, dict[str, list[str]]]:
    """Return the names of the `main` rule sets and of the `relatives`, by game."""
    return games_file("index.toml")


class GameDefinition:
    def __init__(self, name: str) -> None:
        self.name = name
        data = self.read("settings.toml")
        self.title: str = data["title"]
        self.scopes: list[str] = data["scopes"]
        self.items: list[str] = data["items"]
        self.settings = {key: Setting(key, table) for key, table in data["setting"].items()}
        for key, table in self.read("optional.toml")["setting"].items():
            self.settings[key] = Setting(key, table, is_optional=True)
        listed = self.read("mistakes.toml")
        self.mistakes = {id: Mistake(id, table, listed) for id, table in listed[SECTION].items()}
        for mistake in self.mistakes.values():
            self.settings |= {setting.key: setting for setting in mistake.settings()}
        self._files: dict[str, ScopeFile] = {}

    def read(self, file: str) -> dict[str, Any]:
        return games_file(f"{self.name}/{file}")

    @cached_property
    def engine(self) -> dict[str, Any]:
        return self.read("engine.toml")

    def setting(self, key: str) -> Setting:
        if key not in self.settings:
            problem = f"{quote(key)} is not a setting of {self.title}"
            raise InputError(problem, suggest(key, self.settings), "bad-rules")
        return self.settings[key]

    def require_scope(self, scope: str) -> None:
        if scope not in self.scopes:
            problem = f"{quote(scope)} is not a scope of {self.title}"
            others = [each for each in map(game_named, index()) if scope in each.scopes]
            hint = f"It is one of {others[0].title}, so choose such rules." if others else ""
            raise InputError(problem, hint or suggest(scope, self.scopes))

    def scope(self, scope: str) -> ScopeFile:
        if scope not in self._files:
            if scope not in (known := self.scopes + self.items):
                raise InputError(f"{quote(scope)} is not a scope", suggest(scope, known))
            names = Vocabulary(self.settings, self.scopes, self.scope)
            self._files[scope] = ScopeFile(scope, self.read(f"scopes/{scope}.toml"), names)
        return self._files[scope]


@cache
def game_named(name: str) -> GameDefinition:
    if name not in index():
        raise InputError(f"{quote(name)} is not a game", suggest(name, index()))
    return GameDefinition(name)
