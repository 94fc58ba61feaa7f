"""Build the items of the rows that formulas look at, for both games."""

from typing import Any

from kaluki.cards import NAMES, RANKS, SUITS, Card, has_suit, rank_of, suit_of, unpinned
from kaluki.formulas.evaluate import Record
from kaluki.formulas.nodes import Node
from kaluki.rulesets.facts import NONE

_MOST_KEPT_ON_A_CARD = 64


class Item(Record):
    """An item is a record that hashes and compares as the `source` that it was made from."""

    __slots__ = ("source",)
    source: Any

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self.source)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Item) and self.source == other.source

    def __lt__(self, other: "Item") -> bool:
        return bool(self.source < other.source)


class CardRecord(Item):
    """A card's record caches its facts, for all rule sets. Its `source` starts with the card."""

    __slots__ = ()

    def __str__(self) -> str:
        return NAMES[self.source[0]]

    def __missing__(self, key: Any) -> Any:
        if len(self) > _MOST_KEPT_ON_A_CARD:
            for fact in [each for each in self if isinstance(each, Node)]:
                del self[fact]
        return super().__missing__(key)


def printed(card: Card | None) -> dict[str, Any]:
    """Return the givens that are printed on a card, which are the same in every game."""
    number = rank_of(card) if card else 0
    return {
        "exists": card is not None,
        "number": number,
        "rank": RANKS[number - 1] if number else NONE,
        "suit": SUITS[suit_of(card)] if card and has_suit(card) else NONE,
        "face": NAMES[unpinned(card)] if card else NONE,
    }
