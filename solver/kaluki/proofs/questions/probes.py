"""Small requests in which a setting that Python reads may come out."""

from collections.abc import Iterator

from kaluki.cards import DECK, JOKER, NAMES
from kaluki.operations.fields import Json
from kaluki.proofs.spaces.scenes import hand_scored
from kaluki.rulesets.catalogue import catalogue
from kaluki.rulesets.ruleset import RuleSet


def probes(first: RuleSet, second: RuleSet) -> Iterator[Json]:
    yield from _of_any_setting(first, second)
    yield from (rule.shown_by for rule in catalogue(first.game).values() if rule.shown_by)


def _of_any_setting(first: RuleSet, second: RuleSet) -> Iterator[Json]:
    if first.game.name == "stops":
        yield {
            "op": "poker",
            "hands": [["AH", "2C", "3D", "4S", "5H"], ["9C", "9D", "2H", "4C", "7S"]],
        }
        yield {"op": "stops", "hands": [["KD", "2H"], ["5S", "9S"]], "leader": 0, "leads": ["KD"]}
        for card in reversed(DECK):
            yield {
                "op": "stops",
                "hands": [[NAMES[card], "3C" if NAMES[card] != "3C" else "3S"]],
                "leader": 0,
                "leads": [NAMES[card]],
            }
        return
    yield from ({"op": "penalty", "cards": [NAMES[card]]} for card in (JOKER, *DECK))
    players = max(
        min(3, first["players.max"], second["players.max"]),
        first["players.min"],
        second["players.min"],
    )
    edges = sorted(
        rules[key] + extra
        for rules in (first, second)
        for key, extra in (("match.limit", 1), ("match.target", 0))
    )
    stories = [[hand_scored(players, 10)], [{**hand_scored(players, 10), "kaluki": True}]]
    stories += [[hand_scored(players, points)] for points in edges]
    stories += [
        [{"winner": 0, "left": [0, points, *[10] * (players - 2)]}, {"buy_in": 1}]
        for points in edges
    ]
    yield from ({"op": "score", "players": players, "hands": hands} for hands in stories)
