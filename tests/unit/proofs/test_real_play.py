"""What Z3 takes for granted, and what it proves, is true of the cases that the engine builds."""

from functools import cache
from random import Random

import pytest

import kaluki
from claims import bounds_just_passed, claims, wrongly_proved
from kaluki.formulas.types import INT, Type
from kaluki.rulesets.game import game_named
from real_cases import all_broken, real_cases

TABLES = {
    "classic": (kaluki.rules("classic"), [2, 5]),
    "floored": (kaluki.rules("classic", use=["never-below-zero"]), [3]),
    "jamaican": (kaluki.rules("jamaican"), [7]),
    "caliente": (kaluki.rules("caliente"), [3, 8]),
}


@cache
def cases_at(table):
    return real_cases(*TABLES[table], hands=1, rulings=6)


@pytest.mark.parametrize("table", TABLES)
def test_every_real_case_is_one_that_its_scope_declares(table):
    assert all_broken(cases_at(table)) == set()


def test_a_false_assumption_is_noticed(monkeypatch):
    cases, standing = cases_at("classic"), game_named("rummy").scope("standing")
    monkeypatch.setattr(standing, "possible", "score >= 0")
    assert all_broken(cases) == {"standing: possible"}
    narrowed = standing.givens["score"]._replace(type=Type(INT, low=0, high=10**8))
    monkeypatch.setitem(standing.givens, "score", narrowed)
    assert all_broken(cases) == {"standing: possible", "standing: the range of score"}


@pytest.mark.parametrize(
    ("table", "scope"),
    [
        *(("classic", scope) for scope in ("standing", "buyin", "settlement")),
        ("floored", "standing"),
        *(("caliente", scope) for scope in ("round", "payment", "claim")),
    ],
)
def test_no_real_case_goes_against_a_proved_claim(table, scope):
    rules, cases = TABLES[table][0], cases_at(table)[scope]
    asked = [*bounds_just_passed(rules, scope, cases), *claims(rules, scope, cases, 30, Random(0))]
    wrong, statuses = wrongly_proved(rules, scope, cases, asked)
    assert wrong == []
    assert statuses["proved"] and statuses["false"]


def test_no_meld_of_a_large_table_goes_against_a_proved_bound():
    rules, cases = TABLES["jamaican"][0], cases_at("jamaican")["meld"]
    asked = [each for each in bounds_just_passed(rules, "meld", cases) if "most_" in each[1]]
    assert wrongly_proved(rules, "meld", cases, asked) == ([], {"false": 4})


def test_a_lead_may_have_an_empty_seat_but_not_an_empty_leader():
    all_hold = "all(any(true for c in p.hand) for p in players)"
    assert kaluki.prove(all_hold, "caliente", scope="lead").status == "false"
    lines = ["players: A, B, C", "leave: C", "deal", "hand A: 2C", "hand B: 9S", "leader: C"]
    with pytest.raises(kaluki.InputError, match="C has no hand"):
        kaluki.referee("\n".join(["kaluki record 1", *lines]), "caliente")
