"""Programs make moves with `Move`, and read what has happened with `Event`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kaluki.card_reading import read_cards
from kaluki.cards import names
from kaluki.errors import InputError, quote, suggest
from kaluki.games import moves
from kaluki.games.codec import MoveParts, move_text, parts_of
from kaluki.games.state import GameState
from kaluki.operations.move_parts import checked
from kaluki.play.games import GAMES, game_of

_CODECS = [game.engine.codec for game in GAMES.values()]
# Only a record with no seed names a compartment.
_VERBS = dict.fromkeys(
    verb for codec in _CODECS for verb in codec.kinds if "compartment" not in codec.form(verb).takes
)


class Move:
    """A move belongs to either game. `str` writes it as a record does, with melds counted from 1.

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
        if verb not in _VERBS:
            hint = "Give the verb alone, or pass the text to `play`." if " " in str(verb) else ""
            raise InputError(f"{quote(verb)} is not a move", hint or suggest(verb, _VERBS))
        read = read_cards(cards if isinstance(cards, str) else " ".join(cards))
        parts = checked(MoveParts(verb, read, meld, below, coins))
        # Where a verb is in both games, the parts tell which is meant.
        having = [codec for codec in _CODECS if verb in codec.kinds]
        codec = next((each for each in having if each.form(verb).fits(parts)), having[0])
        self._move = codec.move(parts)

    @property
    def verb(self) -> str:
        return self._move.verb

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(names(parts_of(self._move).cards))

    @property
    def meld(self) -> int | None:
        """Return the table meld that an `add` or a `swap` changes, from 0."""
        return parts_of(self._move).meld

    @property
    def below(self) -> int | None:
        """Return how far a run grows downward, where a pushed joker leaves that open."""
        return parts_of(self._move).below

    @property
    def coins(self) -> int | None:
        return parts_of(self._move).coins

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return parts_of(self._move) == parts_of(other._move)

    def __hash__(self) -> int:
        return hash(parts_of(self._move))

    def __str__(self) -> str:
        return move_text(self._move)

    def __repr__(self) -> str:
        parts = [repr(each) for each in (self.verb, " ".join(self.cards)) if each]
        numbers = {"meld": self.meld, "below": self.below, "coins": self.coins}
        parts += [f"{name}={number}" for name, number in numbers.items() if number is not None]
        return f"Move({', '.join(parts)})"


class Event(NamedTuple):
    """An event is a move as every player saw it, with `news` of what came of it.

    `take` and `allow` have the discard as their card, and `draw` has none.
    """

    seat: int
    move: Move
    news: str


@lru_cache(maxsize=4096)  # The same few moves are listed again and again.
def public_move(move: moves.Move) -> Move:
    made = Move.__new__(Move)
    made._move = move
    return made


def engine_move(move: Move) -> moves.Move:
    return move._move


def public_events(
    state: GameState, history: Sequence[moves.MadeMove[moves.Move]]
) -> tuple[Event, ...]:
    news = game_of(state.rules).words.news
    return tuple([Event(seat, public_move(m), news(state, events)) for seat, m, events in history])
