"""Arrange a request the way an adapter asked for in its `hello`."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from kaluki.card_reading import as_printed
from kaluki.cards import JOKER, NAMES, rank_of
from kaluki.crosscheck.cases.case import GAME, steps_of, without_pins
from kaluki.errors import InputError, quote, suggest
from kaluki.games.rummy.melds.shapes import RUN, SET
from kaluki.operations.fields import Json
from kaluki.operations.registry import CHECKABLE, GAME_OPS
from kaluki.operations.services.hello import PROTOCOL

ORDERS = ("any", "ascending")
JOKERS = ("inferred", "none", "positional", "declared")
_FLAGS = ("own", "moment", "players", "one_card", "undealable")


class Style(NamedTuple):
    ops: tuple[str, ...]
    order: str = ORDERS[0]
    jokers: str = JOKERS[0]
    own: bool = False  # The program reads `own` in lay-offs and swaps.
    moment: bool = False  # It reads the round, the deal, the highest opening and who never opened.
    players: bool = False  # It reads how many are playing, and uses that table's pack.
    one_card: bool = False  # It adds and swaps one card at a time.
    deals: tuple[int, ...] = ()  # It knows only these deals, if any are listed.
    undealable: bool = False  # It wants cases that the pack cannot deal.

    @property
    def plays_games(self) -> bool:
        return set(GAME_OPS) <= set(self.ops)

    def can_take(self, request: Json) -> bool:
        op, steps = request["op"], steps_of(request)
        if not (self.plays_games if op == GAME else op in self.ops):
            return False
        if request.get("own") is True and not self.own:
            return False
        deal = steps[0].get("deal", steps[0].get("deal_number", 1))
        if self.deals and op in ("opening", "best", "turn", GAME) and deal not in self.deals:
            return False
        changes = [move for move in request.get("moves", ()) if move["move"] in ("add", "swap")]
        changes += [request] if op in ("layoff", "swap") else []
        if self.one_card and any(len(change["cards"]) > 1 for change in changes):
            return False
        return not (self.jokers == "none" and _names_a_joker(request))

    def arrange(self, request: Json) -> Json | None:
        """Return a request in the adapter's style, or None if the adapter cannot take it.

        The given request must have its runs low to high and its jokers pinned.
        """
        op = request["op"]
        if not self.can_take(request):
            return None
        request = {key: value for key, value in request.items() if (key, value) != ("own", False)}
        chance, arranged = Random(repr(request)), dict(request)
        is_ascending = self.order == "ascending"
        ordered = self.jokers == "positional" or (is_ascending and self.jokers == "declared")

        def new_meld(cards: Sequence[str]) -> list[str]:
            row = self._jokers(cards)
            return row if ordered or is_ascending else sorted(row, key=lambda _: chance.random())

        if op == "meld":
            arranged |= {"cards": new_meld(request["cards"]), "ordered": ordered}
        elif op == "opening":
            arranged |= {"melds": list(map(new_meld, request["melds"])), "ordered": ordered}
        elif op in ("layoff", "swap"):
            arranged |= {key: self._jokers(request[key]) for key in ("meld", "cards")}
            arranged["kind"] = request.get("kind") or _kind_of(request["meld"])
        if request.get("table"):
            arranged["kinds"] = request.get("kinds") or list(map(_kind_of, request["table"]))
            arranged["table"] = list(map(self._jokers, request["table"]))
        if "moves" in request:
            arranged["moves"] = [
                {**move, "cards": self._jokers(move["cards"])} if "cards" in move else move
                for move in request["moves"]
            ]
        return arranged

    def _jokers(self, cards: Sequence[str]) -> list[str]:
        return list(cards) if self.jokers == "declared" else without_pins(cards)


def _kind_of(cards: Sequence[str]) -> str:
    ranks = {rank_of(card) for card in as_printed(cards) if card != JOKER}
    return SET if len(ranks) <= 1 else RUN


def _names_a_joker(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_names_a_joker, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and NAMES[JOKER] in without_pins([value])


def read_style(hello: Json) -> Style:
    def refuse(field: str, value: Any, hint: str) -> InputError:
        return InputError(f"the adapter's `hello` has {quote(value)} in `{field}`", hint)

    if hello.get("protocol") != PROTOCOL or hello["protocol"] is True:
        hint = f"This version of kaluki speaks protocol {PROTOCOL}."
        raise refuse("protocol", hello.get("protocol", "nothing"), hint)
    ops = hello.get("ops")
    if not isinstance(ops, list) or not ops:
        raise refuse("ops", ops, 'List what it answers, as in ["meld", "opening"].')
    for op in ops:
        if not isinstance(op, str) or op not in (*CHECKABLE, *GAME_OPS):
            raise refuse("ops", op, suggest(op, (*CHECKABLE, *GAME_OPS)))
    if len(set(GAME_OPS).intersection(ops)) == 1:
        raise refuse("ops", ops, "Whole games need both `start` and `move`.")
    deals = hello.get("deals", [])
    if not isinstance(deals, list) or not all(type(deal) is int and deal > 0 for deal in deals):
        raise refuse("deals", deals, "List the deals that it knows, from 1, as in [1, 2].")
    order, jokers = hello.get("order", ORDERS[0]), hello.get("jokers", JOKERS[0])
    for field, value, choices in (("order", order, ORDERS), ("jokers", jokers, JOKERS)):
        if value not in choices:
            raise refuse(field, value, suggest(value, choices))
    flags = {flag: hello.get(flag) is True for flag in _FLAGS}
    return Style(tuple(ops), order, jokers, deals=tuple(deals), **flags)
