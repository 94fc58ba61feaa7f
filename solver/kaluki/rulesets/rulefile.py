"""Turn the contents of one rule file into a rule set."""

from collections.abc import Mapping
from typing import Any

from kaluki.errors import InputError, quote, suggest
from kaluki.rulesets.additions import refuse_huge_values, rules_in_words, with_additions
from kaluki.rulesets.catalogue import changes_for
from kaluki.rulesets.definitions import Definitions, shipped_definitions
from kaluki.rulesets.document import Document
from kaluki.rulesets.game import GameDefinition, game_named
from kaluki.rulesets.mistakes import SECTION as MISTAKES
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import Choice, Setting, Source, as_typed, giving_way
from kaluki.wording import listed

FORMAT = 1
HEADINGS = (
    *("format", "extends", "game", "title", "about", "stated_by", "use"),
    *("source", "clause", "fact", "formula", "credit"),
)
CITING_KEYS = ("source", "at")  # These may stand in one entry, or for a whole section.
CHOICE_KEYS = ("value", "options", *CITING_KEYS, "default", "or", "why", "conflict")

Citation = tuple[Source | None, str]  # The text is the place in the source.


class RuleFile:
    def __init__(self, document: Document) -> None:
        self.document, self.data = document, document.data
        self.at, self.text, self.table = document.at, document.text, document.table
        if "format" not in self.data:
            hint = f"Start the file with `format = {FORMAT}`."
            raise InputError(f"{document.name}: `format` is missing", hint)
        with self.at("format"):
            if type(self.data["format"]) is not int or self.data["format"] != FORMAT:
                hint = f"This version of kaluki reads `format = {FORMAT}`, with no quotes."
                raise InputError(f"{quote(self.data['format'])} is not a known format", hint)
        self.extends = self.text("extends")
        self.sources = {id: self.source(id) for id in self.table("source")}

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
        own: dict[str, Choice] = {}
        for section in self.data:
            if section == MISTAKES:
                for id in self.table(MISTAKES, keys=game.mistakes):
                    own |= self.entries(game, source, MISTAKES, id)
            elif section not in HEADINGS:
                own |= self.section(game, section, source)
        own = self.used(game, own) | own
        before = parent.choices if parent else {}
        choices = {**before, **giving_way(game.settings, before, own)} if before else {}
        for key, choice in own.items():
            is_plain = key in choices and choice == Choice(choice.value, "house")
            choices[key] = choices[key].settled_as(choice.value) if is_plain else choice
        inherited = parent.definitions if parent else shipped_definitions(game)
        definitions = with_additions(self.document, inherited)
        for key, setting in game.settings.items():
            if key not in choices:
                if setting.unused is None:
                    hint = "Set it, or extend a rule set that does."
                    raise InputError(f"{self.document.name}: {quote(key)} is missing", hint)
                choices[key] = setting.suggestion or Choice(setting.read(setting.unused), "unused")
        rules = RuleSet(
            name=name,
            title=self.text("title") or name,
            about=self.text("about"),
            game=game,
            choices={key: choices[key] for key in game.settings},
            definitions=definitions,
            source=parent.source if parent else source,
            parent=parent,
            text="" if self.document.trusted else self.document.source,
            credits=self.credits(parent, definitions, source),
            in_words={**(parent.in_words if parent else {}), **rules_in_words(self.document, game)},
        )
        refuse_huge_values(rules.definitions, rules.linker)
        return rules

    def used(self, game: GameDefinition, in_sections: Mapping[str, Choice]) -> dict[str, Choice]:
        if "use" not in self.data:
            return {}
        with self.at("use"):
            names = self.data["use"]
            changes = changes_for([names] if isinstance(names, str) else names, game)
        for key, value in changes.items():
            if key in in_sections and in_sections[key].value != value:
                with self.at(*key.split(".")):
                    problem = f"a rule in `use` sets this to {quote(as_typed(value))}"
                    raise InputError(problem, "Keep one of them.", "bad-rules")
        return {key: Choice(value, "house") for key, value in changes.items()}

    def credits(
        self, parent: RuleSet | None, definitions: Definitions, source: Source | None
    ) -> dict[str, Choice]:
        """Return where a source states each clause. A clause that is replaced loses its credit."""
        inherited = parent.credits if parent else {}
        credits = {id: each for id, each in inherited.items() if id not in self.table("clause")}
        for id, entry in self.table("credit").items():
            if not self.document.trusted:
                known = [each for s in definitions.game.scopes for each in definitions.clauses(s)]
                if id not in known:
                    with self.at("credit", id):
                        raise InputError("no clause has this id", suggest(id, known))
            if isinstance(entry, dict):
                self.table("credit", id, keys=CITING_KEYS)
                cited, at = self.citation("credit", id, otherwise=(source, ""))
            else:
                cited, at = source, self.text("credit", id)
            if not cited:
                with self.at("credit", id):
                    raise InputError("no source is named", "Give `source`, or `stated_by` on top.")
            credits[id] = Choice(True, "stated", cited, at=at)
        return credits

    def citation(self, *path: str, otherwise: Citation) -> Citation:
        source, at = self.cited(*path, "source"), self.text(*path, "at")
        return (source, at) if source else (otherwise[0], at or otherwise[1])

    def game(self) -> GameDefinition:
        if name := self.text("game"):
            with self.at("game"):
                return game_named(name)
        for key, value in self.data.items():
            if key not in HEADINGS and isinstance(value, str):
                with self.at(key):
                    raise InputError("no such key", suggest(key, HEADINGS))
        hint = "Name the rule set to start from; `kaluki rules` lists them."
        raise InputError(f"{self.document.name}: `extends` is missing", hint)

    def section(
        self, game: GameDefinition, section: str, source: Source | None
    ) -> dict[str, Choice]:
        if not isinstance(self.data[section], dict):
            with self.at(section):
                meant = [quote(key) for key in game.settings if key.endswith(f".{section}")]
                hint = f"Did you mean {listed(meant, 'or')}?" if meant else ""
                known = [*HEADINGS, *game.settings]
                raise InputError("no such key", hint or suggest(section, known))
        if not self.data[section] and not any(k.startswith(f"{section}.") for k in game.settings):
            with self.at(section):
                raise InputError("no such section", suggest(section, game.settings))
        return self.entries(game, source, section)

    def entries(self, game: GameDefinition, source: Source | None, *path: str) -> dict[str, Choice]:
        choices, entries = {}, self.table(*path)
        of_the_section = self.citation(*path, otherwise=(source, ""))
        for name, entry in entries.items():
            if name in CITING_KEYS:
                continue
            cited = of_the_section
            if isinstance(entry, dict):
                self.table(*path, name, keys=CHOICE_KEYS)
                cited = self.citation(*path, name, otherwise=of_the_section)
                entry = {**entry, "why": self.text(*path, name, "why")}
            with self.at(*path, name):
                if name in HEADINGS:
                    raise InputError("this belongs at the top of the file, above every [section]")
                setting = game.setting(".".join((*path, name)))
                choices[setting.key] = _choice(setting, entry, cited)
        return choices


def _choice(setting: Setting, entry: Any, cited: Citation) -> Choice:
    table: Mapping[str, Any] = entry if isinstance(entry, dict) else {"value": entry}
    is_open = "default" in table
    if is_open == ("value" in table) or ("options" if is_open else "or") in table:
        raise InputError("give `value` (and any `options`), or `default` (and any `or`)")
    others = table.get("or" if is_open else "options", [])
    if not isinstance(others, list):
        raise InputError(f"{quote(others)} is not a list of readings")
    value = setting.read(table["default" if is_open else "value"])
    readings = tuple(dict.fromkeys(map(setting.read, others)))
    why, is_conflict, (source, at) = table.get("why", ""), table.get("conflict", False), cited
    if is_conflict is not False and not (is_conflict is True and is_open and readings):
        raise InputError("`conflict = true` goes with a `default` and an `or`")
    if is_open:
        status = "open" if readings else "assumed"
        return Choice(value, status, None, readings, why, is_conflict=is_conflict)
    if not source:
        return Choice(value, "house", None, readings, why)
    return Choice(value, "stated", source, readings, why, at)
