"""Every game's moves and events build on these types."""

from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeVar

from kaluki.rulesets.ruleset import Breaches


class Move:
    """A move is what a player does. Each kind is a frozen dataclass in its game's `moves.py`.

    Its fields decide how it is read and written, so they take the names that `codec.Form` lists.
    """

    __slots__ = ()
    verb: ClassVar[str]
    phases: ClassVar[tuple[str, ...]] = ()  # The move can be made only in these phases.
    word_before_meld: ClassVar[str] = ""  # In `add 7H to 1`, this word is `to`.
    # The practice log keeps earlier moves after such a move.
    continues_the_turn: ClassVar[bool] = False
    reveals_a_card: ClassVar[bool] = False  # It would be unfair to take such a move back.
    is_a_choice: ClassVar[bool] = True  # `undo` goes back to a player's last choice.
    is_said_aloud: ClassVar[bool] = True  # The terminal and the commentary tell only such moves.


class Event:
    """An event is something that comes of a move. It holds data, and `text/` words it."""

    __slots__ = ()


class NewReading(Event):
    """This event says that a move is legal only if some cards are read in another way."""

    __slots__ = ()


MoveT = TypeVar("MoveT", bound=Move)
MoveT_co = TypeVar("MoveT_co", bound=Move, covariant=True)


@dataclass(frozen=True, slots=True)
class Deal(Move):
    verb, phases = "deal", ("between",)
    is_a_choice = False


class Passing(Move):
    """Each game's `Pass` derives from this class, so that a log can leave passes out."""

    __slots__ = ()
    verb = "pass"
    continues_the_turn = True


@dataclass(frozen=True, slots=True)
class GoOut(Move):
    verb = "out"


@dataclass(frozen=True, slots=True)
class CountPoints(Move):
    verb = "counts"
    points: int


# A record may tell what a player announced. A mistake handler checks that, and no engine sees it.
Announcement = GoOut | CountPoints


class MadeMove(NamedTuple, Generic[MoveT_co]):
    """A made move is one step of a hand's history, as every player saw it."""

    seat: int
    move: MoveT_co
    events: tuple[Event, ...]


class Refusal(NamedTuple):
    breaches: Breaches


class Advice(NamedTuple, Generic[MoveT_co]):
    move: MoveT_co
    reason: str
