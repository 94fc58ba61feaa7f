"""A move of a turn in JSON, and in words."""

from collections.abc import Iterable
from typing import Any, Literal, NotRequired, TypedDict, cast, get_args

from kaluki.cards import MOST_CARDS, names, spell, unpinned
from kaluki.errors import InputError, quote
from kaluki.formats.records.notation import RUMMY_FORMS, read_move
from kaluki.games.moves import Move
from kaluki.games.rummy.turns.turn import Turn, step
from kaluki.operations.fields import CARDS, TEXT, WHOLE, CardList, Field, Text, in_range
from kaluki.operations.replies import CardName, Count
from kaluki.operations.requests import read_object, required

Verb = Literal["meld", "add", "swap", "discard"]
_VERBS = get_args(Verb)
_CHANGES_A_MELD = ("add", "swap")
_LAST_MELD = 99
_PROPERTIES = {"move": {"enum": list(_VERBS)}, "cards": CARDS, "meld": WHOLE, "below": WHOLE}
_AS_AN_OBJECT = {
    "type": "object",
    "properties": _PROPERTIES,
    "required": ["move", "cards"],
    "additionalProperties": False,
}
_SCHEMA = {"anyOf": [_AS_AN_OBJECT, TEXT]}


class MoveJson(TypedDict):
    move: Verb
    cards: list[CardName]
    meld: NotRequired[Count]
    below: NotRequired[Count]


class MoveField(Field):
    """Text stays text for now, as it may name a table meld by the cards that it will then hold."""

    schema = _SCHEMA

    def read(self, key: str, value: Any) -> Move | str:
        if isinstance(value, str):
            return value
        data = read_object(key, value, _PROPERTIES)
        verb = Text().read("move", required(data, "move"))
        move = Move(verb, CardList().read("cards", required(data, "cards")))
        if verb in _CHANGES_A_MELD:
            move = move._replace(number=in_range("meld", required(data, "meld"), 0, _LAST_MELD))
        if "below" in data:
            move = move._replace(below=in_range("below", data["below"], 0, MOST_CARDS))
        return _checked(move, value)


def move_in(turn: Turn, given: Move | str) -> Move:
    return _checked(read_move(given, RUMMY_FORMS, turn), given) if isinstance(given, str) else given


def _checked(move: Move, as_given: object) -> Move:
    if move.verb not in _VERBS or (move.verb == "discard" and len(move.cards) > 1):
        raise InputError(f"{quote(as_given)} is not a meld, an add, a swap or one discard")
    return move._replace(cards=(unpinned(move.cards[0]),)) if move.verb == "discard" else move


def move_json(move: Move) -> MoveJson:
    data: MoveJson = {"move": cast(Verb, move.verb), "cards": names(move.cards)}
    if move.verb in _CHANGES_A_MELD:
        data["meld"] = move.number
    if move.below is not None:
        data["below"] = move.below
    return data


def move_as_asked(move: Move | str) -> str:
    """As the rest of a sentence that starts with "You"."""
    if isinstance(move, str):
        return move
    verb = {"meld": "lay", "swap": "swap in"}.get(move.verb, move.verb)
    return f"{verb} {spell(move.cards)}{' at the low end' if move.below else ''}"


def instructions(turn: Turn, moves: Iterable[Move]) -> list[str]:
    sentences = []
    for move in moves:
        cards = spell(move.cards)
        if move.verb == "meld":
            sentences.append(f"Lay {cards}.")
        elif move.verb == "add":
            sentences.append(f"Add {cards} to {spell(turn.table[move.number].cards)}.")
        else:
            sentences.append(f"Swap {cards} for a joker in {spell(turn.table[move.number].cards)}.")
        after = step(turn, move)
        assert isinstance(after, Turn)
        turn = after
    return sentences
