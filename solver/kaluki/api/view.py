"""What one seat may know."""

from collections.abc import Mapping
from typing import NamedTuple

from kaluki.api.moves import Event, Move, public_events, public_move
from kaluki.cards import NAMES, in_hand_order, names
from kaluki.games.rummy import state as rummy
from kaluki.games.stops import state as stops
from kaluki.play.games import State, engine_for, totals
from kaluki.play.match import Sight
from kaluki.rulesets.ruleset import RuleSet
from kaluki.text.positions import position_in_lines


class TableMeld(NamedTuple):
    owner: int
    kind: str
    cards: tuple[str, ...]


class View:
    """One seat's knowledge of a game. It holds no other hand, no stock and no seed.

    What belongs to the other kind of game is empty. `print` shows the table.
    """

    __slots__ = ("_sight",)

    def __init__(self, sight: Sight) -> None:
        self._sight = sight

    @property
    def _state(self) -> State:
        return self._sight.state

    @property
    def rules(self) -> RuleSet:
        return self._state.rules

    @property
    def seat(self) -> int:
        return self._sight.seat

    @property
    def players(self) -> tuple[str, ...]:
        return self._state.players

    @property
    def to_act(self) -> int:
        return self._state.to_act

    @property
    def phase(self) -> str:
        return "over" if self._state.over else self._state.phase

    @property
    def hand(self) -> tuple[str, ...]:
        hands = self._state.hands
        return tuple(names(in_hand_order(hands[self.seat]))) if hands else ()

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self._state.hands))

    @property
    def scores(self) -> tuple[int, ...]:
        """In Caliente, each player's coins."""
        return totals(self._state)

    @property
    def history(self) -> tuple[Event, ...]:
        """Of this hand, from the deal."""
        return public_events(self._sight.history)

    def legal_moves(self) -> list[Move]:
        """None unless this seat is to act."""
        if self._state.over or self.seat != self.to_act:
            return []
        return [*map(public_move, engine_for(self.rules).legal_moves(self._state))]

    @property
    def table(self) -> tuple[TableMeld, ...]:
        if not isinstance(state := self._state, rummy.State):
            return ()
        melds = zip(state.owners, state.table, strict=True)
        return tuple(TableMeld(owner, meld.kind, tuple(names(meld.cards))) for owner, meld in melds)

    @property
    def discards(self) -> tuple[str, ...]:
        """The top card is the last."""
        return tuple(names(self._state.discards)) if isinstance(self._state, rummy.State) else ()

    @property
    def stock(self) -> int:
        """How many cards it has."""
        return len(self._state.stock) if isinstance(self._state, rummy.State) else 0

    @property
    def opened(self) -> frozenset[int]:
        """The seats that opened in an earlier turn."""
        return self._state.opened if isinstance(self._state, rummy.State) else frozenset()

    @property
    def board(self) -> Mapping[str, int]:
        """The coins in each compartment."""
        return self._state.bank.board if isinstance(self._state, stops.State) else {}

    @property
    def stakes(self) -> tuple[int, ...]:
        """What each seat has bid or bet in this round."""
        return self._state.stakes if isinstance(self._state, stops.State) else ()

    @property
    def played(self) -> tuple[tuple[int, str], ...]:
        """Each card led or followed in this round, with the seat that played it."""
        position = self._state.position if isinstance(self._state, stops.State) else None
        return tuple((seat, NAMES[card]) for seat, card in position.played) if position else ()

    def _all(self) -> tuple[object, ...]:
        own = self.rules, self.seat, self.players, self.phase, self.to_act, self.hand, self.history
        piles = self.table, self.discards, self.stock, self.opened, self.hand_sizes, self.played
        return *own, *piles, self.scores, self.stakes, *self.board.items()

    def __eq__(self, other: object) -> bool:
        return self._all() == other._all() if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._all())

    def __str__(self) -> str:
        return "\n".join(position_in_lines(engine_for(self.rules).view(self._state, self.seat)))

    def __repr__(self) -> str:
        name, hand = self.players[self.seat], " ".join(self.hand) or "no cards"
        return f"<View of {name}, who holds {hand}: {self._state.expected}>"


def sight_of(view: View) -> Sight:
    if not isinstance(view, View):
        raise TypeError(f"a bot takes `game.view(seat)`, not a {type(view).__name__}")
    return view._sight
