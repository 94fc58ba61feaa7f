"""What a turn has put on the table, counted so that the order of the moves does not matter."""

from collections.abc import Iterable
from functools import reduce
from operator import add
from typing import NamedTuple

from kaluki.cards import KING, WILD, Card, Cards, suit_of, unpinned
from kaluki.games.rummy.facts import SET, MeldFacts

SUMMED = 14


class Tally(NamedTuple):
    melds: int = 0
    sets: int = 0
    runs: int = 0
    pure_runs: int = 0
    plain_melds: int = 0
    size: int = 0
    jokers_melded: int = 0
    total: int = 0
    added: int = 0
    freed: int = 0
    jokers_on_own: int = 0
    jokers_on_others: int = 0
    took_melded: int = 0
    took_added: int = 0
    # The fields above are summed, and those below are not.
    best: int = 0
    took_value: int = 0
    groups: int = 0  # a bit for each set's rank and each run's suit
    repeats: bool = False

    def plus(self, other: "Tally") -> "Tally":
        return Tally._make(
            (
                *map(add, self[:SUMMED], other),
                max(self.best, other.best),
                max(self.took_value, other.took_value),
                self.groups | other.groups,
                self.repeats or other.repeats or bool(self.groups & other.groups),
            )
        )

    def with_taken_card(self) -> "Tally":
        """The tally of one meld or one change, when it holds the card taken from the discards."""
        if self.melds:
            return self._replace(took_melded=1, took_value=self.best)
        return self._replace(took_added=1)


NOTHING = Tally()


def of_meld(facts: MeldFacts) -> Tally:
    is_set, plain, value = facts.kind == SET, not facts.jokers, facts.value
    return Tally(
        melds=1,
        sets=is_set,
        runs=not is_set,
        pure_runs=plain and not is_set,
        plain_melds=plain,
        size=facts.size,
        jokers_melded=facts.jokers,
        total=value,
        best=value,
        groups=1 << (facts.ranks[0] if is_set else KING + 1 + suit_of(facts.meld.cards[0])),
    )


def of_addition(cards: Cards, own: bool) -> Tally:
    jokers = sum(card >= WILD for card in cards)
    return Tally(added=len(cards), jokers_on_own=jokers * own, jokers_on_others=jokers * (not own))


def marked(tally: Tally, cards: Cards, took: Card | None) -> Tally:
    return tally.with_taken_card() if took and took in map(unpinned, cards) else tally


def total(tallies: Iterable[Tally]) -> Tally:
    return reduce(Tally.plus, tallies, NOTHING)
