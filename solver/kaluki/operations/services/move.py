"""`move`: one move of the game that `start` began. An illegal one changes nothing."""

from dataclasses import dataclass
from typing import Annotated

from kaluki.cards import MOST_CARDS, Cards, unpinned
from kaluki.errors import InputError, quote, suggest
from kaluki.formats.records.notation import Takes
from kaluki.games.moves import Move, Refusal
from kaluki.operations.context import Context
from kaluki.operations.fields import CardList, Text, Whole, in_range
from kaluki.operations.operation import Service
from kaluki.operations.services.whole_game import TableReply, made, table_reply
from kaluki.play.games import State, engine_for
from kaluki.rulesets.limits import MOST_COINS

_BETWEEN_HANDS = ("deal", "buy-in", "retire", "wins", "showdown")


@dataclass
class MoveRequest:
    seat: Annotated[int, Whole()]
    move: Annotated[str, Text()]
    cards: Annotated[Cards, CardList(may_be_empty=True)] = ()
    meld: Annotated[int, Whole()] = 0
    below: Annotated[int | None, Whole()] = None
    coins: Annotated[int, Whole()] = 0


def move_of(state: State, request: MoveRequest) -> Move:
    forms = engine_for(state.rules).forms
    verbs = [verb for verb in forms if verb not in _BETWEEN_HANDS]
    if request.move not in verbs:
        hint = suggest(request.move, verbs)
        raise InputError(f"{quote(request.move)} is not a move", hint, "bad-request")
    takes, cards = forms[request.move], request.cards
    if takes is Takes.ONE_CARD and len(cards) != 1:
        raise InputError(f"`{request.move}` takes one card", code="bad-request")
    if takes in (Takes.CARDS, Takes.CARDS_TO_A_MELD, Takes.CARDS_IN_A_MELD):
        if not cards:
            raise InputError(f"`{request.move}` needs `cards`", code="bad-request")
    else:
        cards = tuple(map(unpinned, cards))
    coins = in_range("coins", request.coins, 0, MOST_COINS)
    number = coins if takes is Takes.COINS else in_range("meld", request.meld, 0, MOST_CARDS)
    seat = in_range("seat", request.seat, 0, len(state.players) - 1)
    return Move(request.move, cards, number, request.below, seat)


def after(state: State, request: MoveRequest) -> tuple[State, TableReply]:
    result = made(state, move_of(state, request))
    if isinstance(result, Refusal):
        return state, table_reply(state, result.breaches)
    return result, table_reply(result)


def move(context: Context, request: MoveRequest) -> TableReply:
    if context.game is None:
        raise InputError("no game is under way", "Begin one with `start`.", "bad-request")
    context.game, reply = after(context.game, request)
    return reply


SERVICE = Service(MoveRequest, (TableReply,), move)
