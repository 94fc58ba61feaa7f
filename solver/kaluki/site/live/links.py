"""Read and write the tools' links. A link to Settle it holds the whole state of its form."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from kaluki.errors import InputError, quote
from kaluki.operations.fields import Json
from kaluki.rulesets.packing import LONGEST_PACKED, packed
from kaluki.rulesets.settings import as_typed
from kaluki.site.live.settle_form import Typed, questions, typed_form

# Format 2 may carry rules, and may name the rule sets that a change is for.
FORMAT, FORMAT_WITH_RULES = "1", "2"
LONGEST_LINK = 8000  # Any rules that a link carries are not counted.
_MOST_FIELDS = 100


class Link(NamedTuple):
    typed: Typed
    rules: str = ""  # If this is empty, all the rule sets are shown side by side.
    changes: Sequence[str] = ()  # Each is a switched reading, as `change_text` writes it.
    house: str = ""  # This is a reader's own rule file, packed.


def _damaged() -> InputError:
    hint = "Ask for it again, or enter the cards."
    return InputError("this link is damaged, or comes from a newer rulebook", hint)


def _fields(text: str) -> list[tuple[str, str]]:
    """Return the fields of any tool's link. A link from a later version is refused whole."""
    if len(text) > LONGEST_LINK + LONGEST_PACKED:
        raise _damaged()
    try:
        pairs = parse_qsl(
            text.removeprefix("#"),
            keep_blank_values=True,
            strict_parsing=True,
            errors="strict",
            max_num_fields=_MOST_FIELDS,
        )
    except ValueError:
        raise _damaged() from None
    fields = dict(pairs)
    if fields.get("v") not in (FORMAT_WITH_RULES, *(() if "house" in fields else (FORMAT,))):
        raise _damaged()
    return [pair for pair in pairs if pair[0] != "v"]


def rules_in_link(text: str) -> str:
    """Return the rule file that a link carries, still packed."""
    if house := dict(_fields(text)).get("house"):
        return house
    raise _damaged()


def link_with(house: str, **fields: str) -> str:
    """Write a link for any tool. `house` is the text of a reader's own rules, if there are any."""
    if not house:
        return urlencode({"v": FORMAT, **fields})
    return urlencode({"v": FORMAT_WITH_RULES, **fields, "house": packed(house)})


def read_link(text: str) -> Link:
    pairs = _fields(text)
    typed = {name: value for name, value in pairs if name != "with"}
    rules, house = typed.pop("rules", ""), typed.pop("house", "")
    if len(text) - len(house) > LONGEST_LINK or typed.get("op") not in questions():
        raise _damaged()
    for name in typed:
        if name != "op" and not any(name in inputs for inputs in questions().values()):
            raise InputError(f"this link is damaged: {quote(name)} is no part of a question")
    return Link(typed, rules, [value for name, value in pairs if name == "with"], house)


def write_link(link: Link) -> str:
    op = link.typed["op"]
    pairs = [("v", FORMAT_WITH_RULES if link.house else FORMAT), ("op", op), ("rules", link.rules)]
    pairs += [(name, link.typed.get(name, "")) for name in questions()[op]]
    pairs += [("with", change) for change in link.changes]
    pairs.append(("house", link.house))
    return urlencode([(name, value) for name, value in pairs if value], safe="/")


def link_to(request: Json, rules: str = "", changes: Json | None = None, house: str = "") -> str:
    typed_changes = [f"{key}={as_typed(value)}" for key, value in (changes or {}).items()]
    return write_link(Link(typed_form(request), rules, typed_changes, house and packed(house)))
