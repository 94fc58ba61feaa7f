"""`lint` passes the shipped rule sets, and blames the right lines of a faulty file."""

import json

import pytest

from helpers import clause_text, extended, house
from kaluki.proofs.questions.lint import lint
from kaluki.rulesets.library import load, shipped_names


@pytest.mark.parametrize("name", shipped_names())
def test_shipped_rule_sets_pass_lint(name):
    assert lint(load(name)) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            'use = ["longest-when-laid=3", "one-joker", "hand-cap"]',
            "nobody can ever open: `longest-when-laid=3` and `opening-single` conflict.",
        ),
        (
            'use = ["pure-run", "jokers-in-a-set", "longest-when-laid=4"]\n[run]\nmin_size = 5',
            "No run is legal: `run.min_size`, `longest-when-laid=4` and `run-size` conflict.",
        ),
        (
            'use = ["one-joker", "jokers-in-a-run=2"]',
            "`jokers-in-a-run` never decides anything: other clauses refuse all that it does.",
        ),
        (
            'use = ["runs-grow-by-deal", "longest-when-laid=4", "pure-run"]',
            "obody can ever open in deal 3",
        ),
        ('use = ["rising-opening=100"]\n[match]\nend = "deals"\ndeals = 5', "open in deal 2"),
        ('use = ["no-first-round-out", "first-round-bonus"]', "because of `out.first_round`"),
        ('use = ["big-pack", "pack-by-players"]', "gives a larger table a smaller pack"),
        ('use = ["call-price"]', "`call-price` changes nothing, because of `call.limit`."),
    ],
)
def test_named_rules_that_clash_are_blamed_first_and_by_name(text, message):
    assert message in lint(extended(load("classic"), text))[0]["message"]


@pytest.mark.parametrize(
    ("extends", "heading", "equals", "kind"),
    [
        ("classic", "fact.card.value", "1", "no-opening"),
        ("classic", "fact.meld.joker_first", "false", "never-matters"),
        ("classic", "formula.winner-collects", "10", "unbalanced"),
        ("caliente", "formula.owed-for-cards", "cards_left - 2", "out-of-range"),
        ("caliente", "formula.payee-after", "payee + owed", "unbalanced"),
    ],
)
def test_a_replaced_fact_is_blamed(extends, heading, equals, kind):
    faults = lint(extended(load(extends), f'[{heading}]\nequals = "{equals}"'))
    assert [(fault["kind"], fault["facts"]) for fault in faults] == [(kind, [heading])]


def test_an_opening_of_four_melds_is_found():
    faults = lint(extended(load("british"), clause_text("melds >= 4", "opening")))
    assert "no-opening" not in [fault["kind"] for fault in faults]


def test_a_fault_found_only_within_bounds_says_so():
    (bounded,) = lint(extended(load("british"), clause_text("best >= 100", "opening")))[:1]
    assert (bounded["status"], "As far as was searched" in bounded["message"]) == ("bounded", True)
    proved = lint(extended(load("british"), clause_text("total < 40", "opening")))[0]
    assert (proved["status"], "searched" in proved["message"]) == ("proved", False)


def clauses(**requires):
    return "".join(
        f'[clause.{id}]\nsays = "x"\nrequires = "{text}"\n' for id, text in requires.items()
    )


@pytest.mark.parametrize(
    ("extends", "text", "kind", "blamed"),
    [
        ("classic", "[opening]\npoints = 96", "no-opening", ["opening-single"]),
        ("classic", "[set]\nmin_size = 5", "no-set", ["set-size", "set-suits"]),
        (
            "classic",
            clauses(a="kind != 'run' or size > 5", b="kind != 'run' or size < 5", c="size != 9"),
            "no-run",
            ["a", "b"],
        ),
        ("classic", clauses(idle="size >= 2"), "never-matters", ["idle"]),
        ("classic", clauses(small="left <= 5 or opened") + "scope = 'turn'", "stranded", ["small"]),
        ("classic", "[pack]\ndecks = 1", "small-pack", []),
        ("classic", clauses(cheap="value <= 35"), "no-opening", ["cheap", "opening-single"]),
        ("classic", "[score]\nmethod = 'winner'", "winning-loses", []),
        ("caliente", "[lead]\nnobody = 'nothing'", "stuck", []),
    ],
)
def test_lint_finds(kaluki, tmp_path, extends, text, kind, blamed):
    result = kaluki("lint --json", house(tmp_path, text, extends))
    faults = [(fault["kind"], fault["clauses"]) for fault in json.loads(result.stdout)["faults"]]
    assert (result.exit_code, faults) == (1, [(kind, blamed)])
