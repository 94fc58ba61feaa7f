"""Each kind of field in a request has a way to be read, and a JSON Schema.

A request is a dataclass whose annotations carry these, as in `Annotated[bool, Flag()]`. A field
with a label is also in links, in the Settle it form and in the `example` directive. One that is
declared `as_option` is also an option on the command line.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, Self, TypeVar

from kaluki.card_reading import as_printed, read_card, read_card_list, read_cards
from kaluki.cards import Card, Cards, unpinned
from kaluki.errors import InputError, Place, at, quote
from kaluki.wording import listed

Json = Mapping[str, Any]
T = TypeVar("T")

TEXT: Json = {"type": "string"}
WHOLE: Json = {"type": "integer", "minimum": 0}
ANYTHING: Json = {}
FLAG: Json = {"type": "boolean"}
OBJECT: Json = {"type": "object"}
TEXT_OR_NULL: Json = {"anyOf": [TEXT, {"type": "null"}]}
CARDS: Json = {"anyOf": [{"type": "array", "items": TEXT}, TEXT]}


def wrong_type(key: str, value: object, wanted: str) -> InputError:
    return InputError(f"`{key}` must be {wanted}, not {quote(value)}", code="bad-request")


def as_whole(value: object) -> object:
    """Turn 23.0 into 23, since JSON and its schemas do not tell them apart."""
    return int(value) if type(value) is float and value.is_integer() else value


def in_range(key: str, value: object, low: int, high: int) -> int:
    value = as_whole(value)
    if type(value) is not int or not low <= value <= high:
        raise wrong_type(key, value, f"a whole number from {low} to {high}")
    return value


def whole_up_to(key: str, value: object, most: int) -> int:
    return in_range(key, Whole().read(key, value), 0, most)


def require_at_most(key: str, entries: int, most: int) -> None:
    if entries > most:
        raise InputError(f"`{key}` is over the limit of {most:,} entries", code="too-large")


class Field:
    """A field reads one value of a request. This base class accepts any JSON value."""

    schema = ANYTHING

    def __init__(self, label: str = "", *, is_rare: bool = False) -> None:
        self.label, self.is_rare = label, is_rare
        self.help = self.metavar = ""

    def as_option(self, help: str, metavar: str = "") -> Self:
        self.help, self.metavar = help, metavar
        return self

    def read(self, key: str, value: Any) -> Any:
        return value


class Flag(Field):
    schema = FLAG

    def read(self, key: str, value: Any) -> bool:
        if not isinstance(value, bool):
            raise wrong_type(key, value, "true or false")
        return value


class Text(Field):
    schema = TEXT

    def read(self, key: str, value: Any) -> str:
        if not isinstance(value, str):
            raise wrong_type(key, value, "text")
        return value


class OneOf(Field):
    """This field is one word. `options` gives each word's label, and is called only when needed."""

    schema = TEXT

    def __init__(self, options: Callable[[], Mapping[str, str]], label: str = "") -> None:
        super().__init__(label)
        self.options = options

    def read(self, key: str, value: Any) -> str:
        word = "-".join(Text().read(key, value).lower().split())
        if word not in self.options():
            hint = f"Choose from {listed(map(quote, self.options()), 'or')}."
            raise InputError(f"{quote(value)} is not a choice for `{key}`", hint, "bad-request")
        return word


class Whole(Field):
    """This field is a whole number. The ruling checks its range, which depends on the rules."""

    schema = WHOLE

    def read(self, key: str, value: Any) -> int:
        if type(number := as_whole(value)) is not int:
            raise wrong_type(key, value, "a whole number")
        return number


class Seat(Whole):
    """A seat counts from 0 in a request, and from 1 wherever people type it."""


class Object(Field):
    schema = OBJECT

    def read(self, key: str, value: Any) -> Json:
        if not isinstance(value, dict):
            raise wrong_type(key, value, "an object")
        return value


class OrNull(Field):
    def __init__(self, field: Field) -> None:
        super().__init__()
        self._field, self.schema = field, {"anyOf": [field.schema, {"type": "null"}]}

    def read(self, key: str, value: Any) -> Any:
        return None if value is None else self._field.read(key, value)


class ListOf(Field):
    def __init__(self, item: Field, most: int, label: str = "") -> None:
        super().__init__(label)
        self._item, self._most, self.schema = item, most, {"type": "array", "items": item.schema}

    def read(self, key: str, value: Any) -> list[Any]:
        return [self._item.read(key, each) for each in self._items(key, value)]

    def _items(self, key: str, value: Any) -> list[Any]:
        if not isinstance(value, list | tuple):
            raise wrong_type(key, value, "a list")
        require_at_most(key, len(value), self._most)
        return list(value)


class Step(NamedTuple, Generic[T]):
    """A step is a move or a score entry. One that cannot be read is an error only once reached."""

    place: str | Place
    value: T | InputError

    @contextmanager
    def reached(self) -> Iterator[T]:
        with at(self.place):
            if isinstance(self.value, InputError):
                raise self.value
            yield self.value

    def in_words(self, phrase: Callable[[T], str]) -> str:
        return "…" if isinstance(self.value, InputError) else phrase(self.value)


class Steps(ListOf):
    def __init__(self, noun: str, item: Field, most: int, label: str = "") -> None:
        super().__init__(item, most, label)
        self._noun = noun

    def read(self, key: str, value: Any) -> list[Step[Any]]:
        steps: list[Step[Any]] = []
        for number, item in enumerate(self._items(key, value), 1):
            try:
                found = self._item.read(key, item)
            except InputError as error:
                found = error
            steps.append(Step(f"{self._noun} {number}", found))
        return steps


class OneCard(Field):
    schema = TEXT_OR_NULL

    def read(self, key: str, value: Any) -> Card | None:
        if value is not None and not isinstance(value, str):
            raise wrong_type(key, value, "one card")
        with at(f"`{key}`"):
            return unpinned(read_card(value)) if value else None


class CardList(Field):
    """This field is a list of cards, or one string of them."""

    schema = CARDS

    def __init__(self, label: str = "", *, may_be_empty: bool = False) -> None:
        super().__init__(label)
        self.may_be_empty = may_be_empty

    def read(self, key: str, value: Any) -> Cards:
        if type(value) is list and (cards := as_printed(value)):
            return cards
        if type(value) is str:
            cards = read_cards(value)
        elif isinstance(value, list | tuple) and {*map(type, value)} <= {str}:
            cards = read_card_list(value)
        else:
            raise wrong_type(key, value, 'a list of cards such as ["10H", "JK"]')
        if not (cards or self.may_be_empty):
            raise InputError(f"`{key}` needs at least one card", code="bad-request")
        return cards


class CardGroups(ListOf):
    """This field is a list of lists of cards, or one string that `read_text` parts into them."""

    def __init__(self, read_text: Callable[[str], list[Cards]], most: int, label: str = "") -> None:
        super().__init__(CardList(may_be_empty=True), most, label)
        self._read_text, self.schema = read_text, {"anyOf": [self.schema, TEXT]}

    def read(self, key: str, value: Any) -> list[Cards]:
        if isinstance(value, str):
            require_at_most(key, len(value.strip("/| ").replace("|", "/").split("/")), self._most)
            return self._items(key, self._read_text(value))
        groups = self._items(key, value)
        if any(isinstance(group, str) and " " not in group.strip() for group in groups):
            raise wrong_type(key, groups, "a list of lists of cards")
        return super().read(key, groups)
