"""Theorems and claims."""

import json

import pytest

from helpers import extended
from kaluki.errors import Disputed
from kaluki.games.rummy import rows
from kaluki.proofs import solver
from kaluki.proofs.prover import Prover
from kaluki.proofs.theorems import Theorem, theorems_for
from kaluki.rulesets.library import load, shipped_names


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


@pytest.mark.parametrize(
    ("name", "scope", "given", "claim", "status"),
    [
        ("british", "swap", "not matches", "offered == 0", "false"),
        ("british", "swap", "not matches", "offered == 1", "bounded"),
        ("british", "layoff", "true", "after.one_suit or after.one_rank", "bounded"),
        ("classic", "meld", "size != 15", "size <= 20", "bounded"),
        ("classic", "meld", "size == 30", "legal", "bounded"),
        ("classic", "meld", "size == 30", "not legal", "proved"),
        (
            "classic",
            "meld",
            "kind == 'set' and size == 3",
            "naturals > 1 or most_of_one_suit < 2",
            "false",
        ),
        ("british", "opening", "legal and melds >= 4", "total >= 40", "proved"),
        ("british", "opening", "legal and melds >= 4", "total >= 41", "bounded"),
        ("classic", "opening", "legal", "total >= 40", "proved"),
        ("classic", "opening", "legal", "total >= best and size >= 3 * melds", "proved"),
        ("classic", "opening", "legal", "sets + runs == melds and pure_runs <= runs", "proved"),
        ("classic", "opening", "legal", "total <= 200", "bounded"),
        ("classic", "opening", "legal and total < 40", "false", "vacuous"),
        ("classic", "turn", "legal and opens", "laid.total >= 40 and left >= 1", "proved"),
        ("classic", "turn", "legal", "added <= 5", "bounded"),
        ("classic", "turn", "legal and discarded.rank == 'K'", "not discard_fits", "false"),
        ("classic", "score", "legal and won", "points == 0", "proved"),
        ("classic", "score", "legal", "points <= 400", "bounded"),
        ("caliente", "follow", "true", "card.suit == after.suit", "proved"),
        ("classic", "standing", "true", "score >= 0", "proved"),
    ],
)
def test_a_status_is_true_of_the_engine(name, scope, given, claim, status):
    theorem = Theorem("claim", claim, claim, given=given, scope=scope)
    assert Prover().prove(theorem, load(name))["status"] == status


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


THEOREMS = [
    pytest.param(load(name), theorem, id=f"{name}-{theorem.id}")
    for name in shipped_names()
    for theorem in theorems_for(load(name))
]


@pytest.mark.parametrize(("rules", "theorem"), THEOREMS)
def test_each_theorem_is_refuted_by_the_change_that_it_names(rules, theorem):
    assert theorem.refutation
    changed = extended(rules, "\n".join(theorem.refutation))
    assert Prover().prove(theorem, changed)["status"] == "false"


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
