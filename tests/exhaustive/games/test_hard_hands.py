"""The search decides the hands that are hardest on it."""

import json
from random import Random

import pytest

import kaluki
from hard_hands import hard_request
from helpers import RUMMY
from kaluki.rulesets.library import load


@pytest.mark.parametrize("name", RUMMY)
def test_no_hard_hand_is_undecided(name):
    for number in range(4):
        request = hard_request(load(name), Random(f"{name}{number}"))
        assert "Undecided" not in json.dumps(kaluki.ask({**request, "rules": name}))
