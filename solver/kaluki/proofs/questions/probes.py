"""List small requests whose outcome may show a setting that only Python reads."""

from collections.abc import Iterator

from kaluki.cards import DECK, JOKER, NAMES
from kaluki.operations.fields import Json
from kaluki.proofs.spaces.scenes import hand_scored, usual_players
from kaluki.rulesets.catalogue import catalogue
from kaluki.rulesets.ruleset import RuleSet


def probes(first: RuleSet, second: RuleSet) -> Iterator[Json]:
    yield from _PROBES_BY_GAME[first.game.name](first, second)
    yield from (rule.shown_by for rule in catalogue(first.game).values() if rule.shown_by)


def _stops_probes(first: RuleSet, second: RuleSet) -> Iterator[Json]:
    yield {"op": "poker", "hands": [["AH", "2C", "3D", "4S", "5H"], ["9C", "9D", "2H", "4C", "7S"]]}
    yield {"op": "stops", "hands": [["KD", "2H"], ["5S", "9S"]], "leader": 0, "leads": ["KD"]}
    for lead in (NAMES[card] for card in reversed(DECK)):
        hand = [lead, "3C" if lead != "3C" else "3S"]
        yield {"op": "stops", "hands": [hand], "leader": 0, "leads": [lead]}


def _rummy_probes(first: RuleSet, second: RuleSet) -> Iterator[Json]:
    yield from ({"op": "penalty", "cards": [NAMES[card]]} for card in (JOKER, *DECK))
    players = usual_players([first, second])
    edges = sorted(
        rules[key] + extra
        for rules in (first, second)
        for key, extra in (("match.limit", 1), ("match.target", 0))
    )
    matches = [[hand_scored(players, 10)], [{**hand_scored(players, 10), "kaluki": True}]]
    matches += [[hand_scored(players, points)] for points in edges]
    matches += [
        [{"winner": 0, "left": [0, points, *[10] * (players - 2)]}, {"buy_in": 1}]
        for points in edges
    ]
    yield from ({"op": "score", "players": players, "hands": hands} for hands in matches)


_PROBES_BY_GAME = {"rummy": _rummy_probes, "stops": _stops_probes}
