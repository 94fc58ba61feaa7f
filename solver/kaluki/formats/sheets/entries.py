"""The entries of a score sheet, or of a `score` request. A list by seat is None if not given."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kaluki.cards import Cards


class AsWritten(NamedTuple):
    """What a sheet tells of a hand, besides each player's cards or points."""

    cards: Mapping[int, Cards]  # by seat: any that were named among points
    sums: Mapping[int, int]  # by seat: what the cards are said to add up to


class Hand(NamedTuple):
    winner: int | None  # on a sheet, it may be left to show by a 0
    left: Sequence[Cards | int | None] | None  # the cards, or only their points
    kaluki: bool = False
    unopened: Sequence[int] = ()
    opened: Sequence[bool | None] | None = None
    round: int | None = None
    written: AsWritten | None = None


class Scores(NamedTuple):
    """A row of a grid: a hand as it was scored, or the totals after it."""

    numbers: Sequence[int | None]
    are_totals: bool
    winner: int | None
    kaluki: bool


class BuyInEntry(NamedTuple):
    seat: int


class RetireEntry(NamedTuple):
    seat: int


class Calls(NamedTuple):
    """Calls out of turn, where each has its price."""

    by_seat: Sequence[int | None]


class Void(NamedTuple):
    """A hand that nobody won."""


class Fine(NamedTuple):
    seat: int
    amount: int
    is_bonus: bool = False


class Join(NamedTuple):
    seat: int
    score: int | None = None


class Leave(NamedTuple):
    seat: int


class Sum(NamedTuple):
    """The totals that a sheet claims at this point."""

    totals: Sequence[int | None]


class Round(NamedTuple):
    winner: int | None
    left: Sequence[int | None] | None  # numbers of cards
    won: Mapping[str, Sequence[int]]  # the seats that won each compartment
    bets: Sequence[int | None] | None
    passes: Sequence[int | None] | None
    closing: bool  # only the coins left on the board are played for
    dealer: int | None = None  # if not given, the deal has passed left


SharedEntry = Fine | Join | Leave | Sum
RummyEntry = Hand | Scores | BuyInEntry | RetireEntry | Void | Calls | SharedEntry
StopsEntry = Round | SharedEntry
Entry = RummyEntry | StopsEntry
