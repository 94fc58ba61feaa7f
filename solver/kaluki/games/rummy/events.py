"""These events can come of a Kaluki move."""

from dataclasses import dataclass
from enum import Enum, auto

from kaluki.games.moves import Event, NewReading
from kaluki.games.rummy.melds.shapes import Meld


class VoidReason(Enum):
    STOCK_RAN_OUT = auto()
    NO_WAY_TO_END_THE_TURN = auto()
    STALEMATE = auto()
    GIVEN_UP = auto()
    THROWN_IN = auto()


@dataclass(frozen=True, slots=True)
class Reshuffled(Event):
    pass


@dataclass(frozen=True, slots=True)
class JokersReread(NewReading):
    melds: tuple[Meld, ...]


@dataclass(frozen=True, slots=True)
class WentOut(Event):
    seat: int
    is_kaluki: bool
    has_unseen_cards: bool


@dataclass(frozen=True, slots=True)
class Voided(Event):
    reason: VoidReason


RummyEvent = Reshuffled | JokersReread | WentOut | Voided
