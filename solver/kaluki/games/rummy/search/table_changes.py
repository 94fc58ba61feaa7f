"""Find everything that a hand could do to one table meld: swaps, and then additions."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from kaluki.cards import (
    JOKER,
    ONE,
    RANK_FILTERS,
    SUIT_FILTERS,
    Cards,
    Packed,
    among,
    as_joker,
    as_natural,
    card,
    every_copy,
    has_joker,
    holds,
    is_wild,
    jokers_in,
    pack,
    rank_after,
    rank_of,
    size_of,
    suit_of,
    unpack,
)
from kaluki.formulas.nodes import TRUE, ZERO, replaced
from kaluki.formulas.ranges import range_of
from kaluki.games.rummy import rows
from kaluki.games.rummy.melds.changes import cards_added, judge_change, swap_cards
from kaluki.games.rummy.melds.judge import TableJudge
from kaluki.games.rummy.melds.shapes import LONGEST_RUN, RUN, SET, Meld, Span, as_set, track
from kaluki.games.rummy.moves import Add, Swap
from kaluki.games.rummy.search.pieces import Piece, Way, selections, shared
from kaluki.rulesets.ruleset import RuleSet

# Outcomes map each meld that a target can become, itself included, to the piece that makes it.
Outcomes = dict[Meld, Piece]
_NO_CHANGE = (Way(),)


class Target(NamedTuple):
    """A target is a meld on the table, with its index there."""

    meld: Meld
    place: int
    is_own: bool
    is_just_laid: bool = False


class TableChanges:
    def __init__(self, rules: RuleSet) -> None:
        meld, layoff, swap = (rules.scope(name).legal for name in ("meld", "layoff", "swap"))
        self._swaps = shared((_Swaps, meld, swap), lambda: _Swaps(rules))
        self._additions = shared((_Additions, meld, layoff), lambda: _Additions(rules))

    def swaps(self, target: Target, naturals: Packed) -> Outcomes:
        return self._swaps.find(target, _useful(target.meld, naturals))

    def additions(self, target: Target, naturals: Packed, jokers: int) -> Outcomes:
        useful = _useful(target.meld, naturals)
        if not (jokers or among(useful, fitting_cards(target.meld))):
            return _unchanged(target)
        return self._additions.find(target, useful, jokers)

    def pieces(
        self, target: Target, naturals: Packed, jokers: int, every_result: bool
    ) -> list[Piece]:
        """Return each change to a meld.

        Of the changes that take the same cards, only one is kept, unless `every_result` is set.
        """
        found: dict[object, Piece] = {}
        for swapped, swap in self.swaps(target, naturals).items():
            rest = naturals - swap.naturals
            additions = self.additions(target._replace(meld=swapped), rest, jokers)
            for result, added in additions.items():
                taken = (swap.naturals, added.naturals, swap.jokers, added.jokers)
                key = (taken, result) if every_result else taken
                if any(taken) and key not in found:
                    both = _extended(swap, added.naturals, added.jokers, added.ways[0])
                    found[key] = both if swap.jokers else added
        return list(found.values())


def _useful(meld: Meld, naturals: Packed) -> Packed:
    first = meld.cards[0]
    wanted = RANK_FILTERS[rank_of(first)] if meld.kind == SET else SUIT_FILTERS[suit_of(first)]
    return among(naturals, wanted)


@lru_cache(maxsize=1024)
def fitting_cards(meld: Meld) -> Packed:
    """Return a filter of cards. Every swap, and every addition without a joker, uses one."""
    first, last = meld.cards[0], meld.cards[-1]
    if meld.kind == SET:
        return RANK_FILTERS[rank_of(first)]
    ends = [rank_after(rank_of(first), -1), rank_after(rank_of(last))]
    ranks = ends + [rank_of(each) for each in meld.cards if is_wild(each)]
    return every_copy(ONE[card(rank, suit_of(first))] for rank in ranks)


def _unchanged(target: Target) -> Outcomes:
    return {target.meld: Piece(0, 0, _NO_CHANGE, target.place)}


def _extended(piece: Piece, naturals: Packed, jokers: int, way: Way) -> Piece:
    before = piece.ways[0]
    both = Way(before.laid.plus(way.laid), before.moves + way.moves) if before.moves else way
    return Piece(piece.naturals + naturals, piece.jokers + jokers, (both,), piece.target)


class _Swaps:
    def __init__(self, rules: RuleSet) -> None:
        self._rules, self.find = rules, lru_cache(1024)(self._find)

    def _find(self, target: Target, naturals: Packed) -> Outcomes:
        found, queue = _unchanged(target), [target.meld]
        for before in queue:
            so_far = found[before]
            rest = unpack(naturals - so_far.naturals) if has_joker(before.cards) else ()
            useful = tuple(c for c in rest if before.kind == SET or as_joker(c) in before.cards)
            for cards in selections(useful):
                change = swap_cards(self._rules, before, cards, target.is_own)
                if not change.breaches and change.after not in found:
                    freed = change.count("freed")
                    way = Way(rows.swapped(cards, freed), (Swap(cards, target.place),))
                    found[change.after] = _extended(so_far, pack(cards), -freed, way)
                    queue.append(change.after)
        return found


class _Additions:
    def __init__(self, rules: RuleSet) -> None:
        self._rules, self._judge = rules, rules.part(TableJudge)
        self.find = lru_cache(1024)(self._find)
        # Usually no clause refuses a legal meld that is made without pushing a joker along.
        layoff = rules.scope("layoff")
        known = {layoff.shipped_fact("after_legal"): TRUE, layoff.shipped_fact("displaced"): ZERO}
        self._allows_any_plain_addition = replaced(layoff.legal, known.get) is TRUE
        self._never_pushes = _never_pushes(rules)

    def _find(self, target: Target, naturals: Packed, jokers: int) -> Outcomes:
        found = _unchanged(target)
        grown = self._grown(target.meld, naturals, jokers)
        for after in sorted(grown, key=lambda each: len(each.cards)):
            if after in found or not self._judge.is_legal(after):
                continue
            # A meld is reached in one move if the clauses allow, or else from a smaller addition.
            for before, so_far in found.items():
                cards = cards_added(before, after)
                if cards and (move := self._move(target, before, after, cards)):
                    way = Way(rows.added(cards, target.is_own, target.is_just_laid), (move,))
                    found[after] = _extended(so_far, pack(cards), jokers_in(cards), way)
                    break
        return found

    def _move(self, target: Target, before: Meld, after: Meld, cards: Cards) -> Add | None:
        """Return the move between two legal melds if it is allowed, saying where a joker goes."""
        move = Add(cards, target.place)
        # In a set, or if all of a short run's cards are still there, nothing has been pushed.
        is_plain = (
            not has_joker(before.cards)
            or after.kind == SET
            or (len(after.cards) < LONGEST_RUN and set(before.cards) <= set(after.cards))
        )
        if is_plain and self._allows_any_plain_addition:
            return move
        whose = target.is_own, target.is_just_laid
        change = judge_change(self._rules, "layoff", before, after, cards, *whose)
        if change.breaches:
            return None
        is_pushed = change.count("displaced")
        return Add(cards, target.place, change.count("below")) if is_pushed else move

    def _grown(self, meld: Meld, naturals: Packed, jokers: int) -> Iterator[Meld]:
        first, held = meld.cards[0], unpack(naturals)
        if meld.kind == SET:
            for cards, n in product([(), *selections(held)], range(jokers + 1)):
                yield as_set(meld.cards + cards + (JOKER,) * n, rank_of(first))
            return
        for below in range(min(LONGEST_RUN - len(meld.cards), len(held) + jokers) + 1):
            yield from self._runs(meld, below, naturals, jokers)

    def _runs(self, meld: Meld, below: int, naturals: Packed, jokers: int) -> Iterator[Meld]:
        """Yield the runs that hold all of a meld, and start so many places below it."""
        suit, start = suit_of(meld.cards[0]), rank_after(rank_of(meld.cards[0]), -below)
        end = below + len(meld.cards)
        most = min(LONGEST_RUN, len(meld.cards) + size_of(naturals) + jokers)
        lengths = [n for n in range(end, most + 1) if self._judge.may_be_run(Span(suit, start, n))]
        places = track(suit, start, LONGEST_RUN)
        places[below:end] = meld.cards
        # Each row comes with the naturals and jokers left to lay, counting jokers pushed along.
        rows: list[tuple[Cards, Packed, int]] = [((), naturals, jokers + jokers_in(meld.cards))]
        for length, place in enumerate(places[: max(lengths, default=0)], 1):
            real, longer = as_natural(place), []
            may_fill = not (self._never_pushes and below < length <= end)
            for row, rest, spare in rows:
                if not is_wild(place):
                    longer.append(((*row, real), rest, spare))
                    continue
                if may_fill and holds(rest, ONE[real]):
                    longer.append(((*row, real), rest - ONE[real], spare))
                if spare:
                    longer.append(((*row, place), rest, spare - 1))
            if not (rows := longer):
                return
            if length in lengths:
                yield from (Meld(RUN, row) for row, _, spare in rows if spare <= jokers)


def _never_pushes(rules: RuleSet) -> bool:
    layoff = rules.scope("layoff")
    displaced = layoff.shipped_fact("displaced")
    return not range_of(layoff.legal, {displaced: (1, LONGEST_RUN)})[1]
