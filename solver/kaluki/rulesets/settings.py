"""Say what a setting may hold, and where its value came from."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from kaluki.errors import InputError, quote, suggest
from kaluki.formulas.types import INT, TEST, WORD, Type
from kaluki.rulesets.structures import STRUCTURES, Entries
from kaluki.wording import count


class Source(NamedTuple):
    title: str
    url: str = ""


class Choice(NamedTuple):
    """A choice is one rule set's value for a setting, with where it came from."""

    value: Any
    status: str  # The status is stated, option, open, assumed, suggested, house or unused.
    source: Source | None = None
    # These are an open question's other readings, or a source's options.
    others: tuple[Any, ...] = ()
    why: str = ""
    at: str = ""  # This is the place in the source.
    is_conflict: bool = False  # The question is open because the text says two things.

    @property
    def is_unset(self) -> bool:
        """Tell whether no rule file speaks of the setting."""
        return self.status in ("unused", "suggested")

    @property
    def is_in_doubt(self) -> bool:
        """Tell whether the value is our own pick among several readings."""
        return self.status in ("open", "suggested")

    @property
    def may_give_way(self) -> bool:
        """Tell whether a house rule's setting may switch this one off."""
        return self.status not in ("house", "unused")

    def settled_as(self, value: Any) -> "Choice":
        """Return a house rule's choice. It keeps the credit if the source states or offers it."""
        if self.status == "stated" and value in (self.value, *self.others):
            status = "stated" if value == self.value else "option"
            return Choice(value, status, self.source, at=self.at)
        return Choice(value, "house")


class Setting:
    def __init__(self, key: str, table: Mapping[str, Any], is_optional: bool = False) -> None:
        self.key = key
        # An optional setting is rare, and shown only where it is set.
        self.is_optional = is_optional
        self.is_unchecked: bool = table.get("in_words_only", False)
        self.asks: str = table["asks"]
        self.says: str = table.get("says", "")
        # This sentence is used for 0, or for an empty list.
        self._says_of_none: str = table.get("says_of_none", "")
        self._says_of_one: str = table.get("says_of_one", "")
        self.range: list[int] | None = table.get("range")
        self.structure: str | None = table.get("structure")
        self.is_assumption = "assumes" in table
        self.sentences: dict[Any, str] = table.get("choices") or table.get("assumes", {})
        if "yes" in table:
            self.sentences = {True: table["yes"], False: table["no"]}
        # A number may also be given as a word, which stands for a number or another setting.
        self.stands_for: dict[str, int | str] = table.get("stands_for", {})
        self.unused = table.get("unused")
        # Where no source has such a rule and one is needed, `unused` is a suggestion of ours.
        self.suggestion: Choice | None = None
        if "suggested_or" in table:
            self.suggestion = Choice(self.unused, "suggested", None, tuple(table["suggested_or"]))
        self.only_if: str = table.get("only_if", "")
        self.gives_way_to: list[str] = table.get("gives_way_to", [])
        self.overruled_by: list[str] = table.get("overruled_by", [])

    @property
    def type(self) -> Type:
        if self.structure:
            return STRUCTURES[self.structure].type
        if self.range:
            return Type(INT, low=self.range[0], high=self.range[1])
        return TEST if True in self.sentences else Type(WORD, tuple(self.sentences))

    def entries(self, value: Any) -> Entries | None:
        """Return the row that formulas see, if the setting is a list."""
        return STRUCTURES[self.structure].entries(value) if self.structure else None

    def read(self, value: Any) -> Any:
        """Return the value in its standard form, or raise an error that says what would do."""
        value = _with_whole_numbers(value)
        if self.structure:
            return STRUCTURES[self.structure].read(value)
        if True in self.sentences:
            if not isinstance(value, bool):
                hint = "Write true or false, with no quotes."
                raise InputError(f"{quote(value)} is not true or false", hint)
            return value
        if isinstance(value, str) and value.strip().lower() in self.sentences:
            return value.strip().lower()
        if self.is_assumption:
            (word,) = self.sentences
            problem = f"{quote(value)} cannot be played: this is an assumption of the engine"
            raise InputError(problem, f"Its only value is `{word}`: {self.sentences[word]}")
        if not self.range:
            raise InputError(f"{quote(value)} is not a choice", suggest(value, self.sentences))
        low, high = self.range
        if type(value) is not int or not low <= value <= high:
            words = "".join(f', or "{word}"' for word in self.sentences)
            is_quoted = isinstance(value, str) and value.strip().isdigit()
            hint = "Write a number with no quotes." if is_quoted else ""
            problem = f"{quote(value)} is not a whole number from {low} to {high}{words}"
            raise InputError(problem, hint)
        return value

    def neighbours(self, value: Any) -> list[Any]:
        """Return the other choices, or else the next number."""
        if self.range and type(value) is int:
            return [value + 1 if value < self.range[1] else value - 1]
        return [other for other in self.sentences if other != value]

    def sentence(self, value: Any) -> str:
        if self._says_of_none and not value:
            return self._says_of_none
        if self._says_of_one and value == 1:
            return self._says_of_one
        if self.structure:
            return self.says.replace("{}", STRUCTURES[self.structure].describe(value))
        if type(value) is int:
            # A noun in the blank is counted: "{card}" gives "1 card" or "2 cards".
            return re.sub(
                r"\{(.*?)\}", lambda m: count(value, m[1]) if m[1] else str(value), self.says
            )
        return self.sentences[value]


def _with_whole_numbers(value: Any, depth: int = 2) -> Any:
    """Turn 40.0 into 40, since JSON and its schemas do not tell them apart."""
    if isinstance(value, list) and depth:
        return [_with_whole_numbers(each, depth - 1) for each in value]
    return int(value) if type(value) is float and value.is_integer() else value


def giving_way(
    settings: Mapping[str, Setting], inherited: Mapping[str, Choice], own: Mapping[str, Choice]
) -> dict[str, Choice]:
    """Switch off each inherited setting that would overrule one that a house rule sets."""
    changed = {key for key, choice in own.items() if choice.value != inherited[key].value}
    return {
        key: Choice(setting.read(setting.unused), "house")
        for key, setting in settings.items()
        if changed.intersection(setting.gives_way_to)
        and key not in own
        and inherited[key].may_give_way
    }


def as_typed(value: Any) -> str:
    """Return a value as it is written after `--with KEY=`."""
    return value if isinstance(value, str) else json.dumps(value)


def read_change(text: str) -> tuple[str, Any]:
    """Read `KEY=VALUE`, as it is written after `--with`.

    >>> read_change("opening.count = sum"), read_change("pack.jokers=4")
    (('opening.count', 'sum'), ('pack.jokers', 4))
    """
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals and value):
        raise InputError(f"{quote(text)} is not KEY=VALUE", "Write it as in opening.count=sum.")
    try:
        return key.lower(), json.loads(value.lower() if value.isalpha() else value)
    except (ValueError, RecursionError):
        return key.lower(), value.strip("'\"“”")
