"""The two engines behind one set of names."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from kaluki.formats.lines import Line
from kaluki.formats.records import notation, rummy_position, stops_position
from kaluki.formats.records.position_lines import Slips
from kaluki.games.mistake_handler import MistakeHandler
from kaluki.games.moves import Move, Refusal
from kaluki.games.rummy import deal as rummy_deal
from kaluki.games.rummy import engine as rummy_engine
from kaluki.games.rummy import state as rummy_state
from kaluki.games.rummy.bots import plain as rummy_bot
from kaluki.games.rummy.mistakes import handler as rummy_steward
from kaluki.games.stops import engine as stops_engine
from kaluki.games.stops import mistakes as stops_steward
from kaluki.games.stops import state as stops_state
from kaluki.games.stops.bots import plain as stops_bot
from kaluki.rulesets.ruleset import RuleSet

State = rummy_state.State | stops_state.State
View = rummy_state.View | stops_state.View


class Engine(NamedTuple):
    start: Callable[[RuleSet, Sequence[str], int | None, int, frozenset[int]], State]
    apply: Callable[[Any, Move], State | Refusal]
    legal_moves: Callable[[Any], list[Move]]
    allows: Callable[[Any, Move], bool]
    under: Callable[[Any, RuleSet], State]
    view: Callable[[Any, int | None], View]
    seen_by: Callable[[Any, int], State]
    as_shown: Callable[[Any, Move], Move]
    choose: Callable[[Any, Random], Move]
    set_up: Callable[[Any, Sequence[Line]], tuple[State, Slips]]
    steward: Callable[[Any], MistakeHandler]
    forms: notation.Forms
    draw_seats: Callable[[RuleSet, Sequence[str], int], Sequence[str]]


_ENGINES = {
    "rummy": Engine(
        start=rummy_deal.start,
        apply=rummy_engine.apply,
        legal_moves=rummy_engine.legal_moves,
        allows=rummy_engine.allows,
        under=rummy_state.under,
        view=rummy_state.view,
        seen_by=rummy_state.seen_by,
        as_shown=rummy_state.as_shown,
        choose=rummy_bot.choose,
        set_up=rummy_position.set_up,
        steward=rummy_steward.MistakeHandler,
        forms=notation.RUMMY_FORMS,
        draw_seats=rummy_deal.draw_seats,
    ),
    "stops": Engine(
        start=stops_state.start,
        apply=stops_engine.apply,
        legal_moves=stops_engine.legal_moves,
        allows=stops_engine.allows,
        under=stops_state.under,
        view=stops_state.view,
        seen_by=stops_state.seen_by,
        as_shown=lambda state, move: move,
        choose=stops_bot.choose,
        set_up=stops_position.set_up,
        steward=stops_steward.MistakeHandler,
        forms=notation.STOPS_FORMS,
        draw_seats=lambda rules, players, seed: players,
    ),
}


def engine_for(rules: RuleSet) -> Engine:
    return _ENGINES[rules.game.name]


def totals(state: State) -> tuple[int, ...]:
    """Each player's score, or in a game for coins their coins."""
    return state.standings.scores if isinstance(state, rummy_state.State) else state.bank.coins
