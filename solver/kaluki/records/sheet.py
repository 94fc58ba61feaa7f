"""Read a score sheet into the entries that the oracle's `score` takes."""

import re

from kaluki.card_reading import read_card, read_cards, read_rank
from kaluki.cards import MOST_CARDS, SUITS, Cards, card
from kaluki.errors import InputError, quote, suggest
from kaluki.games.rummy.melds import penalty
from kaluki.games.stops.sequences import board
from kaluki.records.entries import BuyIn, Calls, Hand, Retire, Round, RummyEntry, Void
from kaluki.records.lines import Header, Line, by_name, read_number, seat_of
from kaluki.records.notation import compartment_number
from kaluki.rulesets.limits import MOST_COINS, MOST_POINTS

_HEADS = {"rummy": ("hand", "buy-in", "retire", "calls"), "stops": ("round", "closing")}
_SYNONYMS = {
    "deal": "hand",
    "buyin": "buy-in",
    "buy in": "buy-in",
    "buys in": "buy-in",
    "call": "calls",
}
_WENT_OUT = re.compile(r"(?i)(out|kaluki|kalooki)(?: (?:in )?round (\d+))?")
_SEAT_IN_A_ROUND = re.compile(
    r"(?i)(?:(?P<out>out)|(?P<left>\d+)(?: cards?)?(?: left)?)? ?(?:bet (?P<bet>\d+))? "
    r"?(?:passed (?P<passes>\d+))? ?(?:won (?P<won>.+))?"
)


def read_entry(header: Header, line: Line) -> RummyEntry | Round:
    heads = _HEADS[header.rules.game.name]
    head = re.sub(r" \d+$", "", line.head)
    head = _SYNONYMS.get(head, head)
    head = heads[0] if head in ("hand", "round") else head
    if head not in heads:
        raise InputError(f"{quote(line.head)} is not a line of a score sheet", suggest(head, heads))
    if head == "buy-in":
        return BuyIn(seat_of(header.players, line.rest))
    if head == "retire":
        return Retire(seat_of(header.players, line.rest))
    if head == "hand" and line.rest.lower() == "void":
        return Void()
    entries = by_name(header.players, line.rest)
    if head == "calls":
        made = {seat: read_number(text or "1", MOST_CARDS) for seat, text in entries.items()}
        return Calls([made.get(seat) for seat in range(len(header.players))])
    return _hand(header, entries) if head == "hand" else _round(header, entries, head == "closing")


def _hand(header: Header, entries: dict[int, str]) -> Hand:
    left: list[Cards | int | None] = [None] * len(header.players)
    winner, kaluki, unopened, round = None, False, [], None
    for seat, written in entries.items():
        text = re.sub(r"(?i)\bunopened\b", "", written).strip(" ,")
        if text != written.strip(" ,"):
            unopened.append(seat)
            if not text:
                continue
        if went_out := _WENT_OUT.fullmatch(text):
            winner, kaluki = _only_winner(winner, seat), went_out[1].lower() != "out"
            round = read_number(went_out[2], MOST_POINTS) if went_out[2] else None
        elif not text:
            raise InputError(f"{header.players[seat]} needs points, cards, `out` or `kaluki`")
        elif re.fullmatch(r"[-+]?[\d.]+", text):
            left[seat] = read_number(text, MOST_POINTS)
        elif any(map(read_rank, text.split())) and " of " not in text.lower():
            points = sum(_points(header, word) for word in text.split())
            left[seat] = read_number(str(points), MOST_POINTS)
        else:
            left[seat] = read_cards(text)
    return Hand(winner, left, kaluki, unopened, round=round)


def _points(header: Header, word: str) -> int:
    """A card, or a rank alone where its suit makes no difference."""
    rank = read_rank(word) if word.lower() != "j" else None
    cards = [card(rank, suit) for suit in range(len(SUITS))] if rank else [read_card(word)]
    points, *others = {penalty(header.rules, each) for each in cards}
    if others:
        raise InputError(f"{quote(word)} needs its suit, since the suits count differently")
    return points


def _only_winner(earlier: int | None, seat: int) -> int:
    if earlier is not None:
        raise InputError("only one player goes out")
    return seat


def _round(header: Header, entries: dict[int, str], closing: bool) -> Round:
    compartments = [each.name for each in board(header.rules)]
    numbers: dict[str, list[int | None]] = {
        part: [None] * len(header.players) for part in ("left", "bet", "passes")
    }
    winner, won = None, dict[str, list[int]]()
    for seat, text in entries.items():
        found = _SEAT_IN_A_ROUND.fullmatch(text)
        if not found:
            hint = (
                "Write `out` or the number of cards left, then any `bet "
                "N`, `passed N` and `won COMPARTMENTS`."
            )
            raise InputError(f"{quote(text)} cannot be read", hint)
        if found["out"]:
            winner = _only_winner(winner, seat)
        for part, by_seat in numbers.items():
            if found[part]:
                by_seat[seat] = read_number(found[part], MOST_COINS)
        for typed in (found["won"] or "").split():
            won.setdefault(compartments[compartment_number(compartments, typed)], []).append(seat)
    return Round(winner, numbers["left"], won, numbers["bet"], numbers["passes"], closing)


def write_hand(players: list[str], typed: list[str]) -> str:
    """One hand's line, from what was typed for each player."""
    for text in typed:
        if re.search(r"[;#\n\r]", text):
            raise InputError(f"{quote(text)} is not points or cards")
    entries = (
        f"{name} {text.replace(',', ' ').strip()}"
        for name, text in zip(players, typed, strict=False)
        if text.strip()
    )
    return "hand: " + "; ".join(entries)
