"""Bots play under each named house rule."""

import pytest

import kaluki
import selfplay
from helpers import CHECKED
from kaluki.proofs.questions.named_rules import without_and_with


@pytest.mark.parametrize("rule", CHECKED)
def test_bots_play_under_each_and_the_referee_accepts_it(rule):
    _, rules = without_and_with(rule)
    players = rules["players.max"] if rule.name in ("pack-by-players", "nine-players") else 3
    table = selfplay.play(rules, players, seed=3, hands=1, wild=0.1)
    reply = kaluki.ask({"op": "referee", "record": table.record, "explain": False})
    assert reply["legal"]
    assert reply["position"] == table.position(None)
