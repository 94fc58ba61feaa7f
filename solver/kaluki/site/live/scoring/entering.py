"""Turn what a form of the score keeper sends into a line of the sheet."""

from collections.abc import Callable, Sequence

from kaluki.errors import InputError, at
from kaluki.formats.lines import read_number
from kaluki.formats.names import check_names, find_seat
from kaluki.formats.sheets.entries import (
    BuyInEntry,
    Calls,
    End,
    Fine,
    Leave,
    RetireEntry,
    Round,
    Void,
)
from kaluki.formats.sheets.writing import hand_line, join_line, line_of
from kaluki.games.stops.sequences import board
from kaluki.operations.fields import Json
from kaluki.operations.services.sheet import Sheet
from kaluki.operations.stops.score_entries import also_won
from kaluki.rulesets.limits import HIGHEST_SCORE

OUT, KALUKI = "out", "kaluki"


def _typed(form: Json, name: str, players: Sequence[str]) -> list[str]:
    return [form.get(f"{name}-{seat}", "").strip() for seat in range(len(players))]


def _numbers(players: Sequence[str], typed: Sequence[str]) -> list[int | None]:
    numbers: list[int | None] = []
    for name, text in zip(players, typed, strict=True):
        with at(name):
            numbers.append(read_number(text, HIGHEST_SCORE) if text else None)
    return numbers


def _hand(sheet: Sheet, form: Json) -> str:
    players = sheet.totals.players
    said = _typed(form, "seat", players)
    if not any(said):
        raise InputError("mark who went out, and enter what the others had left")
    for seat, text in enumerate(said):
        if text.lower() in (OUT, KALUKI) and form.get("first_turn"):
            said[seat] += " in round 1"
        if form.get(f"unopened-{seat}"):
            said[seat] += " unopened"
    return hand_line(players, said, has_no_winner=bool(form.get("no_winner")))


def _winners(sheet: Sheet, form: Json) -> dict[str, list[int]]:
    seats, compartments = range(len(sheet.totals.players)), board(sheet.latest_header.rules)
    return {
        each.name: [seat for seat in seats if form.get(f"won-{number}-{seat}")]
        for number, each in enumerate(compartments)
    }


def _round(sheet: Sheet, form: Json) -> str:
    players = sheet.totals.players
    typed = _typed(form, "seat", players)
    out = [seat for seat, text in enumerate(typed) if text.lower() in (OUT, "0")]
    if len(out) != 1:
        raise InputError("mark the one player who went out")
    left = _numbers(players, ["" if seat in out else text for seat, text in enumerate(typed)])
    columns = ("bet", "passes", "bought")
    bets, passes, bought = (_numbers(players, _typed(form, name, players)) for name in columns)
    won = _winners(sheet, form)
    won |= {name: [seat] for name, seat in also_won(sheet.latest_header.rules, won).items()}
    return line_of(players, Round(out[0], left, won, bets, passes, closing=False, bought=bought))


def _closing(sheet: Sheet, form: Json) -> str:
    won = _winners(sheet, form)
    if not any(won.values()):
        raise InputError("choose who won each compartment")
    return line_of(sheet.totals.players, Round(None, None, won, None, None, closing=True))


def _fine(sheet: Sheet, form: Json) -> str:
    with at("the amount"):
        amount = read_number(form["amount"], HIGHEST_SCORE)
    fine = Fine(int(form["seat"]), amount, is_bonus=form.get("kind") == "bonus")
    return line_of(sheet.totals.players, fine)


def _join(sheet: Sheet, form: Json) -> str:
    if not form["name"].strip():
        raise InputError("give the name of whoever joins")
    (name,) = check_names([form["name"]])
    seat = find_seat(sheet.totals.players, name)
    if seat is not None and seat not in sheet.totals.away:
        raise InputError(f"{name} is on the sheet already")
    return join_line(name)


def _calls(sheet: Sheet, form: Json) -> str:
    players = sheet.totals.players
    made = _numbers(players, _typed(form, "calls", players))
    if not any(made):
        raise InputError("enter how many calls somebody made")
    return line_of(players, Calls(made))


def _as_written(sheet: Sheet, form: Json) -> str:
    if not form["line"].strip():
        raise InputError("the entry is empty", "To take it off the sheet, remove it.")
    return " ".join(form["line"].splitlines())


def _of_one_player(kind: type[BuyInEntry | RetireEntry | Leave]) -> Callable[[Sheet, Json], str]:
    return lambda sheet, form: line_of(sheet.totals.players, kind(int(form["seat"])))


# Each function writes one kind of entry, from its form and the sheet as it stood before it.
LINES: dict[str, Callable[[Sheet, Json], str]] = {
    "hand": _hand,
    "round": _round,
    "closing": _closing,
    "void": lambda sheet, form: line_of((), Void()),
    "end": lambda sheet, form: line_of((), End()),
    "share": lambda sheet, form: line_of((), End(shares_the_board=True)),
    "fine": _fine,
    "join": _join,
    "calls": _calls,
    "leave": _of_one_player(Leave),
    "buy-in": _of_one_player(BuyInEntry),
    "retire": _of_one_player(RetireEntry),
    "written": _as_written,
}
