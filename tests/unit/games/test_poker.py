from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from random import Random

from phevaluator.evaluator import evaluate_cards

from kaluki.cards import DECK, NAMES, card
from kaluki.games.stops.poker import best_five, strength


def key(found):
    return found.category, *found.heights


def test_the_known_count_of_each_category():
    """Ranking treats the suits alike, so every hand is a flush in one suit or has a twin in two."""
    strengths = Counter()
    for ranks in combinations_with_replacement(range(1, 14), 5):
        ways = prod(comb(4, copies) for copies in Counter(ranks).values())
        if not ways:
            continue
        if len(set(ranks)) == 5:
            strengths[key(strength(tuple(card(rank, 0) for rank in ranks)))] += 4
            ways -= 4
        strengths[key(strength(tuple(card(r, i % 4) for i, r in enumerate(ranks))))] += ways
    counts = [
        sum(n for each, n in strengths.items() if each[0] == category) for category in range(9)
    ]
    assert counts == [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]
    assert len(strengths) == 7462


def peer(cards):
    return min(
        evaluate_cards(*(NAMES[c].replace("10", "T") for c in five))
        for five in combinations(cards, 5)
    )


def test_larger_hands_agree_with_phevaluator():
    chance, ranked = Random(0), []
    for size in [6, 7, 8, 9, 10] * 60 + [12, 16, 24]:
        hand = tuple(chance.sample(DECK[: chance.choice([28, 52])], size))
        best, five = strength(hand), best_five(hand).cards
        assert len(set(five) & set(hand)) == 5
        assert peer(five) == peer(hand)
        ranked.append((best, -peer(five)))
    assert sorted(ranked) == sorted(ranked, key=lambda pair: pair[1])
