"""Define how each game is put into words, for the terminal and the site alike."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypedDict, TypeVar

from kaluki.cards import NAMES, UNSEEN, Cards
from kaluki.games.codec import move_text
from kaluki.games.moves import Event, MadeMove, MoveT
from kaluki.games.state import StateT
from kaluki.wording import count, sentence


class SharedPosition(TypedDict):
    """Every game's position has these fields in a reply. An unseen card is `?`."""

    players: list[str]
    phase: str
    to_act: int | None
    expected: str
    news: str
    dealer: int
    hands: list[list[str]]


EventT = TypeVar("EventT", bound=Event)
PositionT = TypeVar("PositionT", bound=SharedPosition)


class GameWords(ABC, Generic[StateT, MoveT, EventT, PositionT]):
    # A hand is told by turns, as one seat sees it, or else move by move with all cards in view.
    is_told_by_turns: bool

    @abstractmethod
    def event(self, state: StateT, event: EventT) -> str: ...

    def news(self, state: StateT, events: Sequence[EventT]) -> str:
        return " ".join(filter(None, [self.event(state, event) for event in events]))

    @abstractmethod
    def expected(self, state: StateT) -> str:
        """Say what should happen now."""

    def prompt(self, state: StateT, you: int) -> str:
        """Ask a learner for their move."""
        if not state.hand_is_over:
            return sentence(self.expected(state))
        return "You have gone out. Well played!" if state.went_out == you else "The hand is over."

    @abstractmethod
    def told(self, move: MoveT) -> tuple[str, str]:
        """Return a move in a player's words, as said of "you" and of somebody else."""

    def instruction(self, state: StateT, move: MoveT) -> str:
        """Tell a player to make this move."""
        return sentence(move_text(move))

    def as_seen_by(self, after: StateT, made: MadeMove[MoveT], seat: int | None) -> MoveT:
        """Return the move with the cards that a log should show to this seat."""
        return made.move

    @abstractmethod
    def by_rank(self, state: StateT, seat: int) -> Cards:
        """Return a hand from low to high, with jokers last."""

    @abstractmethod
    def position(self, state: StateT, seat: int | None) -> PositionT:
        """Return what one seat sees, or what a referee sees if `seat` is None."""

    @abstractmethod
    def seat(self, position: PositionT, seat: int) -> str:
        """Say how one player stands, in a few words."""

    @abstractmethod
    def middle_line(self, position: PositionT) -> str:
        """Describe the piles, or the board."""

    @abstractmethod
    def standing_lines(self, position: PositionT) -> list[str]:
        """Return lines that give the score, and any money or coins."""

    def meld_lines(self, position: PositionT) -> list[str]:
        return []

    def money_line(self, position: PositionT) -> str:
        return ""

    def seat_lines(self, position: PositionT) -> list[str]:
        return [
            f"{position['players'][seat]} ({self.seat(position, seat)}): {hand_in_words(cards)}"
            for seat, cards in enumerate(position["hands"])
        ]

    def position_lines(self, position: PositionT) -> list[str]:
        lines = [*self.seat_lines(position), *self.meld_lines(position), self.middle_line(position)]
        return [*lines, money] if (money := self.money_line(position)) else lines


def regular(verb: str, rest: str = "") -> tuple[str, str]:
    """Return a regular verb's phrase as said of "you", and of somebody else.

    >>> regular("lay", "off 5H")
    ('lay off 5H', 'lays off 5H')
    """
    return f"{verb} {rest}".strip(), f"{verb}{'es' if verb.endswith('s') else 's'} {rest}".strip()


def by_player(players: Sequence[str], figures: Sequence[int], style: str = "") -> str:
    return ", ".join(f"{name} {each:{style}}" for name, each in zip(players, figures, strict=True))


def seen_cards(hand: Sequence[str]) -> list[str]:
    return [name for name in hand if name != NAMES[UNSEEN]]


def hand_in_words(cards: Sequence[str]) -> str:
    seen = seen_cards(cards)
    parts = [" ".join(seen)] if seen else []
    if len(seen) < len(cards):
        parts.append(count(len(cards) - len(seen), "unseen card"))
    return " and ".join(parts) or "no cards"
