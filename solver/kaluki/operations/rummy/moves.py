"""Read the moves of a `turn` request, and put them into words."""

from collections.abc import Iterable
from typing import Any, Literal, NotRequired, TypedDict, cast, get_args

from kaluki.cards import spell
from kaluki.errors import InputError, quote
from kaluki.formats.records.rummy_notation import NOTATION
from kaluki.games.codec import MoveParts, cards_of, move_json, move_text
from kaluki.games.moves import Move
from kaluki.games.rummy.moves import CODEC, Add, TableMove, TurnMove
from kaluki.games.rummy.turns.turn import Turn, step
from kaluki.operations.fields import CARDS, TEXT, WHOLE, CardList, Field, Text
from kaluki.operations.json_schema import either, object_with
from kaluki.operations.move_parts import move_from
from kaluki.operations.replies import CardName, Count
from kaluki.operations.requests import read_object, required
from kaluki.text.rummy import table_instruction

_VERBS = [kind.verb for kind in get_args(TurnMove)]
_PROPERTIES = {"move": {"enum": _VERBS}, "cards": CARDS, "meld": WHOLE, "below": WHOLE}
_SCHEMA = either([object_with(_PROPERTIES, required=["move", "cards"]), TEXT])


class TurnMoveJson(TypedDict):
    move: Literal["meld", "add", "swap", "discard"]
    cards: list[CardName]
    meld: NotRequired[Count]
    below: NotRequired[Count]


def turn_move_json(move: TurnMove) -> TurnMoveJson:
    return cast(TurnMoveJson, move_json(move))


class MoveField(Field):
    """This field is one move. Text is read later, as it may name a meld that is not yet laid."""

    schema = _SCHEMA

    def read(self, key: str, value: Any) -> TurnMove | str:
        if isinstance(value, str):
            return value
        if isinstance(value, Move):
            return _within_a_turn(value, move_text(value))
        data = read_object(key, value, _PROPERTIES)
        verb = Text().read("move", required(data, "move"))
        cards = CardList().read("cards", required(data, "cards"))
        parts = MoveParts(verb, cards, data.get("meld"), data.get("below"))
        return _within_a_turn(move_from(CODEC, parts), value)


def move_in(turn: Turn, given: TurnMove | str) -> TurnMove:
    if not isinstance(given, str):
        return given
    return _within_a_turn(NOTATION.read_move(given, turn), given)


def _within_a_turn(move: Move, as_given: object) -> TurnMove:
    if not isinstance(move, TurnMove):
        raise InputError(f"{quote(as_given)} is not a meld, an add, a swap or one discard")
    return move


def move_as_asked(move: TurnMove | str) -> str:
    """Put a move into the words that follow "You" in a question, such as "lay 5H 6H 7H"."""
    if isinstance(move, str):
        return move
    verb = {"meld": "lay", "swap": "swap in"}.get(move.verb, move.verb)
    end = " at the low end" if isinstance(move, Add) and move.below else ""
    return f"{verb} {spell(cards_of(move))}{end}"


def instructions(turn: Turn, moves: Iterable[TableMove]) -> list[str]:
    sentences = []
    for move in moves:
        sentences.append(table_instruction(turn, move))
        after = step(turn, move)
        assert isinstance(after, Turn)
        turn = after
    return sentences
