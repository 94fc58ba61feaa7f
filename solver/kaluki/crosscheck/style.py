"""Arrange a request the way an adapter asked for in its `hello`."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from kaluki.cards import JOKER, NAMES
from kaluki.errors import InputError, quote, suggest
from kaluki.oracle import PROTOCOL
from kaluki.oracle.fields import Json
from kaluki.oracle.registry import CHECKABLE

ORDERS = ("any", "ascending")
JOKERS = ("inferred", "none", "positional", "declared")


class Style(NamedTuple):
    ops: tuple[str, ...]
    order: str = ORDERS[0]
    jokers: str = JOKERS[0]
    own: bool = False  # it reads `own` in lay-offs and swaps
    moment: bool = False  # it reads the round, the deal, the highest opening and who never opened

    def arrange(self, request: Json) -> Json | None:
        """Requests come with runs low to high and jokers pinned. None if this one does not suit."""
        op = request["op"]
        if op not in self.ops or (self.jokers == "none" and _names_a_joker(request)):
            return None
        if request.get("own") is True and not self.own:
            return None
        chance, arranged = Random(repr(request)), dict(request)
        ordered = self.jokers == "positional" or (
            self.order == "ascending" and self.jokers == "declared"
        )

        def new_meld(cards: Sequence[str]) -> list[str]:
            row = self._jokers(cards)
            return (
                row
                if ordered or self.order == "ascending"
                else sorted(row, key=lambda _: chance.random())
            )

        if op == "meld":
            arranged |= {"cards": new_meld(request["cards"]), "ordered": ordered}
        elif op == "opening":
            arranged |= {"melds": list(map(new_meld, request["melds"])), "ordered": ordered}
        elif op in ("layoff", "swap"):
            arranged |= {
                "meld": self._jokers(request["meld"]),
                "cards": self._jokers(request["cards"]),
            }
        if "table" in request:
            arranged["table"] = list(map(self._jokers, request["table"]))
        if "moves" in request:
            arranged["moves"] = [
                {**move, "cards": self._jokers(move["cards"])} for move in request["moves"]
            ]
        return arranged

    def _jokers(self, cards: Sequence[str]) -> list[str]:
        return (
            list(cards) if self.jokers == "declared" else [card.partition("=")[0] for card in cards]
        )


def _names_a_joker(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_names_a_joker, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and value.partition("=")[0] == NAMES[JOKER]


def read_style(hello: Json) -> Style:
    def refuse(field: str, value: Any, hint: str) -> InputError:
        return InputError(f"the adapter's `hello` has {quote(value)} in `{field}`", hint)

    if hello.get("protocol") != PROTOCOL or hello["protocol"] is True:
        raise refuse(
            "protocol",
            hello.get("protocol", "nothing"),
            f"This version of kaluki speaks protocol {PROTOCOL}.",
        )
    ops = hello.get("ops")
    if not isinstance(ops, list) or not ops:
        raise refuse("ops", ops, 'List what it answers, as in ["meld", "opening"].')
    for op in ops:
        if not isinstance(op, str) or op not in CHECKABLE:
            raise refuse("ops", op, suggest(op, CHECKABLE))
    for field, choices in (("order", ORDERS), ("jokers", JOKERS)):
        if hello.get(field, choices[0]) not in choices:
            raise refuse(field, hello[field], suggest(hello[field], choices))
    return Style(
        tuple(ops),
        hello.get("order", ORDERS[0]),
        hello.get("jokers", JOKERS[0]),
        hello.get("own") is True,
        hello.get("moment") is True,
    )
