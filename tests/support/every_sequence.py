"""Find the fewest cards that a turn can leave, by the search and by trying everything."""

from functools import cache

from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.moves import Add, Lay, Swap
from kaluki.games.rummy.search.best_play import best_plan
from kaluki.games.rummy.search.look_ahead import advance
from kaluki.games.rummy.search.pieces import selections
from kaluki.games.rummy.turns.turn import Turn, end_breaches, step


def searched(turn):
    """Return what the search's plan leaves, once each of its moves has been accepted."""
    plan = best_plan(turn)
    for move in plan.moves if plan else ():
        turn = advance(turn, move)
        assert isinstance(turn, Turn), (move, turn)
    assert not plan or sorted(turn.hand) == sorted(plan.left)
    return plan and len(plan.left)


@cache
def by_every_sequence(turn):
    """Try every choice of cards for every move, in every order, using no tally."""
    can_stop = any(not end_breaches(turn, card) for card in turn.hand or [None])
    results = [len(turn.hand)] if can_stop else []
    for cards in selections(turn.hand):
        moves = [
            Lay(reading.meld.cards) for reading in turn.rules.part(MeldJudge).judge(cards).readings
        ]
        for index in range(len(turn.table if turn.changes.swapped_out else turn.own)):
            moves += [
                Swap(cards, index),
                *(Add(cards, index, below) for below in range(len(cards) + 1)),
            ]
        for after in (step(turn, move) for move in moves):
            if isinstance(after, Turn):
                results.append(by_every_sequence(after._replace(hand=tuple(sorted(after.hand)))))
    return min((left for left in results if left is not None), default=None)
