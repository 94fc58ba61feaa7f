"""Define the moves of Caliente."""

from dataclasses import dataclass
from typing import get_args

from kaluki.cards import Card
from kaluki.games.codec import Codec
from kaluki.games.moves import Deal, Move, Passing


@dataclass(frozen=True, slots=True)
class Keep(Move):
    """Keep the hand that was dealt, and leave the spare one."""

    verb, phases = "keep", ("spare",)


@dataclass(frozen=True, slots=True)
class Swap(Move):
    """Swap the hand that was dealt for the spare one."""

    verb, phases = "swap", ("spare",)
    continues_the_turn = True


@dataclass(frozen=True, slots=True)
class Sell(Move):
    """Offer the spare hand for bids."""

    verb, phases = "sell", ("spare",)


@dataclass(frozen=True, slots=True)
class Bid(Move):
    verb, phases = "bid", ("bid",)
    coins: int


@dataclass(frozen=True, slots=True)
class Pass(Passing):
    phases = ("bid",)


@dataclass(frozen=True, slots=True)
class Check(Move):
    verb, phases = "check", ("bet",)


@dataclass(frozen=True, slots=True)
class Bet(Move):
    """Bet or raise, so that `coins` is the player's whole stake."""

    verb, phases = "bet", ("bet",)
    coins: int


@dataclass(frozen=True, slots=True)
class Call(Move):
    verb, phases = "call", ("bet",)


@dataclass(frozen=True, slots=True)
class Fold(Move):
    verb, phases = "fold", ("bet",)


@dataclass(frozen=True, slots=True)
class Lead(Move):
    verb, phases = "lead", ("lead",)
    card: Card


@dataclass(frozen=True, slots=True)
class Showdown(Move):
    """Deal open poker hands for coins that are left on the board at the end of the night."""

    verb, phases = "showdown", ("closing",)
    is_a_choice = False


@dataclass(frozen=True, slots=True)
class Win(Move):
    """Say who won a compartment, in a record that has no seed to deal a showdown from."""

    verb, phases = "wins", ("closing",)
    compartment: str


SpareMove = Keep | Swap | Sell | Pass | Bid
PokerMove = Bet | Check | Call | Fold
StopsMove = Lead | PokerMove | SpareMove | Win | Showdown | Deal

CODEC = Codec[StopsMove](get_args(StopsMove))
