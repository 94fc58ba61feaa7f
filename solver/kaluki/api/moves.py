"""A move, as programs make and read it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kaluki.card_reading import read_cards
from kaluki.cards import MOST_CARDS, names, unpinned
from kaluki.errors import InputError, quote, suggest
from kaluki.formats.records.notation import RUMMY_FORMS, STOPS_FORMS, Takes, usage, write_move
from kaluki.games import moves
from kaluki.operations.fields import Whole, in_range
from kaluki.rulesets.limits import MOST_COINS

# `wins` is only for records with no seed. Where a verb is in both games, the parts tell which.
_FORMS = {verb: takes for verb, takes in {**STOPS_FORMS, **RUMMY_FORMS}.items() if verb != "wins"}
_TO_A_MELD = (Takes.CARDS_TO_A_MELD, Takes.CARDS_IN_A_MELD)


class Move:
    """One move of either game. `str` gives it as a record has it, where melds count from 1.

    >>> move = Move("add", "8h 9h", meld=0)
    >>> move, str(move), move.cards
    (Move('add', '8H 9H', meld=0), 'add 8H 9H to 1', ('8H', '9H'))
    """

    __slots__ = ("_move",)
    _move: moves.Move

    def __init__(
        self,
        verb: str,
        cards: str | Sequence[str] = (),
        *,
        meld: int | None = None,
        below: int | None = None,
        coins: int | None = None,
    ) -> None:
        if verb not in _FORMS:
            hint = "Give the verb alone, or pass the text to `play`." if " " in str(verb) else ""
            raise InputError(f"{quote(verb)} is not a move", hint or suggest(verb, _FORMS))
        read = read_cards(cards if isinstance(cards, str) else " ".join(cards))
        forms = _forms_for(verb, bool(read))
        takes = forms[verb]
        if not _fits(takes, len(read), meld is not None, coins is not None, below is not None):
            hint = "`cards`, `meld` and `coins` give those parts."
            raise InputError(f"this move has the form `{usage(verb, forms)}`", hint)
        if takes in (Takes.ONE_CARD, Takes.ANY_CARD_DRAWN):
            read = tuple(map(unpinned, read))
        number = _whole("meld", meld, MOST_CARDS) or _whole("coins", coins, MOST_COINS) or 0
        self._move = moves.Move(verb, read, number, _whole("below", below, MOST_CARDS))

    @property
    def _takes(self) -> Takes:
        return _forms_for(self.verb, bool(self._move.cards))[self.verb]

    @property
    def verb(self) -> str:
        return self._move.verb

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(names(self._move.cards))

    @property
    def meld(self) -> int | None:
        """The table meld that an `add` or a `swap` changes, from 0."""
        return self._move.number if self._takes in _TO_A_MELD else None

    @property
    def below(self) -> int | None:
        """How far a run grows downward, where a pushed joker leaves that open."""
        return self._move.below

    @property
    def coins(self) -> int | None:
        return self._move.number if self._takes is Takes.COINS else None

    def __eq__(self, other: object) -> bool:
        return self._move == other._move if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._move)

    def __str__(self) -> str:
        return write_move(self._move, {self.verb: self._takes}, None)

    def __repr__(self) -> str:
        parts = [repr(each) for each in (self.verb, " ".join(self.cards)) if each]
        numbers = {"meld": self.meld, "below": self.below, "coins": self.coins}
        parts += [f"{name}={number}" for name, number in numbers.items() if number is not None]
        return f"Move({', '.join(parts)})"


class Event(NamedTuple):
    """A move as the whole table saw it. `take` and `allow` have the discard, and `draw` no card."""

    seat: int
    move: Move
    news: str  # what came of it, in words


def _forms_for(verb: str, has_cards: bool) -> dict[str, Takes]:
    return {verb: _FORMS[verb] if has_cards else STOPS_FORMS.get(verb, _FORMS[verb])}


def _fits(takes: Takes, cards: int, has_meld: bool, has_coins: bool, has_below: bool) -> bool:
    if has_meld != (takes in _TO_A_MELD) or has_coins != (takes is Takes.COINS):
        return False
    if has_below and takes is not Takes.CARDS_TO_A_MELD:
        return False
    if takes is Takes.ONE_CARD:
        return cards == 1
    if takes is Takes.ANY_CARD_DRAWN:
        return cards <= 1
    return bool(cards) == (takes in (Takes.CARDS, *_TO_A_MELD))


def _whole(name: str, number: int | None, most: int) -> int | None:
    return None if number is None else in_range(name, Whole().read(name, number), 0, most)


@lru_cache(maxsize=4096)  # the same few moves are listed again and again
def public_move(move: moves.Move) -> Move:
    made = Move.__new__(Move)
    made._move = move._replace(seat=0)
    return made


def engine_move(move: Move, seat: int) -> moves.Move:
    verb, cards, number, below, _ = move._move
    return moves.Move(verb, cards, number, below, seat)


def public_events(events: Sequence[moves.Event]) -> tuple[Event, ...]:
    return tuple([Event(move.seat, public_move(move), news) for move, news in events])
