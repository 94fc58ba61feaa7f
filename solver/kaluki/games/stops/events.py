"""Define the events that can come of a Caliente move."""

from dataclasses import dataclass

from kaluki.cards import Card, Cards
from kaluki.games.moves import Event


@dataclass(frozen=True, slots=True)
class SpareSold(Event):
    buyer: int
    price: int


@dataclass(frozen=True, slots=True)
class Awarded(Event):
    """Each of the seats has taken `coins`, with a poker hand if one had to be shown."""

    compartment: str
    seats: tuple[int, ...]
    coins: int
    shown: Cards = ()
    category: str = ""


@dataclass(frozen=True, slots=True)
class Followed(Event):
    plays: tuple[tuple[int, Card], ...]


@dataclass(frozen=True, slots=True)
class Stopped(Event):
    """A clause keeps the next card from following `after`."""

    after: Card
    clause_id: str
    is_said_to_be_held: bool  # The flag is set only if the refusal says so, so no card leaks.


@dataclass(frozen=True, slots=True)
class LeadPassed(Event):
    leader: int


@dataclass(frozen=True, slots=True)
class WentOut(Event):
    seat: int
    coins: int


@dataclass(frozen=True, slots=True)
class NobodyMayLead(Event):
    pass


@dataclass(frozen=True, slots=True)
class TakenWrongly(Event):
    seat: int
    coins: int


@dataclass(frozen=True, slots=True)
class ThrownIn(Event):
    pass


_OfALead = Followed | Stopped | LeadPassed | WentOut | NobodyMayLead
StopsEvent = SpareSold | Awarded | _OfALead | TakenWrongly | ThrownIn
