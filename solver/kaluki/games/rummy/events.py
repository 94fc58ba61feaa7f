"""Define the events that can come of a Kaluki move."""

from dataclasses import dataclass
from enum import Enum, auto

from kaluki.cards import Card
from kaluki.games.moves import Event, NewReading
from kaluki.games.rummy.melds.shapes import Meld


class VoidReason(Enum):
    STOCK_RAN_OUT = auto()
    NO_WAY_TO_END_THE_TURN = auto()
    STALEMATE = auto()
    GIVEN_UP = auto()
    THROWN_IN = auto()


@dataclass(frozen=True, slots=True)
class Restocked(Event):
    is_shuffled: bool


@dataclass(frozen=True, slots=True)
class KnownCardDrawn(Event):
    """A card has left a stock that was not shuffled, so all who saw it discarded know it."""

    card: Card


@dataclass(frozen=True, slots=True)
class JokersReread(NewReading):
    melds: tuple[Meld, ...]


@dataclass(frozen=True, slots=True)
class WentOut(Event):
    seat: int
    is_kaluki: bool
    has_unseen_cards: bool


@dataclass(frozen=True, slots=True)
class HandsCounted(Event):
    """The stock has run out for good, and every hand is scored."""

    has_unseen_cards: bool


@dataclass(frozen=True, slots=True)
class Voided(Event):
    reason: VoidReason


RummyEvent = Restocked | KnownCardDrawn | JokersReread | WentOut | HandsCounted | Voided
