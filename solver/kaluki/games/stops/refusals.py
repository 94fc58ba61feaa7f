"""Refuse a move by the `move` clauses, and fill the blanks in their refusals."""

from typing import assert_never

from kaluki.formulas.evaluate import Record
from kaluki.games.moves import Refusal
from kaluki.games.stops.state import State


def expected(state: State) -> str:
    """Say what should happen now."""
    name = state.players[state.to_act]
    match state.phase:
        case "between":
            return "the next round must be dealt"
        case "spare":
            return f"{name} is to decide on the spare hand"
        case "bid":
            return f"{name} is to bid for the spare hand, or pass"
        case "bet":
            return f"{name} is to bet, and the bet stands at {max(state.stakes, default=0)}"
        case "lead":
            return f"{name} is to lead"
        case "closing":
            return "the coins left on the board are to be played for"
        case "over":
            return "the night is over"
    assert_never(state.phase)


def out_of_place(
    state: State, seat: int, in_turn: bool = True, in_order: bool = True, available: bool = True
) -> Refusal | None:
    if in_turn and in_order and available:
        return None
    case = Record(in_turn=in_turn, in_order=in_order, available=available)
    case.update(player=state.players[seat], expected=expected(state))
    return Refusal(state.rules.scope("move").check(case)[:1])
