"""Make up the hands that reach a given score, out of points that real cards can leave."""

from collections.abc import Sequence
from math import ceil

from kaluki.games.rummy.scores.possible_scores import largest_hand, possible_sums
from kaluki.operations.fields import Json
from kaluki.rulesets.ruleset import RuleSet


def _possible(rule_sets: Sequence[RuleSet]) -> frozenset[int]:
    """Return the points that a loser can be left with under all of these rule sets."""
    first, *others = (possible_sums(rules, largest_hand(rules, 1)) for rules in rule_sets)
    return first.intersection(*others) or first


def hand_scored(rule_sets: Sequence[RuleSet], players: int, points: int = 0) -> Json:
    """Return a hand in which seat 0 goes out, and seat 1 is left with about `points`.

    Everybody else is left with the fewest points that a loser can have.
    """
    possible = _possible(rule_sets)
    nearest = min(sorted(possible), key=lambda each: abs(each - points))
    return {"winner": 0, "left": [0, nearest, *[min(possible)] * (players - 2)]}


def hands_reaching(rule_sets: Sequence[RuleSet], players: int, score: int) -> list[Json]:
    """Return the fewest entries that bring a player to a score, under the first rule set.

    That player is seat 1 where losers score, and seat 0 where the winner does. A fine or a bonus
    makes up whatever no hands can.
    """
    possible, losers_score = _possible(rule_sets), rule_sets[0]["score.method"] == "losers"
    from_the_others = 0 if losers_score else min(possible) * (players - 2)
    entries, lacking = [], score
    for hands_to_go in range(ceil(score / max(max(possible) + from_the_others, 1)), 0, -1):
        hand = hand_scored(rule_sets, players, lacking // hands_to_go - from_the_others)
        entries.append(hand)
        lacking -= hand["left"][1] + from_the_others
    if lacking:
        kind = "fine" if (lacking > 0) == losers_score else "bonus"
        entries.append({kind: 1 if losers_score else 0, "points": abs(lacking)})
    return entries or [hand_scored(rule_sets, players)]
