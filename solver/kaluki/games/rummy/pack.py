"""Build the pack, and tell whether it can supply some cards."""

from collections import Counter
from collections.abc import Iterable

from kaluki.cards import DECK, JOKER, NAMES, UNSEEN, Card, Cards, unpinned
from kaluki.errors import InputError
from kaluki.rulesets.ruleset import RuleSet


def whole_pack(rules: RuleSet) -> Cards:
    return DECK * int(rules["pack.decks"]) + (JOKER,) * int(rules["pack.jokers"])


def copies_of(rules: RuleSet, card: Card) -> int:
    copies: int = rules["pack.jokers" if card == JOKER else "pack.decks"]
    return copies


def shortage(rules: RuleSet, cards: Iterable[Card]) -> str:
    """Say what is wrong if these cards cannot all come from one pack, or else return ""."""
    for card, copies in Counter(map(unpinned, cards)).items():
        supply = copies_of(rules, card)
        if card != UNSEEN and copies > supply:
            return f"{NAMES[card]} would be in play {copies} times, and the pack has only {supply}"
    return ""


def require_supply(rules: RuleSet, cards: Iterable[Card]) -> None:
    if problem := shortage(rules, cards):
        raise InputError(problem, code="impossible")
