"""Test `find`, `count`, `--why` and `--smtlib`."""

import json
from pathlib import Path

import pytest

import kaluki as package
from helpers import ROOT, clause_text, extended, reply_to
from in_cvc5 import cvc5_status
from kaluki.rulesets.library import load


def test_a_count_tells_the_suits_apart_when_the_formula_or_a_house_clause_does():
    runs, classic = "kind == 'run' and size == 3 and jokers == 0", load("classic")
    assert package.count(runs, classic) == 44
    assert package.count(f"{runs} and any(c.face == 'QS' for c in cards)", classic) == 3
    no_spades = extended(classic, clause_text("all(c.suit != 'S' for c in cards)"))
    assert package.count(runs, no_spades) == 33


def test_cases_come_plainest_first_with_a_request_that_gives_their_reply():
    cases = reply_to("find 'not other.legal' --rules bicycle --other classic --limit 4")["cases"]
    sizes = [len(case["request"]["cards"]) for case in cases]
    assert sizes == sorted(sizes)
    assert len(sizes) == 4
    for case in cases:
        assert package.ask({**case["request"], "rules": "bicycle"})["legal"] is True
        assert package.ask({**case["request"], "rules": "classic"})["legal"] is False
        assert (case["reply"]["legal"], case["other_reply"]["legal"]) == (True, False)


def test_the_cheapest_opening_with_two_jokers():
    found = reply_to("find 'jokers == 2' --rules british --scope opening --least total --limit 1")
    (case,) = found["cases"]
    assert found["extreme"]["value"] == 40
    assert case["reply"]["points"] == 40
    assert json.dumps(case["request"]).count("JK") == 2


def test_none_and_none_within_the_bounds_have_their_own_exit_statuses():
    assert reply_to("find 'size == 2' --rules classic", 1)["status"] == "none"
    many = "find 'melds == 4' --rules british --scope opening"
    assert reply_to(many, 3)["status"] == "bounded"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("find sise", "size"),
        ("find true --least size --most size", "not both"),
        ("find true --limit 0", "from 1 to"),
        ("find true --least legal", "the least of"),
        ("find other.legal", "other"),
        ("count true --rules caliente", "a question for Kaluki"),
        ("prove true --smtlib taken", "folder"),
    ],
)
def test_a_bad_question_is_refused_by_its_cause(kaluki, command, words):
    Path("taken").touch()
    result = kaluki(command)
    assert (result.exit_code, words in result.output) == (2, True), result.output


def test_why_gives_clauses_that_are_enough_and_each_needed(kaluki):
    command = "prove 'naturals >= 2' --rules classic --use one-joker --why"
    (proof,) = reply_to(command)["theorems"]
    assert sorted(proof["because"]) == ["one-joker", "run-size", "set-size"]
    assert "Because: A meld holds one joker at most." in kaluki(command).output
    for change in ({"meld.one_joker": False}, {"run.min_size": 2}, {"set.min_size": 2}):
        without = load("classic").changed({"meld.one_joker": True, **change})
        assert package.prove("naturals >= 2", without).status == "false"


def test_why_keeps_only_one_of_two_clauses_that_say_the_same():
    text = clause_text("jokers == 0", id="first") + clause_text("naturals == size", id="second")
    proof = package.prove("jokers < 1", extended(load("classic"), text), why=True)
    assert proof.because in (("first",), ("second",))


def test_the_files_have_readable_names_and_keep_a_house_sentence_in_its_comment(tmp_path):
    text = '[clause.mine]\nsays = """No | jokers.\\n(assert false)"""\nrequires = "jokers == 0"'
    package.prove("size <= 4", extended(load("classic"), text), smtlib=tmp_path)
    (written,) = (path.read_text() for path in tmp_path.iterdir())
    assert "; A run has at least 3 cards." in written
    assert "run-size" in written
    assert str(ROOT) not in written
    assert cvc5_status(written, 120) == "sat"
