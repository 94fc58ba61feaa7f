"""Read what a score sheet says of each player in one Caliente round."""

import re
from collections.abc import Mapping

from kaluki.errors import InputError, at, quote
from kaluki.formats.compartments import read_compartments
from kaluki.formats.header import Header
from kaluki.formats.lines import read_number
from kaluki.formats.sheets.entries import Round
from kaluki.formats.sheets.hands import the_winner
from kaluki.games.stops.sequences import board
from kaluki.rulesets.limits import MOST_COINS

# Each part is cut out of the text in this order, so a sheet may have them in any order.
_PARTS = {
    "bet": re.compile(r"(?i)bets? (\d+)(?: coins?)?"),
    "bought": re.compile(
        r"(?i)(?:bought|buys)(?: the spare(?: hand)?)?(?: for)? (\d+)(?: coins?)?"
    ),
    "passes": re.compile(r"(?i)pass(?:ed|es) (\d+)(?: times?)?"),
    "out": re.compile(r"(?i)(?:\b(?:goes|went|is|was) )?(?<![\w-])(out)(?=\b|\d|won)"),
    "won": re.compile(r"(?i)(?:won|wins|took|takes) (.+?)(?=[ ,]*(?:\d+ (?:cards?|left)\b|$))"),
    "left": re.compile(r"(?i)(?:\b(?:has|had|with) )?(\d+)(?: cards?)?(?: left)?"),
}
_HOW = (
    "Write `out` or the number of cards left, then any `bought N`, `bet N`, `passed N` and "
    "`won COMPARTMENTS`."
)


def read_round(header: Header, entries: Mapping[int, str], closing: bool) -> Round:
    said = {}
    won: dict[str, list[int]] = {}
    for seat, text in entries.items():
        with at(header.players[seat]):
            said[seat] = parts = _parts_of(text)
            for number in read_compartments(header.rules, parts.get("won", "")):
                won.setdefault(board(header.rules)[number].name, []).append(seat)

    def numbers(part: str) -> list[int | None]:
        written = (said.get(seat, {}).get(part) for seat in range(len(header.players)))
        return [None if text is None else read_number(text, MOST_COINS) for text in written]

    if closing and (extra := [seat for seat, parts in said.items() if parts.keys() - {"won"}]):
        problem = f"{quote(entries[extra[0]])} cannot be read: a closing hand has only a winner"
        raise InputError(problem, "Write `won COMPARTMENTS`, or make the line a `round:`.")
    left = numbers("left")
    marked = [seat for seat, parts in said.items() if "out" in parts]
    winner = the_winner(header, marked or [seat for seat, cards in enumerate(left) if cards == 0])
    return Round(
        winner, left, won, numbers("bet"), numbers("passes"), closing, bought=numbers("bought")
    )


def _parts_of(written: str) -> dict[str, str]:
    parts, text = {}, written
    for name, pattern in _PARTS.items():
        if found := pattern.search(text):
            parts[name], text = found[1], f"{text[: found.start()]} {text[found.end() :]}".strip()
    if re.sub(r"(?i)\band\b|[\s,&()]", "", text):
        raise InputError(f"{quote(written)} cannot be read", _HOW)
    return parts
