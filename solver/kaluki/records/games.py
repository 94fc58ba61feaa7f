"""The two engines behind one set of names."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from kaluki.games.moves import Move, Refusal, Reply
from kaluki.games.rummy import bot as rummy_bot
from kaluki.games.rummy import deal as rummy_deal
from kaluki.games.rummy import engine as rummy_engine
from kaluki.games.rummy import state as rummy_state
from kaluki.games.stops import bot as stops_bot
from kaluki.games.stops import engine as stops_engine
from kaluki.games.stops import state as stops_state
from kaluki.records import notation, positions
from kaluki.records.lines import Line
from kaluki.rulesets.ruleset import RuleSet

State = rummy_state.State | stops_state.State


class Engine(NamedTuple):
    start: Callable[[RuleSet, Sequence[str], int | None, int], State]
    apply: Callable[[Any, Move], State | Refusal]
    legal_moves: Callable[[Any], list[Move]]
    view: Callable[[Any, int | None], Reply]
    choose: Callable[[Any, Random], Move]
    set_up: Callable[[Any, Sequence[Line]], State]
    forms: Mapping[str, str]


_ENGINES = {
    "rummy": Engine(
        rummy_deal.start,
        rummy_engine.apply,
        rummy_engine.legal_moves,
        rummy_state.view,
        rummy_bot.choose,
        positions.set_up_rummy,
        notation.RUMMY_FORMS,
    ),
    "stops": Engine(
        stops_state.start,
        stops_engine.apply,
        stops_engine.legal_moves,
        stops_state.view,
        stops_bot.choose,
        positions.set_up_stops,
        notation.STOPS_FORMS,
    ),
}


def engine_for(rules: RuleSet) -> Engine:
    return _ENGINES[rules.game.name]


def seat_players(rules: RuleSet, players: Sequence[str], seed: int) -> tuple[str, ...]:
    if "deal.seating" in rules.values:
        return rummy_deal.draw_seats(rules, players, seed)
    return tuple(players)
