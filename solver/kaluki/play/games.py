"""Each game is registered here, and nothing above this needs to ask which one it has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, cast

from kaluki.formats.lines import Line
from kaluki.formats.records import rummy_notation, rummy_position, stops_notation, stops_position
from kaluki.formats.records.notation import Notation
from kaluki.formats.records.position_lines import MistakesByLine
from kaluki.games.engine import Engine
from kaluki.games.moves import Event, Move, MoveT
from kaluki.games.rummy.events import RummyEvent
from kaluki.games.rummy.game import RummyEngine
from kaluki.games.rummy.moves import RummyMove
from kaluki.games.rummy.state import State as RummyState
from kaluki.games.state import GameState, StateT
from kaluki.games.stops.events import StopsEvent
from kaluki.games.stops.game import StopsEngine
from kaluki.games.stops.moves import StopsMove
from kaluki.games.stops.state import State as StopsState
from kaluki.rulesets.ruleset import RuleSet
from kaluki.text.rummy import RummyPosition, RummyWords
from kaluki.text.stops import StopsPosition, StopsWords
from kaluki.text.words import EventT, GameWords, PositionT


@dataclass(frozen=True)
class GameParts(Generic[StateT, MoveT, EventT, PositionT]):
    engine: Engine[StateT, MoveT]
    notation: Notation[StateT, MoveT]
    set_up_position: Callable[[StateT, Sequence[Line]], tuple[StateT, MistakesByLine]]
    words: GameWords[StateT, MoveT, EventT, PositionT]


_GAMES = {
    "rummy": GameParts[RummyState, RummyMove, RummyEvent, RummyPosition](
        RummyEngine(), rummy_notation.NOTATION, rummy_position.set_up, RummyWords()
    ),
    "stops": GameParts[StopsState, StopsMove, StopsEvent, StopsPosition](
        StopsEngine(), stops_notation.NOTATION, stops_position.set_up, StopsWords()
    ),
}

PositionJson = RummyPosition | StopsPosition
SomeGame = GameParts[GameState, Move, Event, PositionJson]

# Python's types cannot say "some game's own state and moves". The cast is safe as long as each
# game is handed back only the states and moves that it made.
GAMES = cast(dict[str, SomeGame], _GAMES)


def game_of(rules: RuleSet) -> SomeGame:
    return GAMES[rules.game.name]
