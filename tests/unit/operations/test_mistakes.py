"""Test what the rules say to do after a mistake."""

import json

import pytest

import kaluki
from english import faulty, sentences_in
from helpers import extended, house
from kaluki.errors import InputError
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.library import load, shipped_names
from kaluki.rulesets.mistakes import moments


def advice(what, noticed, rules="classic", **more):
    return kaluki.ask({"op": "mistake", "rules": rules, "what": what, "noticed": noticed, **more})


@pytest.mark.parametrize(
    ("rules", "what", "noticed", "remedy", "fine"),
    [
        ("classic", "misdeal", "at-once", "redeal", 0),
        ("classic", "misdeal", "same-round", "even-up", 0),
        ("classic", "misdeal", "after-the-hand", "stand", 0),
        ("classic", "faulty-pack", "same-hand", "redeal", 0),
        ("classic", "faulty-pack", "after-the-hand", "stand", 0),
        ("classic", "short-opening", "same-hand", "take-back", 0),
        ("classic", "drew twice", "at-once", "take-back", 0),
        ("bicycle", "wrong-joker", "same-round", "stand", 0),
        ("classic", "wrong-count", "after-the-hand", "correct", 0),
        ("classic", "wrong-count", "after-next-deal", "stand", 0),
        ("jamaican", "false contract", "at-once", "take-back-and-wait", 50),
        ("jamaican", "fourth-call", "at-once", "take-back", 50),
        ("caliente", "failing-to-follow", "at-once", "take-back", 0),
        ("caliente", "wrong-colour", "same-hand", "stand", 0),
        ("tripoley", "wrong-pot", "after-the-hand", "correct", 0),
    ],
)
def test_the_remedy_depends_on_when_it_is_noticed(rules, what, noticed, remedy, fine):
    reply = advice(what, noticed, rules)
    assert (reply["remedy"], reply["fine"]) == (remedy, fine)


@pytest.mark.parametrize("name", ["classic", "jamaican", "caliente"])
def test_every_mistake_at_every_moment_is_answered_in_english_with_its_credit(name):
    replies = [advice(id, when, name) for id in load(name).game.mistakes for when in moments()]
    assert faulty(sentences_in(replies)) == []
    assert all(reply["grounds"] for reply in replies)


def test_only_the_jamaican_fines_are_called_stated():
    stated = {
        (name, key)
        for name in shipped_names()
        for key, choice in load(name).choices.items()
        if key.startswith("mistake.") and choice.status != "suggested"
    }
    assert {name for name, _ in stated} == {"jamaican"}
    reply = advice("misdeal", "same-hand")
    assert {(each["status"], each["standing"]) for each in reply["grounds"]} == {
        ("suggested", "silent")
    }
    assert "gin rummy" in reply["grounds"][0]["sources"][0]["title"]
    assert "does not say" in reply["details"][-1]
    assert reply["depends_on"] == ["mistake.misdeal.late"]


def test_a_house_file_changes_each_part():
    text = '[mistake.short-opening]\nuntil = "at-once"\nlate = "redeal"\nfine = 30'
    oracle = Oracle({"house": extended(load("classic"), text)})
    request = {"op": "mistake", "rules": "house", "what": "short-opening", "noticed": "same-hand"}
    reply = oracle.ask(request)
    assert (reply["remedy"], reply["fine"], reply["depends_on"]) == ("redeal", 30, [])
    assert {each["standing"] for each in reply["grounds"]} == {"own"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[mistake.short-openning]\nfine = 5", "house.toml:3.*Did you mean `short-opening`"),
        ("[mistake.misdeal]\nfines = 5", "house.toml:4.*mistake.misdeal.fine"),
        ('[mistake.wrong-count]\nremedy = "even-up"', "not a choice"),
        ("[mistake]\nmisdeal = 5", "is not a .section."),
    ],
)
def test_a_wrong_entry_in_a_house_file_is_placed(tmp_path, text, words):
    with pytest.raises(InputError, match=words):
        load(house(tmp_path, text))


def test_the_command_shows_every_game_that_the_mistake_can_happen_in(kaluki):
    def rule_sets(what):
        return set(json.loads(kaluki(f"mistake {what} --json").stdout)["replies"])

    assert rule_sets("wrong colour") == {"caliente", "tripoley"}
    assert {"classic", "caliente"} < rule_sets("misdeal")
    assert "failing-to-follow" in kaluki("mistake").output
    assert "a question for Caliente" in kaluki("mistake wrong-pot --rules classic").output
    assert "`after-the-hand`" in kaluki("mistake misdeal --noticed soon").output
