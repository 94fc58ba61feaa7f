"""Every lesson can be failed and finished, under every rule set, reading and named rule."""

import pytest

import kaluki
from helpers import NAMED, every_reading
from kaluki.rulesets.library import load, shipped_names
from learners import check_the_path

# Lint refuses these, since nobody can open in the first deal.
UNPLAYABLE = {("jamaican", "pure-run"), ("jamaican", "three-in-a-row")}


@pytest.mark.parametrize("name", shipped_names())
def test_under_each_named_rule(name):
    for rule in (rule for rule in NAMED if rule.game is load(name).game):
        if (name, rule.name) not in UNPLAYABLE:
            print(rule.name)
            check_the_path(kaluki.rules(name, use=[rule.name]))


@pytest.mark.parametrize("name", shipped_names())
def test_under_each_reading(name):
    for rules in every_reading(name):
        print(rules.changes)
        check_the_path(rules)


@pytest.mark.parametrize("name", shipped_names())
def test_more_like_this(name):
    check_the_path(load(name), range(1, 13))
