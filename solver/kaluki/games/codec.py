"""Check a move's parts, and turn a move to and from them, JSON and a record's text."""

import dataclasses
from collections.abc import Callable, Iterable
from functools import cache
from typing import Generic, NamedTuple, NotRequired, TypedDict, cast

from kaluki.cards import Cards, names, unpinned
from kaluki.errors import InputError, quote, suggest
from kaluki.games.moves import Move, MoveT


class MoveParts(NamedTuple):
    """A move's parts are its verb and what follows it, in either game. `meld` counts from 0."""

    verb: str
    cards: Cards = ()
    meld: int | None = None
    below: int | None = None
    coins: int | None = None
    compartment: str | None = None


_OTHER_PARTS = MoveParts._fields[2:]


class MoveJson(TypedDict):
    move: str
    cards: NotRequired[list[str]]
    meld: NotRequired[int]
    below: NotRequired[int]
    coins: NotRequired[int]


class Form:
    """A form tells which parts one kind of move takes. It is read from the move's fields.

    A field is `cards`, `card`, or one of the other `MoveParts`. One with a default may be left
    out. A field called `shown` is a card that a history shows, and that no player gives.
    """

    def __init__(self, kind: type[Move]) -> None:
        fields = dataclasses.fields(kind)  # type: ignore[arg-type]
        self.takes = {field.name for field in fields}
        self.needs = {field.name for field in fields if field.default is dataclasses.MISSING}
        self.needs_cards = bool(self.needs & {"card", "cards"})
        assert self.takes <= {"cards", "card", "shown", *_OTHER_PARTS}, kind
        words = [kind.verb]
        for name in (field.name for field in fields if field.name not in ("below", "shown")):
            words += [kind.word_before_meld] if name == "meld" else []
            words.append(name.upper() if name in self.needs else f"[{name.upper()}]")
        self.usage = " ".join(words)

    def fields_from(self, parts: MoveParts) -> dict[str, object]:
        fields = {name: part for name in _OTHER_PARTS if (part := getattr(parts, name)) is not None}
        if "card" in self.takes and len(parts.cards) == 1:
            fields["card"] = unpinned(parts.cards[0])
        elif parts.cards:
            fields["cards"] = parts.cards
        return fields

    def without_spare_parts(self, parts: MoveParts) -> MoveParts:
        kept = {name: getattr(parts, name) for name in _OTHER_PARTS if name in self.takes}
        return MoveParts(parts.verb, parts.cards if self.takes & {"card", "cards"} else (), **kept)

    def fits(self, parts: MoveParts) -> bool:
        return self.needs <= self.fields_from(parts).keys() <= self.takes


form_of = cast(Callable[[type[Move]], Form], cache(Form))


class Codec(Generic[MoveT]):
    """A codec is the one place where a game's moves are made from input."""

    def __init__(self, kinds: Iterable[type[MoveT]]) -> None:
        self.kinds = {kind.verb: kind for kind in kinds}

    def form(self, verb: str) -> Form:
        if verb not in self.kinds:
            raise InputError(f"{quote(verb)} is not a move", suggest(verb, self.kinds))
        return form_of(self.kinds[verb])

    def move(self, parts: MoveParts) -> MoveT:
        """Return the move with these parts, or raise an error that shows the verb's form."""
        form = self.form(parts.verb)
        if not form.fits(parts):
            hint = "`cards`, `meld` and `coins` give those parts."
            raise InputError(f"this move has the form `{form.usage}`", hint)
        return self.kinds[parts.verb](**form.fields_from(parts))

    def bare_moves(self, phase: str) -> list[MoveT]:
        """Return this phase's moves that are only a verb."""
        kinds = self.kinds.values()
        return [kind() for kind in kinds if phase in kind.phases and not form_of(kind).needs]


def cards_of(move: Move) -> Cards:
    card = getattr(move, "card", None) or getattr(move, "shown", None)
    return (card,) if card else getattr(move, "cards", ())


def parts_of(move: Move) -> MoveParts:
    others = {name: getattr(move, name, None) for name in _OTHER_PARTS}
    return MoveParts(move.verb, cards_of(move), **others)


def move_json(move: Move) -> MoveJson:
    verb, cards, meld, below, coins, _ = parts_of(move)
    data: MoveJson = {"move": verb, "cards": names(cards)} if cards else {"move": verb}
    if meld is not None:
        data["meld"] = meld
    if below is not None:
        data["below"] = below
    if coins is not None:
        data["coins"] = coins
    return data


def move_text(move: Move, briefly: bool = False) -> str:
    """Write a move as a record has it, with melds counted from 1.

    `briefly` leaves out a card that the position decides, as in `take`.
    """
    verb, cards, meld, below, coins, compartment = parts_of(move)
    words = [verb, *names(cards if form_of(type(move)).needs_cards or not briefly else ())]
    words += [] if meld is None else [move.word_before_meld, str(meld + 1)]
    words += [] if below is None else ["below", str(below)]
    return " ".join(words + [str(part) for part in (coins, compartment) if part is not None])
