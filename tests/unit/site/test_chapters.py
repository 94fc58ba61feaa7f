"""The prose of the chapters is true, and whole, under any reading or house file."""

import pytest

from chapter_variants import REPLACEMENTS, passages_of, variants
from helpers import extended
from kaluki.rulesets.library import load, shipped_names
from kaluki.site.live.summary import summary_of
from kaluki.text.teaching import teaching
from passages import CHECKS, CLAIM_NOTHING


def test_every_passage_has_a_check():
    games = (load(name).game for name in REPLACEMENTS)
    paragraphs = (each for game in games for each in teaching(game)["paragraph"].values())
    ids = [entry["id"] for each in paragraphs for entry in each if "says" in entry]
    assert sorted(ids) == sorted([*CHECKS, *CLAIM_NOTHING])


@pytest.mark.parametrize("name", shipped_names())
def test_every_rule_that_is_in_force_is_told(name):
    for rules in (each for each in variants(name) if not each.text):
        told = {key for each in passages_of(rules) for key in each.keys}
        for key, setting in rules.game.settings.items():
            is_set = setting.unused is None or rules.choices[key].value != setting.read(
                setting.unused
            )
            is_elsewhere = key.startswith(("mistake.", "table."))
            has_no_bearing = not rules.matters(key) or key in idle_settings(rules)
            assert key in told or is_elsewhere or has_no_bearing or not is_set, (key, rules.changes)


def idle_settings(rules):
    """List the settings that never come into play under these rules."""
    if rules.game.name == "rummy":
        return ["value.ace", "value.low_ace"] if rules["opening.count"] == "contract" else []
    unless = {
        "poker.hand": rules["poker.played"],
        "poker.ace_low": rules["poker.played"],
        "lead.nobody": rules["lead.no_colour"] != "any",
        "deal.out_of_play": rules["deal.out_of_play"],
    }
    return [key for key, is_reached in unless.items() if not is_reached]


def test_a_replaced_rule_gives_way_to_the_house_sentence():
    sheet = summary_of(extended(load("classic"), REPLACEMENTS["classic"][0]))
    assert "Mine." in sheet
    assert "three cards of one suit" not in sheet
    assert "A run has at least" not in sheet


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("classic", ["106 cards", "A to 5"]),
        ("bicycle", ["<strong>set</strong> is at least three cards of one rank"]),
        ("caliente", ["next higher card", "nobody holds the next", "leads first", "full house"]),
        ("caliente", ["an ace ranks above a king", "two hands of one kind", "The night ends when"]),
    ],
)
def test_a_summary_has_what_is_needed_to_play(name, phrases):
    assert [each for each in phrases if each not in summary_of(load(name))] == []
