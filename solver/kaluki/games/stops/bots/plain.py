"""A plain player. It looks only at its own hand and the board."""

from random import Random

from kaluki.games.moves import Move, Refusal
from kaluki.games.stops import poker
from kaluki.games.stops.engine import allows, legal_moves
from kaluki.games.stops.sequences import Position, lead
from kaluki.games.stops.state import State


def choose(state: State, chance: Random) -> Move:
    seat = state.to_act
    if state.phase == "bet":
        return _bet(state, seat, chance)
    moves = legal_moves(state)
    if state.phase == "lead":
        return max(moves, key=lambda move: _own_cards_shed(state, move) + chance.random())
    return chance.choice(moves[:3])


def _bet(state: State, seat: int, chance: Random) -> Move:
    hand, to_match = state.hands[seat], max(state.stakes)
    # A larger hand needs a better category to be worth the same.
    nerve = poker.strength(hand).category - len(hand) / 3 + 2 * chance.random()
    raised = Move("bet", number=to_match + chance.randint(1, 3), seat=seat)
    if nerve > 2 + to_match / 2 and allows(state, raised):
        return raised
    if to_match == state.stakes[seat]:
        return Move("check", seat=seat)
    return Move("call" if nerve > 0.5 else "fold", seat=seat)


def _own_cards_shed(state: State, move: Move) -> int:
    """What the lead would do if nobody else could follow it."""
    alone = lead(Position(state.rules, (state.hands[move.seat],), 0), 0, move.cards[0])
    return 0 if isinstance(alone, Refusal) else len(alone.played) + 3 * len(alone.claims)
