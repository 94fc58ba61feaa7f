"""Find the ways in which cards could be a set or a run, before any clause is asked."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from kaluki.cards import (
    ACE,
    JOKER,
    KING,
    RANKS,
    SUITS,
    Card,
    Cards,
    as_joker,
    as_natural,
    card,
    has_joker,
    has_suit,
    is_wild,
    naturals_in,
    rank_after,
    rank_joker,
    rank_of,
    suit_of,
    suits_in,
    unpinned,
)

Kind = Literal["set", "run"]
SET: Final = "set"
RUN: Final = "run"
_LAP = len(RANKS)
LONGEST_RUN = _LAP + 1
ALL_RANKS = range(ACE, KING + 1)
# A track is a suit's cards as pinned jokers, round and round, so that any run is a slice of it.
_TRACKS = [
    [as_joker(card(rank_after(ACE, step), suit)) for step in range(8 * _LAP)]
    for suit in range(len(SUITS))
]


class Meld(NamedTuple):
    """A meld is one reading of some cards. Every joker is pinned, and a run goes upward."""

    kind: Kind
    cards: Cards


class Span(NamedTuple):
    """A span is the places that a run covers."""

    suit: int
    start: int
    length: int


def may_be_meld(cards: Cards) -> bool:
    """Say whether the natural cards are all of one suit, or all of one rank."""
    naturals = naturals_in(cards) if has_joker(cards) else cards
    return len({*map(suit_of, naturals)}) <= 1 or len({*map(rank_of, naturals)}) == 1


def sets_and_spans(cards: Cards, ordered: bool) -> tuple[list[Meld], Sequence[Span]]:
    """Return the sets that the cards could be, and where they could lie as a run."""
    fixed = [each for each in cards if each != JOKER] if JOKER in cards else cards
    ranks, size = set(map(rank_of, fixed)), len(cards)
    sets = [as_set(cards, rank) for rank in ranks or ALL_RANKS] if len(ranks) <= 1 else []
    # Only a run of more than one lap has two places for a rank.
    if len(fixed) - len(ranks) > max(0, size - _LAP) or len(suits := suits_in(fixed)) > 1:
        return sets, ()
    if ordered and fixed:
        start = rank_after(rank_of(fixed[0]), -cards.index(fixed[0]))
        return sets, [Span(suit, start, size) for suit in suits or range(len(SUITS))]
    return sets, _spans(min(suits, default=None), frozenset(ranks), size)


@lru_cache(maxsize=512)
def _spans(suit: int | None, ranks: frozenset[int], size: int) -> list[Span]:
    starts = ALL_RANKS if not ranks or size >= _LAP else _starts(sorted(ranks), size)
    suits = range(len(SUITS)) if suit is None else [suit]
    return [Span(each, start, size) for each in suits for start in starts]


def runs_in(span: Span, cards: Cards, ordered: bool) -> list[Meld]:
    places = track(*span)
    if ordered:
        return _in_order(places, cards)
    naturals = naturals_in(cards)
    if span.length <= _LAP:
        # Each rank has one place here, and the span was chosen to hold them all.
        for each in naturals:
            places[(rank_of(each) - span.start) % _LAP] = each
        return [Meld(RUN, tuple(places))]
    if span.length > 2 * _LAP or len(naturals) + cards.count(JOKER) < len(cards):
        return fill_places(places, [each for each in cards if each != JOKER])
    return _in_two_laps(places, naturals, span)


def _in_two_laps(places: list[Card], naturals: list[Card], span: Span) -> list[Meld]:
    """Return what `fill_places` gives when no joker is pinned, but several times faster."""
    upward, downward = places, places.copy()
    for each in naturals:
        low = (rank_of(each) - span.start) % _LAP
        high = low + _LAP if low + _LAP < span.length else low
        if upward[low] != each:
            upward[low] = downward[high] = each
        elif upward[high] != each:
            upward[high] = downward[low] = each
        else:
            return []
    return [
        Meld(RUN, tuple(run)) for run in ([upward] if upward == downward else [upward, downward])
    ]


def shapes(cards: Cards, ordered: bool) -> list[Meld]:
    sets, spans = sets_and_spans(cards, ordered)
    return sets + [run for span in spans for run in runs_in(span, cards, ordered)]


def as_set(cards: Cards, rank: int) -> Meld:
    stand_in = rank_joker(rank)
    return Meld(SET, tuple(sorted([stand_in if each == JOKER else each for each in cards])))


def track(suit: int, start: int, length: int) -> list[Card]:
    return _TRACKS[suit][start - ACE : start - ACE + length]


def natural_run(suit: int, start: int, length: int) -> Cards:
    return tuple(map(as_natural, track(suit, start, length)))


def _starts(rising: list[int], size: int) -> Sequence[int]:
    starts: list[int] = []
    for i, lowest in enumerate(rising):
        spare = size - 1 - (rising[i - 1] - lowest) % _LAP
        if spare >= 0:
            starts += [rank_after(lowest, -step) for step in range(spare + 1)]
    return list(dict.fromkeys(starts))


def _in_order(places: list[Card], cards: Cards) -> list[Meld]:
    if any(c != JOKER and rank_of(c) != rank_of(p) for c, p in zip(cards, places, strict=True)):
        return []
    return [Meld(RUN, tuple(p if is_wild(c) else c for c, p in zip(cards, places, strict=True)))]


def fill_places(places: list[Card], fixed: Sequence[Card], held: range = range(0)) -> list[Meld]:
    """Put each card in the place of its rank. No joker may take a place that is `held` already."""
    upward = _filled(places, fixed, held, downward=False)
    if len(places) <= _LAP or not (upward or held):
        return [Meld(RUN, upward)] if upward else []
    both = dict.fromkeys([upward, _filled(places, fixed, held, downward=True)])
    return [Meld(RUN, run) for run in both if run]


def _filled(places: list[Card], fixed: Sequence[Card], held: range, downward: bool) -> Cards:
    """Put each card in the first free place of its rank. Return no cards if one finds none."""
    first, size = rank_of(places[0]), len(places)
    run, taken = places.copy(), set()
    for each in fixed:
        i, step = (rank_of(each) - first) % _LAP, _LAP
        if downward:
            i, step = i + (size - 1 - i) // _LAP * _LAP, -_LAP
        while 0 <= i < size and (
            i in taken or not is_wild(run[i]) or (is_wild(each) and i in held)
        ):
            i += step
        if not 0 <= i < size:
            return ()
        taken.add(i)
        if not is_wild(each):
            run[i] = each
    return tuple(run)


def nearest_shape(cards: Cards, ordered: bool) -> Meld:
    """Guess which meld was meant by cards that are neither a set nor a run."""
    fixed = [each for each in cards if each != JOKER] if JOKER in cards else cards
    ranks, suits = [*map(rank_of, fixed)], [*map(suit_of, fixed)]
    suit = suits[0] if 2 * suits.count(suits[0]) >= len(suits) else max(suits, key=suits.count)
    if len(set(ranks)) == len(ranks):
        return as_run(cards, suit, ordered)
    rank = max(ranks, key=ranks.count)
    # One suit throughout breaks a tie in favour of the run.
    to_beat = ranks.count(rank) - 1 if len(set(suits)) == 1 else ranks.count(rank)
    in_suit = {rank_of(each) for each in fixed if suit_of(each) == suit}
    for start in in_suit if len(in_suit) > to_beat else ():
        if sum([(each - start) % _LAP < len(cards) for each in in_suit]) > to_beat:
            return as_run(cards, suit, ordered)
    return as_set(cards, rank)


def as_run(cards: Cards, suit: int, ordered: bool) -> Meld:
    """Arrange the cards as a run, legal or not, with unpinned jokers where they help most."""
    fixed = [each for each in cards if each != JOKER] if JOKER in cards else list(cards)
    if not ordered:
        fixed.sort(key=rank_of)
        if rank_of(fixed[0]) == ACE and rank_of(fixed[-1]) > _LAP // 2 + 1:
            fixed.sort(key=lambda each: rank_of(each) == ACE)
    if not has_joker(cards):
        return Meld(RUN, tuple(fixed))
    row = list(cards)
    if not ordered:
        row, loose = fixed[:1], len(cards) - len(fixed)
        for each in fixed[1:]:
            gap = (rank_of(each) - rank_of(row[-1]) - 1) % _LAP
            if loose and 0 < gap < _LAP - 1:
                row += [JOKER] * min(loose, gap)
                loose -= min(loose, gap)
            row.append(each)
        row += [JOKER] * loose
    rank = rank_after(rank_of(fixed[0]), -row.index(fixed[0]) - 1)
    for i, each in enumerate(row):
        rank = rank_of(each) or rank_after(rank)
        if not has_suit(each):
            row[i] = as_joker(card(rank, suit))
    return Meld(RUN, tuple(row))


def on_table(meld: Meld) -> Meld:
    """Return a meld as it lies once laid, when a set's jokers stand for a rank but no suit."""
    if meld.kind == RUN or not has_joker(meld.cards):
        return meld
    return as_set(tuple(map(unpinned, meld.cards)), rank_of(meld.cards[0]))
