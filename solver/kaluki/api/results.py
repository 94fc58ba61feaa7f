"""The public functions return these rulings, and the parts that they hold."""

from dataclasses import dataclass
from typing import NamedTuple

from kaluki.operations.replies import Explanation, broken
from kaluki.rulesets.ruleset import Breaches

Names = tuple[str, ...]


@dataclass(frozen=True)
class Ruling:
    """A ruling is true if the cards are legal. `value` is a meld's value or an opening's points."""

    legal: bool
    value: int | None
    readings: tuple[str, ...]
    broken: tuple[str, ...]
    depends_on: tuple[str, ...]
    assumes: tuple[str, ...]
    text: str

    def __bool__(self) -> bool:
        return self.legal

    def __str__(self) -> str:
        return self.text


def ruling_of(
    explanation: Explanation,
    breaches: Breaches = (),
    value: int | None = None,
    readings: Names = (),
    legal: bool = True,
) -> Ruling:
    """Return the plain ruling. A richer kind adds its own fields to the `vars` of this."""
    reasons = (each["text"] for each in explanation.reasons)
    return Ruling(
        legal=legal and not breaches,
        value=value,
        readings=readings,
        broken=tuple(broken(breaches)),
        depends_on=tuple(dict.fromkeys(each["key"] for each in explanation.otherwise)),
        assumes=tuple(explanation.assumed_keys),
        text=" ".join([explanation.summary, *reasons, *explanation.provisos]),
    )


@dataclass(frozen=True)
class Change(Ruling):
    """A change is the ruling on a lay-off or a swap."""

    result: Names | None  # This is the meld afterward.
    freed: int  # This many jokers are freed.


@dataclass(frozen=True)
class PlayedTurn(Ruling):
    at: int | None  # This is the move that fails, from 0.
    hand: Names
    table: tuple[Names, ...]
    opened: bool
    out: bool


class TableMeld(NamedTuple):
    owner: int
    kind: str
    cards: Names


class PokerHand(NamedTuple):
    category: str
    cards: Names


@dataclass(frozen=True)
class Showdown(Ruling):
    winners: tuple[int, ...]
    best: tuple[PokerHand, ...]  # There is one for each seat.


@dataclass(frozen=True)
class Leads(Ruling):
    played: Names
    claims: tuple[tuple[str, int], ...]  # Each is a compartment won, and a seat that wins it.
    out: int | None
    leader: int | None  # This seat leads next.
    passed: tuple[int, ...]


@dataclass(frozen=True)
class Remedy(Ruling):
    remedy: str
    fine: int
    in_time: bool


@dataclass(frozen=True)
class Totals(Ruling):
    """Totals are a sheet added up. `legal` is false if an entry breaks a rule or is impossible."""

    players: Names
    scores: tuple[int, ...]  # In Caliente, they are coins.
    rows: tuple[tuple[int, ...], ...]  # These are the totals after each entry.
    money: tuple[int, ...]  # It is empty in Caliente.
    winners: tuple[int, ...]


class Fault(NamedTuple):
    line: int
    what: str
    seat: int | None
    remedy: str
    settled: bool


@dataclass(frozen=True)
class Refereed(Ruling):
    line: int | None  # The first fault that the record does not settle is on this line.
    faults: tuple[Fault, ...]
    scores: tuple[int, ...]  # In Caliente, they are coins.
