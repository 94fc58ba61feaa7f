"""The best five of any number of cards, found by counting ranks and suits, with no subsets."""

from kaluki.cards import DECK, RANKS, SUITS, Cards, rank_after, rank_of, suit_of

CATEGORIES = (
    *("high card", "pair", "two pair", "three of a kind", "straight"),
    *("flush", "full house", "four of a kind", "straight flush"),
)
HIGH, PAIR, TWO_PAIR, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH = range(9)
HAND = 5
Strength = tuple[int, ...]  # the category, then the heights of the five cards in order of weight

_ACE_HEIGHT = len(RANKS) + 1
_HEIGHT = {card: rank_after(rank_of(card), -1) + 1 for card in DECK}
_BIT = {card: 1 << 16 * suit_of(card) + height - 1 for card, height in _HEIGHT.items()}
_SUIT = 0xFFFF


def strength(cards: Cards, ace_low: bool = True) -> Strength:
    """Greater is better. A mask has one bit for each height, so its length is its top card."""
    held = sum(map(_BIT.__getitem__, cards))
    a, b, c, d = suits = (held & _SUIT, held >> 16 & _SUIT, held >> 32 & _SUIT, held >> 48)
    flushes = [suit for suit in suits if suit.bit_count() >= HAND]
    if flushes and (straight := max(_straight(suit, ace_low) for suit in flushes)):
        return (STRAIGHT_FLUSH, *straight)
    ones = a | b | c | d
    twos = (a | b) & (c | d) | a & b | c & d
    threes = (a | b) & c & d | a & b & (c | d)
    if top := (a & b & c & d).bit_length():
        return (FOUR, top, top, top, top, *_highest(ones ^ 1 << top - 1, 1))
    top = threes.bit_length()
    if top and (pair := (twos ^ 1 << top - 1).bit_length()):
        return (FULL_HOUSE, top, top, top, pair, pair)
    if flushes:
        return (FLUSH, *_highest(max(flushes), HAND))
    if straight := _straight(ones, ace_low):
        return (STRAIGHT, *straight)
    if top:
        return (THREE, top, top, top, *_highest(ones ^ threes, 2))
    top = twos.bit_length()
    if not top:
        return (HIGH, *_highest(ones, HAND))
    ones ^= 1 << top - 1
    if pair := (twos & ones).bit_length():
        return (TWO_PAIR, top, top, pair, pair, *_highest(ones ^ 1 << pair - 1, 1))
    return (PAIR, top, top, *_highest(ones, 3))


def _straight(mask: int, ace_low: bool) -> tuple[int, ...]:
    if ace_low:
        mask |= mask >> _ACE_HEIGHT - 1
    top = (mask & mask << 1 & mask << 2 & mask << 3 & mask << 4).bit_length()
    return tuple(range(top, top - HAND, -1)) if top else ()


def _highest(mask: int, wanted: int) -> list[int]:
    heights = []
    while wanted and mask:
        heights.append(height := mask.bit_length())
        mask ^= 1 << height - 1
        wanted -= 1
    return heights


def best_five(cards: Cards, ace_low: bool = True) -> tuple[Strength, Cards]:
    best = strength(cards, ace_low)
    heights = [_ACE_HEIGHT if height == 1 else height for height in best[1:]]
    pool = sorted(cards, reverse=True)
    if best[0] in (FLUSH, STRAIGHT_FLUSH):
        suits = ([card for card in pool if suit_of(card) == suit] for suit in range(len(SUITS)))
        pool = next(each for each in suits if set(heights) <= {_HEIGHT[card] for card in each})
    by_height: dict[int, list[int]] = {}
    for card in pool:
        by_height.setdefault(_HEIGHT[card], []).append(card)
    return best, tuple(by_height[height].pop() for height in heights)


def showdown(hands: dict[int, Cards], ace_low: bool) -> list[int]:
    """The seats with the best hand, in the order given."""
    strengths = {seat: strength(cards, ace_low) for seat, cards in hands.items()}
    return [seat for seat in hands if strengths[seat] == max(strengths.values())]
