"""Name cards, and do all arithmetic on their bits.

A card is a small integer, so that hands sort, hash and pack cheaply: rank * 4 + suit, with
one flag for a joker and one for a joker whose suit is not fixed.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import and_, or_

Card = int
Cards = tuple[Card, ...]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")
RANK_WORDS = (
    *("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king"),
)
ACE, KING = 1, 13
WILD, ANY_SUIT = 64, 128
JOKER = WILD | ANY_SUIT
UNSEEN = 0
DECK = tuple(range(4 * ACE, 4 * KING + 4))
MOST_CARDS = 40


def card(rank: int, suit: int) -> Card:
    return rank * 4 + suit


# These two are called so often that they are looked up. A rank is 1 for an ace to 13 for a king;
# a joker has the one that it stands for, or 0.
rank_of: Callable[[Card], int] = [card >> 2 & 15 for card in range(2 * ANY_SUIT)].__getitem__
suit_of: Callable[[Card], int] = [card & 3 for card in range(2 * ANY_SUIT)].__getitem__


def is_wild(card: Card) -> bool:
    return card >= WILD


def has_suit(card: Card) -> bool:
    return card < ANY_SUIT


def is_red(card: Card) -> bool:
    return SUITS[card & 3] in "DH"


def unpinned(card: Card) -> Card:
    """Return the card as it is held: a joker loses what it stands for."""
    return JOKER if card & WILD else card


def as_joker(card: Card) -> Card:
    return card | WILD


def rank_joker(rank: int) -> Card:
    """Return a joker pinned to a rank and no suit, as in a set."""
    return card(rank, 0) | JOKER


def as_natural(card: Card) -> Card:
    """Return the card that a joker is pinned to, in the first suit if it has none."""
    return card & ~JOKER


def has_joker(cards: Cards) -> bool:
    return max(cards) >= WILD


def naturals_in(cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if card < WILD]


def jokers_in(cards: Iterable[Card]) -> int:
    return sum(card >= WILD for card in cards)


def suits_in(cards: Iterable[Card]) -> set[int]:
    """Return the suits of these cards, leaving out jokers that are pinned to no suit."""
    return {card & 3 for card in cards if card < ANY_SUIT}


def other_suit(suit: int, steps: int = 1) -> int:
    """Return one of the three other suits. The same steps lead back again."""
    return suit ^ steps


def rank_after(rank: int, steps: int = 1) -> int:
    """Return a later rank, going from king to ace. The clauses say whether a run may do that."""
    return (rank - 1 + steps) % len(RANKS) + 1


NAMES = {card: RANKS[rank_of(card) - 1] + SUITS[suit_of(card)] for card in DECK}
NAMES |= {card | WILD: f"JK={NAMES[card]}" for card in DECK}
NAMES |= {card(rank, 0) | JOKER: f"JK={name}" for rank, name in enumerate(RANKS, 1)}
NAMES[JOKER] = "JK"
NAMES[UNSEEN] = "?"


def names(cards: Iterable[Card]) -> list[str]:
    return [*map(NAMES.__getitem__, cards)]


def spell(cards: Iterable[Card]) -> str:
    return " ".join(names(cards))


def stands_for(joker: Card) -> str:
    """Say what a pinned joker stands for.

    >>> [stands_for(joker) for joker in (as_joker(card(7, 2)), rank_joker(7))]
    ['7H', 'any 7']
    """
    return NAMES[as_natural(joker)] if has_suit(joker) else f"any {RANKS[rank_of(joker) - 1]}"


def spoken(card: Card) -> str:
    """Return a card's name in words.

    >>> [spoken(each) for each in (card(12, 3), rank_joker(7))]
    ['queen of spades', 'joker as seven']
    """
    if card in (JOKER, UNSEEN):
        return "joker" if card else "unseen card"
    words = RANK_WORDS[rank_of(card) - 1]
    if not card & ANY_SUIT:
        words += f" of {SUIT_WORDS[suit_of(card)]}"
    return f"joker as {words}" if card & WILD else words


def in_hand_order(cards: Iterable[Card]) -> Cards:
    """Sort cards as a player fans them: by suit, with aces high and jokers last."""
    return tuple(sorted(cards, key=lambda c: (c & WILD, c & 3, rank_after(rank_of(c), -1))))


# Natural cards pack into one integer, with a three-bit count for each card of the deck. Packed
# cards are added and taken away with + and -, which makes them quick to search and to remember.
Packed = int
_BITS = 4
ONE = {card: 1 << _BITS * card for card in DECK}
_LOW_BITS = sum(ONE.values())
_FOURS = _LOW_BITS << 2
# Taking away a card that is not there borrows from above, which sets the top bit of its count.
_TOP_BITS = _LOW_BITS << _BITS - 1


def pack(cards: Iterable[Card]) -> Packed:
    """Pack cards into one integer, leaving out jokers."""
    return sum([ONE[card] for card in cards if card < WILD])


def unpack(packed: Packed) -> Cards:
    cards = []
    while packed:
        cards.append(lowest(packed))
        packed -= ONE[cards[-1]]
    return tuple(cards)


def lowest(packed: Packed) -> Card:
    return ((packed & -packed).bit_length() - 1) // _BITS


def size_of(packed: Packed) -> int:
    return (
        packed.bit_count() + (packed & ~_LOW_BITS).bit_count() + 2 * (packed & _FOURS).bit_count()
    )


def holds(whole: Packed, part: Packed) -> bool:
    return not (whole - part) & _TOP_BITS


def every_copy(parts: Iterable[Packed]) -> Packed:
    """Return a filter for `among` that lets through any number of the cards in these parts."""
    seen = reduce(or_, parts, 0)
    return ((seen | seen >> 1 | seen >> 2) & _LOW_BITS) * ((1 << _BITS) - 1)


def with_a_neighbour(packed: Packed) -> Packed:
    """Return the cards that are next in rank to another of their suit, as an ace is to a king.

    >>> spell(unpack(with_a_neighbour(pack([card(1, 0), card(13, 0), card(5, 0), card(6, 1)]))))
    'AC KC'
    """
    rank, lap = _BITS * len(SUITS), _BITS * len(SUITS) * (len(RANKS) - 1)
    return packed & every_copy([packed << rank, packed >> rank, packed << lap, packed >> lap])


among: Callable[[Packed, Packed], Packed] = and_  # It keeps what a filter lets through.
SUIT_FILTERS = [every_copy(ONE[c] for c in DECK if suit_of(c) == s) for s in range(len(SUITS))]
RANK_FILTERS = {
    r: every_copy(ONE[c] for c in DECK if rank_of(c) == r) for r in range(ACE, KING + 1)
}
