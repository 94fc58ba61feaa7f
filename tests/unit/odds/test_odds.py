"""Test `kaluki odds`, and the intervals behind it."""

from random import Random

import pytest

from helpers import house, reply_to
from kaluki.odds import words
from kaluki.odds.intervals import Ratio, difference
from kaluki.odds.measures import Count, Measure
from kaluki.odds.report import Tally
from kaluki.odds.trials import Trial, experiment
from kaluki.rulesets.library import load


def test_a_reading_that_changes_nothing_is_not_said_to_matter(kaluki):
    shown = kaluki("odds --hands 20 --bot plain --versus buyin.last_two=false").output
    assert "no difference" in shown
    assert "Every deal ended with the same" in shown
    assert "cannot show what these do: buyin.last_two" in shown


def test_caliente_counts_what_its_combinations_pay():
    measures = reply_to("odds --rules caliente --players 4 --hands 200")["measures"]
    pays, size = measures["pays_789"], measures["size_789"]
    assert 0 < pays["low"] < pays["value"] < pays["high"] < 0.5
    assert size["value"] == pytest.approx(4 / pays["value"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--versus opening.count", "needs a value"),
        ("--versus opening.cuont=sum", "opening.count"),
        ("--versus caliente", "different games"),
        ("--versus british --versus bicycle", "only one"),
        ("--versus jamaican --players 2", "3 to 8 players"),
        ("--hands 0", "--hands"),
    ],
)
def test_bad_input_is_named(kaluki, options, message):
    result = kaluki(f"odds {options}")
    assert (result.exit_code, message in result.output) == (2, True), result.output


def made_up(chance, hands):
    """Make up a share of 0.1, and a mean of 10 with none to three cases in a hand."""
    cases = [chance.randrange(4) for _ in range(hands)]
    amounts = [sum(chance.expovariate(0.1) for _ in range(n)) for n in cases]
    return Ratio([chance.random() < 0.1 for _ in cases], [1] * hands), Ratio(amounts, cases)


def test_intervals_hold_the_truth_about_as_often_as_they_say():
    chance, held = Random(0), [0, 0, 0]
    for _ in range(1000):
        (share, mean), (_, other) = made_up(chance, 80), made_up(chance, 80)
        found = share.as_share(), mean.as_mean(), difference(mean, other, False, 1)
        for i, (interval, truth) in enumerate(zip(found, (0.1, 10, 0), strict=True)):
            held[i] += interval.low <= truth <= interval.high
    assert all(925 <= times <= 975 for times in held), held


def test_chance_alone_seldom_passes_for_a_difference():
    chance, rules, claims = Random(0), load("classic"), 0
    measures = [Measure(f"m{n}", "", is_share=bool(n % 2)) for n in range(8)]
    for _ in range(200):
        tally = Tally(experiment([rules, rules]))
        for _ in range(40):
            tally.add([Trial([Count(m, chance.random() < 0.3) for m in measures], 0) for _ in "ab"])
        report = tally.report()
        claims += words.verdict(report, report["versus"])[0] == "It matters."
    assert claims <= 14


@pytest.mark.parametrize(
    "text, is_for_stakes",
    [("", False), ('[formula.loser-pays]\nequals = "3"', True), ("[call]\nprice = 5", True)],
)
def test_stakes_are_measured_however_the_rules_set_them(tmp_path, text, is_for_stakes):
    report = reply_to(f"odds --rules {house(tmp_path, text, 'jamaican')} --hands 2 --bot plain")
    assert ("stakes_paid" in report["measures"]) == is_for_stakes
