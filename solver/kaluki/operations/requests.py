"""Read a caller's values into a request, by the fields that its class declares."""

import dataclasses
from collections.abc import Collection
from typing import Annotated, Any, Generic, NamedTuple, TypeVar, get_args

from kaluki.errors import InputError, quote, suggest
from kaluki.operations.fields import Field, Flag, Json, Object, Text

RequestT = TypeVar("RequestT")
RulesName = Annotated[str | None, Text()]
Changes = Annotated[Json | None, Object()]
Explain = Annotated[bool, Flag()]
COMMON_KEYS = ("op", "id", "rules", "with", "use", "explain")


class Declared(NamedTuple):
    key: str  # This is the field's name in JSON.
    attribute: str  # This is its name in Python, where `with` has to be `with_`.
    field: Field
    is_required: bool


def declared_fields(request_type: Any) -> list[Declared]:
    found = []
    for each in dataclasses.fields(request_type):
        field, is_required = get_args(each.type)[1], each.default is dataclasses.MISSING
        found.append(Declared(each.name.removesuffix("_"), each.name, field, is_required))
    return found


class Reader(Generic[RequestT]):
    def __init__(self, request_type: type[RequestT]) -> None:
        self._request_type, self.fields = request_type, declared_fields(request_type)
        self._keys = frozenset([*COMMON_KEYS, *(each.key for each in self.fields)])

    def read(self, data: Json) -> RequestT:
        if not self._keys.issuperset(data):
            stray = next(key for key in data if key not in self._keys)
            problem = f"{quote(stray)} is not a field of `{data['op']}`"
            raise InputError(problem, suggest(stray, sorted(self._keys)), "bad-request")
        values = {}
        for key, attribute, field, is_required in self.fields:
            if key in data:
                values[attribute] = field.read(key, data[key])
            elif is_required:
                raise missing(key)
        return self._request_type(**values)


def request_from(request_type: type[RequestT], **values: object) -> RequestT:
    """Check a caller's arguments, and make a request of them. None leaves out an optional one."""
    checked = {
        attribute: field.read(key, values[attribute])
        for key, attribute, field, is_required in declared_fields(request_type)
        if is_required or values.get(attribute) is not None
    }
    assert all(name in checked for name, value in values.items() if value is not None)
    return request_type(**checked)


def missing(key: str) -> InputError:
    return InputError(f"`{key}` is missing", code="bad-request")


def required(data: Json, key: str) -> Any:
    if key not in data:
        raise missing(key)
    return data[key]


def read_object(key: str, value: Any, keys: Collection[str]) -> Json:
    """Return an object inside a request, and refuse any key but these."""
    data = Object().read(key, value)
    for each in data:
        if each not in keys:
            hint = f"It takes {', '.join(keys)}."
            raise InputError(f"{quote(each)} is not a field of `{key}`", hint, "bad-request")
    return data


def op_of(request: Any) -> str:
    if type(request) is dict and type(op := request.get("op")) is str:
        return op
    return Text().read("op", required(Object().read("request", request), "op"))


def optional(data: Json, key: str, field: Field) -> Any:
    return field.read(key, data[key]) if key in data else None
