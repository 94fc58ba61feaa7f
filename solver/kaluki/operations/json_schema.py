"""Build a JSON Schema, by hand or from the type of a reply."""

import typing
from collections.abc import Iterable, Mapping
from types import NoneType, UnionType
from typing import Any

Schema = Mapping[str, Any]
_PLAIN = {str: "string", int: "integer", bool: "boolean", NoneType: "null"}


def list_of(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def by_name(each: Schema) -> Schema:
    return {"type": "object", "additionalProperties": each}


def either(choices: Iterable[Schema]) -> Schema:
    different: list[Schema] = []
    for choice in choices:
        if choice not in different:
            different.append(choice)
    return different[0] if len(different) == 1 else {"anyOf": different}


def object_with(properties: Schema, required: Iterable[str] = (), closed: bool = True) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": not closed,
    }


def properties_of(typed_dict: type, is_partial: bool = False) -> dict[str, Schema]:
    hints = typing.get_type_hints(typed_dict, include_extras=True)
    return {name: schema_of(hint, is_partial) for name, hint in hints.items()}


def schema_of(hint: Any, is_partial: bool = False) -> Schema:
    """Return a type's schema. Objects stay open to new fields, and a partial one may lack any."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if hint is Any:
        return {}
    if hint in _PLAIN:
        return {"type": _PLAIN[hint]}
    if typing.is_typeddict(hint):
        required = () if is_partial else sorted(hint.__required_keys__)
        return object_with(properties_of(hint, is_partial), required, closed=False)
    if origin is typing.Literal:
        return {"enum": list(arguments)}
    if origin is typing.Annotated:
        inner, *keywords = arguments
        return {**schema_of(inner, is_partial), **dict(keywords)}
    parts = [schema_of(each, is_partial) for each in arguments]
    if origin in (typing.Union, UnionType, typing.NotRequired):
        return either(parts)
    return {list: list_of, dict: by_name, Mapping: by_name}[origin](parts[-1])
