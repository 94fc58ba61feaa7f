"""Change a rule file's text, and keep its comments and its layout."""

import re
from collections.abc import MutableMapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from kaluki.errors import InputError
from kaluki.rulesets.catalogue import read_use
from kaluki.rulesets.document import Document
from kaluki.rulesets.packing import UNTITLED
from kaluki.rulesets.rulefile import FORMAT
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import read_change
from kaluki.site.live.question_form import tidied

Table = MutableMapping[str, Any]
_WORDS_IN_AN_ID, _LONGEST_ID = 5, 36


def new_file(base: RuleSet) -> str:
    return f'format = {FORMAT}\nextends = "{base.name}"\ntitle = "{UNTITLED}"\n'


def _spelt(table: Table, key: str) -> str:
    """Return the key as the file spells it, since its keys may be in any case."""
    return next((each for each in table if each.lower() == key), key)


def _put(table: Table, path: list[str], value: object) -> None:
    """Set the value at this path. None removes the key, and any section that is then empty."""
    key = _spelt(table, path[0])
    if path[1:]:
        if key not in table:
            table[key] = tomlkit.table(is_super_table=bool(path[2:]))
        _put(table[key], path[1:], value)
        if not table[key]:
            del table[key]
    elif value is not None:
        table[key] = value
    elif key in table:
        del table[key]


def _changed(text: str, path: list[str], value: object) -> str:
    try:
        document = tomlkit.parse(text)
        _put(document, path, value)
        return re.sub(r"\n{3,}(?=\[)", "\n\n", document.as_string()).rstrip("\n") + "\n"
    except (TOMLKitError, ValueError):
        hint = "Make the change in the rule file itself, below."
        raise InputError("this file is laid out in a way that a form cannot change", hint) from None


def with_title(rules: RuleSet, title: str) -> str:
    return _changed(rules.text, ["title"], title.strip() or None)


def with_setting(rules: RuleSet, key: str, typed: str) -> str:
    """Return the file's text with this setting changed, or removed if nothing is typed."""
    setting, value = rules.game.setting(key), None
    if typed.strip():
        _, value = read_change(f"{key}={typed}")
        standard = setting.read(value)
        value = value if setting.structure else standard
    return _changed(rules.text, key.split("."), value)


def written(rules: RuleSet, *path: str) -> Any:
    """Return the value that the file itself has at this path, or None."""
    found: Any = rules.part(_contents)
    for key in path:
        found = found.get(key) if isinstance(found, dict) else None
    return found


def _contents(rules: RuleSet) -> dict[str, Any]:
    return Document(rules.name, rules.text).data


def named_rules_used(rules: RuleSet) -> dict[str, int | str | None]:
    """Map each named rule that the file uses to the number or rank that it is given, if any."""
    texts = written(rules, "use") or []
    used = (read_use(text, rules.game) for text in ([texts] if isinstance(texts, str) else texts))
    return {rule.name: given for rule, given in used}


def with_named_rule(rules: RuleSet, name: str, is_on: bool, typed: str) -> str:
    used = {each: given for each, given in named_rules_used(rules).items() if each != name}
    if is_on:
        rule, given = read_use(f"{name}={typed}" if typed.strip() else name, rules.game)
        rule.changes(given)  # This refuses a bad number in the named rule's own words.
        used[name] = None if given == rule.usual else given
    texts = [each if given is None else f"{each}={given}" for each, given in used.items()]
    return _changed(rules.text, ["use"], texts or None)


def with_clause(rules: RuleSet, id: str, scope: str, says: str, requires: str) -> str:
    """Return the text with a clause changed, or added if `id` is empty. Its formula is optional."""
    if not says.strip():
        raise InputError("a rule needs its sentence", "Say it as you would at the table.")
    id, text = id or _new_id(rules, says), rules.text
    fields = {"says": says, "scope": requires.strip() and scope, "requires": tidied(requires)}
    for key, value in fields.items():
        text = _changed(text, ["clause", id, key], " ".join(value.split()) or None)
    return text


def without_clause(rules: RuleSet, id: str) -> str:
    return _changed(rules.text, ["clause", id], None)


def _new_id(rules: RuleSet, says: str) -> str:
    words = re.findall(r"[a-z]+", says.lower())[:_WORDS_IN_AN_ID]
    stem = "-".join(words)[:_LONGEST_ID].rstrip("-") or "rule"
    shipped = (id for scope in rules.game.scopes for id in rules.game.scope(scope).clauses)
    taken = {*shipped, *(written(rules, "clause") or ())}
    numbered = (f"{stem}-{number}" for number in range(2, len(taken) + 2))
    return next(id for id in (stem, *numbered) if id not in taken)
