"""The melds and card values of `classic` are written out again here, without the rule files."""

from itertools import combinations

VALUES = {**{str(n): n for n in range(2, 11)}, "J": 10, "Q": 10, "K": 10, "A": 11}
SUITS, JOKER, JOKER_PENALTY, JOKERS_IN_THE_PACK = "CDHS", "JK", 15, 2


def penalty(cards):
    return sum(JOKER_PENALTY if card == JOKER else VALUES[card[:-1]] for card in cards)


def _melds():
    """Yield the cards of every meld that has no joker, with its value."""
    for rank, value in VALUES.items():
        for size in (3, 4):
            for suits in combinations(SUITS, size):
                yield {rank + suit for suit in suits}, size * value
    for start, end in combinations(range(len(VALUES) + 1), 2):
        ranks = list(VALUES)[start:end]
        for suit in SUITS if len(ranks) >= 3 else ():
            yield {rank + suit for rank in ranks}, sum(map(VALUES.get, ranks))


MELDS = list(_melds())


def meld_values(cards):
    """Return each value that these cards can have as a meld, the lowest first."""
    real = [card for card in cards if card != JOKER]
    if len(set(real)) < len(real) or len(cards) - len(real) > JOKERS_IN_THE_PACK:
        return []
    return sorted({value for meld, value in MELDS if len(meld) == len(cards) and meld >= {*real}})
