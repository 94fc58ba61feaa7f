"""The search is quick on the hardest hands, and its short cuts lose nothing."""

import json
import re
from random import Random

import pytest

from helpers import ROOT, RUMMY, clause_text, every_reading, extended
from kaluki.card_reading import read_cards
from kaluki.cards import DECK, JOKER, ONE, SUIT_FILTERS, pack
from kaluki.formulas.implication import plainly_implies
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.search import branch_and_bound as search, supply, ways_to_open
from kaluki.games.rummy.search.best_play import (
    best_plan,
    best_plan_again,
    best_plan_opens,
    is_legal,
)
from kaluki.games.rummy.turns.turn import Turn
from kaluki.rulesets.library import load
from positions import position


@pytest.mark.parametrize(
    "command",
    [
        "JK JK JK JK 2H 3H 4H 5H 6H 7H 8H 9H 10H JH",
        "JK JK 5H 6H 7H 8H 9H 10H 4H 3H JH QH 2H KH --opened "
        "--table '3H 4H JK / 9H 10H JK / 6H 7H 8H'",
    ],
)
def test_a_long_suit_with_four_jokers_goes_out_in_few_steps(kaluki, monkeypatch, command):
    monkeypatch.setattr(search, "MOST_STEPS", 20_000)
    shown = kaluki(f"hand {command} --rules kalooki-40").output
    assert "13 cards, to go out" in shown
    assert "Undecided" not in shown


def test_one_undecided_rule_set_does_not_hide_the_others(kaluki, monkeypatch):
    run = search.PlanSearch.run

    def run_short_of_steps(self):
        if self.turn.rules.name == "classic":
            self.steps_left = -1
        return run(self)

    monkeypatch.setattr(search.PlanSearch, "run", run_short_of_steps)
    command = "hand 2C 3C 4C 9D 9H 9S QD --opened --rules classic --rules jamaican"
    result = kaluki(command)
    assert result.exit_code == 0
    assert "classic: Undecided." in result.output
    assert "jamaican: Nothing can be laid." in result.output
    assert json.loads(kaluki(f"{command} --json").output)["replies"]["classic"]["undecided"]
    assert kaluki("hand 2C 9D --took 2C --rules classic --rules british").exit_code == 3


def outcome(plan):
    return plan and (len(plan.left), plan.opens)


@pytest.mark.parametrize("name", RUMMY)
def test_starting_from_an_earlier_plan_gives_what_a_fresh_search_does(name):
    chance, compared = Random(name), 0
    for number in range(12):
        turn = position(load(name, {"opening.points": 30}), chance, 9, number % 3)
        for reading in every_reading(name):
            other = turn._replace(rules=reading.changed({"opening.points": 30}))
            if all(other.rules.part(MeldJudge).is_legal(meld) for meld in turn.table):
                again = best_plan_again(other, turn, best_plan(turn))
                assert outcome(again) == outcome(best_plan(other)), other
                compared += 1
    assert compared > 50


@pytest.mark.parametrize("name", RUMMY)
def test_a_card_is_wanted_just_if_the_best_play_with_it_opens(name):
    chance = Random(name)
    for number in range(30):
        turn = position(load(name), chance, 9, number % 3)._replace(opened=False, took=None)
        assert best_plan_opens(turn) == bool((plan := best_plan(turn)) and plan.opens), turn


@pytest.mark.parametrize("name", RUMMY)
def test_the_short_cuts_for_long_suits_lose_nothing_under_any_reading(name, monkeypatch):
    """They are made to apply to small hands, where the plain search can check them."""
    chance, turns = Random(name), []
    for reading in every_reading(name):
        rules = reading.changed({"opening.points": 30})
        turns += [position(rules, chance, 9, melds) for melds in range(3)]
    monkeypatch.setattr(supply, "_long_suits", lambda naturals, jokers: 0)
    plain = [outcome(best_plan.__wrapped__(turn)) for turn in turns]
    monkeypatch.setattr(supply, "MANY_PIECES", 0)
    monkeypatch.setattr(ways_to_open, "_LARGE_FAMILY", 0)
    for suits in (*SUIT_FILTERS, sum(SUIT_FILTERS)):
        monkeypatch.setattr(supply, "_long_suits", lambda naturals, jokers, long=suits: long)
        for turn, expected in zip(turns, plain, strict=True):
            plan = best_plan.__wrapped__(turn)
            assert outcome(plan) == expected, turn
            assert not plan or is_legal(turn, plan), turn


@pytest.mark.parametrize(
    ("others", "to_beat", "jokers"),
    [("", 1, 4), ("KS KD", 1, 3), ("KS", 1, 2), ("KS", 2, 4), ("KS 2C 8D", 1, 0)],
)
def test_a_long_suit_gets_the_jokers_that_the_other_cards_can_spare(others, to_beat, jokers):
    hand = read_cards(f"3H 4H 5H 6H 7H 9H 10H JK JK JK JK {others}")
    pieces = supply.Supply(Turn(load("bicycle"), hand, opened=True), jokers_in_a_long_run=1)
    assert pieces.jokers_for_long_runs(to_beat, lambda steps: None) == jokers


@pytest.mark.parametrize("requires", ["first.suit != 'H'", "not first.red", "last.face != '7H'"])
def test_a_clause_that_names_a_suit_keeps_the_suits_apart(requires):
    rules = extended(load("british"), clause_text(requires))
    plan = best_plan(Turn(rules, read_cards("5H 6H 7H 5C 6C 7C KD"), opened=True))
    assert set(plan.left) == set(read_cards("5H 6H 7H KD"))


@pytest.mark.parametrize(
    ("strict", "loose", "is_plain"),
    [
        ("size >= 4", "size >= 3", True),
        ("size >= 3", "size >= 4", False),
        ("size < 4 and ace_low", "size < 5", True),
        ("not jokers >= 1", "not jokers >= 2 or ace_low", True),
        ("ace_low or ace_high", "ace_low", False),
        ("jokers <= 1", "naturals <= 1", False),
    ],
)
def test_what_is_plainly_stricter(strict, loose, is_plain):
    rules = load("classic")
    assert plainly_implies(rules.formula(strict, "meld"), rules.formula(loose, "meld")) == is_plain


def test_the_bounds_of_the_worked_hand():
    page = (ROOT / "docs/about/search.md").read_text()
    hand = read_cards(re.search(r":hand: (.*)", page)[1])
    pieces = supply.Supply(Turn(load("british"), hand, opened=True))
    by_lowest, least_left = pieces.choices(pieces.new_melds(), lambda steps: None)
    first, naturals = min(hand), pack(hand)
    found = {((first,), 1 + least_left(naturals - ONE[first], 1, 99))}
    for piece in by_lowest[first]:
        cards = (*(c for c in DECK if c in piece.ways[0].moves[0].cards), *[JOKER] * piece.jokers)
        found.add((cards, least_left(naturals - piece.naturals, 1 - piece.jokers, 99)))
    rows = re.findall(r"\| (?:keep )?([\w ]+) \| (\d) \|", page)
    assert {(read_cards(cards), int(bound)) for cards, bound in rows} == found
