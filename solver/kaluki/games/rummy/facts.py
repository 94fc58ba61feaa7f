"""The meld, lay-off and swap vocabularies on real cards. `proofs.facts` mirrors them in Z3."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from kaluki.cards import (
    ACE,
    ANY_SUIT,
    JACK,
    KING,
    NAMES,
    RANKS,
    SUIT_WORDS,
    SUITS,
    WILD,
    Cards,
    rank_after,
    rank_of,
    spell,
    suit_of,
)
from kaluki.rulesets.ruleset import RuleSet

SET, RUN = "set", "run"
_RANK = [rank_of(card) for card in range(256)]
_CIRCLE = [rank_after(ACE, step) for step in range(5 * len(RANKS))]


class Meld(NamedTuple):
    """One reading of some cards: every joker pinned, and a run from low to high."""

    kind: str
    cards: Cards


def rank_values(rules: RuleSet) -> list[int]:
    """By rank. An ace that starts a run is worth the entry for rank 0."""
    pictures = [rules["value.picture"]] * (KING - JACK + 1)
    return [rules["value.low_ace"], rules["value.ace"], *range(ACE + 1, JACK), *pictures]


class MeldFacts:
    __slots__ = ("jokers", "kind", "meld", "naturals", "plain", "ranks", "size", "worth")

    def __init__(self, meld: Meld, worth: list[int]) -> None:
        self.meld, self.worth = meld, worth
        self.kind, cards = meld
        self.ranks = [_RANK[card] for card in cards]
        self.plain = [card for card in cards if card < WILD]
        self.size, self.naturals = len(cards), len(self.plain)
        self.jokers = self.size - self.naturals

    @property
    def card_values(self) -> list[int]:
        values = [self.worth[rank] for rank in self.ranks]
        if self.ace_low:
            values[0] = self.worth[0]
        return values

    @property
    def value(self) -> int:
        return sum(self.card_values)

    @property
    def suits(self) -> list[int]:
        return [card & 3 for card in self.meld.cards if card < ANY_SUIT]

    @property
    def one_rank(self) -> bool:
        return self.ranks.count(self.ranks[0]) == self.size

    @property
    def one_suit(self) -> bool:
        return len(set(self.suits)) <= 1

    @property
    def in_sequence(self) -> bool:
        start = self.ranks[0] - ACE
        return self.ranks == _CIRCLE[start : start + self.size]

    @property
    def most_of_one_suit(self) -> int:
        suits = self.suits
        return max(-(-self.size // len(SUITS)), max(map(suits.count, suits), default=0))

    @property
    def most_copies(self) -> int:
        if self.plain and len(set(self.plain)) == self.naturals:
            return 1
        return max(map(self.plain.count, self.plain), default=0)

    @property
    def ace_low(self) -> bool:
        return self.kind == RUN and self.ranks[0] == ACE

    @property
    def ace_high(self) -> bool:
        return self.kind == RUN and self.size > 1 and self.ranks[-1] == ACE

    @property
    def ace_inside(self) -> bool:
        return self.kind == RUN and ACE in self.ranks[1:-1]

    @property
    def jokers_side_by_side(self) -> bool:
        return self.kind == RUN and any(a & b & WILD for a, b in pairwise(self.meld.cards))

    @property
    def joker_first(self) -> bool:
        return self.kind == RUN and self.meld.cards[0] >= WILD

    @property
    def joker_last(self) -> bool:
        return self.kind == RUN and self.meld.cards[-1] >= WILD

    @property
    def rank(self) -> str:
        return RANKS[self.ranks[0] - 1]

    @property
    def joker_ranks(self) -> set[str]:
        return {RANKS[rank_of(card) - 1] for card in self.meld.cards if card & WILD}

    @property
    def natural_ranks(self) -> set[str]:
        return {RANKS[rank_of(card) - 1] for card in self.plain}

    @property
    def natural_suits(self) -> set[str]:
        return {SUITS[suit_of(card)] for card in self.plain}

    # The rest are for sentences only.

    @property
    def cards(self) -> str:
        return spell(self.meld.cards)

    @property
    def odd_cards(self) -> str:
        trait = rank_of if self.kind == SET else suit_of
        usual = Counter(map(trait, self.meld.cards)).most_common(1)[0][0]
        return spell(card for card in self.meld.cards if trait(card) != usual)

    @property
    def repeated(self) -> str:
        return spell(card for card, _ in Counter(self.plain).most_common(1))

    @property
    def repeated_suit(self) -> str:
        twice = [suit for suit in self.suits if self.suits.count(suit) > 1]
        return SUIT_WORDS[twice[0]] if twice else "a suit"

    @property
    def gap(self) -> str:
        pairs = pairwise(self.meld.cards)
        gaps = [(a, b) for a, b in pairs if rank_of(b) != rank_after(rank_of(a))]
        return f"from {NAMES[gaps[0][0]]} to {NAMES[gaps[0][1]]}" if gaps else ""


class ChangeFacts:
    """A lay-off or a swap: a table meld before and after."""

    def __init__(
        self, before: MeldFacts, after: MeldFacts, played: Cards, own: bool, after_legal: bool
    ) -> None:
        self.before, self.after, self.played = before, after, played
        self.own, self.after_legal = own, after_legal
        self.added = self.offered = len(played)
        self.freed = max(0, before.jokers - after.jokers)
        self.matches = self.freed > 0

    @property
    def below(self) -> int:
        return (self.before.ranks[0] - self.after.ranks[0]) % len(RANKS)

    @property
    def displaced(self) -> int:
        if self.before.kind == SET or not self.after.in_sequence:
            return 0
        places = zip(self.before.meld.cards, self.after.meld.cards[self.below :], strict=False)
        return sum(old >= WILD > new for old, new in places)

    @property
    def cards(self) -> str:
        return spell(self.played)
