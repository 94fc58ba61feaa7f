"""Gather the requests that are made for some rules without Z3, for each game."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from kaluki.crosscheck.cases import (
    house,
    matches,
    packs,
    plays,
    probes,
    rummy,
    rummy_games,
    stops,
    stops_games,
    stops_probes,
)
from kaluki.crosscheck.cases.case import GAME, Requests
from kaluki.crosscheck.cases.style import Style
from kaluki.operations.fields import Json
from kaluki.rulesets.ruleset import RuleSet

GAMES = 65
_ONE_IN_SO_MANY = 5  # Whole turns are slow, so only some melds are also played in one.


def _also_in_other_operations(rules: RuleSet, requests: Requests) -> Requests:
    for number, (name, request) in enumerate(requests):
        yield name, request
        if number % _ONE_IN_SO_MANY == 0:
            yield from ((name, each) for each in plays.in_other_operations(rules, request))


def _built_for_rummy(rules: RuleSet, style: Style, ops: Sequence[str], seed: int) -> Requests:
    if {"opening", "turn", "best"}.intersection(ops):
        yield from plays.around_openings(rules, seed)
        yield from plays.rare_openings(rules, seed, style.moment)
    if {"layoff", "swap", "turn", "best"}.intersection(ops):
        yield from _also_in_other_operations(rules, plays.around_table_melds(rules))
    if "score" in ops:
        yield from matches.requests(rules)
    if "best" in ops:
        yield from probes.distracting_hands(rules, seed)
    gaps = probes.jokers_in_every_gap(rules)
    yield from gaps if "meld" in ops else _also_in_other_operations(rules, gaps)
    if "meld" in ops:
        yield from probes.sets_in_every_order()
    if style.players:
        yield from packs.requests(rules, ops, seed, style.jokers != "none")


def _built_for_stops(rules: RuleSet, style: Style, ops: Sequence[str], seed: int) -> Requests:
    if "stops" in ops:
        yield from stops_probes.every_compartment(rules)
    if "poker" in ops:
        yield from stops_probes.every_pair_of_poker_hands()


class CaseSources(NamedTuple):
    near_the_edge: Callable[[RuleSet, str, int, bool], Requests]
    for_house_rules: Callable[[RuleSet, str, int, bool], Requests]
    built: Callable[[RuleSet, Style, Sequence[str], int], Requests]
    scripted_game: Callable[[RuleSet, Random, int, int, bool], Json]
    special_games: Callable[[RuleSet, int], Requests] = lambda *_: ()


_SOURCES = {
    "rummy": CaseSources(
        rummy.requests,
        house.requests,
        _built_for_rummy,
        rummy_games.scripted,
        rummy_games.whole_hands,
    ),
    "stops": CaseSources(
        stops.requests, stops.house_requests, _built_for_stops, stops_games.scripted
    ),
}


def sources_of(rules: RuleSet) -> CaseSources:
    return _SOURCES[rules.game.name]


def whole_games(
    rules: RuleSet, style: Style, seed: int, how_many: int
) -> Iterator[tuple[str, Json]]:
    sources, with_jokers = sources_of(rules), style.jokers != "none"
    for number in range(how_many):
        players = min(rules["players.min"] + number % 3, rules["players.max"])
        chance = Random(f"{seed}:{GAME}:{number}")
        yield "a whole game", sources.scripted_game(rules, chance, players, number, with_jokers)
    yield from sources.special_games(rules, seed)
