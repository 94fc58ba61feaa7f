"""A printed sheet is enough to rule on 30 seeded situations of its game.

The predictions are model-labelled, by readers who had only the sheet and `situations.py NAME 2`.
Each quotes the words that it rests on, so a sheet that loses those words fails here.
"""

import json
from pathlib import Path

import pytest

from kaluki.rulesets.library import load, shipped_names
from situations import sheet_text, verdict

LINES = (Path(__file__).parents[2] / "sheet-predictions.jsonl").read_text("utf-8").splitlines()
PREDICTIONS = [*map(json.loads, LINES)]


@pytest.mark.parametrize("name", shipped_names())
def test_the_referee_bears_out_what_was_predicted_from_the_sheet(name):
    rules, own = load(name), [each for each in PREDICTIONS if each["rules"] == name]
    wrong = [each for each in own if verdict(rules, each["request"]) != each["predicted"]]
    assert wrong == [each for each in own if "missed" in each]
    assert len(own) == 30 and len(wrong) <= 1
    sheet = sheet_text(rules)
    assert [quote for each in own for quote in each["quotes"] if quote not in sheet] == []
