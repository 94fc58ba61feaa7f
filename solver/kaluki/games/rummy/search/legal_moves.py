"""List the legal moves within a turn. Most are settled without a search."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from kaluki.cards import JOKER, Packed, among, has_joker, holds, pack
from kaluki.games.rummy.melds.changes import cards_added
from kaluki.games.rummy.melds.shapes import Meld
from kaluki.games.rummy.moves import Add, Discard, Lay, TableMove, TurnMove
from kaluki.games.rummy.rows import Early
from kaluki.games.rummy.search.best_play import can_open
from kaluki.games.rummy.search.look_ahead import can_finish
from kaluki.games.rummy.search.new_melds import NewMelds
from kaluki.games.rummy.search.pieces import Piece, taken_filter
from kaluki.games.rummy.search.table_changes import TableChanges, Target, fitting_cards
from kaluki.games.rummy.turns.readings import readings_of
from kaluki.games.rummy.turns.requirements import Prospects, TurnRequirements, tally_of_way
from kaluki.games.rummy.turns.tally import Tally
from kaluki.games.rummy.turns.turn import Turn, can_end_now, legal_discards, played, without

_MOST_OPENINGS_TRIED = 4
_WILL_OPEN = Prospects(opens=True)
_discard = cache(Discard)


def turn_moves(turn: Turn) -> list[TurnMove]:
    """Return the moves that `advance` allows, under any reading of the turn's jokers."""
    if turn.written:
        return [*dict.fromkeys(move for each in readings_of(turn) for move in turn_moves(each))]
    moves: list[TurnMove] = [*map(_discard, sorted({*legal_discards(turn)}))]
    if lays := candidate_lays(turn):
        moves += _legal_among(turn, lays)
    return moves


@lru_cache(maxsize=16)  # Most turns leave the table as it was.
def _targets(table: tuple[Meld, ...], own: tuple[bool, ...]) -> list[tuple[Target, Packed]]:
    whose = [*((is_own, False) for is_own in own), *((True, True) for _ in table[len(own) :])]
    return [(Target(meld, i, *whose[i]), fitting_cards(meld)) for i, meld in enumerate(table)]


def candidate_lays(turn: Turn) -> list[TableMove]:
    """Return every meld, addition and swap that could be legal."""
    changes = turn.rules.part(TableChanges)
    naturals, jokers = pack(turn.hand), turn.hand.count(JOKER)
    every_target = _targets(turn.table, turn.own)
    fitting = [target for target, cards in every_target if among(naturals, cards)]
    swaps = [
        piece
        for target in fitting
        if not target.is_just_laid and has_joker(target.meld.cards)
        for piece in changes.swaps(target, naturals).values()
        if piece.naturals
    ]
    melds = turn.rules.part(NewMelds).pieces(naturals, jokers)
    if not swaps and _must_open_to_lay(turn):
        melds = melds and _that_may_join_an_opening(turn, melds, naturals, jokers)
        if not melds:
            return []
    targets = [target for target, _ in every_target] if jokers else fitting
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
    """Return the cache, for one kind of turn, of which melds may be the best of an opening."""
    return {}


def _that_may_join_an_opening(
    turn: Turn, melds: list[Piece], naturals: Packed, jokers: int
) -> list[Piece]:
    """Return the melds that could be part of an opening's best meld, or be laid beside it."""
    requirements, tally, early = turn.requirements, turn.tally, turn.early
    known, taken = _known_leaders(requirements, tally, early), taken_filter(turn.took)

    def may_be_best(meld: Piece) -> bool:
        took = turn.took if turn.took == JOKER or among(meld.naturals, taken) else None
        if (key := (meld.naturals, meld.jokers, took)) not in known:
            tallies = (tally_of_way(requirements, meld, way, took) for way in meld.ways)
            afters = (requirements.toward_opening(tally, t, early, _WILL_OPEN) for t in tallies)
            known[key] = any(after is not None for after in afters)
        return known[key]

    def goes_with(meld: Piece, best: Piece) -> bool:
        if holds(best.naturals, meld.naturals) and meld.jokers <= best.jokers:
            return True
        return (
            holds(naturals - best.naturals, meld.naturals) and meld.jokers <= jokers - best.jokers
        )

    leaders = [meld for meld in melds if may_be_best(meld)]
    if len(leaders) == len(melds):  # That rules out nothing, so a search is worth its cost.
        return melds if can_open(turn) else []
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
    """Tell whether the turn can end by growing its last meld into `opening`, or by laying that."""
    rest = cards_added(turn.table[-1], opened.table[-1]) if turn.new_melds else ()
    move = Add(rest, len(turn.table) - 1) if rest else opening
    _, lacking = without(turn.hand, move.cards)
    after = None if lacking else played(turn, [move])
    return after is not None and can_end_now(after)
