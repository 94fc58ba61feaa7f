"""What a losing hand can add up to, given the pack and the size of a hand."""

from collections import Counter
from functools import lru_cache

from kaluki.cards import MOST_CARDS
from kaluki.games.rummy.melds import penalty
from kaluki.games.rummy.opening import contract_for
from kaluki.games.rummy.pack import whole_pack
from kaluki.games.rummy.rows import Holding, Moment, score_cases
from kaluki.games.rummy.scoring import needs_the_cards
from kaluki.rulesets.ruleset import RuleSet


def largest_hand(rules: RuleSet, deal_number: int) -> int:
    by_calls = rules["call.limit"] * (1 + rules["call.extra_cards"])
    size: int = contract_for(rules, deal_number).cards + by_calls
    return min(size, MOST_CARDS)


@lru_cache(maxsize=64)
def possible_sums(rules: RuleSet, most_cards: int) -> frozenset[int]:
    """Of one card or more."""
    sums_by_size = [{0}] + [set[int]() for _ in range(most_cards)]
    for points, copies in Counter(penalty(rules, card) for card in whole_pack(rules)).items():
        for _ in range(min(copies, most_cards)):
            for size in range(most_cards, 0, -1):
                sums_by_size[size] |= {total + points for total in sums_by_size[size - 1]}
    return frozenset().union(*sums_by_size[1:])


@lru_cache(maxsize=64)
def possible_scores(rules: RuleSet, most_cards: int) -> frozenset[int] | None:
    """What a loser can be given, by any way of ending. None if only the very cards can tell."""
    if any(needs_the_cards(rules, opened) for opened in (True, False)):
        return None
    reckon, scores = rules.scope("score").reckon, set[int]()
    for left in possible_sums(rules, most_cards):
        for opened, kaluki in ((True, False), (True, True), (False, False), (False, True)):
            holdings = [Holding("", 0, left, opened=opened), Holding("", 0, (), won=True)]
            case = score_cases(holdings, kaluki, Moment().round)[0]
            scores.add(
                reckon("hand_points", case) * reckon("hand_factor", case)
                + reckon("hand_bonus", case)
            )
    return frozenset(scores)
