"""Load a reader's own rule file, which is kept in their browser or carried by a link."""

from typing import TypedDict

from kaluki.errors import InputError
from kaluki.rulesets import packing
from kaluki.rulesets.ruleset import RuleSet

_TEXTS: dict[str, str] = {}


class OwnRules(TypedDict):
    """A reader's own rule file is stored in the browser with these details."""

    name: str
    title: str
    game: str
    base: str  # This is the shipped rule set that the file extends, if any.
    players: tuple[int, int]  # These are the fewest and the most players.
    text: str
    packed: str  # This is the text as a link carries it.


def remember(text: str) -> str:
    """Store a rule file's text and return its name. It is parsed only when it is asked for."""
    name = packing.name_of(text)
    _TEXTS.setdefault(name, text)
    return name


def is_known(name: str) -> bool:
    return name in _TEXTS


def named(name: str) -> RuleSet:
    if name not in _TEXTS:
        problem = "this needs a table's own rules, which this browser does not have"
        hint = f"Open their link, or their file {name}.toml, on the House rules page."
        raise InputError(problem, hint, "bad-rules")
    return packing.built(_TEXTS[name])


def named_if_readable(name: str | None) -> RuleSet | None:
    try:
        return named(name) if name else None
    except InputError:
        return None  # The House rules page says why they cannot be read.


def from_bytes(data: bytes) -> RuleSet:
    return named(remember(packing.decoded(data)))


def from_text(text: str) -> RuleSet:
    return from_bytes(text.encode(errors="replace"))


def carried(rules: RuleSet) -> str:
    """Return the text that a link must carry, which is empty unless the rules are a reader's."""
    return _TEXTS.get(rules.name, "")


def describe(rules: RuleSet) -> OwnRules:
    return {
        "name": rules.name,
        "title": rules.title,
        "game": rules.game.name,
        "base": rules.parent.name if rules.parent else "",
        "players": (rules["players.min"], rules["players.max"]),
        "text": rules.text,
        "packed": packing.packed(rules.text),
    }


def unpacked(packed_text: str) -> RuleSet:
    return named(remember(packing.unpacked(packed_text)))
