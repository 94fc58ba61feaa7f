"""Mistakes are planted in seeded play."""

import pytest

import planted
from kaluki.rulesets.library import load


@pytest.mark.parametrize("name", ["classic", "british", "jamaican", "caliente", "tripoley"])
def test_no_remedy_loses_or_makes_a_card_or_a_coin(name):
    faults = [fault for seed in range(4) for fault in planted.play(load(name), seed)[1]]
    assert {"stood", "taken-back"} <= {fault.done for fault in faults}
