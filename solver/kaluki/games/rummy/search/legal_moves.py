"""List the legal moves within a turn. Most are settled without a search."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from kaluki.cards import JOKER, Packed, among, has_joker, holds, pack
from kaluki.games.rummy.melds.changes import cards_added
from kaluki.games.rummy.moves import Add, Discard, Lay, TableMove, TurnMove
from kaluki.games.rummy.rows import Early
from kaluki.games.rummy.search.best_play import can_open
from kaluki.games.rummy.search.look_ahead import can_finish
from kaluki.games.rummy.search.new_melds import NewMelds
from kaluki.games.rummy.search.pieces import Piece
from kaluki.games.rummy.search.table_changes import TableChanges, Target
from kaluki.games.rummy.search.ways_to_open import taken_filter, tally_of_way
from kaluki.games.rummy.turns.requirements import Prospects, TurnRequirements
from kaluki.games.rummy.turns.tally import Tally
from kaluki.games.rummy.turns.turn import Turn, can_end_now, legal_discards, played

_MOST_OPENINGS_TRIED = 4


_discard = cache(Discard)


def turn_moves(turn: Turn) -> list[TurnMove]:
    """Return the moves that `advance` allows."""
    moves: list[TurnMove] = [*map(_discard, sorted({*legal_discards(turn)}))]
    if lays := candidate_lays(turn):
        moves += _legal_among(turn, lays)
    return moves


def candidate_lays(turn: Turn) -> list[TableMove]:
    """Every meld, addition and swap that could be legal."""
    changes = turn.rules.part(TableChanges)
    naturals, jokers = pack(turn.hand), turn.hand.count(JOKER)
    targets = [Target(meld, index, turn.is_own(index)) for index, meld in enumerate(turn.table)]
    swaps = [
        piece
        for target in targets[: len(turn.own)]
        if has_joker(target.meld.cards)
        for piece in changes.swaps(target, naturals).values()
        if piece.naturals
    ]
    melds = turn.rules.part(NewMelds).pieces(naturals, jokers)
    if not swaps and _must_open_to_lay(turn):
        melds = _that_may_join_an_opening(turn, melds, naturals, jokers)
        if not melds:
            return []
    additions = (changes.additions(target, naturals, jokers).values() for target in targets)
    return _first_moves(swaps, melds, *additions)


def _first_moves(*groups: Iterable[Piece]) -> list[TableMove]:
    ways = (way for pieces in groups for piece in pieces for way in piece.ways)
    return [*dict.fromkeys([way.moves[0] for way in ways if way.moves])]


def _must_open_to_lay(turn: Turn) -> bool:
    if turn.opened or turn.new_melds:
        return False
    without_opening = turn.requirements.possible_moves(turn.tally, turn.early, opens=False)
    return not (without_opening.new_melds or without_opening.additions)


@lru_cache(maxsize=16)
def _known_leaders(
    requirements: TurnRequirements, tally: Tally, early: Early
) -> dict[object, bool]:
    """A place to remember which melds may be the best of an opening."""
    return {}


def _that_may_join_an_opening(
    turn: Turn, melds: list[Piece], naturals: Packed, jokers: int
) -> list[Piece]:
    """Each is part of the opening's best meld, or is laid beside it."""
    requirements, prospects = turn.requirements, Prospects(opens=True)
    known, taken = _known_leaders(requirements, turn.tally, turn.early), taken_filter(turn.took)

    def may_be_best(meld: Piece) -> bool:
        took = turn.took if turn.took == JOKER or among(meld.naturals, taken) else None
        if (key := (meld.naturals, meld.jokers, took)) not in known:
            tallies = (tally_of_way(requirements, meld, way, took) for way in meld.ways)
            afters = (
                requirements.toward_opening(turn.tally, t, turn.early, prospects) for t in tallies
            )
            known[key] = any(after is not None for after in afters)
        return known[key]

    def goes_with(meld: Piece, best: Piece) -> bool:
        if holds(best.naturals, meld.naturals) and meld.jokers <= best.jokers:
            return True
        return (
            holds(naturals - best.naturals, meld.naturals) and meld.jokers <= jokers - best.jokers
        )

    leaders = [meld for meld in melds if may_be_best(meld)]
    if len(leaders) == len(melds):  # which tells nothing, so it is worth a search
        return melds if melds and can_open(turn) else []
    return [meld for meld in melds if any(goes_with(meld, best) for best in leaders)]


def _legal_among(turn: Turn, lays: Sequence[TableMove]) -> Iterator[TableMove]:
    afters = {move: after for move in lays if (after := played(turn, [move]))}
    ends = {move: after for move, after in afters.items() if can_end_now(after)}
    openings = [move for move in ends if isinstance(move, Lay)][:_MOST_OPENINGS_TRIED]
    for move, after in afters.items():
        if (
            move in ends
            or any(_goes_on_to(after, each, ends[each]) for each in openings)
            or can_finish(after)
        ):
            yield move


def _goes_on_to(turn: Turn, opening: TableMove, opened: Turn) -> bool:
    """Whether the turn can end once its latest meld has grown into that one, or lies beside it."""
    rest = cards_added(turn.table[-1], opened.table[-1]) if turn.new_melds else ()
    after = played(turn, [Add(rest, len(turn.table) - 1) if rest else opening])
    return after is not None and can_end_now(after)
