"""Change a meld on the table: add cards to it, or take a joker from it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kaluki.cards import (
    JOKER,
    Card,
    Cards,
    as_joker,
    as_natural,
    has_joker,
    has_suit,
    is_wild,
    jokers_in,
    naturals_in,
    rank_after,
    rank_of,
    suit_of,
    suits_in,
)
from kaluki.formulas.evaluate import Record
from kaluki.games.rummy.melds.judge import TableJudge, shape_first
from kaluki.games.rummy.melds.shapes import RUN, Meld, as_run, as_set, fill_places, on_table, track
from kaluki.games.rummy.rows import change_case
from kaluki.rulesets.ruleset import Breaches, RuleSet, Scope


class MeldChange(NamedTuple):
    scope: Scope
    case: Record
    breaches: Breaches

    @property
    def before(self) -> Meld:
        meld: Meld = self.case["before"].source
        return meld

    @property
    def after(self) -> Meld:
        return on_table(self.case["after"].source)

    def count(self, fact: str) -> int:
        """Return one of the scope's facts about the real cards, such as `freed` or `below`."""
        number: int = self.case[self.scope.shipped_fact(fact)]
        return number


def judge_change(
    rules: RuleSet,
    scope: str,
    before: Meld,
    after: Meld,
    cards: Cards,
    own: bool,
    just_laid: bool = False,
) -> MeldChange:
    judge, clauses = rules.part(TableJudge), rules.scope(scope)
    case = change_case(judge.case(before), judge.case(after), cards, own, just_laid)
    of_the_meld = shape_first(judge.breaches(after)) or judge.breaches_once_laid(after)
    return MeldChange(clauses, case, clauses.check(case) + of_the_meld)


def fits_the_table(rules: RuleSet, table: Iterable[Meld], card: Card) -> bool:
    return any(not add_cards(rules, meld, (card,), own=False).breaches for meld in table)


@lru_cache(maxsize=256)  # The same additions are listed turn after turn.
def add_cards(
    rules: RuleSet,
    meld: Meld,
    cards: Cards,
    own: bool,
    below: int | None = None,
    just_laid: bool = False,
) -> MeldChange:
    """Return the first legal way to add the cards, preferring upward, or else the nearest miss."""
    grown = _grown(meld, cards)
    ways = [judge_change(rules, "layoff", meld, way, cards, own, just_laid) for way in grown]
    wanted = [way for way in ways if below is None or below == way.count("below")]
    return min(wanted or ways, key=lambda way: len(way.breaches))


def _grown(meld: Meld, cards: Cards) -> list[Meld]:
    first = meld.cards[0]
    if meld.kind != RUN:
        return [as_set(meld.cards + cards, rank_of(first))]
    fixed = [card for card in cards if card != JOKER]
    ways: list[Meld] = []
    if suits_in(cards) <= {suit_of(first)}:
        for below in range(len(cards) + 1):
            start, size = rank_after(rank_of(first), -below), len(meld.cards)
            places = track(suit_of(first), start, size + len(cards))
            places[below : below + size] = meld.cards
            ways += fill_places(places, fixed, held=range(below, below + size))
    if ways:
        return ways
    # No way fits, and this row is no run either. It serves only to show which clause is broken.
    return [as_run(meld.cards + cards, suit_of(first), ordered=False)]


def swap_cards(rules: RuleSet, meld: Meld, cards: Cards, own: bool) -> MeldChange:
    """Return the legal swap that frees most jokers, or else the nearest miss."""
    ways = (
        judge_change(rules, "swap", meld, way, cards, own)
        for way in _swapped(meld, cards) or [meld]
    )
    return min(ways, key=lambda way: len(way.breaches))


def _swapped(meld: Meld, cards: Cards) -> list[Meld]:
    if has_joker(cards):
        return []
    if meld.kind == RUN:
        run = list(meld.cards)
        for card in cards:
            if as_joker(card) not in run:
                return []
            run[run.index(as_joker(card))] = card
        return [Meld(RUN, tuple(run))]
    rank = rank_of(meld.cards[0])
    if any(rank_of(card) != rank for card in cards):
        return []
    most = min(len(cards), jokers_in(meld.cards))
    return [as_set(meld.cards[:-freed] + cards, rank) for freed in range(most, 0, -1)]


def cards_offered(before: Meld, after: Meld) -> Cards:
    """Return the natural cards that a swap has put in."""
    cards = naturals_in(after.cards)
    for card in naturals_in(before.cards):
        cards.remove(card)
    return tuple(cards)


def cards_added(before: Meld, after: Meld) -> Cards:
    """Return the cards that turn `before` into `after`, or none if no addition could do that."""
    cards = list(after.cards)
    pushed = 0
    for card in before.cards:
        if card in cards:
            cards.remove(card)
        elif is_wild(card) and has_suit(card) and as_natural(card) in cards:
            pushed += 1
        else:
            return ()
    for _ in range(pushed):
        if not jokers_in(cards):
            return ()
        cards.remove(max(cards))
    return tuple(cards)
