"""`find`, `count` and `--smtlib` agree with a brute force and with another solver."""

from pathlib import Path

import pytest

import kaluki as package
from helpers import RUMMY
from in_cvc5 import cvc5_status, stated_status


@pytest.mark.parametrize(
    ("name", "melds", "of_three", "opening", "highest"),
    [("classic", 6301, 318, 5215, 95), ("bicycle", 44974, 538, 38433, 180)],
)
def test_the_figures_of_a_brute_force_are_reproduced(name, melds, of_three, opening, highest):
    counts = [package.count(formula, name) for formula in ("legal", "size == 3", "opens")]
    assert counts == [melds, of_three, opening]
    fewest = package.find("opens", name, least="size", limit=1)
    most = package.find("true", name, most="value", limit=1)
    assert (fewest.value, most.value) == (4, highest)
    assert fewest.is_extreme_proved
    assert most.is_extreme_proved


@pytest.mark.parametrize("name", RUMMY)
def test_the_solver_finds_just_the_melds_that_the_engine_counts(name):
    formula = "jokers == 0 and size == 3 and all(c.rank == '7' for c in cards)"
    found = package.find(formula, name, limit=30)
    assert len({case.text for case in found.cases}) == package.count(formula, name) > 0
    assert "no others" in found.text


@pytest.mark.parametrize(
    ("claim", "statuses"),
    [
        ("'size >= 3'", ["sat", "unsat", "unsat"]),
        ("'size <= 4'", ["sat"]),
        ("'total >= 40' --scope opening", ["sat", "unsat", "unsat"]),
        ("--rules caliente --theorem king-stops", ["sat", "unsat"]),
    ],
)
def test_another_solver_reads_the_files_and_agrees(kaluki, claim, statuses):
    kaluki(f"prove {claim} --smtlib out")
    texts = [path.read_text() for path in Path("out").glob("*.smt2")]
    assert sorted(map(stated_status, texts)) == statuses
    assert [cvc5_status(text, 120) for text in texts] == list(map(stated_status, texts))
