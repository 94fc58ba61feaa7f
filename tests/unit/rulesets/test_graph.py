"""Nothing is read that the graph of the rules does not show, and `compare` misses nothing."""

from dataclasses import replace

import pytest

from helpers import CASES, house
from kaluki.errors import InputError
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.definitions import shipped_definitions
from kaluki.rulesets.game import game_named, index
from kaluki.rulesets.library import load, shipped_names
from kaluki.rulesets.ruleset import RuleSet
from selfplay import play


def whole_games():
    for name in shipped_names():
        record = play(load(name), 3, seed=2, hands=2, wild=0).record
        yield {"op": "referee", "rules": name, "record": record}


def test_the_engine_reads_only_what_is_declared(monkeypatch):
    read, requests = set(), [*(case["request"] for case in CASES), *whole_games()]
    setting, scope = RuleSet.__getitem__, RuleSet.scope
    monkeypatch.setattr(RuleSet, "__getitem__", lambda r, k: read.add(k) or setting(r, k))
    monkeypatch.setattr(RuleSet, "scope", lambda r, name: read.add(name) or scope(r, name))
    for request in requests:
        rules = replace(load(request["rules"], request.get("with")))  # The copy has no cache.
        read.clear()
        Oracle({rules.name: rules}).ask({**request, "with": {}, "explain": False})
        graph, op = rules.graph, request["op"]
        reached = [vertex.split(".") for vertex in graph.reach([f"operation.{op}"])]
        scopes = {parts[1] for parts in reached if parts[0] in ("scope", "fact")}
        by_python = set(graph.settings(f"operation.{op}")) & graph.read_by_python()
        assert read <= {*scopes, *by_python, *graph.limits(op)}, request


@pytest.mark.parametrize("name", index())
def test_a_key_is_either_read_or_a_declared_assumption(name):
    game = game_named(name)
    reached = set(shipped_definitions(game).graph.whole_game())
    for key, setting in game.settings.items():
        assert (f"setting.{key}" in reached) != (setting.is_assumption or setting.is_unchecked), key


def test_an_assumption_keeps_its_key_and_takes_no_other_value(tmp_path):
    rules = load(house(tmp_path, "[meld]\nreading = 'fixed'"), {"stakes.pool": "winner"})
    assert (rules["meld.reading"], rules["stakes.pool"]) == ("fixed", "winner")
    with pytest.raises(InputError, match="an assumption of the engine"):
        load("classic", {"meld.reading": "floating"})
