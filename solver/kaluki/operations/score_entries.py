"""Read and describe the score entries of both games: fines, and who comes and goes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from kaluki.errors import InputError
from kaluki.formats.sheets.entries import End, Entry, Fine, Join, Leave, NewRules, SharedEntry, Sum
from kaluki.operations.fields import (
    Field,
    Flag,
    Json,
    ListOf,
    Object,
    OrNull,
    Step,
    Whole,
    in_range,
)
from kaluki.operations.requests import optional, read_object, required
from kaluki.rulesets.limits import HIGHEST_SCORE, MOST_PLAYERS
from kaluki.wording import count

T = TypeVar("T")
_LABELS = {Join: "join", Leave: "leave", End: "end", NewRules: "new rules", Sum: "total"}
SEATS = ListOf(Whole(), MOST_PLAYERS)


def each_seat(field: Field) -> ListOf:
    return ListOf(OrNull(field), MOST_PLAYERS)


class EntryField(Field):
    """This field is an entry that both games have, or else one that `read_own` reads."""

    schema = Object.schema

    def __init__(self, own_keys: Sequence[str], read_own: Callable[[Json], Entry]) -> None:
        super().__init__()
        self._keys = (*own_keys, "fine", "bonus", "join", "leave", "end", "points")
        self._read_own = read_own

    def read(self, key: str, value: Any) -> Entry:
        data = read_object(key, value, self._keys)
        for verb in ("fine", "bonus"):
            if (seat := optional(data, verb, Whole())) is not None:
                amount = in_range("points", required(data, "points"), 0, HIGHEST_SCORE)
                return Fine(seat, amount, is_bonus=verb == "bonus")
        if (seat := optional(data, "join", Whole())) is not None:
            given = data.get("points")
            return Join(seat, given and in_range("points", given, -HIGHEST_SCORE, HIGHEST_SCORE))
        if (seat := optional(data, "leave", Whole())) is not None:
            return Leave(seat)
        if optional(data, "end", Flag()):
            return End()
        if "points" in data:
            raise InputError("`points` goes with `fine`, `bonus` or `join`", code="bad-request")
        return self._read_own(data)


def late_seats(steps: Sequence[Step[T]], players: int) -> frozenset[int]:
    """Return the seats whose first coming or going is a `join`."""
    first: dict[int, object] = {}
    for step in steps:
        if isinstance(step.value, Join | Leave) and 0 <= step.value.seat < players:
            first.setdefault(step.value.seat, step.value)
    return frozenset(seat for seat, entry in first.items() if isinstance(entry, Join))


def seat_in(entry: Fine | Join | Leave, players: Sequence[str]) -> int:
    return in_range(shared_label(entry), entry.seat, 0, len(players) - 1)


def shared_label(entry: SharedEntry) -> str:
    if isinstance(entry, Fine):
        return "bonus" if entry.is_bonus else "fine"
    return "share" if isinstance(entry, End) and entry.shares_the_board else _LABELS[type(entry)]


def shared_in_words(entry: SharedEntry, unit: str) -> str:
    match entry:
        case Fine(seat, amount, is_bonus):
            verb = "gets a bonus of" if is_bonus else "is fined"
            return f"player {seat + 1} {verb} {count(amount, unit)}"
        case Join(seat):
            return f"player {seat + 1} joins"
        case Leave(seat):
            return f"player {seat + 1} leaves"
        case End():
            return "the players stop there"
        case NewRules(_, rules):
            return f"they go on by {rules.title}"
    return "the totals are checked"


def wrong_totals(entry: Sum, players: Sequence[str], totals: Sequence[int]) -> Iterator[str]:
    for name, claimed, total in zip(players, entry.totals, totals, strict=True):
        if claimed not in (None, total):
            yield f"{name}'s total is written as {claimed}, and the sheet adds up to {total}."
