import json

import pytest

from helpers import NO_JOKER_ACES, clause_text, extended, house
from kaluki.operations.registry import operation
from kaluki.proofs.questions.compare import compare, comparison_json
from kaluki.proofs.questions.edges import edges
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.library import load


def test_each_difference_shows_under_the_oracle(kaluki):
    result = kaluki("compare classic bicycle --json")
    differences = json.loads(result.stdout)["differences"]
    with_examples = [each for each in differences if each["request"]]
    assert len(with_examples) > 10
    for difference in with_examples:
        replies = [
            Oracle().ask({**difference["request"], "rules": name})
            for name in ("classic", "bicycle")
        ]
        first, second = (
            [r.get(field) for field in operation("rummy", difference["request"]["op"]).outcome]
            for r in replies
        )
        assert first != second
        assert replies == difference["replies"]
    keys = {key for difference in differences for key in difference["settings"]}
    assert keys >= {
        "run.ace",
        "set.repeat_suits",
        "pack.jokers",
        "value.ace",
        "opening.points",
        "swap.allowed",
    }
    assert keys >= {"draw.discard", "out.discard", "penalty.joker", "players.max", "match.end"}


def test_a_change_that_changes_nothing_is_proved_to():
    result = compare(load("classic"), load("classic", {"set.max_size": 8}))
    assert result["differences"] == []
    assert {"meld", "opening"} <= set(result["agree"])


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [
        ("classic", "match.limit", 151),
        ("classic", "buyin.times", 3),
        ("classic", "buyin.score", "zero"),
        ("classic", "opening.points", 41),
        ("british", "swap.set", "both-suits"),
        ("bicycle", "swap.who", "anyone"),
        ("bicycle", "value.low_ace", 1),
        ("caliente", "lead.no_colour", "any"),
        ("caliente", "lead.no_colour", "pass-and-pay"),
        ("caliente", "claim.combination", "any-time"),
    ],
)
def test_one_change_is_found_with_an_example(name, key, value):
    differences = compare(load(name), load(name, {key: value}))["differences"]
    assert differences
    assert all(each["settings"] == [key] and each["request"] for each in differences)


def test_a_house_clause_shows_in_edges_and_compare(tmp_path):
    rules = load(house(tmp_path, NO_JOKER_ACES))
    (difference,) = compare(load("classic"), rules)["differences"]
    assert difference["request"]["cards"] == ["QH", "KH", "JK=AH"]
    assert edges(rules, ["house"])[0].cases[0]["request"] == difference["request"]


def test_a_difference_with_no_example_is_still_listed(tmp_path):
    text = '[clause.no-pairs]\nscope = "claim"\nsays = "x"\nrequires = "size != 2"'
    result = compare(load("caliente"), load(house(tmp_path, text, "caliente")))
    assert (len(result["differences"]), "claim" in result["agree"]) == (1, False)


def test_a_scope_does_not_agree_if_one_that_it_rests_on_differs():
    ace_low = load("tripoley", {"cards.order": list(load("caliente")["cards.order"])})
    result = compare(load("tripoley"), ace_low)
    assert "lead" not in result["agree"]
    assert any("lowest" in each["title"] and each["request"] for each in result["differences"])
    agree = compare(load("classic"), load("classic", {"draw.discard": "opened"}))["agree"]
    assert ("turn" in agree, "meld" in agree) == (False, True)


def test_a_setting_that_only_python_reads_is_a_difference():
    to_5000 = load("bicycle", {"match.target": 5000})
    result = compare(to_5000, load("bicycle", {"match.end": "deals", "match.deals": 9}))
    assert [each["settings"] for each in result["differences"]] == [["match.end"]]


@pytest.mark.parametrize(
    ("heading", "equals"),
    [
        ("fact.card.value", "20 if wild else 11 if rank == 'A' else min(number, 10)"),
        ("fact.score.points", "sum(c.penalty for c in hand) if opened else 100"),
        ("formula.loser-pays", "3 if kaluki else 1"),
        ("formula.buyin-score", "highest_in + 10"),
        ("formula.opening-points", "total - 25 * jokers"),
    ],
)
def test_a_replaced_fact_is_shown_with_an_example(heading, equals):
    rules = extended(load("classic"), f'[{heading}]\nequals = "{equals}"')
    pair = load("classic"), rules
    (difference, *rest) = comparison_json(compare(*pair), pair)["differences"]
    assert heading in difference["title"]
    assert difference["replies"][0] != difference["replies"][1]
    assert all(each["request"] for each in (difference, *rest))


def test_a_fact_written_another_way_is_proved_the_same():
    rules = extended(load("classic"), '[fact.meld.naturals]\nequals = "size - jokers"')
    result = compare(load("classic"), rules)
    assert (result["differences"], "turn" in result["agree"]) == ([], True)


def test_a_difference_beyond_the_bounds_is_not_called_agreement():
    rules = extended(load("british"), clause_text("melds <= 3", "opening"))
    result = compare(load("british"), rules)
    assert [each["request"] for each in result["differences"]] == [None]
    assert not {"opening", "turn"} & set(result["agree"])
