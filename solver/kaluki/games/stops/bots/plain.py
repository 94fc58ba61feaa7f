"""This bot plays Caliente plainly. It looks only at its own hand and the board."""

from random import Random

from kaluki.games.moves import Refusal
from kaluki.games.stops import poker
from kaluki.games.stops.engine import allows, legal_moves
from kaluki.games.stops.moves import Bet, Call, Check, Fold, Lead, StopsMove
from kaluki.games.stops.sequences import Position, lead
from kaluki.games.stops.state import State


def choose(state: State, chance: Random) -> StopsMove:
    seat = state.to_act
    if state.phase == "bet":
        return _bet(state, seat, chance)
    moves = legal_moves(state)
    if state.phase == "lead":
        leads = [move for move in moves if isinstance(move, Lead)]
        return max(leads, key=lambda move: _worth_alone(state, move) + chance.random())
    return chance.choice(moves[:3])


def _bet(state: State, seat: int, chance: Random) -> StopsMove:
    hand, to_match = state.hands[seat], max(state.stakes)
    # A larger hand needs a better category to be worth the same.
    category = poker.strength(hand, poker.ace_in(state.rules)).category
    nerve = category - len(hand) / 3 + 2 * chance.random()
    raised = Bet(to_match + chance.randint(1, 3))
    if nerve > 2 + to_match / 2 and allows(state, seat, raised):
        return raised
    if to_match == state.stakes[seat]:
        return Check()
    return Call() if nerve > 0.5 else Fold()


def _worth_alone(state: State, move: Lead) -> int:
    """Score a lead by the cards shed and compartments won, if nobody else could follow it."""
    alone = lead(Position(state.rules, (state.hands[state.to_act],), 0), 0, move.card)
    return 0 if isinstance(alone, Refusal) else len(alone.played) + 3 * len(alone.claims)
