"""Each status is true of the engine, and no shipped theorem is true whatever the rules say."""

import pytest

from helpers import extended
from kaluki.proofs.theorems.prover import Prover
from kaluki.proofs.theorems.theorem import Theorem, theorems_for
from kaluki.rulesets.library import load, shipped_names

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
        ("classic", "standing", "true", "score >= 0", "false"),
    ],
)
def test_a_status_is_true_of_the_engine(name, scope, given, claim, status):
    theorem = Theorem("claim", claim, claim, given=given, scope=scope)
    assert Prover().prove(theorem, load(name))["status"] == status
