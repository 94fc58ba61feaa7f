"""A score sheet or a `score` request holds these entries. A list by seat is None if not given."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kaluki.cards import Cards
from kaluki.rulesets.ruleset import RuleSet


class AsWritten(NamedTuple):
    """A sheet may also name cards among a player's points, or state their sum. Both go by seat."""

    cards: Mapping[int, Cards]  # These cards were named among points.
    sums: Mapping[int, int]  # The cards, or else the player's hands so far, add up to these.


class Hand(NamedTuple):
    winner: int | None  # A sheet may show the winner only by a 0.
    left: Sequence[Cards | int | None] | None  # Each seat has its cards, or only their points.
    kaluki: bool = False
    unopened: Sequence[int] = ()
    opened: Sequence[bool | None] | None = None
    round: int | None = None
    written: AsWritten | None = None
    has_no_winner: bool = False  # The sheet says so in words.


class Scores(NamedTuple):
    """A row of a grid holds a hand as it was scored, or the totals after it."""

    numbers: Sequence[int | None]
    are_totals: bool
    winner: int | None
    kaluki: bool
    has_no_winner: bool = False


class BuyInEntry(NamedTuple):
    seat: int


class RetireEntry(NamedTuple):
    seat: int


class Calls(NamedTuple):
    """A `Calls` entry counts each seat's calls out of turn, for rules that charge for them."""

    by_seat: Sequence[int | None]


class Void(NamedTuple):
    """A void hand is not scored."""


class Fine(NamedTuple):
    seat: int
    amount: int
    is_bonus: bool = False


class Join(NamedTuple):
    seat: int
    score: int | None = None


class Leave(NamedTuple):
    seat: int


class End(NamedTuple):
    """At an `End` entry the players stop and settle up, though the rules would go on."""

    shares_the_board: bool = False  # Its coins go equally to all, and are not played for.


class NewRules(NamedTuple):
    """A `NewRules` entry changes the rules for later entries. Earlier ones stay as they were."""

    name: str  # The sheet finds the rules by this name.
    rules: RuleSet


class Sum(NamedTuple):
    """A `Sum` entry holds the totals that a sheet claims so far, which are then checked."""

    totals: Sequence[int | None]


class Round(NamedTuple):
    winner: int | None
    left: Sequence[int | None] | None  # Each seat has this many cards left.
    won: Mapping[str, Sequence[int]]  # These seats won each compartment.
    bets: Sequence[int | None] | None
    passes: Sequence[int | None] | None
    closing: bool  # In a closing round, only the coins left on the board are played for.
    dealer: int | None = None  # If it is not given, the deal has passed left.
    bought: Sequence[int | None] | None = None  # One seat may have paid this for the spare hand.


SharedEntry = Fine | Join | Leave | End | NewRules | Sum
RummyEntry = Hand | Scores | BuyInEntry | RetireEntry | Void | Calls | SharedEntry
StopsEntry = Round | SharedEntry
Entry = RummyEntry | StopsEntry
