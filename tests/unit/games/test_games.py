"""Whole games, by self-play."""

import html
import re

import pytest

import kaluki
import selfplay
from helpers import RUMMY, STOPS
from kaluki.games.moves import Deal
from kaluki.games.rummy.moves import Discard, Draw
from kaluki.play.match import seated_by_lot
from kaluki.rulesets.library import load
from kaluki.site.live.bridge import Bridge
from selfplay import is_accepted_by_the_referee


@pytest.mark.parametrize("name", STOPS)
@pytest.mark.parametrize("players", range(2, 9))
def test_a_night_plays_to_its_end(name, players):
    table = selfplay.play(load(name, {"coins.start": 30}), players, seed=players, wild=0.2)
    view = table.position(None)
    assert view["winners"]
    assert sum(view["coins"]) == 30 * players
    assert is_accepted_by_the_referee(table)


def dealt(name, players, seed=0):
    return seated_by_lot(load(name), name, "ABCDEFG"[:players], seed).after(Deal())


@pytest.mark.parametrize("name", RUMMY + STOPS)
def test_a_view_hides_the_other_hands(name):
    hands = dealt(name, 3).position(1)["hands"]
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
        table = table.after(Draw())
        if table.news:
            news.append(table.news)
        if table.state.turn:
            drawn = table.state.turn.hand[-1:]
            table = table.after(Discard(*drawn))
    assert ["shuffled" in news[0], "void" in news[1], len(news)] == [True, True, 2]
    assert table.state.standings.scores == (0, 0)


@pytest.mark.parametrize("name", RUMMY + STOPS)
def test_the_practice_tool_can_be_played_by_its_hints(name):
    """Each hint is taken from the page's own button, until the hand is over."""
    bridge, moves = Bridge(""), []
    page = bridge.use("practice", {"rules": name, "seed": 2})
    while "This hand" not in page["notes"]:
        record = page["record"]
        notes = bridge.use("practice", {"record": record, "hint": True})["notes"]
        (move,) = map(html.unescape, re.findall(r'data-value="([^"]+)"[^>]*>Do that<', notes))
        assert move == kaluki.ask({"op": "play", "record": record, "hint": True})["hint"]["move"]
        page = bridge.use("practice", {"record": record, "move": move})
        assert len(page["record"]) > len(record)
        moves.append(move)
    assert len({move.split()[0] for move in moves}) >= 2, moves
