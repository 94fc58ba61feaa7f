"""Test that bots finish a hand, or declare it void, under every named rule."""

import pytest

import kaluki
from helpers import CHECKED, run
from kaluki.play.bots import BOTS
from kaluki.rulesets.library import main_names

MOST_MOVES = 20_000


def ends(rules, players, bot, seed):
    game, player = kaluki.Game(rules, players, seed), kaluki.bot(bot)
    for _ in range(MOST_MOVES):
        if game.hand_over:
            return True
        game = game.play(player.choose(game.view(game.to_act)))
    return False


@pytest.mark.parametrize("rule", CHECKED)
def test_each_bot_ends_a_hand_at_the_smallest_and_the_largest_table(rule):
    rules = kaluki.rules(rule.base or main_names(rule.game.name)[0], rule.needs, use=[rule.name])
    for players in (rules["players.min"], rules["players.max"]):
        assert all(ends(rules, players, bot, seed=players) for bot in BOTS)


def test_a_hand_that_no_reshuffle_can_end_is_void_by_our_rule(tmp_path):
    rules = "--rules classic --use unlimited-reshuffles"
    game = "--players 2 --seed 25 --hands 1 --bot plain --save"
    output = run(f"play --bots-only {rules} {game}", tmp_path / "game.txt").output
    assert "2,000 turns, so the hand is void. That rule is our assumption" in output
