"""Each game's coach is registered here."""

from typing import cast

from kaluki.games.rummy.state import State as RummyState
from kaluki.games.state import GameState
from kaluki.games.stops.state import State as StopsState
from kaluki.lessons.coach import Coach
from kaluki.lessons.rummy import scenes as rummy_scenes, success as rummy
from kaluki.lessons.stops import scenes as stops_scenes, success as stops
from kaluki.rulesets.ruleset import RuleSet

_COACHES = {
    "rummy": Coach[RummyState](
        rummy_scenes.scenes,
        rummy.FEATS,
        rummy.QUIZZES,
        rummy.response,
        rummy.owed,
        rummy_scenes.good_cards,
    ),
    "stops": Coach[StopsState](stops_scenes.scenes, stops.FEATS, stops.QUIZZES),
}


def coach_of(rules: RuleSet) -> Coach[GameState]:
    # As in `play/games.py`, this is safe while a coach is handed back only the states that it made.
    return cast(Coach[GameState], _COACHES[rules.game.name])
