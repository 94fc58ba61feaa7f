"""Define the moves of Kaluki."""

from dataclasses import dataclass
from typing import get_args

from kaluki.cards import Card, Cards
from kaluki.games.codec import Codec
from kaluki.games.moves import Deal, Move, Passing

# The player in turn need not wait for those who might still call.
_AFTER_THE_DRAW = ("drawn", "meld")


@dataclass(frozen=True, slots=True)
class Draw(Move):
    """Draw from the stock. A record of real play may name the card."""

    verb, phases = "draw", ("draw",)
    continues_the_turn = reveals_a_card = True
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class Take(Move):
    """Take the top discard."""

    verb, phases = "take", ("draw", "called")
    continues_the_turn = True
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class Lay(Move):
    """Lay a new meld."""

    verb, phases = "meld", _AFTER_THE_DRAW
    continues_the_turn = True
    cards: Cards


@dataclass(frozen=True, slots=True)
class Add(Move):
    """Add cards to a table meld. `below` may say how many places a run grows downward."""

    verb, phases, word_before_meld = "add", _AFTER_THE_DRAW, "to"
    continues_the_turn = True
    cards: Cards
    meld: int
    below: int | None = None


@dataclass(frozen=True, slots=True)
class Swap(Move):
    """Put cards into a table meld in place of its jokers."""

    verb, phases, word_before_meld = "swap", _AFTER_THE_DRAW, "in"
    continues_the_turn = True
    cards: Cards
    meld: int


@dataclass(frozen=True, slots=True)
class Discard(Move):
    verb, phases = "discard", _AFTER_THE_DRAW
    card: Card

    def __hash__(self) -> int:
        return self.card  # Every turn lists a dozen of these, and the usual hash is slower.


@dataclass(frozen=True, slots=True)
class Call(Move):
    """Ask for the top discard out of turn."""

    verb, phases = "call", ("draw", *_AFTER_THE_DRAW)


@dataclass(frozen=True, slots=True)
class Pass(Passing):
    """Decline to call."""

    phases = ("draw", "drawn")
    is_said_aloud = False


@dataclass(frozen=True, slots=True)
class Allow(Move):
    """Let the caller have the top discard."""

    verb, phases = "allow", ("called", "called-late")
    shown: Card | None = None


@dataclass(frozen=True, slots=True)
class Stalemate(Move):
    """Declare the hand void, in place of drawing, once no card has been laid for long enough."""

    verb, phases = "stalemate", ("draw", "called")


@dataclass(frozen=True, slots=True)
class BuyIn(Move):
    verb, phases = "buy-in", ("between",)


@dataclass(frozen=True, slots=True)
class Retire(Move):
    """Turn down a buy-in."""

    verb, phases = "retire", ("between",)


TableMove = Lay | Add | Swap
TurnMove = TableMove | Discard
RummyMove = Draw | Allow | Take | TurnMove | Call | Pass | Stalemate | BuyIn | Retire | Deal

CODEC = Codec[RummyMove](get_args(RummyMove))
