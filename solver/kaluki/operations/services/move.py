"""The `move` operation plays on the hand that `start` began. An illegal move changes nothing."""

from dataclasses import dataclass
from typing import Annotated

from kaluki.cards import Cards, unpinned
from kaluki.errors import InputError, quote, suggest
from kaluki.games.codec import MoveParts
from kaluki.games.moves import Refusal
from kaluki.games.state import GameState
from kaluki.operations.context import Context
from kaluki.operations.fields import CardList, Text, Whole, in_range
from kaluki.operations.move_parts import move_from
from kaluki.operations.operation import Service
from kaluki.operations.services.hand_reply import HandReply, hand_reply
from kaluki.play.games import game_of

_BETWEEN_HANDS = {"between", "closing"}


@dataclass
class MoveRequest:
    seat: Annotated[int, Whole()]
    move: Annotated[str, Text()]
    cards: Annotated[Cards, CardList(may_be_empty=True)] = ()
    meld: Annotated[int, Whole()] = 0
    below: Annotated[int | None, Whole()] = None
    coins: Annotated[int, Whole()] = 0


def after(state: GameState, request: MoveRequest) -> tuple[GameState, HandReply]:
    engine, verb = game_of(state.rules).engine, request.move
    verbs = [v for v, kind in engine.codec.kinds.items() if set(kind.phases) - _BETWEEN_HANDS]
    if verb not in verbs:
        raise InputError(f"{quote(verb)} is not a move", suggest(verb, verbs), "bad-request")
    parts = MoveParts(verb, request.cards, request.meld, request.below, request.coins)
    made = move_from(engine.codec, parts)
    seat = in_range("seat", request.seat, 0, len(state.players) - 1)
    result = engine.apply_given(state, seat, made, tuple(map(unpinned, request.cards)))
    if isinstance(result, Refusal):
        return state, hand_reply(state, result.breaches)
    return result, hand_reply(result)


def move(context: Context, request: MoveRequest) -> HandReply:
    if context.state is None:
        raise InputError("no game is under way", "Begin one with `start`.", "bad-request")
    context.state, reply = after(context.state, request)
    return reply


SERVICE = Service(MoveRequest, (HandReply,), move)
