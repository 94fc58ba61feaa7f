"""Z3's assumptions and proofs are tried against play and sheets, at every size of table."""

from collections import Counter
from random import Random

import pytest

import kaluki
from claims import bounds_just_passed, claims, wrongly_proved
from helpers import CHECKED
from kaluki.rulesets.library import load, main_names, shipped_names
from real_cases import all_broken, real_cases

# With these, every named rule can be played at every size of table.
ANY_TABLE = {
    "rummy": {"players.min": 2, "players.max": 8, "pack.by_players": [[6, 4, 10]]},
    "stops": {"players.min": 2, "players.max": 8},
}
CLAIMED_OF = [
    ("classic", []),
    ("classic", ["never-below-zero", "pack-by-players"]),
    ("bicycle", []),
    ("jamaican", []),
    ("caliente", []),
    ("tripoley", []),
]


@pytest.mark.parametrize("name", shipped_names())
def test_the_assumptions_hold_under_each_rule_set(name):
    assert all_broken(real_cases(load(name), hands=3, sheets=8)) == set()


@pytest.mark.parametrize("rule", CHECKED)
def test_the_assumptions_hold_under_each_named_rule(rule):
    base = load(rule.base or main_names(rule.game.name)[0], ANY_TABLE[rule.game.name])
    rules = base.changed({**rule.needs, **rule.changes()})
    assert all_broken(real_cases(rules, rulings=1, seed=rule.name)) == set()


@pytest.mark.parametrize(("name", "use"), CLAIMED_OF, ids=str)
def test_no_real_case_goes_against_a_proved_claim(name, use):
    rules, wrong, statuses = kaluki.rules(name, use=use), {}, Counter()
    for scope, cases in real_cases(rules, hands=3, sheets=8, rulings=8).items():
        chance = Random(f"{name}:{scope}")
        sharpest = list(bounds_just_passed(rules, scope, cases))
        asked = chance.sample(sharpest, min(len(sharpest), 20))
        asked += claims(rules, scope, cases, 20, chance)
        wrong[scope], tally = wrongly_proved(rules, scope, cases, asked)
        statuses += tally
    assert not any(wrong.values()), wrong
    assert statuses["proved"] >= 20, statuses
