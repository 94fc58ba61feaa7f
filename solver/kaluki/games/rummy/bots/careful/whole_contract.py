"""Weigh a hand of which every card must go into the deal's contract, all in one turn."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, product

from kaluki.cards import JOKER, RANKS, SUITS, Card, Cards, rank_after, rank_of, suit_of
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.melds.shapes import LONGEST_RUN, Span
from kaluki.games.rummy.turns.turn import Turn
from kaluki.rulesets.ruleset import RuleSet

# Each entry maps a number of places in some melds to the most that the hand can fill.
Filled = dict[int, float]
_RANKS_TRIED_BESIDES = 2
_A_CARD_NEARBY = 0.05  # A card beside a run's places is worth keeping, if nothing else is.


def needs_every_card(turn: Turn) -> bool:
    return turn.requirements.lays_all_or_nothing and bool(turn.contract.sets + turn.contract.runs)


def places_filled(turn: Turn, hand: Cards) -> float:
    """Return about how many cards already fit a contract that takes this hand and one more."""
    naturals, contract = [card for card in hand if card != JOKER], turn.contract
    by_rank = Counter(map(rank_of, naturals))
    likeliest = [rank for rank, _ in by_rank.most_common(contract.sets + _RANKS_TRIED_BESIDES)]
    best, places, shortest = 0.0, len(hand) + 1, turn.rules["set.min_size"]
    for ranks in combinations(likeliest, min(contract.sets, len(likeliest))):
        in_sets = sum(by_rank[rank] for rank in ranks)
        lacking = sum(max(0, shortest - by_rank[rank]) for rank in ranks)
        rest = [card for card in naturals if rank_of(card) not in ranks]
        for in_runs, filled in _runs(turn.rules, rest, contract.runs).items():
            room = places - in_runs
            if room >= shortest * len(ranks) and (ranks or not room):
                best = max(best, filled + min(in_sets, room - lacking))
    return best + hand.count(JOKER)


def _runs(rules: RuleSet, naturals: list[Card], runs: int) -> Filled:
    """Return the places that the cards can fill in so many runs, each of a different suit."""
    by_count: list[Filled] = [{0: 0.0}, *({} for _ in range(min(runs, len(SUITS))))]
    for suit in range(len(SUITS)) if runs else ():
        own = _one_run(rules, frozenset(rank_of(c) for c in naturals if suit_of(c) == suit))
        for count in range(len(by_count) - 1, 0, -1):
            for places, filled in by_count[count - 1].items():
                for length, held in own.items():
                    so_far = by_count[count].get(places + length, 0.0)
                    by_count[count][places + length] = max(so_far, filled + held)
    return by_count[-1]


@lru_cache(maxsize=4096)
def _one_run(rules: RuleSet, ranks: frozenset[int]) -> Filled:
    found: Filled = {}
    for start, length in rules.part(_spans):
        inside = {rank_after(start, step) for step in range(length)}
        nearby = {rank_after(start, step) for step in (-2, -1, length, length + 1)} - inside
        held = len(ranks & inside) + _A_CARD_NEARBY * len(ranks & nearby)
        found[length] = max(found.get(length, 0.0), held)
    return found


def _spans(rules: RuleSet) -> list[tuple[int, int]]:
    """Return the first rank and the length of each run that the rules allow."""
    judge = rules.part(MeldJudge)
    every = product(range(1, len(RANKS) + 1), range(1, LONGEST_RUN + 1))
    return [(start, length) for start, length in every if judge.may_be_run(Span(0, start, length))]
