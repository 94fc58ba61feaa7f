from collections import Counter
from itertools import combinations
from random import Random

from phevaluator.evaluator import evaluate_cards

from kaluki.cards import DECK, NAMES
from kaluki.games.stops.poker import best_five, strength


def test_the_known_count_of_each_category():
    strengths = Counter(map(strength, combinations(DECK, 5)))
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
        best, five = best_five(hand)
        assert len(set(five) & set(hand)) == 5
        assert peer(five) == peer(hand)
        ranked.append((best, -peer(five)))
    assert sorted(ranked) == sorted(ranked, key=lambda pair: pair[1])
