"""Whole matches and hands are played under every rule set and reading."""

import pytest

import selfplay
from helpers import RELATIVES, RUMMY, STOPS, every_reading
from kaluki.rulesets.library import load
from selfplay import is_accepted_by_the_referee


@pytest.mark.parametrize("name", RUMMY + RELATIVES)
def test_a_match_plays_to_its_end_and_its_record_is_accepted(name):
    rules = load(name)
    table = selfplay.play(rules, rules["players.min"], seed=1)
    assert table.position(None)["winners"]
    assert is_accepted_by_the_referee(table)


@pytest.mark.parametrize("name", RUMMY + STOPS)
def test_every_reading_plays(name):
    for seed, rules in enumerate(every_reading(name)):
        assert is_accepted_by_the_referee(
            selfplay.play(rules, 3, seed, hands=1, wild=0.2), explain=False
        )
