"""This bot plays Kaluki plainly. It looks only at its own hand, the table and the top discard."""

from random import Random

from kaluki.cards import JOKER, RANKS, Card, rank_of, suit_of
from kaluki.games.moves import Deal, Refusal
from kaluki.games.rummy.engine import apply
from kaluki.games.rummy.melds.judge import penalty
from kaluki.games.rummy.moves import (
    Allow,
    BuyIn,
    Call,
    Discard,
    Draw,
    Pass,
    RummyMove,
    Stalemate,
    Take,
)
from kaluki.games.rummy.search.best_play import best_plan
from kaluki.games.rummy.state import State
from kaluki.games.rummy.turns.turn import Turn, can_end

_WORTH_TAKING = 5
_LARGEST_HAND = 22  # The bot stops calling at this size, even where calls have no limit.


def choose(state: State, chance: Random) -> RummyMove:
    seat = state.to_act
    if state.phase == "between":
        return BuyIn() if state.standings.may_buy_in else Deal()
    if seat != state.in_turn:
        turn = state._replace(in_turn=seat).start_turn(state.hands[seat], None)
        has_room = len(turn.hand) < _LARGEST_HAND
        wants = has_room and _usefulness(turn, state.discards[-1]) >= _WORTH_TAKING
        return Call() if wants else Pass()
    if state.turn:
        return Allow() if state.phase == "called-late" else _in_turn(state.turn, chance)
    if state.is_stalemate:
        return Stalemate()
    if _wants_discard(state, chance):
        return Take()
    return Allow() if state.phase == "called" else Draw()


def _wants_discard(state: State, chance: Random) -> bool:
    after = apply(state, state.in_turn, Take())
    if isinstance(after, Refusal) or not after.turn:
        return False
    turn, card = after.turn, state.discards[-1]
    plan = best_plan(turn)
    if plan and plan.left.count(card) < turn.hand.count(card):
        return True
    # Now and then the bot declines, so that two bots cannot pass cards to and fro for ever.
    before = turn._replace(hand=state.hands[state.in_turn])
    return _usefulness(before, card) >= _WORTH_TAKING and chance.random() < 0.8


def _in_turn(turn: Turn, chance: Random) -> RummyMove:
    plan = best_plan(turn)
    if plan and plan.moves:
        return plan.moves[0]

    def keeping(card: Card) -> float:
        rest = list(turn.hand)
        rest.remove(card)
        cost = penalty(turn.rules, card) / 20
        use = _usefulness(turn._replace(hand=tuple(rest)), card)
        return use + (-cost if turn.opened else cost) + chance.random()

    cards = sorted(dict.fromkeys(turn.hand), key=keeping)
    return Discard(next(card for card in cards if can_end(turn, card)))


def _usefulness(turn: Turn, card: Card) -> float:
    if card == JOKER:
        return 10 * _WORTH_TAKING
    contract, lap = turn.contract, len(RANKS)
    wants_sets, wants_runs = contract.sets or not contract.runs, contract.runs or not contract.sets
    use = 0.0
    for other in set(turn.hand) - {JOKER, card}:
        apart = min((rank_of(card) - rank_of(other)) % lap, (rank_of(other) - rank_of(card)) % lap)
        if wants_sets and not apart:
            use += 2.5
        elif wants_runs and suit_of(other) == suit_of(card):
            use += {1: 2.5, 2: 1.5, 3: 0.5}.get(apart, 0)
    if card in turn.hand:
        return use + 2.5 if wants_sets and turn.rules["set.repeat_suits"] else use / 3
    return use
