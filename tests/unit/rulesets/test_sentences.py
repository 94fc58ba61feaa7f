"""No sentence that the product can print has an unfilled blank."""

import pytest

from english import faulty, sentences_in
from helpers import CASES, extended
from kaluki.errors import InputError
from kaluki.operations.replies import REFUSING_FIELDS
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.catalogue import catalogue
from kaluki.rulesets.clauses import check_blanks, fill
from kaluki.rulesets.definitions import shipped_definitions
from kaluki.rulesets.game import game_named, index
from kaluki.rulesets.library import load, shipped_names


def every_value(setting):
    low, high = setting.range or (0, -1)
    return [*setting.sentences, *(n for n in (0, 1, 2, low, high) if low <= n <= high)]


@pytest.mark.parametrize("name", index())
def test_every_value_of_every_setting_and_the_clauses_that_it_switches_on(name):
    game, base = game_named(name), load(shipped_names(name)[0])
    changes = [{key: value} for key, each in game.settings.items() for value in every_value(each)]
    for changed in (*changes, *(rule.changes() for rule in catalogue(game).values())):
        rules = base.changed(changed)
        own = [c for c in rules.clauses.values() if changed.keys() & {*c.basis, *c.settings}]
        assert faulty([*map(rules.sentence, changed), *map(rules.says, own)]) == []


@pytest.mark.parametrize("name", index())
def test_every_blank_of_every_shipped_clause_names_something(name):
    game = game_named(name)
    for scope in game.scopes:
        for clause in game.scope(scope).clauses.values():
            check_blanks(clause, shipped_definitions(game))
            assert faulty([fill(f"{clause.says} {clause.refusal}", lambda name: 3)]) == []


def test_every_reply_to_the_cases_and_every_rule_set_in_full():
    requests = [case["request"] for case in CASES]
    requests += [{"op": "rules", "rules": name} for name in shipped_names()]
    assert faulty(sentences_in([*map(Oracle().answer, requests)])) == []


def test_the_cases_break_every_clause_and_so_show_every_refusal():
    replies = [Oracle().answer({**case["request"], "explain": False}) for case in CASES]
    broken = {id for reply in replies for field in REFUSING_FIELDS for id in reply.get(field, ())}
    for game in map(game_named, index()):
        ids = {id for scope in game.scopes for id in game.scope(scope).clauses}
        assert ids - broken == set()


def test_a_blank_that_cannot_be_filled_is_refused_on_loading():
    text = '[clause.mine]\nsays = "Mine."\nrequires = "size > 3"\nrefusal = "{natural real-card}"'
    with pytest.raises(InputError, match="cannot be filled in"):
        extended(load("classic"), text)


def test_the_check_can_fail():
    bad = ["This has {naturals real card}", "Every meld needs at least 0 real cards", "1 cards"]
    assert faulty(bad) == bad
