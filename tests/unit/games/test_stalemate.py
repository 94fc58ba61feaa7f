"""Test the rule that lets a hand be given up once nobody lays anything."""

import pytest

import kaluki
from written import refereed

IDLE_ROUND = "Ann: draw | Ann: discard 2C | Bo: take | Bo: discard 2C | "
PASSING_A_CARD = IDLE_ROUND + 4 * IDLE_ROUND.replace("draw", "take")


def ruled(moves, start=""):
    return refereed(start + moves, "classic", "Ann, Bo", **{"with": {"stock.stalemate": 10}})


def test_a_stalemate_may_be_declared_once_enough_turns_have_laid_nothing():
    early = ruled(IDLE_ROUND + "Ann: stalemate")
    assert "takes 10 turns in a row with no card laid, not 2" in early["reasons"][0]["text"]
    reply = ruled(PASSING_A_CARD + "Ann: stalemate")
    assert (reply["legal"], reply["position"]["scores"]) == (True, [0, 0])
    assert reply["position"]["news"] == "No card has been laid in 10 turns, so the hand is void."
    late = ruled(PASSING_A_CARD + "Ann: stalemate | Bo: draw")
    assert [ground["id"] for ground in late["grounds"]] == ["stock.stalemate"]


def test_nobody_has_to_declare_it_and_a_card_laid_starts_the_count_again():
    laid = "Ann: take | Ann: meld KC KD KH KS | Ann: discard 2C | "
    assert ruled(PASSING_A_CARD + laid + "Bo: draw")["legal"]
    assert not ruled(PASSING_A_CARD + laid + "Bo: stalemate")["legal"]


@pytest.mark.parametrize("name", ["random", "plain", "careful"])
@pytest.mark.parametrize("rules", ["classic", "jamaican"])
def test_each_bot_gives_up_a_hand_in_which_nobody_can_open(rules, name):
    nobody_opens = {"set.min_size": 8, "stock.reshuffles": "unlimited", "stock.stalemate": 10}
    game = kaluki.Game(kaluki.rules(rules, {**nobody_opens, "opening.points": 200}), 3, seed=1)
    bot = kaluki.bot(name)
    for _ in range(200):
        if not game.hand_over:
            game = game.play(bot.choose(game.view(game.to_act)))
    assert (game.history[-1].move, game.went_out) == (kaluki.Move("stalemate"), None)
    assert kaluki.Game.from_record(game.record()) == game
