"""Turn the contents of one rule file into a rule set."""

import re
from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager
from typing import Any

from kaluki.errors import InputError, at, quote, suggest
from kaluki.rulesets.clauses import CLAUSE_KEYS, Clause, read_clause
from kaluki.rulesets.document import Document
from kaluki.rulesets.game import Game, game_named
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import Choice, Setting, Source
from kaluki.wording import listed

FORMAT = 1
MOST_CLAUSES = 100
HEADINGS = ("format", "extends", "game", "title", "about", "stated_by", "source", "clause")
CHOICE_KEYS = ("value", "options", "source", "default", "or", "why")


class RuleFile:
    def __init__(self, document: Document) -> None:
        self.document, self.data = document, document.data
        if "format" not in self.data:
            hint = f"Start the file with `format = {FORMAT}`."
            raise InputError(f"{document.name}: `format` is missing", hint)
        with self.at("format"):
            if type(self.data["format"]) is not int or self.data["format"] != FORMAT:
                hint = f"This version of kaluki reads `format = {FORMAT}`, with no quotes."
                raise InputError(f"{quote(self.data['format'])} is not a known format", hint)
        self.extends = self.text("extends")
        self.sources = {id: self.source(id) for id in self.table("source")}

    def at(self, *path: str) -> AbstractContextManager[None]:
        return at(self.document.place(path))

    def get(self, path: tuple[str, ...], kind: type, wanted: str) -> Any:
        value: Any = self.data
        for step in path[:-1]:
            value = value[step]
        value = value.get(path[-1], kind())
        if not isinstance(value, kind):
            with self.at(*path):
                raise InputError(f"{quote(value)} is not {wanted}")
        return value

    def text(self, *path: str) -> str:
        value = " ".join(self.get(path, str, "text in quotes").split())
        return "".join(filter(str.isprintable, value)) if not value.isprintable() else value

    def table(self, *path: str, keys: Collection[str] = ()) -> dict[str, Any]:
        table: dict[str, Any] = self.get(path, dict, "a [section]")
        for key in table:
            if keys and key not in keys:
                with self.at(*path, key):
                    raise InputError("no such key", suggest(key, keys))
        return table

    def source(self, id: str) -> Source:
        self.table("source", id, keys=Source._fields)
        return Source(self.text("source", id, "title") or id, self.text("source", id, "url"))

    def cited(self, *path: str) -> Source | None:
        id = self.text(*path)
        if id and id.lower() not in self.sources:
            with self.at(*path):
                raise InputError(f"{quote(id)} is not a [source] here", suggest(id, self.sources))
        return self.sources.get(id.lower())

    def build(self, name: str, parent: RuleSet | None) -> RuleSet:
        game = parent.game if parent else self.game()
        if parent and self.text("game") not in ("", game.name):
            with self.at("game"):
                raise InputError(f"`{parent.name}` is a rule set for `{game.name}`")
        source = self.cited("stated_by")
        choices = dict(parent.choices) if parent else {}
        for section in self.data:
            if section not in HEADINGS:
                choices |= self.section(game, section, source)
        for key, setting in game.settings.items():
            if key not in choices:
                if setting.unused is None:
                    hint = "Set it, or extend a rule set that does."
                    raise InputError(f"{self.document.name}: {quote(key)} is missing", hint)
                choices[key] = Choice(setting.read(setting.unused), "unused")
        clauses = dict(parent.house_clauses) if parent else {}
        clauses |= {id: self.clause(game, id) for id in self.table("clause")}
        if len(clauses) > MOST_CLAUSES:
            raise InputError(f"{self.document.name}: over the limit of {MOST_CLAUSES} clauses")
        return RuleSet(
            name=name,
            title=self.text("title") or name,
            about=self.text("about"),
            game=game,
            choices={key: choices[key] for key in game.settings},
            house_clauses=clauses,
            source=parent.source if parent else source,
            parent=parent,
            text="" if self.document.trusted else self.document.text,
        )

    def game(self) -> Game:
        name = self.text("game")
        if not name:
            strays = [k for k, v in self.data.items() if k not in HEADINGS and isinstance(v, str)]
            if strays:
                with self.at(strays[0]):
                    raise InputError("no such key", suggest(strays[0], HEADINGS))
            hint = "Name the rule set to start from; `kaluki rules` lists them."
            raise InputError(f"{self.document.name}: `extends` is missing", hint)
        with self.at("game"):
            return game_named(name)

    def section(self, game: Game, section: str, source: Source | None) -> dict[str, Choice]:
        if not isinstance(self.data[section], dict):
            with self.at(section):
                meant = [quote(key) for key in game.settings if key.endswith(f".{section}")]
                hint = f"Did you mean {listed(meant, 'or')}?" * bool(meant)
                raise InputError(
                    "no such key", hint or suggest(section, [*HEADINGS, *game.settings])
                )
        if not self.data[section] and not any(k.startswith(f"{section}.") for k in game.settings):
            with self.at(section):
                raise InputError("no such section", suggest(section, game.settings))
        choices = {}
        for name, entry in self.data[section].items():
            cited = source
            if isinstance(entry, dict):
                self.table(section, name, keys=CHOICE_KEYS)
                cited = self.cited(section, name, "source") or source
                entry = {**entry, "why": self.text(section, name, "why")}
            try:
                if name in HEADINGS:
                    raise InputError("this belongs at the top of the file, above every [section]")
                setting = game.setting(f"{section}.{name}")
                choices[setting.key] = _choice(setting, entry, cited)
            except InputError:
                with self.at(section, name):
                    raise
        return choices

    def clause(self, game: Game, id: str) -> Clause:
        table = {k: self.text("clause", id, k) for k in self.table("clause", id, keys=CLAUSE_KEYS)}
        with self.at("clause", id):
            if not re.fullmatch(r"[a-z][a-z0-9-]{0,40}", id):
                raise InputError("an id is short, and made of small letters, digits and hyphens")
            for key in ("says", "requires"):
                if not table.get(key):
                    raise InputError(f"`{key}` is missing")
            shared = {c.id: c for s in game.facts for part in game.scope(s) for c in part.values()}
            if id in shared:
                if shared[id].fixed or id in game.scope(shared[id].scope)[1]:
                    raise InputError("the engine depends on this one, so it cannot be replaced")
                table = {"scope": shared[id].scope, "topic": shared[id].topic, **table}
            scope = table.setdefault("scope", next(iter(game.facts)))
            terms = {name: t for name, t in game.terms(scope).items() if not t.is_reserved}
            if scope == "move" or not game.scope(scope)[0]:
                raise InputError(f"the scope {quote(scope)} takes no house clauses")
            return read_clause(id, table, terms)._replace(is_house=True)


def _choice(setting: Setting, entry: Any, source: Source | None) -> Choice:
    table: Mapping[str, Any] = entry if isinstance(entry, dict) else {"value": entry}
    is_open = "default" in table
    if is_open == ("value" in table) or ("options" if is_open else "or") in table:
        raise InputError("give `value` (and any `options`), or `default` (and any `or`)")
    others = table.get("or" if is_open else "options", [])
    if not isinstance(others, list):
        raise InputError(f"{quote(others)} is not a list of readings")
    value = setting.read(table["default" if is_open else "value"])
    readings = tuple(dict.fromkeys(map(setting.read, others)))
    if is_open:
        return Choice(value, "open" if readings else "assumed", None, readings, table["why"])
    return Choice(value, "stated" if source else "house", source, readings, table.get("why", ""))
