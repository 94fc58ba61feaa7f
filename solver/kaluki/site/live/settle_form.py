"""Convert between a request and a question as it is typed in Settle it, a link or an `example`.

The inputs are derived from the operations: each is a field of a request that has a label.
"""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from kaluki.errors import InputError, at
from kaluki.formats.groups import read_hands, read_melds, spell_groups
from kaluki.formats.lines import read_number
from kaluki.games.codec import move_text
from kaluki.operations.fields import CardList, Flag, Json, Seat, Steps, Text, Whole
from kaluki.operations.operation import Operation
from kaluki.operations.registry import RULINGS, games_of, operation
from kaluki.operations.requests import Declared
from kaluki.operations.rummy.moves import MoveField
from kaluki.operations.rummy.position import OwnMelds
from kaluki.wording import count

Typed = Mapping[str, str]  # This has `op`, and the text of each input by its name.
RAW = "raw"  # This question holds any other request, as JSON.
_AS_JSON = Declared("request", "request", Text("A request, in JSON"), is_required=True)
# This stands for the seat that holds the card led. A link that gives no seat means the first.
HOLDER = "holder"
_OWN_MELDS = "mine"
_HIGHEST_NUMBER = 9999


@cache
def operations() -> dict[str, Operation[Any, Any]]:
    every = (operation(games_of(op)[-1], op) for op in RULINGS)
    return {each.name: each for each in every if each.label}


@cache
def questions() -> dict[str, dict[str, Declared]]:
    """Return each question's inputs, by name."""
    found = {
        op: {_input_name(field): field for field in each.reader.fields if field.field.label}
        for op, each in operations().items()
    }
    return {**found, RAW: {_AS_JSON.key: _AS_JSON}}


def labels(op: str) -> dict[str, str]:
    """Return the labels of a question's inputs, by the keys of its request."""
    return {each.key: each.field.label for each in questions()[op].values()}


def _input_name(declared: Declared) -> str:
    return _OWN_MELDS if isinstance(declared.field, OwnMelds) else declared.key


def request_of(typed: Typed) -> Json | None:
    """Return the request that a form stands for, or None while it is incomplete."""
    request: dict[str, Any] = {"op": typed["op"]}
    for name, declared in questions()[typed["op"]].items():
        text, field = typed.get(name, ""), declared.field
        if text.strip(" /"):
            request |= _fields_from(declared, text, request)
        elif isinstance(field, Seat):
            request[declared.key] = 0
        elif isinstance(field, CardList) and field.may_be_empty and _is_table(request):
            request[declared.key] = ""
        elif declared.is_required:
            return None
    if typed["op"] != RAW:
        return request
    try:
        raw: Json = json.loads(request[_AS_JSON.key])
    except (ValueError, RecursionError):
        raise InputError("the request is not JSON") from None
    return raw


def _is_table(so_far: Json) -> bool:
    """Tell whether a form has several hands and a seat, so that it may ask who leads."""
    return "leader" in so_far and len(read_hands(so_far.get("hands", ""))) > 1


def _number(declared: Declared, text: str) -> int:
    with at(f"`{declared.key}`"):
        return read_number(text, _HIGHEST_NUMBER)


def _fields_from(declared: Declared, text: str, so_far: Json) -> Json:
    match declared.field:
        case Flag():
            return {declared.key: text not in ("0", "false")}
        case Seat() if text == HOLDER:
            return {}
        case Seat():
            player, hands = _number(declared, text), len(read_hands(so_far.get("hands", "")))
            if not 1 <= player <= max(1, hands):
                raise InputError(f"there is no player {player}, with {count(hands, 'hand')} given")
            return {declared.key: player - 1}
        case Whole():
            return {declared.key: _number(declared, text)}
        case Steps():
            return {declared.key: [step.strip() for step in text.split(";") if step.strip()]}
        case OwnMelds():
            theirs = read_melds(so_far.get("table", ""))
            table = theirs + read_melds(text)
            own = list(range(len(theirs), len(table)))
            return {"table": spell_groups(table), declared.key: own, "opened": True}
    return {declared.key: text}


def typed_form(request: Json) -> Typed:
    """Return the form that `request_of` would read as this request."""
    op, as_json = request["op"], {"op": RAW, _AS_JSON.key: json.dumps(request)}
    inputs = questions()[op] if op in operations() else {}
    if not inputs or not set(request) <= {"op", *(each.key for each in inputs.values())}:
        return as_json
    typed = {"op": op}
    for name, declared in inputs.items():
        value = request.get(declared.key)
        if isinstance(declared.field, Seat) and value is None:
            typed[name] = HOLDER
        if not value:
            continue
        match declared.field:
            case Seat():
                typed[name] = str(value + 1)
            case Steps():
                typed[name] = "; ".join(map(_move_text, value))
            case OwnMelds():
                table = typed["table"].split("/")
                theirs = len(table) - len(value)
                if value != list(range(theirs, len(table))) or not request.get("opened"):
                    return as_json  # In the form, one's own melds come last and imply `opened`.
                typed["table"] = "/".join(table[:theirs]).strip()
                typed[name] = "/".join(table[theirs:]).strip()
            case _:
                typed[name] = _text(value)
    return typed


def _text(value: Any) -> str:
    if not isinstance(value, list):
        return "1" if value is True else str(value)
    return (" / " if value and isinstance(value[0], list) else " ").join(map(_text, value))


def _move_text(move: Json | str) -> str:
    read = MoveField().read("moves", move)
    return read if isinstance(read, str) else move_text(read)
