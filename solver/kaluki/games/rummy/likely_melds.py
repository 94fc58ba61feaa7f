"""Guess at the melds that another player must hold, to be able to end the turn that they began."""

from collections import Counter
from random import Random

from kaluki.cards import (
    JOKER,
    RANKS,
    SUITS,
    Card,
    Cards,
    as_natural,
    card,
    rank_after,
    rank_of,
    suit_of,
)
from kaluki.games.rummy.melds.shapes import natural_run
from kaluki.games.rummy.turns.turn import Turn

_CHANCE_OF_A_LONG_MELD = 0.25
_MOST_MELDS = 8


def cards_of_likely_melds(
    turn: Turn, known: Counter[Card], unseen: Counter[Card], chance: Random
) -> Cards:
    """Return unseen cards that make random melds, starting from any card taken or just laid."""
    room, left = len(turn.hand) - known.total(), known + unseen
    laid = Counter(as_natural(each) for meld in turn.new_melds for each in meld.cards)
    anchors = [turn.took] if turn.took and turn.took != JOKER and known[turn.took] else []
    anchors += chance.sample(sorted(laid), min(len(laid), chance.randint(0, 2)))
    naturals = sorted(each for each in left if each != JOKER)
    share_of_runs, used = chance.random(), Counter[Card]()
    for number in range(_MOST_MELDS if naturals else 0):
        anchor = anchors[number] if number < len(anchors) else chance.choice(naturals)
        meld = Counter(_meld_around(turn, anchor, chance.random() < share_of_runs, chance))
        meld -= laid if anchor in laid else Counter()
        lacking = meld - (left - used)
        meld = meld - lacking + Counter({JOKER: lacking.total()})
        if used + meld <= left and (used + meld - known).total() <= room:
            used += meld
    return tuple((used - known).elements())


def _meld_around(turn: Turn, anchor: Card, is_a_run: bool, chance: Random) -> Cards:
    size = turn.rules["run.min_size" if is_a_run else "set.min_size"]
    if chance.random() < _CHANCE_OF_A_LONG_MELD:
        longest = len(RANKS) if is_a_run else len(SUITS) + 1
        size = chance.randint(size, max(size, longest))
    if is_a_run:
        first = rank_after(rank_of(anchor), -chance.randrange(size))
        return natural_run(suit_of(anchor), first, size)
    suits = [
        suit for suit in chance.sample(range(len(SUITS)), len(SUITS)) if suit != suit_of(anchor)
    ]
    return anchor, *(card(rank_of(anchor), suit) for suit in (suits * size)[: size - 1])
