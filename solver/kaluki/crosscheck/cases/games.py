"""Plan whole games: a stacked deal, its moves, and wrong ones on the way."""

from collections.abc import Iterator
from random import Random

from kaluki.crosscheck.cases import rummy_games, stops_games
from kaluki.crosscheck.cases.case import GAME
from kaluki.operations.fields import Json
from kaluki.rulesets.ruleset import RuleSet

_GAMES = 65
_SCRIPTED_GAME = {"rummy": rummy_games.scripted_game, "stops": stops_games.scripted_game}
_SPECIAL_GAMES = {"rummy": rummy_games.whole_hands}


def requests(
    rules: RuleSet, seed: int, with_jokers: bool, thorough: bool
) -> Iterator[tuple[str, Json]]:
    scripted = _SCRIPTED_GAME[rules.game.name]
    for number in range(_GAMES * (5 if thorough else 1)):
        players = min(rules["players.min"] + number % 3, rules["players.max"])
        chance = Random(f"{seed}:game:{number}")
        start, moves = scripted(rules, chance, players, number, with_jokers)
        yield "a whole game", {"op": GAME, "start": start, "moves": moves}
    if special := _SPECIAL_GAMES.get(rules.game.name):
        yield from special(rules, seed)
