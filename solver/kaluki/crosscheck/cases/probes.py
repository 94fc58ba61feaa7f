"""Make Kaluki questions that go through a whole kind of position, leaving nothing to chance."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random

from kaluki.cards import ACE, SUITS, Cards, card, names, other_suit, rank_after, rank_of, suit_of
from kaluki.crosscheck.cases.case import Requests
from kaluki.crosscheck.cases.plays import Builder, at_deal, deals_of
from kaluki.games.rummy.melds.census import with_jokers_at
from kaluki.games.rummy.melds.shapes import track
from kaluki.rulesets.ruleset import RuleSet

_LONGEST_RUN, _MOST_JOKERS = 7, 3
_A_MIDDLE_RANK, _IN_A_SHORT_SET = 3, 3
_OPENINGS, _FEWEST_FOR_A_DEAL = 12, 4  # The openings are shared among the deals.


def jokers_in_every_gap(rules: RuleSet) -> Requests:
    """Yield short runs from an ace, to an ace and with none, with jokers in all their places."""
    most = min(rules["pack.jokers"], _MOST_JOKERS)
    for size, jokers in product(range(rules["run.min_size"], _LONGEST_RUN + 1), range(most)):
        for suit, first in enumerate((_A_MIDDLE_RANK, ACE, rank_after(ACE, 1 - size))):
            for places in combinations(range(size), jokers + 1):
                cards = with_jokers_at(track(suit, first, size), places)
                yield "jokers in a run", {"op": "meld", "cards": names(cards)}


def sets_in_every_order() -> Requests:
    """Yield three cards of a rank in each order of suits, which no style of adapter sorts."""
    for suits in product(range(len(SUITS)), repeat=_IN_A_SHORT_SET):
        cards = [card(_A_MIDDLE_RANK, suit) for suit in suits]
        yield "a set in any order", {"op": "meld", "cards": names(cards)}


def distracting_hands(rules: RuleSet, seed: int) -> Requests:
    """Yield hands that hold an opening, or all but one card of it, beside cards that mislead."""
    builder, deals = Builder(rules, Random(f"{seed}:distractions")), deals_of(rules)
    for deal, _ in product(deals, range(max(_OPENINGS // len(deals), _FEWEST_FOR_A_DEAL))):
        melds = builder.opening_of(deal, with_jokers=False)
        for name, hand in _hands_around(melds) if melds else ():
            cards = names(builder.filled(hand, max(len(hand), len(sum(melds, ())) + 1)))
            yield name, {"op": "best", "hand": cards, "opened": False, **at_deal(rules, deal)}


def _hands_around(melds: Sequence[Cards]) -> Iterator[tuple[str, Cards]]:
    others, meld = sum(melds[:-1], ()), melds[-1]
    yield "a meld twice over", (*others, *meld, *meld[:2])
    for end, step, rest in ((meld[0], -1, meld[1:]), (meld[-1], 1, meld[:-1])):
        rank, suit = rank_of(end), suit_of(end)
        alike = [card(rank, other_suit(suit, by)) for by in range(1, len(SUITS))]
        beyond = [card(rank_after(rank, step * by), suit) for by in (1, 2)]
        yield "a card that two melds want", (*others, *meld, *alike[:2])
        yield "a card that two melds want", (*others, *meld, *beyond)
        yield "a run in two suits", (*others, *meld, card(rank_after(rank, step), other_suit(suit)))
        yield "a run in two suits", (*others, *rest, alike[0])
