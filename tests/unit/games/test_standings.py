"""Scores keep to the rules' floor however they change, and the pack keeps up with the table."""

import pytest

import kaluki
from helpers import extended
from kaluki.games.rummy.scores.standings import sit_down

FLOORED = kaluki.rules("classic", use=["never-below-zero"])
SHEET = "kaluki scores 1\nrevision: 2\nplayers: Ann, Bo, Cy\n"
RECORD = "kaluki record 1\nrevision: 2\nplayers: Ann, Bo, Cy\n"


@pytest.mark.parametrize(
    ("lines", "changes", "free", "floored"),
    [
        ("bonus: Ann 25", {}, (-25, 0, 0), (0, 0, 0)),
        ("fine: Ann 10\nbonus: Ann 25\nfine: Ann 3", {}, (-12, 0, 0), (3, 0, 0)),
        ("fine: Ann 25", {"score.method": "winner"}, (-25, 0, 0), (0, 0, 0)),
        ("join: Di -40", {}, (0, 0, 0, -40), (0, 0, 0, 0)),
        ("hand: Ann out -10; Bo 5; Cy 7", {}, (-10, 5, 7), (0, 5, 7)),
    ],
)
def test_no_entry_of_a_sheet_takes_a_total_below_zero(lines, changes, free, floored):
    assert kaluki.score(SHEET + lines, kaluki.rules("classic", changes)).scores == free
    assert kaluki.score(SHEET + lines, FLOORED.changed(changes)).scores == floored


def test_a_buy_in_does_not_either():
    rules = extended(FLOORED, '[formula.buyin-score]\nequals = "highest_in - 10"')
    assert kaluki.score(SHEET + "fine: Ann 200\nbuy-in: Ann", rules).scores == (0, 0, 0)
    assert kaluki.prove("afterwards.score >= 0", rules, scope="buyin")


@pytest.mark.parametrize("lines", ["deal\nAnn: draw\nbonus: Ann 25", "deal\nscores: Ann -25"])
def test_nor_does_a_record(lines):
    assert kaluki.referee(RECORD + lines, "classic").scores == (-25, 0, 0)
    assert kaluki.referee(RECORD + lines, FLOORED).scores == (0, 0, 0)


@pytest.mark.parametrize("name", ["classic", "bicycle"])
def test_a_score_is_proved_not_to_fall_below_zero_only_where_it_cannot(name):
    proof = kaluki.prove("score >= 0", name, scope="standing")
    assert proof.status == "false" and min(proof.counterexample.reply["scores"]) == -1
    assert kaluki.prove(
        "score >= 0", kaluki.rules(name, use=["never-below-zero"]), scope="standing"
    )


def test_a_buy_in_after_a_join_can_need_a_larger_pack():
    rules = kaluki.rules("classic", use=["pack-by-players"])
    joined = sit_down(rules, 5, late=frozenset([4])).adding({0: 200}).join(4, "Ed")
    assert joined.rules["pack.decks"] == 2
    assert joined.buy_in(0, "Ann").rules["pack.decks"] == 3
    assert joined.adding({0: -100}).rules["pack.decks"] == 3


def test_nine_can_come_to_play_where_eight_are_seated():
    rules = kaluki.rules("classic", {"players.max": 8})
    joined = sit_down(rules, 9, late=frozenset([8])).adding({0: 200}).join(8, "Ivy")
    assert len(joined.buy_in(0, "Ann").playing) == 9
    assert kaluki.prove("losers <= 7", rules, scope="settlement").status == "false"
