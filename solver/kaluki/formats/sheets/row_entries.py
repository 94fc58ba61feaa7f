"""Read one row of a grid into entries."""

import re
from collections.abc import Iterator, Mapping

from kaluki.errors import InputError, Question, quote
from kaluki.formats import labels
from kaluki.formats.grids.cells import number_in
from kaluki.formats.grids.grid import GridRow
from kaluki.formats.header import TOTALS, Header
from kaluki.formats.names import seat_of
from kaluki.formats.remarks import read_remark
from kaluki.formats.sheets import entries
from kaluki.formats.sheets.entries import Entry
from kaluki.formats.sheets.hands import read_player, signed, the_winner
from kaluki.formats.sheets.line_entries import (
    entries_in,
    entry_of_a_remark,
    is_for_points,
    read_play,
    read_totals,
)
from kaluki.rulesets.limits import HIGHEST_SCORE


def entries_of_row(header: Header, row: GridRow, holds: str) -> Iterator[Entry]:
    if row.question:
        raise row.question
    said = _by_seat(header, row.cells)
    match row.role:
        case "totals":
            yield read_totals(header, said)
        case "fined" | "bonus" if holds != TOTALS:
            for seat, cell in said.items():
                amount = cell.removeprefix("-") if row.role == "bonus" else cell
                if signed(amount):
                    yield entry_of_a_remark(header, read_remark(row.role, seat, amount))
        case "buy-in":
            marked = [seat for seat, cell in said.items() if cell != "0"]
            yield from map(entries.BuyInEntry, marked or said)
        case "void" | "line":
            yield from _of_words(header, row, said, holds)
        case _ if is_for_points(header):
            yield _of_points(header, row.label, said, holds)
        case _:
            yield read_play(header, said, closing=row.label.lower() == "closing")
    if row.totals:
        yield read_totals(header, _by_seat(header, row.totals))


def _by_seat(header: Header, cells: Mapping[str, str]) -> dict[int, str]:
    """Return the cells by seat, with each whole number written plainly."""
    plain = {
        name: cell if (n := number_in(cell)) is None else str(n) for name, cell in cells.items()
    }
    return {seat_of(header.players, name): cell for name, cell in plain.items()}


def _of_words(header: Header, row: GridRow, said: Mapping[int, str], holds: str) -> Iterator[Entry]:
    """Read a row whose words are the entry. Any numbers beside them must only say it again."""
    if row.role == "void" and not is_for_points(header):
        raise InputError("a round of this game cannot be void", "Take the row out.")
    found = (
        [entries.Void()]
        if row.role == "void"
        else entries_in(header, row.line.with_text(row.label))
    )
    yield from found
    numbers = {seat: cell for seat, cell in said.items() if not labels.VOID.fullmatch(cell)}
    if holds == TOTALS and numbers:
        yield read_totals(header, numbers)
    elif not row.totals:
        about = {getattr(entry, "seat", None) for entry in found}
        for seat in (seat for seat, cell in numbers.items() if cell != "0" and seat not in about):
            what, theirs = quote(row.label or "void"), quote(numbers[seat])
            problem = f"is this row {what}, or a hand in which {header.players[seat]} has {theirs}?"
            raise Question(problem, "Give each its own row.")


def _of_points(header: Header, label: str, said: Mapping[int, str], holds: str) -> Entry:
    whole = (seat for seat, cell in said.items() if number_in(cell) is not None)
    numbers = {seat: signed(said[seat], HIGHEST_SCORE) for seat in whole}
    words = {seat: read_player(header, seat, c) for seat, c in said.items() if seat not in numbers}
    if not all(each.went_out for each in words.values()):
        blanks = set(range(len(header.players))) - set(said)
        has_a_winner = 0 in numbers.values() or any(each.went_out for each in words.values())
        winner_by_blank = (
            dict.fromkeys(blanks, "out") if len(blanks) == 1 and not has_a_winner else {}
        )
        return read_play(header, {**said, **winner_by_blank}, closing=False)
    numbers |= {seat: each.left for seat, each in words.items() if isinstance(each.left, int)}
    winner = the_winner(header, list(words))
    # An exported CSV says in the label how the hand ended.
    has_no_winner = winner is None and labels.has_no_winner(label)
    if not has_no_winner and (marked := re.search(r"(?i)\((.+) (out|kaluki)\)$", label)):
        winner = seat_of(header.players, marked[1])
    is_kaluki = label.lower().endswith("kaluki)") or any(each.kaluki for each in words.values())
    by_seat = [numbers.get(seat) for seat in range(len(header.players))]
    return entries.Scores(by_seat, holds == TOTALS, winner, is_kaluki, has_no_winner)
