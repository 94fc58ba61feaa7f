"""Find rule sets by name or by path."""

import copyreg
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from kaluki.errors import InputError, quote, suggest
from kaluki.files import bundled, read_text
from kaluki.rulesets.document import LARGEST_FILE, Document
from kaluki.rulesets.game import index
from kaluki.rulesets.rulefile import RuleFile
from kaluki.rulesets.ruleset import RuleSet

LONGEST_CHAIN = 10


def _listed(group: str, game: str | None) -> list[str]:
    return [name for each in index() if game in (None, each) for name in index()[each][group]]


def main_names(game: str | None = None) -> list[str]:
    """Return the main rule sets in the order they are shown. A game's first is its default."""
    return _listed("main", game)


def relative_names() -> list[str]:
    return _listed("relatives", None)


def shipped_names(game: str | None = None) -> list[str]:
    return main_names(game) + _listed("relatives", game)


def rules_for_game(game: str, rules: RuleSet) -> RuleSet:
    """Return these rules if they are of this game, and otherwise the game's default."""
    return rules if rules.game.name == game else shipped(main_names(game)[0])


def shipped_base(rules: RuleSet) -> RuleSet | None:
    """Return the shipped rule set that these rules are or extend, without any changes."""
    base: RuleSet | None = rules
    while base and (base.text or base.name not in shipped_names()):
        base = base.parent
    return shipped(base.name) if base else None


def load(name: str, changes: Mapping[str, Any] | None = None, beside: Path = Path()) -> RuleSet:
    """Load a shipped rule set by its name, or else a file. A relative path starts at `beside`."""
    return _load(name, beside, ()).changed(changes or {})


def find_stored(name: str, find: Callable[[str], RuleSet]) -> RuleSet:
    """Find the rules that a record, a sheet or an `extends` names. Refuse an ambiguous name.

    Releases 1.0.0 and 1.1.0 stored a relative's bare name for a user's own file of that name.
    """
    if name.lower() in relative_names() and _is_there(file := f"{name}.toml", find):
        problem = f"{quote(name)} could be the shipped rule set or your file {quote(file)}"
        hint = f"Write {quote(file)} here for yours. For the shipped one, rename your file."
        raise InputError(problem, hint, "bad-rules")
    return find(name)


def _is_there(file: str, find: Callable[[str], RuleSet]) -> bool:
    """Tell whether a rule file exists, even a broken one, and is not the one being read."""
    try:
        find(file)
    except InputError as error:
        return error.code != "bad-rules" or bool(error.place.words)
    return True


def shipped_called(words: str) -> RuleSet | None:
    """Return the shipped rule set with this name or title, however "Kaluki" is spelled in it."""

    def plain(text: str) -> str:
        return re.sub(r"kal(?:u|oo)kie?|'s|’s|\brules\b|\W", "", text.casefold().replace("é", "e"))

    wanted = plain(words)
    every = map(shipped, shipped_names()) if wanted else ()
    return next((each for each in every if wanted in (plain(each.name), plain(each.title))), None)


def _load(name: str, beside: Path, chain: tuple[Path, ...]) -> RuleSet:
    if name.lower() in shipped_names():
        return shipped(name.lower())
    path = beside / name
    if not os.path.isfile(path) and os.path.isfile(f"{path}.toml"):
        path = Path(f"{path}.toml")
    if not os.path.isfile(path):
        if "." in name or os.sep in name:
            raise InputError(f"there is no rule file {quote(path)}", code="bad-rules")
        if called := shipped_called(name):
            return called
        hint = suggest(name, shipped_names())
        raise InputError(f"{quote(name)} is not a rule set or a file", hint, "bad-rules")
    real = path.resolve()
    if real in chain:
        loop = " extends ".join(link.name for link in (*chain[chain.index(real) :], real))
        raise InputError(f"`extends` goes round in a loop: {loop}", code="bad-rules")
    if len(chain) >= LONGEST_CHAIN:
        raise InputError(f"`extends` goes deeper than the limit of {LONGEST_CHAIN} files")
    file = RuleFile(Document(str(path), read_text(path, LARGEST_FILE)))
    parent = None
    if file.extends:
        with file.at("extends"):
            find = partial(_load, beside=path.parent, chain=(*chain, real))
            parent = find_stored(file.extends, find)
    # A house file must never pass for the shipped rule set whose name it bears.
    rules = file.build(path.name if path.stem.lower() in shipped_names() else path.stem, parent)
    rules.path = path.as_posix()
    return rules


def source_of(rules: RuleSet) -> str:
    """Return the name or path by which `load` finds these rules."""
    return rules.path or rules.name


def export(rules: RuleSet) -> dict[str, Any]:
    """Return house rules as plain data for `restore`, which need not reach their files."""
    texts: list[str] = []
    base: RuleSet | None = rules
    while base and base.text:
        texts.insert(0, base.text)
        base = base.parent
    shipped_name = base and base.name
    return {"name": rules.name, "base": shipped_name, "texts": texts, "with": dict(rules.changes)}


def house_rules_from(text: str, name: str, parent: RuleSet | None) -> RuleSet:
    return RuleFile(Document(name, text)).build(name, parent)


def restore(data: Mapping[str, Any]) -> RuleSet:
    rules = shipped(data["base"]) if data["base"] else None
    for text in data["texts"]:
        rules = house_rules_from(text, data["name"], rules)
    assert rules
    return replace(rules.changed(data["with"]), name=data["name"])


def _pickled(rules: RuleSet) -> tuple[Any, ...]:
    """Pickle rules as their texts, since compiled formulas cannot be pickled and files may move."""
    own = {name: getattr(rules, name) for name in ("choices", "path", "revision", "corrected")}
    return _unpickled, (export(rules), own)


def _unpickled(data: Mapping[str, Any], own: Mapping[str, Any]) -> RuleSet:
    if not data["texts"] and (base := shipped(data["base"])).choices == own["choices"]:
        return base
    return replace(restore(data), **own)


copyreg.pickle(RuleSet, _pickled)


@cache
def shipped(name: str) -> RuleSet:
    path = bundled("rules") / f"{name}.toml"
    file = RuleFile(Document(path.name, path.read_text(encoding="utf-8"), trusted=True))
    return file.build(name, shipped(file.extends) if file.extends else None)
