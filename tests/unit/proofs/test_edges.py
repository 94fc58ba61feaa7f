"""Each edge case shows what it is said to show."""

import json

import pytest

from kaluki.proofs.questions.edges import edges
from kaluki.proofs.store import stored
from kaluki.protocol.examples import example_reply
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.library import load, shipped_names


def test_edges_are_cases_that_the_oracle_passes_and_are_the_same_on_every_run(
    kaluki, findings, queries, monkeypatch
):
    command = "edges --rules classic --topic aces --json"
    first = kaluki(command).stdout
    cases = list(map(json.loads, first.splitlines()))
    for case in cases:
        assert case["expect"].items() <= Oracle().ask(case["request"]).items()
    named = {case["name"]: " ".join(case["request"]["cards"]) for case in cases}
    assert (named["breaks run-ace-low"], named["keeps run-ace-low"]) == ("AH 2H 3H", "2H 3H 4H")
    assert not queries
    monkeypatch.setattr(stored, "FOLDER", findings / "none")
    assert kaluki(command).stdout == first
    assert queries


@pytest.mark.parametrize("name", shipped_names())
def test_every_clause_has_a_case_or_a_reason(name):
    found = {edge.clause: edge for edge in edges(load(name))}
    for id in load(name).clauses:
        assert found[id].cases or id == "move-coins", id
        for case in found[id].cases:
            broken = example_reply(load(name), case["request"]).get(case["broken_field"], ())
            assert case["name"] == f"{'breaks' if id in broken else 'keeps'} {id}", case


def test_a_clause_that_never_decides_is_proved_so():
    found = {f.clause: f.verdict for f in edges(load("classic"), scopes=["meld"])}
    assert (found["pack-copies"], found["set-suits"]) == ("proved", "shown")


def test_a_clause_that_is_switched_off_is_not_listed(kaluki):
    shown = kaluki("edges --rules classic --topic aces").output
    assert "An ace is never low" in shown
    assert "An ace is never high" not in shown


def test_what_is_not_found_within_bounds_is_not_called_absent():
    found = edges(load("classic", {"opening.points": 120}), scopes=["opening"])
    verdicts = {edge.title: edge.verdict for edge in found}
    assert verdicts["the cheapest single meld that reaches the threshold"] == "bounded"


def test_a_joker_pushed_down_a_run_is_shown():
    titled = {edge.title: edge for edge in edges(load("classic"), scopes=["layoff"])}
    (case,) = titled["a card in a joker's place, as the run grows downward"].cases
    reply = Oracle().ask({**case["request"], "rules": "classic"})
    assert reply["broken"] == ["layoff-joker-place"]
