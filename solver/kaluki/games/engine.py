"""The packages above `games` know a game only through the `Engine` protocol."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Protocol

from kaluki.cards import Cards
from kaluki.games.codec import Codec
from kaluki.games.mistake_handler import MistakeHandler
from kaluki.games.moves import Advice, MadeMove, MoveT, Refusal
from kaluki.games.state import GivenDeal, Sight, StateT
from kaluki.rulesets.ruleset import RuleSet


class Engine(Protocol[StateT, MoveT]):
    """An engine plays one game. It knows only legal play, and never changes a state."""

    @property
    def codec(self) -> Codec[MoveT]: ...

    def draw_seats(self, rules: RuleSet, players: Sequence[str], seed: int) -> Sequence[str]:
        """Return the players in clockwise order, the first dealer first."""

    def start(
        self,
        rules: RuleSet,
        players: Sequence[str],
        seed: int | None,
        dealer: int,
        late: frozenset[int],
    ) -> StateT:
        """Return the state before the first deal. The `late` seats are still to join."""

    def at_deal(self, state: StateT, deals_played: int) -> StateT:
        """Move a new match on to the contract of a later deal."""

    def deal_hands(self, state: StateT, hands: Mapping[int, Cards]) -> StateT:
        """Make a seeded match's first deal, in which these seats get just these cards."""

    def apply(self, state: StateT, seat: int, move: MoveT) -> StateT | Refusal: ...

    def allows(self, state: StateT, seat: int, move: MoveT) -> bool:
        """Tell whether `apply` would accept the move. This may be quicker than making it."""

    def legal_moves(self, state: StateT) -> list[MoveT]:
        """Return the moves that `apply` accepts from the seat to act."""

    def under(self, state: StateT, rules: RuleSet) -> StateT:
        """Return the same position under other rules, to ask about one move."""

    def seen_by(self, state: StateT, seat: int) -> StateT:
        """Return the state without anything that this seat cannot know."""

    def sample(self, sight: Sight[StateT, MoveT], seed: int) -> StateT:
        """Return a state that this seat could be in, with the unseen cards filled in by chance."""

    def as_shown(self, state: StateT, move: MoveT) -> MoveT:
        """Return the move with just the cards that every player sees when it is made."""

    def plain_move(self, state: StateT, chance: Random) -> MoveT: ...

    def careful_move(
        self, state: StateT, history: Sequence[MadeMove[MoveT]], chance: Random
    ) -> Advice[MoveT]: ...

    def hint(
        self, state: StateT, history: Sequence[MadeMove[MoveT]], chance: Random
    ) -> Advice[MoveT]:
        """Return a good move whose purpose is clear to a learner."""

    def mistake_handler(self, state: StateT) -> MistakeHandler[StateT, MoveT]: ...

    def deal_given(self, rules: RuleSet, given: GivenDeal) -> StateT:
        """Return the start of a hand in which the caller has chosen every card."""

    def apply_given(self, state: StateT, seat: int, move: MoveT, drawn: Cards) -> StateT | Refusal:
        """Make a move that takes the `drawn` cards from the stock, wherever they lie in it."""

    def piles_json(self, state: StateT) -> Mapping[str, object]:
        """Return the game's own fields of a reply to `start` or `move`."""
