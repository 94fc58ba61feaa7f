"""The fast search agrees with two slow, separate answers under every rule set."""

from random import Random

import pytest

from every_sequence import by_every_sequence, searched
from helpers import RELATIVES, RUMMY, every_reading
from kaluki.rulesets.library import load
from optimum import fewest_left
from positions import position


@pytest.mark.parametrize("name", RUMMY + RELATIVES)
def test_the_search_agrees_with_trying_everything_under_every_reading(name):
    chance = Random(name)
    for rules in every_reading(name):
        for melds in (0, 1, 2):
            turn = position(rules.changed({"opening.points": 24}), chance, 6 - melds, melds)
            assert searched(turn) == by_every_sequence(turn), turn


@pytest.mark.parametrize("name", RUMMY)
@pytest.mark.parametrize(("size", "melds"), [(8, 0), (7, 1), (7, 2), (14, 0)])
def test_the_search_agrees_with_z3(name, size, melds):
    chance = Random(f"{name} {size} {melds}")
    for _ in range(1 if size > 10 else 3):
        turn = position(load(name, {"draw.discard": "to-meld"}), chance, size, melds)
        assert searched(turn) == fewest_left(turn), turn
