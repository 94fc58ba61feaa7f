"""Pack a table's own rule file so that a link or a score sheet can carry it, and load it again.

The file goes by a name made from its text. So a game or a score sheet that names it keeps the very
rules that it began with, and carried rules can never take the place of others.
"""

import base64
import zlib
from functools import lru_cache
from hashlib import sha256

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


class _OnlyDocument(Document):
    """This document's errors name a line and no file, since a page has only one rule file."""

    def line_place(self, number: int) -> Place:
        return line_place(number)


def name_of(text: str) -> str:
    return PREFIX + sha256(text.encode(errors="replace")).hexdigest()[:12]


def decoded(data: bytes) -> str:
    return text_of(_FILE, data, LARGEST_FILE)


@lru_cache(maxsize=16)
def built(text: str) -> RuleSet:
    file = RuleFile(_OnlyDocument(_FILE, text))
    rules = file.build(name_of(text), _parent(file))
    rules.title = (file.text("title") or UNTITLED)[:_LONGEST_TITLE]
    if shipped_called(rules.title):  # House rules must never pass for a shipped rule set.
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


def packed(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpacked(packed_text: str, carrier: str = "link") -> str:
    """Return a rule file's text, unpacking no more than the largest file that is allowed."""
    unpacker = zlib.decompressobj()
    try:
        data = base64.b64decode(packed_text[:LONGEST_PACKED] + "==", b"-_")
        text = unpacker.decompress(data, LARGEST_FILE + 1)
    except (ValueError, zlib.error):
        text = b""
    if not unpacker.eof and len(text) <= LARGEST_FILE:
        problem = f"the rules in this {carrier} are damaged or cut short"
        raise InputError(problem, "Ask for it again.")
    return decoded(text)
