"""Write a hand in progress as the reply that `start` and `move` both give."""

from typing import NotRequired, cast

from kaluki.cards import in_hand_order, names
from kaluki.games.state import GameState
from kaluki.operations.replies import CardName, Count, Verdict, judged
from kaluki.play.games import game_of
from kaluki.rulesets.ruleset import Breaches


class HandReply(Verdict):
    hands: list[list[CardName]]
    turn: Count | None
    over: bool
    # Only Kaluki has these.
    table: NotRequired[list[list[CardName]]]
    stock: NotRequired[Count]
    discards: NotRequired[Count]
    discard: NotRequired[CardName | None]
    scores: NotRequired[list[int]]
    # Only Caliente has these.
    coins: NotRequired[list[int]]
    board: NotRequired[dict[str, int]]


def hand_reply(state: GameState, breaches: Breaches = ()) -> HandReply:
    reply = {
        "legal": not breaches,
        "hands": [names(in_hand_order(hand)) for hand in state.hands],
        "turn": None if state.hand_is_over else state.in_turn,
        "over": state.hand_is_over,
        **game_of(state.rules).engine.piles_json(state),
    }
    return judged(breaches, cast(HandReply, reply))
