"""The prose of the chapters is true, and whole, under any reading or house file."""

import re

import pytest

from helpers import clause_text, every_reading, extended
from kaluki.oracle import Oracle
from kaluki.rulesets.catalogue import catalogue
from kaluki.rulesets.library import load, shipped_names
from kaluki.site.live.summary import summary_of
from kaluki.site.live.teaching import Lesson, teaching
from passages import CHECKS, CLAIM_NOTHING, Probe

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
# Each makes a usual sentence false.
REPLACEMENTS = {
    "classic": [
        clause_text("kind != 'run' or size >= 4", id="run-size"),
        clause_text("true", id="set-suits"),
        clause_text("true", id="run-ace-low"),
        clause_text("total >= 20", "opening", id="opening-single"),
        clause_text("true", "turn", id="turn-add-opened"),
        clause_text("true", "turn", id="out-discard"),
        clause_text("not own", "layoff", id="layoff-own"),
        '[fact.card.value]\nequals = "5"',
        '[fact.card.penalty]\nequals = "1"',
        '[fact.score.points]\nequals = "10"',
        '[formula.is-out]\nequals = "score > 30"',
        '[formula.loser-pays]\nequals = "7"',
    ],
    "caliente": [
        clause_text("true", "lead", id="lead-colour"),
        clause_text("true", "claim", id="claim-one-player"),
        '[formula.owed-for-cards]\nequals = "5"',
        '[formula.ante-due]\nequals = "0"',
    ],
}


def variants(name):
    """Each reading. For the first of each game, also each other choice, and each house rule."""
    yield from every_reading(name)
    if name not in REPLACEMENTS:
        return
    rules = load(name)
    for key, setting in rules.game.settings.items():
        if not key.startswith(("mistake.", "opening.count")) and not setting.structure:
            yield from (
                rules.changed({key: v}) for v in setting.neighbours(rules.choices[key].value)
            )
    if "opening.points" in rules.choices:
        yield rules.changed({"opening.points": 0})
    for rule in catalogue(rules.game).values():
        yield rules.changed({**rule.needs, **rule.changes()})
    yield from (extended(rules, text) for text in REPLACEMENTS[name])


def passages_of(rules):
    return [told for each in rules.part(Lesson).paragraphs.values() for told in each]


def numbers_in(says):
    """Less those of set phrases, such as `one rank`."""
    says = re.sub(r"(?i)\bone (rank|suit|meld|turn|left)|the 2|to 2", "", says)
    found = re.findall(rf"(?i)\b(\d+|{'|'.join(WORDS[1:])}|no(?= jokers))\b", says)
    return [int(each) if each.isdigit() else WORDS.index(each.lower()) for each in found]


def test_every_passage_has_a_check():
    games = (load(name).game for name in REPLACEMENTS)
    paragraphs = (each for game in games for each in teaching(game)["paragraph"].values())
    ids = [entry["id"] for each in paragraphs for entry in each if "says" in entry]
    assert sorted(ids) == sorted([*CHECKS, *CLAIM_NOTHING])


@pytest.mark.parametrize("name", shipped_names())
def test_the_engine_bears_out_every_passage_that_is_shown(name):
    false = []
    for rules in variants(name):
        probe = Probe(rules, Oracle({"it": rules}))
        for told in passages_of(rules):
            if told.id in CHECKS and not CHECKS[told.id](probe, numbers_in(told.says)):
                false.append((told.id, rules.changes, rules.text[-60:]))
    assert false == []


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
    """Those that these rules never come to."""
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
    ],
)
def test_a_summary_has_what_is_needed_to_play(name, phrases):
    assert [each for each in phrases if each not in summary_of(load(name))] == []
