"""Seat the players, shuffle, and hide the cards that a seat cannot see."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import TypeVar

from kaluki.cards import UNSEEN, Card, Cards
from kaluki.errors import InputError
from kaluki.rulesets.ruleset import RuleSet

T = TypeVar("T")


def hidden(cards: Cards) -> Cards:
    return (UNSEEN,) * len(cards)


def only_own(hands: Sequence[Cards], seat: int) -> tuple[Cards, ...]:
    return tuple([hand if each == seat else hidden(hand) for each, hand in enumerate(hands)])


def shuffled(items: Iterable[T], *seed: object) -> tuple[T, ...]:
    """Shuffle by a seed. Saved records need `random()`, the one draw that Python keeps stable."""
    draw = Random(":".join(map(str, seed))).random
    return tuple(sorted(items, key=lambda _: draw()))


def clockwise(first: int, players: int) -> list[int]:
    return [(first + step) % players for step in range(players)]


def put(items: Sequence[T], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def check_player_count(rules: RuleSet, players: int) -> None:
    least, most = rules["players.min"], rules["players.max"]
    if not least <= players <= most:
        raise InputError(
            f"`{rules.name}` is for {least} to {most} players, not {players}", code="impossible"
        )


def filled(cards: Cards, size: int, rest: Iterator[Card]) -> Cards:
    return *cards, *islice(rest, size - len(cards))


def require_room(
    players: Sequence[str], given: Mapping[int, Cards], dealt: Sequence[Cards]
) -> None:
    """Refuse a given hand that has more cards than its seat is dealt."""
    for seat, hand in given.items():
        if len(hand) > len(dealt[seat]):
            problem = f"{players[seat]}'s hand has {len(hand)} cards"
            raise InputError(f"{problem}, and only {len(dealt[seat])} are dealt", code="impossible")
