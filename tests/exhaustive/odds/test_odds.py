"""`kaluki odds` agrees with a brute force, on any number of cores."""

from helpers import house, reply_to
from kaluki.odds.report import Tally
from kaluki.odds.trials import experiment
from kaluki.rulesets.library import load


def test_classic_opens_on_the_first_draw_as_often_as_a_brute_force_found():
    """Expect about 13% with one meld, and 30% summed. A tiny stock keeps the hands short."""
    quick = "--with stock.reshuffles=0 --players 5 --bot random --hands 200"
    report = reply_to(f"odds --rules classic {quick} --versus opening.count=sum")
    single, summed = (
        side["measures"]["opens_on_first_draw"] for side in (report, report["versus"])
    )
    assert single["low"] < 0.13 < single["high"] < summed["low"] < 0.3 < summed["high"]
    assert not single["depends_on_bots"]
    assert report["versus"]["differences"]["opens_on_first_draw"]["shown"]


def test_the_figures_rest_on_the_seed_and_not_on_the_cores(tmp_path):
    path = house(tmp_path, "[deal]\ncards = 7\n[opening]\npoints = 15")
    report = reply_to(f"odds --rules {path} --hands 12 --seed 5 --versus british")
    tally = Tally(experiment([load(str(path)), load("british")], seed=5))
    for number in range(12):
        tally.add(tally.experiment.hand(number))
    assert report == tally.report()
    assert reply_to(f"odds --rules {path} --hands 5 --seed 6") != reply_to(
        f"odds --rules {path} --hands 5"
    )
