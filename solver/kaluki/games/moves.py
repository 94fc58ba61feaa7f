"""What both games share: a move, a refusal, seats and a seeded shuffle."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, TypedDict, TypeVar

from kaluki.cards import UNSEEN, Cards
from kaluki.errors import InputError
from kaluki.rulesets.ruleset import Breaches, RuleSet

T = TypeVar("T")
# What is owed to the pool or the board is owed to no seat.
Debt = TypedDict("Debt", {"from": int, "to": int | None, "amount": int})


class TableView(TypedDict):
    """What can be seen of a game of either kind. An unseen card is `?`."""

    players: list[str]
    phase: str
    to_act: int | None
    expected: str
    news: str
    dealer: int
    hands: list[list[str]]


class Move(NamedTuple):
    verb: str
    cards: Cards = ()
    number: int = 0  # a table meld or a compartment, counted from 0; or coins
    below: int | None = None  # how far a run grows downward, where the cards leave that open
    seat: int = 0


class Refusal(NamedTuple):
    breaches: Breaches


class Event(NamedTuple):
    """A move as the whole table saw it, and what came of it."""

    move: Move
    news: str


class Advice(NamedTuple):
    move: Move
    reason: str  # in a player's words


def hidden(cards: Cards) -> Cards:
    return (UNSEEN,) * len(cards)


def only_own(hands: Sequence[Cards], seat: int) -> tuple[Cards, ...]:
    return tuple([hand if each == seat else hidden(hand) for each, hand in enumerate(hands)])


def shuffled(items: Iterable[T], *seed: object) -> tuple[T, ...]:
    """Saved records depend on this order, and Python keeps only `random()` stable for a seed."""
    draw = Random(":".join(map(str, seed))).random
    return tuple(sorted(items, key=lambda _: draw()))


def clockwise(first: int, players: int) -> list[int]:
    return [(first + step) % players for step in range(players)]


def put(items: Sequence[T], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def check_table_size(rules: RuleSet, players: int) -> None:
    least, most = rules["players.min"], rules["players.max"]
    if not least <= players <= most:
        raise InputError(
            f"`{rules.name}` is for {least} to {most} players, not {players}", code="impossible"
        )


def debts(balances: Sequence[int]) -> list[tuple[int, int, int]]:
    """Payments (from, to, amount) that square balances which add up to nothing.

    >>> debts([-3, 5, -2])
    [(0, 1, 3), (2, 1, 2)]
    """
    left, payments = list(balances), []
    while min(left) < 0 < max(left):
        payer, payee = left.index(min(left)), left.index(max(left))
        amount = min(-left[payer], left[payee])
        payments.append((payer, payee, amount))
        left[payer] += amount
        left[payee] -= amount
    return payments
