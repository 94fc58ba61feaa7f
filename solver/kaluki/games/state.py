"""Define what every game's state offers, and what one seat may see of it."""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from kaluki.cards import Card, Cards
from kaluki.games.moves import Event, MadeMove, MoveT
from kaluki.rulesets.ruleset import RuleSet


class OwnedMeld(NamedTuple):
    owner: int
    kind: str
    cards: Cards


class Layout(NamedTuple):
    """A layout is what lies in view of every player. Each game leaves the other's parts empty."""

    board: Mapping[str, int]
    table: tuple[OwnedMeld, ...] = ()
    discards: Cards = ()
    stock_size: int = 0
    opened: frozenset[int] = frozenset()
    stakes: tuple[int, ...] = ()
    played: tuple[tuple[int, Card], ...] = ()
    claims: int = 0  # The cards played have won this many compartments.


class GivenDeal(NamedTuple):
    """A given deal names every card. The stock's top card comes first, and the top discard last."""

    players: Sequence[str]
    hands: tuple[Cards, ...]
    dealer: int
    deal_number: int
    stock: Cards
    discards: Cards
    spare: Cards


class GameState(Protocol):
    """A state is a match at one moment. It is immutable, and holds no sentences."""

    @property
    def rules(self) -> RuleSet: ...
    @property
    def players(self) -> tuple[str, ...]: ...
    @property
    def seed(self) -> int | None:
        """Return the seed of the shuffles, or None if the cards are unseen until played."""

    @property
    def shuffles(self) -> int: ...
    @property
    def dealer(self) -> int: ...
    @property
    def phase(self) -> str: ...
    @property
    def hands(self) -> tuple[Cards, ...]: ...
    @property
    def all_cards(self) -> list[Card]: ...
    @property
    def layout(self) -> Layout: ...
    @property
    def events(self) -> tuple[Event, ...]:
        """Return what came of the last move."""

    @property
    def to_act(self) -> int:
        """Return the seat that is asked next. With calls, it may not be the one in turn."""

    @property
    def in_turn(self) -> int: ...
    @property
    def is_mid_hand(self) -> bool: ...
    @property
    def hand_is_over(self) -> bool: ...
    @property
    def went_out(self) -> int | None: ...
    @property
    def voided_by(self) -> tuple[str, ...]:
        """Return the settings that have made the hand void, if any."""

    @property
    def over(self) -> bool: ...
    @property
    def totals(self) -> tuple[int, ...]:
        """Return each player's score, or their coins in a game for coins."""

    @property
    def money(self) -> tuple[int, ...]:
        """Return what each player has won or lost so far."""


StateT = TypeVar("StateT", bound=GameState)


class Sight(NamedTuple, Generic[StateT, MoveT]):
    """A sight is all that one seat may know of a hand. Every other card is unseen."""

    seat: int
    state: StateT
    history: tuple[MadeMove[MoveT], ...]
    earlier: StateT  # This state is from before the last reshuffle, or else from after the deal.
    moves_by_then: int
