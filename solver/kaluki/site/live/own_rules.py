"""Load a reader's own rule file, which is kept in their browser or carried by a link.

It goes by a name made from its text. So a game or a score sheet that names it keeps the very rules
that it began with, and rules from a link can never take the place of others.
"""

import base64
import zlib
from functools import lru_cache
from hashlib import sha256
from typing import TypedDict

from kaluki.errors import InputError, Place, line_place, quote
from kaluki.files import text_of
from kaluki.rulesets.document import LARGEST_FILE, Document
from kaluki.rulesets.library import shipped_called
from kaluki.rulesets.rulefile import RuleFile
from kaluki.rulesets.ruleset import RuleSet

PREFIX = "ours-"
UNTITLED = "Our rules"
LONGEST_PACKED = LARGEST_FILE * 3 // 2
_FILE = "The rule file"
_LONGEST_TITLE = 80
_TEXTS: dict[str, str] = {}


class OwnRules(TypedDict):
    """The browser stores this for each rule file."""

    name: str
    title: str
    game: str
    base: str  # This is the shipped rule set that they extend, if any.
    players: tuple[int, int]  # These are the fewest and the most.
    text: str
    packed: str  # This is the text as a link carries it.


class _OnlyDocument(Document):
    """This document's errors name a line and no file, since a page has only one rule file."""

    def line_place(self, number: int) -> Place:
        return line_place(number)


def remember(text: str) -> str:
    """Store a rule file's text and return its name. It is parsed only when it is asked for."""
    name = PREFIX + sha256(text.encode(errors="replace")).hexdigest()[:12]
    _TEXTS.setdefault(name, text)
    return name


def is_known(name: str) -> bool:
    return name in _TEXTS


def named(name: str) -> RuleSet:
    if name not in _TEXTS:
        problem = "this needs a table's own rules, which this browser does not have"
        hint = f"Open their link, or their file {name}.toml, on the House rules page."
        raise InputError(problem, hint, "bad-rules")
    return _built(name)


def named_if_readable(name: str | None) -> RuleSet | None:
    try:
        return named(name) if name else None
    except InputError:
        return None  # The House rules page says why they cannot be read.


def from_bytes(data: bytes) -> RuleSet:
    return named(remember(text_of(_FILE, data, LARGEST_FILE)))


def from_text(text: str) -> RuleSet:
    return from_bytes(text.encode(errors="replace"))


@lru_cache(maxsize=16)
def _built(name: str) -> RuleSet:
    file = RuleFile(_OnlyDocument(_FILE, _TEXTS[name]))
    rules = file.build(name, _parent(file))
    rules.title = (file.text("title") or UNTITLED)[:_LONGEST_TITLE]
    if shipped_called(rules.title):  # It must never pass for that rule set.
        rules.title += " (house rules)"
    return rules


def _parent(file: RuleFile) -> RuleSet | None:
    if not file.extends:
        return None
    if parent := shipped_called(file.extends):
        return parent
    with file.at("extends"):
        hint = "A page cannot reach other files, so put all your rules in this one."
        raise InputError(f"{quote(file.extends)} is not one of this book's games", hint)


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
        "packed": packed(rules.text),
    }


def packed(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpacked(packed_text: str) -> RuleSet:
    """Load the rules of a link, unpacking no more than the largest file that is allowed."""
    unpacker = zlib.decompressobj()
    try:
        data = base64.b64decode(packed_text[:LONGEST_PACKED] + "==", b"-_")
        text = unpacker.decompress(data, LARGEST_FILE + 1)
    except (ValueError, zlib.error):
        text = b""
    if not unpacker.eof and len(text) <= LARGEST_FILE:
        raise InputError("the rules in this link are damaged or cut short", "Ask for it again.")
    return from_bytes(text)
