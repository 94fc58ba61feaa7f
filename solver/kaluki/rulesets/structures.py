"""Read the settings that are lists, such as a rank order, a board or a schedule of contracts."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

from kaluki.card_reading import read_cards
from kaluki.card_words import read_rank
from kaluki.cards import RANKS, SUITS, Cards, card, has_joker, names
from kaluki.errors import InputError, at, quote
from kaluki.formulas.types import ROW, TEXT, Type
from kaluki.rulesets.limits import MOST_PLAYERS
from kaluki.wording import count, listed

LONGEST_LIST = 24
POKER, KITTY = "poker", "kitty"
Entries = tuple[tuple[tuple[str, Any], ...], ...]  # Each entry has its givens, by name.


class Compartment(NamedTuple):
    name: str
    winners: tuple[Cards, ...]  # Any one of these groups of cards wins it.
    label: str  # Sentences use the label, since a name such as "8910" is not English.


class Contract(NamedTuple):
    cards: int
    sets: int
    runs: int

    def __str__(self) -> str:
        parts = ((self.sets, "set"), (self.runs, "run"))
        return listed(count(number, noun) for number, noun in parts if number)


class TablePack(NamedTuple):
    """A table pack gives the decks and jokers for at least so many players."""

    players: int
    decks: int
    jokers: int

    def __str__(self) -> str:
        pack = f"{count(self.decks, 'deck')} and {count(self.jokers, 'joker')}"
        return f"from {self.players} players, {pack}"


def read_compartment(text: str) -> Compartment:
    """Read `10H`, `QKH: QH KH`, `789: 7 8 9` (ranks in any one suit), `poker` or `kitty`."""
    name, colon, cards = (part.strip() for part in text.partition(":"))
    if name in (POKER, KITTY) and not colon:
        return Compartment(name, (), f"the {name}")
    if not re.fullmatch(r"[A-Za-z0-9-]{1,12}", name) or name.lower() in (POKER, KITTY):
        hint = 'Write a short name and the cards that win it, as in "QKH: QH KH".'
        raise InputError(f"{quote(text)} is not a compartment", hint)
    ranks = [read_rank(word) or 0 for word in cards.split()]
    if ranks and all(ranks):
        groups = tuple(tuple(card(rank, suit) for rank in ranks) for suit in range(len(SUITS)))
    else:
        groups = (read_cards(cards or name),)
    first = groups[0]
    if not 0 < len(set(first)) == len(first) <= len(RANKS) or has_joker(first):
        raise InputError(f"{quote(text)} needs 1 to {len(RANKS)} different cards, and no joker")
    label = "-".join(RANKS[rank - 1] for rank in ranks) if groups[1:] else "-".join(names(first))
    return Compartment(name, groups, label)


def _items(value: Any, kind: type | tuple[type, ...], example: str) -> list[Any]:
    if not isinstance(value, list | tuple) or not all(isinstance(item, kind) for item in value):
        raise InputError(f"{quote(value)} is not a list like {example}")
    if len(value) > LONGEST_LIST:
        raise InputError(f"the list is over the limit of {LONGEST_LIST} entries")
    return list(value)


def _read_board(value: Any) -> tuple[str, ...]:
    entries = _items(value, str, '["10H", "QKH: QH KH", "poker", "kitty"]')
    keys = [read_compartment(entry).name.lower() for entry in entries]
    if len(set(keys)) < len(keys) or not {POKER, KITTY} <= set(keys):
        hint = "To play without one, list it and set `poker.played` or `round.kitty` to false."
        raise InputError(f"a board needs `{POKER}` and `{KITTY}`, and each name only once", hint)
    return tuple(entries)


def _money_cards_in_words(entries: tuple[str, ...]) -> str:
    """List a board without the poker and the kitty, which other settings may take off it."""
    labels = [each.label for each in map(read_compartment, entries) if each.winners]
    return listed(labels) if labels else "no money cards"


def _read_order(value: Any) -> tuple[str, ...]:
    ranks = [read_rank(str(item)) or 0 for item in _items(value, (str, int), '["A", "2", "3"]')]
    if sorted(ranks) != list(range(1, len(RANKS) + 1)):
        raise InputError(f"the order must name each of the {len(RANKS)} ranks once")
    return tuple(RANKS[rank - 1] for rank in ranks)


def _read_contracts(value: Any) -> tuple[Contract, ...]:
    rows = _items(value, (list, tuple), "[[9, 3, 0], [10, 2, 1]]")
    for number, row in enumerate(rows, 1):
        with at(f"deal {number}"):
            if [type(item) for item in row] != [int] * 3:
                raise InputError(f"{quote(row)} is not [cards, sets, runs]")
            if not (1 <= row[0] <= 20 and min(row) >= 0 and 1 <= row[1] + row[2] <= 5):
                raise InputError("a contract has 1 to 20 cards and 1 to 5 melds")
    return tuple(Contract(*row) for row in rows)


def _read_packs(value: Any) -> tuple[TablePack, ...]:
    rows = _items(value, (list, tuple), "[[5, 3, 6], [7, 4, 8]]")
    for row in rows:
        if [type(item) for item in row] != [int] * 3:
            raise InputError(f"{quote(row)} is not [players, decks, jokers]")
        if not (2 <= row[0] <= 8 and 1 <= row[1] <= 4 and 0 <= row[2] <= 10):
            raise InputError(f"{quote(row)} needs 2 to 8 players, 1 to 4 decks and 0 to 10 jokers")
    if any(first[0] >= second[0] for first, second in pairwise(rows)):
        raise InputError("list each number of players once, the smallest first")
    return tuple(TablePack(*row) for row in rows)


def _read_sizes(value: Any) -> tuple[int, ...]:
    sizes = _items(value, int, "[3, 4, 5]")
    if not all(type(size) is int and 2 <= size <= len(RANKS) for size in sizes):
        raise InputError(f"each size is a whole number from 2 to {len(RANKS)}")
    return tuple(sizes)


def _rank(text: object) -> int:
    if not (rank := read_rank(str(text).strip())):
        raise InputError(f"{quote(text)} is not a rank", "Write A, 2 to 10, J, Q or K.")
    return rank


def _read_ranks(value: Any) -> tuple[str, ...]:
    ranks = map(_rank, _items(value, (str, int), '["A", "K"]'))
    return tuple(RANKS[rank - 1] for rank in dict.fromkeys(ranks))


def _worth(text: str) -> tuple[tuple[str, ...], int]:
    """Read a rank or a span of ranks, and the points that each is worth.

    >>> _worth("9-j: 5")
    (('9', '10', 'J'), 5)
    """
    found = re.fullmatch(r"(\w+)(?: ?- ?(\w+))? ?: ?([0-9]{1,2}|100)", text.strip())
    if not found or (first := _rank(found[1])) > (last := _rank(found[2] or found[1])):
        hint = 'Write a rank or a rising span, then 0 to 100 points, as in "2-9: 5".'
        raise InputError(f"{quote(text)} is not a value for some ranks", hint)
    return RANKS[first - 1 : last], int(found[3])


def _read_worths(value: Any) -> tuple[str, ...]:
    entries = _items(value, str, '["2-9: 5", "10: 10"]')
    ranks = [rank for entry in entries for rank in _worth(entry)[0]]
    if twice := [rank for rank in ranks if ranks.count(rank) > 1]:
        raise InputError(f"{quote(twice[0])} is given two values")
    return tuple(entries)


def _worths_in_words(entries: tuple[str, ...]) -> str:
    return listed(
        f"{ranks[0]} to {ranks[-1]} count {points}" if ranks[1:] else f"{ranks[0]} counts {points}"
        for ranks, points in map(_worth, entries)
    )


def _worth_entries(entries: tuple[str, ...]) -> Entries:
    worths = map(_worth, entries)
    return tuple((("rank", rank), ("points", points)) for ranks, points in worths for rank in ranks)


def _size_entries(sizes: tuple[int, ...]) -> Entries:
    return tuple((("number", number), ("size", size)) for number, size in enumerate(sizes, 1))


def _order_entries(order: tuple[str, ...]) -> Entries:
    return tuple((("rank", rank), ("place", place)) for place, rank in enumerate(order, 1))


def _contracts_in_words(deals: tuple[Contract, ...]) -> str:
    each = (f"({number}) {deal} from {deal.cards} cards" for number, deal in enumerate(deals, 1))
    return "; ".join(each) or "none"


def _contract_entries(deals: tuple[Contract, ...]) -> Entries:
    return tuple((("number", n), *deal._asdict().items()) for n, deal in enumerate(deals, 1))


class Structure(NamedTuple):
    read: Callable[[Any], Any]
    describe: Callable[[Any], str]
    type: Type = Type(TEXT)
    entries: Callable[[Any], Entries] = lambda value: ()


STRUCTURES = {
    "board": Structure(_read_board, _money_cards_in_words),
    "order": Structure(
        _read_order, " ".join, Type(ROW, of="rank", slots=len(RANKS)), _order_entries
    ),
    "ranks": Structure(_read_ranks, listed, Type(ROW, of="rank", slots=len(RANKS)), _order_entries),
    "worths": Structure(
        _read_worths, _worths_in_words, Type(ROW, of="worth", slots=len(RANKS)), _worth_entries
    ),
    "sizes": Structure(
        _read_sizes,
        lambda sizes: ", then ".join(map(str, sizes)),
        Type(ROW, of="least", slots=LONGEST_LIST),
        _size_entries,
    ),
    "packs": Structure(
        _read_packs,
        lambda packs: "; ".join(map(str, packs)),
        Type(ROW, of="table", slots=MOST_PLAYERS),
        lambda packs: tuple(tuple(pack._asdict().items()) for pack in packs),
    ),
    "contracts": Structure(
        _read_contracts,
        _contracts_in_words,
        Type(ROW, of="contract", slots=LONGEST_LIST),
        _contract_entries,
    ),
}
