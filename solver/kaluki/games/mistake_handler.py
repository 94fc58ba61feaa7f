"""A mistake handler lets a record go on past a mistake.

The engine knows only legal play. A handler follows real players: it lets a wrong move stand, takes
one back, and remembers what is owed since. Like the engine's state, it never changes.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Generic, NamedTuple, Self, TypeVar

from kaluki.cards import Cards, unpinned
from kaluki.errors import InputError
from kaluki.games.moves import Announcement, Move, MoveT, MoveT_co
from kaluki.games.state import GameState, StateT
from kaluki.rulesets.ruleset import Breaches

# These mistakes are found from the flow of play, and not from a broken clause.
MISDEAL, FAULTY_PACK, OTHER = "misdeal", "faulty-pack", "other"
# These remedies change the state as soon as the mistake is noticed.
REDEAL, CORRECT = "redeal", "correct"
TAKE_BACK, TAKE_BACK_AND_WAIT = "take-back", "take-back-and-wait"


class SeenMistake(NamedTuple, Generic[MoveT_co]):
    """A seen mistake is one that a move or a position has just shown."""

    mistake: str
    seat: int | None  # This player is to blame, and need not be the mover.
    mover: int = 0
    move: MoveT_co | Announcement | None = None
    breaches: Breaches = ()
    words: str = ""  # The words explain what no broken clause does.
    cards: Cards = ()  # The cards are a position's wrong meld, or one that was held back.
    surplus: int = 0  # A hand in a position has this many cards too many.
    is_laid_out_of_turn: bool = False
    is_of_the_turn: bool = False  # All that the turn lays is one mistake, and goes back together.
    question: InputError | None = None  # The user's answer may show that the move is legal.


class FineInHand(NamedTuple):
    seat: int
    amount: int  # A negative amount is a bonus.
    is_after_the_hand: bool


@dataclass(frozen=True)
class MistakeHandler(ABC, Generic[StateT, MoveT]):
    state: StateT
    fines: tuple[FineInHand, ...] = ()  # A fine stays even if its move is taken back.
    rereads: bool = True  # A refused move is tried under each other reading of its jokers.

    @abstractmethod
    def at(self, state: StateT, mistakes: Sequence[SeenMistake[MoveT]]) -> Self:
        """Go on from a position that a record has set up, with the mistakes in it."""

    @abstractmethod
    def make(self, seat: int, move: MoveT | Announcement) -> Self | Sequence[SeenMistake[MoveT]]:
        """Make the move, or return the mistakes that it could be, the likeliest first."""

    @abstractmethod
    def let_stand(self, seen: SeenMistake[MoveT]) -> Self | None:
        """Make the wrong move anyway. Return None if its cards are not there to be moved."""

    @abstractmethod
    def taken_back(self, seen: SeenMistake[MoveT], before: Self, at_once: bool) -> list[Self]:
        """Return the ways to undo a wrong move that was made at `before`, the likeliest first."""

    @abstractmethod
    def redealt(self) -> Self:
        """Throw the hand in, for the same dealer to deal again."""

    @abstractmethod
    def _charged(self, seat: int, amount: int) -> Self: ...

    def fined(self, seat: int, amount: int) -> Self:
        fines = (*self.fines, FineInHand(seat, amount, self.hand_is_over))
        return replace(self._charged(seat, amount), fines=fines) if amount else self

    def with_fines(self, fines: Iterable[FineInHand]) -> Self:
        return reduce(lambda handler, fine: handler.fined(fine.seat, fine.amount), fines, self)

    @abstractmethod
    def joined(self, seat: int, score: int | None) -> Self: ...

    @abstractmethod
    def left(self, seat: int) -> Self: ...

    def cards_moved_by(self, earlier: Self) -> Counter[int]:
        """Return the cards that going back to `earlier` takes out of view, or out of a hand."""
        places = zip(_held_and_shown(self.state), _held_and_shown(earlier.state), strict=True)
        return sum((now - then for now, then in places), Counter())

    def waiting(self, seat: int) -> Self:
        """Bar a player from laying anything more in this hand."""
        return self

    def excused(self, seat: int) -> Self:
        """Let a player go out without first putting a wrong number of cards right."""
        return self

    @property
    def hand_is_over(self) -> bool:
        return self.state.hand_is_over


def _held_and_shown(state: GameState) -> tuple[Counter[int], Counter[int]]:
    held = Counter(card for hand in state.hands for card in hand)
    return held, Counter(map(unpinned, state.all_cards)) - held


HandlerT = TypeVar("HandlerT")


def if_made(result: HandlerT | Sequence[SeenMistake[Move]]) -> HandlerT | None:
    return None if isinstance(result, Sequence) else result
