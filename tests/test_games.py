"""Whole games, by self-play."""

import pytest

import kaluki
import selfplay
from helpers import RELATIVES, RUMMY, STOPS, every_reading
from kaluki.games.moves import Move
from kaluki.records.table import seated_by_lot
from kaluki.rulesets.library import load
from kaluki.site.live.bridge import Bridge


def refereed(table):
    rules = table.state.rules
    reply = kaluki.ask({"op": "referee", "record": table.record, "rules": rules.name})
    return reply["legal"] and reply["position"] == table.view(None)


@pytest.mark.parametrize("name", RUMMY + RELATIVES)
def test_a_match_plays_to_its_end_and_its_record_is_accepted(name):
    rules = load(name)
    table = selfplay.play(rules, rules["players.min"], seed=1)
    assert table.view(None)["winners"]
    assert refereed(table)


@pytest.mark.parametrize("name", RUMMY + STOPS)
def test_every_reading_plays(name):
    for seed, rules in enumerate(every_reading(name)):
        assert refereed(selfplay.play(rules, 3, seed, hands=1, wild=0.2))


@pytest.mark.parametrize("name", STOPS)
@pytest.mark.parametrize("players", range(2, 9))
def test_a_night_plays_to_its_end(name, players):
    table = selfplay.play(load(name, {"coins.start": 30}), players, seed=players, wild=0.2)
    view = table.view(None)
    assert view["winners"]
    assert sum(view["coins"]) == 30 * players
    assert refereed(table)


def dealt(name, players, seed=0):
    return seated_by_lot(load(name), name, "ABCDEFG"[:players], seed).made(Move("deal"))


@pytest.mark.parametrize("name", RUMMY + STOPS)
def test_a_view_hides_the_other_hands(name):
    hands = dealt(name, 3).view(1)["hands"]
    assert [set(hand) == {"?"} for hand in hands] == [True, False, True]


@pytest.mark.parametrize(
    ("name", "players", "sizes"),
    [
        ("classic", 2, [13, 13]),
        ("bicycle", 2, [15, 15]),
        ("caliente", 5, [9, 10, 10, 10, 9]),
        ("tripoley", 3, [13] * 3),
    ],
)
def test_the_deal(name, players, sizes):
    assert list(map(len, dealt(name, players).state.hands)) == sizes


def test_the_stock_is_shuffled_once_and_then_the_hand_is_void():
    table, news = dealt("classic", 2), []
    while table.state.phase != "between":
        table = table.made(Move("draw", seat=table.state.seat))
        if table.state.news:
            news.append(table.state.news)
        if table.state.turn:
            drawn = table.state.turn.hand[-1:]
            table = table.made(Move("discard", drawn, seat=table.state.seat))
    assert ["shuffled" in news[0], "void" in news[1], len(news)] == [True, True, 2]
    assert table.state.standings.scores == (0, 0)


@pytest.mark.parametrize("name", RUMMY + STOPS)
def test_the_practice_tool_can_be_played_by_its_hints(name):
    bridge = Bridge("")
    record = bridge.use("practice", {"rules": name, "seed": 2})["record"]
    for _ in range(10):
        hint = kaluki.ask({"op": "play", "record": record, "hint": True}).get("hint")
        if hint:
            after = bridge.use("practice", {"record": record, "move": hint["move"]})["record"]
            assert len(after) > len(record)
            record = after
