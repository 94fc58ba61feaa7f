"""Speed up `_replace` on the long named tuples that every move copies."""

from typing import NamedTuple, TypeVar

TupleT = TypeVar("TupleT", bound=NamedTuple)


def quick_replace(kind: type[TupleT]) -> type[TupleT]:
    """Give the class a `_replace` that visits only the changed fields, and not all of them."""
    places = {name: place for place, name in enumerate(kind._fields)}

    def replace(self: TupleT, **changes: object) -> TupleT:
        fields = [*self]
        for name in changes:
            fields[places[name]] = changes[name]
        return tuple.__new__(kind, fields)

    kind._replace = replace  # type: ignore[misc, assignment]
    return kind
