"""Put many seeded cards to every way in, under each rule set and each named rule."""

import pytest

import ways_in
from helpers import CHECKED, RELATIVES, RUMMY, STOPS


@pytest.mark.parametrize("name", [*RUMMY, *RELATIVES])
@pytest.mark.parametrize("check", ways_in.KALUKI_CHECKS)
def test_kaluki_rulings_agree(check, name):
    for seed in range(4, 30):
        check(name, {}, seed)


@pytest.mark.parametrize("name", STOPS)
def test_caliente_rulings_agree(name):
    for seed in range(1, 10):
        ways_in.check_a_round(name, {}, seed)


def test_the_seeded_openings_have_every_outcome():
    outcomes = {ways_in.check_an_opening("rami", {}, seed) for seed in range(30)}
    assert outcomes == {"opens", "opens by moving a joker", "does not open"}


@pytest.mark.parametrize("rule", CHECKED)
def test_rulings_agree_under_a_named_rule(rule):
    is_kaluki, changes = rule.game.name == "rummy", {**rule.needs, **rule.changes()}
    for check in ways_in.KALUKI_CHECKS if is_kaluki else [ways_in.check_a_round]:
        for seed in range(4):
            check(rule.base or ("british" if is_kaluki else "caliente"), changes, seed)


@pytest.mark.parametrize("name", ["british", "rami", "jamaican"])
def test_a_practice_game_takes_unpinned_jokers_as_a_game_and_the_referee_do(name):
    assert sum(ways_in.check_a_practice_hand(name, seed) for seed in range(6)) > 0
