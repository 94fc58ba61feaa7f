"""What a game must offer so that a record can go on past a mistake.

The engine knows only legal play. A steward follows a real table: it lets a wrong move stand, takes
one back, and remembers what is owed since. Like the engine's state, it never changes.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, NamedTuple, Self, TypeVar

from kaluki.cards import Cards, unpinned
from kaluki.games.moves import Move, Refusal
from kaluki.rulesets.ruleset import Breaches

# The mistakes that are found from the flow of play, and not from a broken clause.
MISDEAL, FAULTY_PACK, OTHER = "misdeal", "faulty-pack", "other"
# The remedies that do something at once.
REDEAL, CORRECT = "redeal", "correct"
TAKE_BACK, TAKE_BACK_AND_WAIT = "take-back", "take-back-and-wait"


class SeenMistake(NamedTuple):
    """A mistake, as it is first seen."""

    mistake: str
    seat: int | None  # whose it is, if anybody's
    move: Move | None = None  # that showed it; none for one in a position
    breaches: Breaches = ()
    words: str = ""  # what the broken clauses do not tell
    cards: Cards = ()  # of a wrong meld in a position
    surplus: int = 0  # of a wrong hand in a position: cards too many, or too few


class FineInHand(NamedTuple):
    seat: int
    amount: int  # below zero, it is a bonus
    is_after_the_hand: bool


@dataclass(frozen=True)
class MistakeHandler(ABC):
    state: Any
    fines: tuple[FineInHand, ...] = ()  # in this hand. They outlast any move that is taken back.

    @abstractmethod
    def at(self, state: Any, slips: Sequence[SeenMistake]) -> Self:
        """With a position that a record has set up, and the mistakes in it."""

    @abstractmethod
    def make(self, move: Move) -> "Self | Sequence[SeenMistake]":
        """The table after the move; or the mistakes that it could be, the likeliest first."""

    @abstractmethod
    def let_stand(self, slip: SeenMistake) -> Self | None:
        """None if the move cannot be made at all, as with a card that is not held."""

    @abstractmethod
    def taken_back(self, slip: SeenMistake, before: Self, at_once: bool) -> list[Self]:
        """The ways to undo a move that has stood since `before`, the likeliest first."""

    @abstractmethod
    def redealt(self) -> Self:
        """With the hand thrown in, and the same dealer to deal."""

    @abstractmethod
    def _charged(self, seat: int, amount: int) -> Self: ...

    def fined(self, seat: int, amount: int) -> Self:
        fines = (*self.fines, FineInHand(seat, amount, self.hand_is_over))
        return replace(self._charged(seat, amount), fines=fines) if amount else self

    def with_fines(self, fines: Iterable[FineInHand]) -> Self:
        return reduce(lambda table, fine: table.fined(fine.seat, fine.amount), fines, self)

    @abstractmethod
    def joined(self, seat: int, score: int | None) -> Self: ...

    @abstractmethod
    def left(self, seat: int) -> Self: ...

    def cards_moved_by(self, earlier: "MistakeHandler") -> Counter[int]:
        """Those that going back to that table takes out of view, or out of a hand."""
        moved: Counter[int] = Counter()
        for now, then in zip(
            _held_and_shown(self.state), _held_and_shown(earlier.state), strict=True
        ):
            moved += now - then
        return moved

    def waiting(self, seat: int) -> Self:
        """With a player who may lay nothing more in this hand."""
        return self

    def excused(self, seat: int) -> Self:
        """With a player whose hand need not be evened up."""
        return self

    @property
    def hand_is_over(self) -> bool:
        return bool(self.state.hand_is_over)


def _held_and_shown(state: Any) -> tuple[Counter[int], Counter[int]]:
    held = Counter(card for hand in state.hands for card in hand)
    return held, Counter(map(unpinned, state.all_cards)) - held


def unless_refused(result: Any) -> Any:
    return None if isinstance(result, Refusal) else result


S = TypeVar("S", bound=MistakeHandler)


def if_made(result: S | Sequence[SeenMistake]) -> S | None:
    return None if isinstance(result, Sequence) else result
