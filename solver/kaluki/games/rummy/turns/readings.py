"""Decide what the unpinned jokers of a turn stand for.

A joker stands where it is written, in the most valuable way, as `MeldJudge.as_laid` finds it.
Until the turn ends that is only a first choice: a move that it would make illegal is tried under
every other reading. So a turn, like an opening, is legal if some way to pin its jokers is.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from kaluki.cards import JOKER, RANKS
from kaluki.errors import Undecided
from kaluki.games.moves import Refusal
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.melds.shapes import Meld, on_table
from kaluki.games.rummy.moves import Add, Discard, Lay, TableMove, TurnMove
from kaluki.games.rummy.turns.turn import Turn, Written, step
from kaluki.rulesets.ruleset import RuleSet

MOST_READINGS = 2000


def under_any_reading(
    turn: Turn, move: TurnMove, make: Callable[[Turn, TurnMove], Turn | Refusal]
) -> Turn | Refusal:
    """Make a move under the first reading that `make` allows, or else return the nearest miss."""
    after = make(turn, move)
    if not (turn.written or _leaves_a_choice(move)):
        return after
    if isinstance(after, Refusal):
        after = _read_again(turn, move, make, after)
    if isinstance(after, Refusal) or isinstance(move, Discard):
        return after
    start, moves = turn.written or (turn, ())
    return after._replace(written=Written(start, (*moves, move)))


def readings_of(turn: Turn) -> list[Turn]:
    """Return the turn so far under each reading of its jokers, the first choice first."""
    if not turn.written:
        return [turn]
    start, moves = turn.written
    found = [*islice(_played(start._replace(rules=turn.rules), moves), MOST_READINGS + 1)]
    if len(found) > MOST_READINGS:
        raise Undecided("these melds can be read in too many ways; pin their jokers")
    return found


def possible_meanings(turn: Turn, move: Lay | Add) -> list[Meld]:
    """Return each meld that a move could mean, as it is written."""
    if isinstance(move, Add):
        return [*_additions(turn, move).values()]
    return [on_table(each.meld) for each in turn.rules.part(MeldJudge).as_laid(move.cards).readings]


def _leaves_a_choice(move: TurnMove) -> bool:
    """Tell whether a move has an unpinned joker, or a whole suit, whose ace has two places."""
    return not isinstance(move, Discard) and (JOKER in move.cards or len(move.cards) >= len(RANKS))


def _read_again(
    turn: Turn, move: TurnMove, make: Callable[[Turn, TurnMove], Turn | Refusal], refusal: Refusal
) -> Turn | Refusal:
    misses = [refusal]
    for reading in readings_of(turn):
        for way in (move,) if isinstance(move, Discard) else _ways(reading, move):
            after = make(reading, way)
            if isinstance(after, Turn):
                return after if isinstance(way, Discard) or way is move else _noted(after, way)
            misses.append(after)
    if not _is_of_the_whole_turn(refusal):
        return refusal
    return min(filter(_is_of_the_whole_turn, misses), key=partial(_distance, turn.rules))


def _is_of_the_whole_turn(refusal: Refusal) -> bool:
    return refusal.breaches[0].clause.scope in ("turn", "opening")


def _distance(rules: RuleSet, refusal: Refusal) -> tuple[int, int]:
    """Rank a refusal as an opening is ranked: by fewest breaches, and then by most points."""
    melds = refusal.breaches[0].case["new_melds"]
    value = rules.scope("meld").fact("value")
    return len(refusal.breaches), -sum(meld[value] for meld in melds)


def _played(turn: Turn, moves: Sequence[TableMove]) -> Iterator[Turn]:
    if not moves:
        yield turn
        return
    for way in _ways(turn, moves[0]):
        if isinstance(after := step(turn, way), Turn):
            yield from _played(after if way is moves[0] else _noted(after, way), moves[1:])


def _ways(turn: Turn, move: TableMove) -> list[TableMove]:
    """Return the move itself, which takes the first choice, and then each other reading of it."""
    if isinstance(move, Lay) and _leaves_a_choice(move):
        judge = turn.rules.part(MeldJudge)
        first = judge.as_laid(move.cards).readings
        every = dict.fromkeys([*first, *judge.in_any_order(move.cards).readings])
        return [move, *(Lay(each.meld.cards) for each in every if each not in first[:1])]
    if isinstance(move, Add) and move.below is None and 0 <= move.meld < len(turn.table):
        return [move, *(replace(move, below=below) for below in [*_additions(turn, move)][1:])]
    return [move]


def _additions(turn: Turn, move: Add) -> dict[int, Meld]:
    """Return each meld that an addition may make, by how far it grows downward."""
    ends = range(len(move.cards) + 1) if move.below is None else [move.below]
    changes = {below: turn.addition(move.meld, move.cards, below) for below in ends}
    return {
        below: change.after
        for below, change in changes.items()
        if not change.breaches and below == change.count("below")
    }


def _noted(after: Turn, move: TableMove) -> Turn:
    """Note that this move, which has just been made, did not take its first choice."""
    meld = after.table[-1 if isinstance(move, Lay) else move.meld]
    return after._replace(reread=(*after.reread, meld))
