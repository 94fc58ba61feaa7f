import json

import pytest

from kaluki.errors import Disputed
from kaluki.games.rummy import rows
from kaluki.proofs.encoding import solver
from kaluki.proofs.theorems.prover import Prover
from kaluki.proofs.theorems.theorem import Theorem, theorems_for
from kaluki.rulesets.library import load


def test_the_gap_in_caliente_is_found(kaluki):
    result = kaluki("prove --rules caliente --json")
    gap = json.loads(result.stdout)["theorems"][0]["example"]
    assert result.exit_code == 0
    assert list(map(len, gap["request"]["hands"])) == [1, 1]
    assert (gap["replies"][0]["leader"], gap["replies"][0]["out"]) == (None, None)


@pytest.mark.parametrize(
    ("command", "status", "shown"),
    [
        ("'size >= 4' --given 'legal and opens'", 0, "proved"),
        ("'value < 95'", 1, "2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH"),
        ("'size == 0' --given 'legal and ace_low'", 1, "vacuous"),
        ("--theorem no-set-of-five --with set.repeat_suits=true", 1, "Counterexample"),
        ("--theorem three-cards-never-open --with opening.points=33", 1, "AH"),
        ("'loser_pays <= 1' --scope settlement", 1, "goes out with a kaluki"),
        ("is_kaluki --scope finish", 1, "at_once = False"),
        ("'melds <= 3' --scope opening", 3, "bounded"),
        ("'size <= 15' --given true", 3, "bounded"),
        ("'best >= 40' --scope opening", 0, "proved"),
        ("jokered.legal --given 'legal and jokers == 0 and size == 3'", 0, "proved"),
        ("'size >= 3' --other caliente", 2, "cannot be compared"),
        ("own --scope layoff --other bicycle", 2, "only a question about melds"),
        ("'sise > 2'", 2, "Did you mean `size`"),
    ],
)
def test_claims(kaluki, command, status, shown):
    result = kaluki(f"prove --rules classic {command}")
    assert (result.exit_code, shown in result.output) == (status, True), result.output


def test_unknown_is_never_proved(kaluki, monkeypatch):
    monkeypatch.setattr(solver, "SECONDS_PER_QUERY", 0.001)
    result = kaluki("prove --rules bicycle --theorem joker-keeps-value")
    assert (result.exit_code, "0 of 1 proved" in result.output) == (3, True)


def test_an_example_shows_what_the_claim_is_about(kaluki):
    shown = kaluki(
        "prove --rules caliente --scope bet 'all(b.coins < 500 for b in bettors)'"
    ).output
    assert "coins = 500)" in shown
    assert "Play may never reach them" in shown


def test_a_case_that_the_engine_disputes_is_an_error(kaluki, monkeypatch):
    build = rows.meld_case

    def without_its_first_card(meld, *more):
        return build(meld._replace(cards=meld.cards[1:]), *more)

    monkeypatch.setattr(rows, "meld_case", without_its_first_card)
    with pytest.raises(Disputed):
        Prover().prove(Theorem("claim", "", "size > 3"), load("classic"))
    result = kaluki("prove 'size > 3' --json")
    assert (result.exit_code, json.loads(result.stdout)["error"]["code"]) == (3, "disputed")


@pytest.mark.parametrize(
    ("name", "id", "holds_under"),
    [
        ("kalooki-40", "forty-melds-are-fifty-one-melds", "defaults"),
        ("bicycle", "melds-have-three-cards", "defaults"),
        ("classic", "melds-have-three-cards", "every-reading"),
        ("bicycle", "no-corner", "every-reading"),
    ],
)
def test_a_theorem_says_under_which_readings_it_holds(name, id, holds_under):
    (theorem,) = (each for each in theorems_for(load(name)) if each.id == id)
    result = Prover().prove(theorem, load(name))
    assert (result["status"], result["holds_under"]) == ("proved", holds_under)
    if holds_under == "defaults":
        own, other = (
            {each["key"]: each["value"] for each in result["fails_under"] if each["rules"] == side}
            for side in (name, theorem.other)
        )
        second = load(theorem.other, other) if theorem.other else None
        assert Prover().prove(theorem, load(name, own), second)["status"] == "false"
