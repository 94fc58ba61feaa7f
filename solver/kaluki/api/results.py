"""Rulings with more to tell than a `Ruling` has."""

from dataclasses import dataclass
from typing import NamedTuple

from kaluki.api import Ruling
from kaluki.api.moves import Move

Names = tuple[str, ...]


@dataclass(frozen=True)
class Change(Ruling):
    """Of a lay-off or a swap."""

    result: Names | None  # the meld afterward
    freed: int  # jokers


@dataclass(frozen=True)
class BestPlay(Ruling):
    """`legal` is false only if the card taken allows no turn."""

    moves: tuple[Move, ...]
    laid: int
    left: Names
    opens: bool


@dataclass(frozen=True)
class PlayedTurn(Ruling):
    at: int | None  # the move that fails, from 0
    hand: Names
    table: tuple[Names, ...]
    opened: bool
    out: bool


class PokerHand(NamedTuple):
    category: str
    cards: Names


@dataclass(frozen=True)
class Showdown(Ruling):
    winners: tuple[int, ...]
    best: tuple[PokerHand, ...]  # by seat


@dataclass(frozen=True)
class Leads(Ruling):
    played: Names
    claims: tuple[tuple[str, int], ...]  # each compartment that is won, with a seat that wins it
    out: int | None
    leader: int | None  # who leads next
    passed: tuple[int, ...]


@dataclass(frozen=True)
class Remedy(Ruling):
    remedy: str
    fine: int
    in_time: bool


@dataclass(frozen=True)
class Totals(Ruling):
    """`legal` is false if an entry breaks a rule, or cannot be right."""

    players: Names
    scores: tuple[int, ...]  # in Caliente, coins
    rows: tuple[tuple[int, ...], ...]  # the totals after each entry
    money: tuple[int, ...]  # empty in Caliente
    winners: tuple[int, ...]


class Fault(NamedTuple):
    line: int
    what: str
    seat: int | None
    remedy: str
    settled: bool


@dataclass(frozen=True)
class Refereed(Ruling):
    line: int | None  # of the first fault that the record does not settle
    faults: tuple[Fault, ...]
    scores: tuple[int, ...]  # in Caliente, coins
