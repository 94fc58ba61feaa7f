"""Read a score sheet into the entries that the oracle's `score` takes."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from kaluki.cards import MOST_CARDS
from kaluki.errors import InputError, quote, suggest
from kaluki.formats.grid import POINTS, TOTALS, Grid, GridRow, find_grid
from kaluki.formats.header import Header
from kaluki.formats.lines import Line, read_number
from kaluki.formats.names import by_name, leading_name, seat_of
from kaluki.formats.remarks import ABOUT_PLAYERS, Remark, read_remark, remarks_in
from kaluki.formats.sheets import entries
from kaluki.formats.sheets.entries import Entry
from kaluki.formats.sheets.hands import read_hand, read_player, signed, the_winner
from kaluki.formats.sheets.rounds import read_round
from kaluki.formats.verbs import read_verb
from kaluki.rulesets.limits import HIGHEST_SCORE


class _Dialect(NamedTuple):
    """A dialect is what one game's sheets may hold."""

    heads: tuple[str, ...]
    read_play: Callable[[Header, Mapping[int, str], bool], tuple[Entry, list[str]]]
    is_for_points: bool  # Only then can a hand be void, or a bare number be a score.


_DIALECTS = {
    "rummy": _Dialect(
        ("hand", "buy-in", "retire", "calls", "fine", "bonus", "join", "leave", "total"),
        lambda header, said, closing: read_hand(header, said),
        is_for_points=True,
    ),
    "stops": _Dialect(
        ("round", "closing", "fine", "join", "leave", "total"),
        lambda header, said, closing: (read_round(header, said, closing), []),
        is_for_points=False,
    ),
}
_LABEL = re.compile(
    r"(?i)(?:(hand|round|deal|game|calls?|closing|totals?) ?\d*|\d+)"
    r"(?: ?[:.)]| -|(?<=\d) |\t)[ ,]*(.*)"
)
_VOID = re.compile(r"(?i)void|misdeal|no score|re-?dealt?")
_NUMBER = re.compile(r"[-+]?\d+(?:\.0+)?")


class NumberedEntry(NamedTuple):
    line: Line
    entry: Entry


class SheetReading(NamedTuple):
    entries: list[NumberedEntry]
    notes: list[str]
    grid: str = ""  # A grid that does not say is taken to hold these: points, or totals.


def readings(header: Header, lines: Sequence[Line]) -> list[SheetReading]:
    """Return one reading, or two of a grid that does not say whether it holds points or totals."""
    grid = find_grid(lines)
    if not grid:
        return [_of_lines(header, lines)]
    is_settled = header.grid or any(row.totals for row in grid.rows)
    if is_settled or not _DIALECTS[header.game].is_for_points:
        return [_of_a_grid(header, lines, grid, header.grid or POINTS)._replace(grid="")]
    return [_of_a_grid(header, lines, grid, kind) for kind in (POINTS, TOTALS)]


def _of_lines(header: Header, lines: Sequence[Line]) -> SheetReading:
    sheet = SheetReading([], [])
    for line in lines:
        notes: list[str] = []
        text = line.text if leading_name(header.players, line.text) else line.without_bullet().text
        with line.place:
            sheet.entries.extend(NumberedEntry(line, e) for e in _entries(header, text, notes))
        sheet.notes.extend(f"Line {line.number}: {note}" for note in notes)
    return sheet


def _entries(header: Header, text: str, notes: list[str]) -> Sequence[Entry]:
    dialect, players = _DIALECTS[header.game], header.players
    labelled = _LABEL.fullmatch(text)
    if not labelled and (about_players := _about_players(header, text)) is not None:
        return about_players
    label, rest = ((labelled[1] or "").lower(), labelled[2]) if labelled else ("", text)
    label = "calls" if label == "call" else label
    if dialect.is_for_points and _VOID.fullmatch(rest):
        return [entries.Void()]
    is_foreign = label in ("calls", "closing") and label not in dialect.heads
    if is_foreign or not (labelled or leading_name(players, text)):
        head = text.partition(":")[0]
        hint = suggest(head.split(" ")[0], [*dialect.heads, *players])
        raise InputError(f"{quote(head)} is not a line of a score sheet", hint)
    said = by_name(players, rest)
    if label == "calls":
        made = {seat: read_number(each or "1", MOST_CARDS) for seat, each in said.items()}
        return [entries.Calls([made.get(seat) for seat in range(len(players))])]
    if label.startswith("total"):
        return [_sum(header, said)]
    return [_hand_or_round(header, said, label == "closing", notes)]


def _hand_or_round(
    header: Header, said: Mapping[int, str], closing: bool, notes: list[str]
) -> Entry:
    entry, found = _DIALECTS[header.game].read_play(header, said, closing)
    notes += found
    return entry


def _sum(header: Header, said: Mapping[int, str]) -> entries.Sum:
    totals = {seat: signed(text, HIGHEST_SCORE) for seat, text in said.items() if text}
    return entries.Sum([totals.get(seat) for seat in range(len(header.players))])


def _about_players(header: Header, text: str) -> Sequence[Entry] | None:
    """Read a buy-in, a fine or the like, written as `buy-in: Bo` or as `Bo buys in`."""
    game, players = header.game, header.players
    named = leading_name(players, text)
    unnamed = named[1].lstrip(" :-") if named else text
    said = read_verb(game, re.sub(r"(?: \d+)?: ?", " ", unnamed, count=1).strip(" ."))
    if said and said.meaning in ("buy-in", "retire"):
        after_each_name = {named[0]: said.rest} if named else by_name(players, said.rest)
        if not after_each_name or any(after_each_name.values()):
            raise InputError(f"{quote(text)} must name a player, and no more")
        kind = entries.BuyInEntry if said.meaning == "buy-in" else entries.RetireEntry
        return [kind(seat) for seat in after_each_name]
    is_holding = named and said and said.meaning == "leave" and said.rest not in ("", "early")
    if said and said.meaning in ABOUT_PLAYERS and not is_holding:
        return [_of_a_remark(header, remark) for remark in remarks_in(game, players, text) or ()]
    return None


def _of_a_remark(header: Header, remark: Remark) -> Entry:
    meaning, seat, amount, _ = remark
    assert seat is not None
    if meaning in ("join", "leave"):
        return entries.Join(seat, amount) if meaning == "join" else entries.Leave(seat)
    if amount is None:
        raise InputError(f"the amount for {header.players[seat]} is missing")
    return entries.Fine(seat, amount, is_bonus=meaning == "bonus")


def _of_a_grid(header: Header, lines: Sequence[Line], grid: Grid, kind: str) -> SheetReading:
    above = [line for line in lines if line.number < grid.starts_at]
    notes = [f"Line {line.number} is taken for a title." for line in above]
    with next(line for line in lines if line.number == grid.starts_at).place:
        seats = [seat_of(header.players, name) for name in grid.names]
        if len(set(seats)) < len(seats):
            raise InputError("two columns have the same name")
    found = []
    for row in grid.rows:
        with row.line.place:
            in_the_row = _of_a_row(header, seats, row, kind, notes)
            found += [NumberedEntry(row.line, each) for each in in_the_row]
    return SheetReading(found, notes, kind)


def _of_a_row(
    header: Header, seats: list[int], row: GridRow, kind: str, notes: list[str]
) -> Iterator[Entry]:
    cells = zip(seats, row.cells, strict=True)
    said = {seat: cell for seat, cell in cells if cell not in ("", "-")}
    label = row.label.rstrip(":").lower()
    meant = read_verb(header.game, row.label.rstrip(":"))
    if re.fullmatch(r"(?:grand |final |sub-?)?(?:totals?|sum|score)", label):
        yield _sum(header, said)
    elif meant and not meant.rest and meant.meaning in ("fined", "bonus") and kind == POINTS:
        for seat, cell in said.items():
            amount = cell.removeprefix("-") if meant.meaning == "bonus" else cell
            if signed(amount):
                yield _of_a_remark(header, read_remark(meant.meaning, seat, amount))
    elif meant and not meant.rest and meant.meaning == "buy-in":
        yield from map(entries.BuyInEntry, said)
    elif _VOID.fullmatch(label) or any(map(_VOID.fullmatch, said.values())):
        yield entries.Void()
    elif ":" in label or leading_name(header.players, row.label):
        yield from _entries(header, row.label, notes)
    elif said:
        yield _of_cells(header, said, label, kind, notes)
    elif re.search("[a-z]{3}", label) and not re.fullmatch(r"(hand|round|deal|game) ?\d*", label):
        notes.append(f"Line {row.line.number} has no scores, and is passed over.")
    if row.totals:
        yield _sum(header, dict(zip(seats, row.totals, strict=True)))


def _of_cells(
    header: Header, said: Mapping[int, str], label: str, kind: str, notes: list[str]
) -> Entry:
    if not _DIALECTS[header.game].is_for_points:
        return _hand_or_round(header, said, label == "closing", notes)
    numbers = {seat: signed(c, HIGHEST_SCORE) for seat, c in said.items() if _NUMBER.fullmatch(c)}
    words = {seat: read_player(header, seat, c) for seat, c in said.items() if seat not in numbers}
    if not all(each.went_out for each in words.values()):
        return _hand_or_round(header, said, False, notes)
    numbers |= {seat: each.left for seat, each in words.items() if isinstance(each.left, int)}
    winner = the_winner(header, list(words))
    if marked := re.search(r"\((.+) (out|kaluki)\)$", label):  # Our export writes it so.
        winner = seat_of(header.players, marked[1])
    is_kaluki = label.endswith("kaluki)") or any(each.kaluki for each in words.values())
    by_seat = [numbers.get(seat) for seat in range(len(header.players))]
    return entries.Scores(by_seat, kind == TOTALS, winner, is_kaluki)
