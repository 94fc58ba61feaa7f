"""Write the entries of a score sheet as lines that read back the same."""

import re
from collections.abc import Sequence

from kaluki.cards import spell
from kaluki.errors import InputError, quote
from kaluki.formats.names import leading_name
from kaluki.formats.sheets import entries

NO_WINNER = "no winner"


def _after_the_name(players: Sequence[str], name: str, text: str) -> str:
    """Join a name and what is said of it, so that the two are not read as a longer name.

    >>> [_after_the_name(["Jo", "Jo 2"], "Jo", points) for points in ("2", "23")]
    ['Jo: 2', 'Jo 23']
    """
    read = leading_name(players, f"{name} {text}")
    return f"{name} {text}" if read and players[read[0]] == name else f"{name}: {text}"


def line_by_name(label: str, players: Sequence[str], said: Sequence[str]) -> str:
    """Write a line from what was typed for each player.

    >>> line_by_name("hand", ["Al", "Bo", "Cy"], ["out", "KH, 5S"])
    'hand: Al out; Bo KH, 5S'
    """
    parts = []
    for name, text in zip(players, said, strict=False):
        if re.search(r"[;#\n\r]", text):
            raise InputError(f"{name}: {quote(text)} is not points or cards")
        if text.strip():
            parts.append(_after_the_name(players, name, text.strip()))
    return f"{label}: {'; '.join(parts)}"


def hand_line(players: Sequence[str], said: Sequence[str], has_no_winner: bool) -> str:
    line = line_by_name("hand", players, said)
    return f"{line} ({NO_WINNER})" if has_no_winner else line


def _at(values: Sequence[object] | None, seat: int) -> object:
    return values[seat] if values and seat < len(values) else None


def said_in_hand(hand: entries.Hand, seat: int) -> str:
    left = _at(hand.left, seat)
    held = spell(left) if isinstance(left, tuple) else "" if left is None else str(left)
    if seat == hand.winner:
        when = "" if hand.round is None else f" in round {hand.round}"
        return f"{'kaluki' if hand.kaluki else 'out'}{when}{f' {held}' if left else ''}"
    never_opened = seat in hand.unopened or _at(hand.opened, seat) is False
    return f"{held} unopened".strip() if never_opened else held


def _said_in_round(entry: entries.Round, seat: int) -> str:
    left, bet, passes = (_at(each, seat) for each in (entry.left, entry.bets, entry.passes))
    parts = ["out" if seat == entry.winner else str(left or "")]
    if price := _at(entry.bought, seat):
        parts.append(f"bought {price}")
    if bet:
        parts.append(f"bet {bet}")
    if passes:
        parts.append(f"passed {passes}")
    if won := [name for name, seats in entry.won.items() if seat in seats]:
        parts.append(f"won {' '.join(won)}")
    return " ".join(parts)


def join_line(name: str, score: int | None = None) -> str:
    """Write a late arrival. The name is new to the reader, so a colon may have to end it."""
    if score is not None:
        return f"join: {name}: {score}"
    return f"join: {name}" if name.isalpha() else f"join: {name}:"


def line_of(players: Sequence[str], entry: entries.Entry) -> str:
    """Write any entry but a row of a grid, which means nothing by itself."""
    seats = range(len(players))
    match entry:
        case entries.Hand():
            said = [said_in_hand(entry, seat) for seat in seats]
            return hand_line(players, said, entry.has_no_winner)
        case entries.Round():
            label = "closing" if entry.closing else "round"
            return line_by_name(label, players, [_said_in_round(entry, seat) for seat in seats])
        case entries.Calls(numbers) | entries.Sum(numbers):
            said = ["" if number is None else str(number) for number in numbers]
            label = "calls" if isinstance(entry, entries.Calls) else "total"
            return line_by_name(label, players, said)
        case entries.BuyInEntry(seat):
            return f"buy-in: {players[seat]}"
        case entries.RetireEntry(seat):
            return f"retire: {players[seat]}"
        case entries.Fine(seat, amount, is_bonus):
            fine = _after_the_name(players, players[seat], str(amount))
            return f"{'bonus' if is_bonus else 'fine'}: {fine}"
        case entries.Join(seat, score):
            return join_line(players[seat], score)
        case entries.End(shares_the_board):
            return "end: share the board" if shares_the_board else "end: early"
        case entries.NewRules(name):
            return f"new rules: {name}"
        case entries.Leave(seat):
            return f"leave: {players[seat]}"
    return "hand: void"
