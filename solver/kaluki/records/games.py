"""The two engines behind one set of names."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from kaluki.games.moves import Move, Refusal
from kaluki.games.rummy import bot as rummy_bot
from kaluki.games.rummy import deal as rummy_deal
from kaluki.games.rummy import engine as rummy_engine
from kaluki.games.rummy import state as rummy_state
from kaluki.games.rummy import steward as rummy_steward
from kaluki.games.stewards import Steward
from kaluki.games.stops import bot as stops_bot
from kaluki.games.stops import engine as stops_engine
from kaluki.games.stops import state as stops_state
from kaluki.games.stops import steward as stops_steward
from kaluki.records import notation
from kaluki.records.lines import Line
from kaluki.records.positions import rummy as rummy_position
from kaluki.records.positions import stops as stops_position
from kaluki.records.positions.keyed import Slips
from kaluki.rulesets.ruleset import RuleSet

State = rummy_state.State | stops_state.State
View = rummy_state.View | stops_state.View


class Engine(NamedTuple):
    start: Callable[[RuleSet, Sequence[str], int | None, int, frozenset[int]], State]
    apply: Callable[[Any, Move], State | Refusal]
    legal_moves: Callable[[Any], list[Move]]
    view: Callable[[Any, int | None], View]
    choose: Callable[[Any, Random], Move]
    set_up: Callable[[Any, Sequence[Line]], tuple[State, Slips]]
    steward: Callable[[Any], Steward]
    forms: notation.Forms
    draw_seats: Callable[[RuleSet, Sequence[str], int], Sequence[str]]


_ENGINES = {
    "rummy": Engine(
        start=rummy_deal.start,
        apply=rummy_engine.apply,
        legal_moves=rummy_engine.legal_moves,
        view=rummy_state.view,
        choose=rummy_bot.choose,
        set_up=rummy_position.set_up,
        steward=rummy_steward.Steward,
        forms=notation.RUMMY_FORMS,
        draw_seats=rummy_deal.draw_seats,
    ),
    "stops": Engine(
        start=stops_state.start,
        apply=stops_engine.apply,
        legal_moves=stops_engine.legal_moves,
        view=stops_state.view,
        choose=stops_bot.choose,
        set_up=stops_position.set_up,
        steward=stops_steward.Steward,
        forms=notation.STOPS_FORMS,
        draw_seats=lambda rules, players, seed: players,
    ),
}


def engine_for(rules: RuleSet) -> Engine:
    return _ENGINES[rules.game.name]
