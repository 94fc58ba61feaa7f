"""Find the best five of any number of cards by counting ranks and suits, trying no subsets."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from kaluki.cards import DECK, RANKS, SUITS, Card, Cards, rank_after, rank_of, suit_of
from kaluki.rulesets.ruleset import RuleSet

CATEGORIES = (
    *("high card", "pair", "two pair", "three of a kind", "straight"),
    *("flush", "full house", "four of a kind", "straight flush"),
)
HIGH, PAIR, TWO_PAIR, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH = range(9)
HAND = 5


class Ace(Enum):
    HIGH = auto()
    HIGH_OR_LOW = auto()  # The ace is low only in the straight A-2-3-4-5.
    LOW = auto()


# A card's height is its rank, except that a high ace is above the king.
_HIGH_ACE, _LOW_ACE = len(RANKS) + 1, 1
_RANK = {card: rank_of(card) for card in DECK}
_WITH_A_HIGH_ACE = {card: rank_after(rank_of(card), -1) + 1 for card in DECK}
_SUIT = {card: suit_of(card) for card in DECK}


def ace_in(rules: RuleSet) -> Ace:
    if rules["poker.ace"] == "low":
        return Ace.LOW
    return Ace.HIGH_OR_LOW if rules["poker.ace_low"] else Ace.HIGH


class Strength(NamedTuple):
    """The better poker hand has the greater strength."""

    category: int
    heights: list[int]  # The five cards' heights are listed, the most important first.


class BestFive(NamedTuple):
    category: str
    cards: Cards


def strength(cards: Cards, ace: Ace = Ace.HIGH_OR_LOW) -> Strength:
    height_of = _RANK if ace is Ace.LOW else _WITH_A_HIGH_ACE
    heights = sorted([height_of[card] for card in cards], reverse=True)
    flushes = _flushes(cards, height_of)
    if flushes and (straight := max(_straight(flush, ace) for flush in flushes)):
        return Strength(STRAIGHT_FLUSH, straight)
    different = list(dict.fromkeys(heights))
    # Each list has the heights that are held at least that many times, the highest first.
    pairs = [height for height in different if heights.count(height) >= 2]
    threes = [height for height in pairs if heights.count(height) >= 3]
    fours = [height for height in threes if heights.count(height) >= 4]
    if fours:
        return Strength(FOUR, _with_kickers([fours[0]] * 4, different))
    if threes and len(pairs) > 1:
        pairs.remove(threes[0])
        return Strength(FULL_HOUSE, [threes[0]] * 3 + [pairs[0]] * 2)
    if flushes:
        return Strength(FLUSH, max(flushes)[:HAND])
    if straight := _straight(different, ace):
        return Strength(STRAIGHT, straight)
    if threes:
        return Strength(THREE, _with_kickers([threes[0]] * 3, different))
    if len(pairs) > 1:
        return Strength(TWO_PAIR, _with_kickers([pairs[0]] * 2 + [pairs[1]] * 2, different))
    if pairs:
        return Strength(PAIR, _with_kickers([pairs[0]] * 2, different))
    return Strength(HIGH, different[:HAND])


def _flushes(cards: Cards, height_of: dict[Card, int]) -> list[list[int]]:
    """Return the heights in each suit that has five cards or more, the highest first."""
    by_suit: list[list[int]] = [[] for _ in SUITS]
    for card in cards:
        by_suit[_SUIT[card]].append(height_of[card])
    return [sorted(heights, reverse=True) for heights in by_suit if len(heights) >= HAND]


def _straight(heights: list[int], ace: Ace) -> list[int]:
    """Return the highest five in a row, among different heights that are given highest first."""
    if ace is Ace.HIGH_OR_LOW and heights[0] == _HIGH_ACE:
        heights = [*heights, _LOW_ACE]
    for top in range(len(heights) - HAND + 1):
        if heights[top] - heights[top + HAND - 1] == HAND - 1:
            return heights[top : top + HAND]
    return []


def _with_kickers(used: list[int], heights: Sequence[int]) -> list[int]:
    return (used + [height for height in heights if height not in used])[:HAND]


def best_five(cards: Cards, ace: Ace = Ace.HIGH_OR_LOW) -> BestFive:
    category, heights = strength(cards, ace)
    ranks = [_LOW_ACE if height == _HIGH_ACE else height for height in heights]
    pool = sorted(cards, reverse=True)
    if category in (FLUSH, STRAIGHT_FLUSH):
        suits = ([card for card in pool if _SUIT[card] == suit] for suit in range(len(SUITS)))
        pool = next(each for each in suits if set(ranks) <= {_RANK[card] for card in each})
    by_rank: dict[int, list[Card]] = {rank: [] for rank in ranks}
    for card in pool:
        if _RANK[card] in by_rank:
            by_rank[_RANK[card]].append(card)
    return BestFive(CATEGORIES[category], tuple([by_rank[rank].pop() for rank in ranks]))


def showdown(hands: dict[int, Cards], ace: Ace) -> list[int]:
    """Return the seats with the best hand, in the order given."""
    strengths = {seat: strength(cards, ace) for seat, cards in hands.items()}
    return [seat for seat in hands if strengths[seat] == max(strengths.values())]
