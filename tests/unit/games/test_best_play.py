"""The fast search agrees with trying every sequence of moves."""

from random import Random

import pytest

import kaluki
from every_sequence import by_every_sequence, searched
from helpers import NO_JOKER_ACES, clause_text, extended, house
from kaluki.card_reading import read_cards
from kaluki.games.rummy.melds.judge import TableJudge
from kaluki.games.rummy.moves import Lay, Swap
from kaluki.games.rummy.rows import Moment
from kaluki.games.rummy.search import branch_and_bound as search
from kaluki.games.rummy.search.best_play import best_plan
from kaluki.games.rummy.search.look_ahead import advance
from kaluki.games.rummy.turns.turn import Turn
from kaluki.rulesets.catalogue import catalogue
from kaluki.rulesets.definitions import shipped_definitions
from kaluki.rulesets.game import game_named
from kaluki.rulesets.library import load
from positions import position


def named_rules_of_a_turn():
    game = game_named("rummy")
    bearing = set(shipped_definitions(game).graph.settings("operation.best"))
    return [rule for rule in catalogue(game).values() if rule.sets.keys() & bearing]


@pytest.mark.parametrize("rule", named_rules_of_a_turn(), ids=lambda rule: rule.name)
def test_the_search_agrees_with_trying_everything_under_each_named_rule(rule):
    rules = load("british", {"opening.points": 20, "deal.cards": 5, **rule.changes()})
    chance = Random(rule.name)
    for number in range(12):
        moment = Moment(chance.randint(1, 3), chance.randint(1, 2), chance.choice([0, 25]))
        turn = position(rules, chance, (6, 5, 2)[number % 3], number % 3, moment)
        assert searched(turn) == by_every_sequence(turn), turn


ODD_CLAUSES = """
[clause.even]
says = "Runs have an even length."
requires = "kind != 'run' or size in (4, 6)"
[clause.one-by-one]
scope = "layoff"
says = "Cards are added one at a time."
requires = "added == 1"
[clause.not-one]
scope = "turn"
says = "Nobody adds exactly one card."
requires = "added != 1"
"""


@pytest.mark.parametrize("text", [NO_JOKER_ACES, ODD_CLAUSES])
def test_house_clauses_are_a_black_box_to_the_search(tmp_path, text):
    rules, chance = load(house(tmp_path, text, "british")), Random(5)
    for _ in range(25):
        turn = position(rules, chance, 5, 1)
        assert searched(turn) == by_every_sequence(turn), turn


@pytest.mark.parametrize(
    ("scope", "requires"),
    [
        ("turn", "not discard_fits or left == 1"),
        ("turn", "discarded.rank != 'K' and (left == 1 or not all(c.red for c in hand))"),
        ("turn", "sum(c.penalty for c in hand) >= 12 or melds == 0"),
        ("turn", "all(any(m.size > n.size for m in new_melds) or n.size > 3 for n in new_melds)"),
        ("turn", "count(c.red for c in added_cards) != 1 and min(m.value for m in new_melds) != 9"),
        ("opening", "pure_runs >= 1 or sum(m.size - 4 for m in new_melds) < 0"),
        ("layoff", "all(not c.wild for c in cards) or after.size == 5"),
    ],
)
def test_clauses_that_look_at_the_cards_do_not_mislead_the_search(scope, requires):
    rules = extended(load("british", {"opening.points": 15}), clause_text(requires, scope))
    chance = Random(requires)
    for number in range(18):
        turn = position(rules, chance, 6 - number % 3, number % 3)
        assert searched(turn) == by_every_sequence(turn), turn


def test_a_hand_that_cannot_open_is_told_how_near_it_comes():
    reply = kaluki.ask({"op": "best", "rules": "classic", "hand": "KS KH KD 3D 4D 5D 9C"})
    assert reply["nearest"] == {"melds": [["KD", "KH", "KS"]], "points": 30, "wanted": ["KC", "JK"]}


def test_past_its_work_limit_the_search_is_undecided(monkeypatch, kaluki):
    monkeypatch.setattr(search, "MOST_STEPS", 3)
    assert kaluki("hand 2S 3S 4S 5S 6S 6H 6D JK --opened --rules classic").exit_code == 3


def test_a_joker_that_could_not_be_played_cannot_be_taken():
    rules = load("british")
    table = tuple(rules.part(TableJudge).table_readings(read_cards("5H JK 7H")))
    turn = Turn(rules, read_cards("6H 2C KD"), True, Moment(), table, (False,))
    refusal = advance(turn, Swap(read_cards("6H"), 0))
    assert [breach.clause.id for breach in refusal.breaches] == ["turn-joker-new"]


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"hand": "5H 5H", "table": "5H 6H 7H"}, "5H would be in play 3 times"),
        ({"hand": "2C", "table": "5H 6H 9H"}, "cannot be on the table"),
        ({"hand": "2C", "took": "3C"}, "not in the hand"),
        ({"hand": " ".join(["2C"] * 25)}, "limit of 24"),
    ],
)
def test_impossible_positions_are_refused(request_, message):
    with pytest.raises(kaluki.InputError, match=message):
        kaluki.ask({"op": "best", "rules": "classic", **request_})


def test_a_freed_joker_joins_the_opening_meld_to_go_out():
    request = {"op": "best", "rules": "british", "hand": "JS QS KS AS 9D 2C"}
    assert kaluki.ask({**request, "table": ["9H 9C 9S JK"]})["laid"] == 5


@pytest.mark.parametrize(
    ("name", "requires", "hand"),
    [
        ("british", "best >= 30", "KS KH KD 4C 5C 6C 9D 2H"),
        ("classic", "melds >= 2", "AS AH AD 4C 5C 6C 9D 2H"),
    ],
)
def test_a_meld_too_low_to_lead_an_opening_can_follow(name, requires, hand):
    rules = extended(load(name, {"opening.points": 33}), clause_text(requires, "opening"))
    assert len(best_plan(Turn(rules, read_cards(hand), opened=False)).left) == 2


def test_a_stricter_swap_can_lay_more_by_freeing_fewer_jokers():
    request = {"op": "best", "rules": "british", "hand": "7C 7D", "table": ["7H JK=7 JK=7"]}
    house = {"swap.into": "hand", "swap.who": "anyone"}
    assert "swap.set" in kaluki.ask({**request, "with": house})["depends_on"]


@pytest.mark.parametrize("rule", ["longest-when-laid=3", "jokers-when-laid=0"])
def test_a_meld_of_this_turn_grows_only_as_far_as_a_new_meld_may(rule):
    rules = kaluki.rules("british", use=[rule])
    turn = Turn(rules, read_cards("5H 6H 7H JK 2C"), opened=True)
    laid = advance(turn, Lay(read_cards("5H 6H 7H")))
    assert searched(laid) == 2
