"""Both games' `score` operations share these fields, totals and sentences."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from operator import sub
from typing import Any, NamedTuple, NotRequired, TypedDict, TypeVar

from kaluki.errors import InputError
from kaluki.formats.names import check_names
from kaluki.games.debts import Debt
from kaluki.operations.fields import TEXT, WHOLE, Field, Json, in_range, require_at_most, wrong_type
from kaluki.operations.replies import Count
from kaluki.rulesets.limits import MOST_PLAYERS
from kaluki.rulesets.ruleset import Breaches
from kaluki.wording import count, listed

T = TypeVar("T")
_NUMBER_OR_NAMES: Json = {"anyOf": [WHOLE, {"type": "array", "items": TEXT}]}
MARK_THE_WINNER = "Write `out` for the player who went out."
OUTCOME = ("legal", "scores", "out", "may_buy_in", "money", "winners", "coins")


class Players(Field):
    """This field is the players' names, or only how many there are."""

    schema = _NUMBER_OR_NAMES

    def read(self, key: str, value: Any) -> tuple[str, ...]:
        if not isinstance(value, list):
            value = [f"Player {n + 1}" for n in range(in_range(key, value, 1, MOST_PLAYERS))]
        if not all(isinstance(name, str) for name in value):
            raise wrong_type(key, value, "a number or a list of names")
        return check_names(value)


class NumberOrNames(Players):
    """This field keeps a number as a number, for an operation that has names of its own."""

    def read(self, key: str, value: Any) -> Any:
        names = super().read(key, value)
        return names if isinstance(value, list) else len(names)


class ScoreRow(TypedDict):
    label: str
    points: list[int]  # They are what this entry adds to each total.
    totals: list[int]
    away: NotRequired[list[int]]


class Impossible(TypedDict):
    at: Count  # It is the entry's index.
    reason: str


class ScoreReply(TypedDict):
    legal: bool
    players: list[str]
    rows: list[ScoreRow]
    impossible: NotRequired[list[Impossible]]


class ImpossibleEntry(NamedTuple):
    """An impossible entry is flagged with a reason, and is added up all the same."""

    entry: int
    row: int
    reason: str


@dataclass(kw_only=True)
class Totals:
    """Totals are the entries of a sheet or a request, added up as far as they are legal."""

    players: tuple[str, ...]
    rows: list[ScoreRow] = field(default_factory=list)
    entries: list[str] = field(default_factory=list)  # Each tells its row's entry in a few words.
    flags: list[ImpossibleEntry] = field(default_factory=list)
    figures: Sequence[int] = ()  # They are the scores, or in a game for coins the coins.
    money: Sequence[int] = ()
    winners: Sequence[int] = ()
    out: Sequence[int] = ()
    away: Sequence[int] = ()
    may_buy_in: Sequence[int] = ()
    breaches: Breaches = ()
    refused_at: int = 0  # This is the index of the entry that has the breaches.

    @property
    def is_sound(self) -> bool:
        return not (self.breaches or self.flags)

    def add_row(
        self,
        label: str,
        entry: str,
        before: Sequence[int],
        after: Sequence[int],
        away: Collection[int],
    ) -> None:
        points = [*map(sub, after, before)]
        row: ScoreRow = {"label": label, "points": points, "totals": list(after)}
        self.rows.append({**row, "away": sorted(away)} if away else row)
        self.entries.append(entry)

    def flag(self, entry: int, reasons: Iterable[str]) -> None:
        """Note why an entry cannot be right, against the latest row."""
        self.flags += [ImpossibleEntry(entry, len(self.rows) - 1, reason) for reason in reasons]

    def flags_by_row(self) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for each in self.flags:
            found.setdefault(each.row, []).append(each.reason)
        return found

    def flags_in_words(self) -> list[str]:
        return [f"Entry {each.entry + 1} cannot be right. {each.reason}" for each in self.flags]

    def reply(self) -> ScoreReply:
        reply = ScoreReply(legal=not self.breaches, players=list(self.players), rows=self.rows)
        if self.flags:
            reply["impossible"] = [{"at": each.entry, "reason": each.reason} for each in self.flags]
        return reply

    def cell(self, row: ScoreRow, seat: int) -> tuple[str, str]:
        """Return the points of an entry, if any, and the total after it."""
        if seat in row.get("away", ()):
            return "", ""
        return f"{row['points'][seat]:+}" if row["points"][seat] else "", str(row["totals"][seat])


def by_seat(key: str, values: Sequence[T | None] | None, players: int) -> Sequence[T | None]:
    if values is None:
        return [None] * players
    require_at_most(key, len(values), players)
    if len(values) < players:
        raise InputError(f"`{key}` needs an entry for each of the {players} seats")
    return values


def winner_among(winner: int | None, players: int) -> int:
    if winner is None:
        raise InputError("nobody is marked as out", MARK_THE_WINNER)
    return in_range("winner", winner, 0, players - 1)


def standing_in_words(totals: Totals, figures: Sequence[int], out: Collection[int] = ()) -> str:
    each = [
        f"{name}: {figure}{' (out)' if seat in out else ' (left)' if seat in totals.away else ''}"
        for seat, (name, figure) in enumerate(zip(totals.players, figures, strict=True))
    ]
    words = f"{', '.join(each)}."
    if winners := [totals.players[seat] for seat in totals.winners]:
        words += f" {listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}."
    return words


def debts_in_words(players: Sequence[str], debts: Sequence[Debt]) -> list[str]:
    sentences, pooled = [], []
    for debt in debts:
        payer, payee, amount = players[debt["from"]], debt["to"], debt["amount"]
        if payee is None:
            pooled.append(f"{count(amount, 'unit')} from {payer}")
        else:
            sentences.append(f"{payer} owes {count(amount, 'unit')} to {players[payee]}.")
    if pooled:
        sentences.append(f"Put into the pool: {listed(pooled)}.")
    return sentences


def payments_in_words(players: Sequence[str], payments: Sequence[Debt]) -> list[str]:
    def name(seat: int | None) -> str:
        return "the board" if seat is None else players[seat]

    return [
        f"{name(each['from'])} pays {each['amount']} to {name(each['to'])}" for each in payments
    ]
