"""A game that programs can play."""

from collections.abc import Sequence
from typing import Any, Self

from kaluki import api
from kaluki.api.illegal import IllegalMove
from kaluki.api.moves import Event, Move, engine_move, public_events, public_move
from kaluki.api.view import View
from kaluki.cards import in_hand_order, names
from kaluki.errors import InputError, quote
from kaluki.formats.header import HIGHEST_SEED
from kaluki.formats.names import seat_names
from kaluki.games import moves
from kaluki.games.rummy import state as rummy
from kaluki.operations.fields import Whole, in_range
from kaluki.play.games import totals
from kaluki.play.match import Match, fresh_seed, new_table, open_table
from kaluki.rulesets.library import load, source_of
from kaluki.rulesets.ruleset import RuleSet
from kaluki.text.positions import position_in_lines


class Game:
    """A match, with its first hand dealt. It never changes: `play` gives a new one.

    `players` is a number or the names, clockwise. The last seat deals unless `dealer` says.
    A game sees every card, so give an agent `view(seat)` and not the game.

    >>> game = Game("classic", players=["Ann", "Bo"], seed=7)
    >>> game.legal_moves()
    [Move('draw'), Move('take')]
    >>> game.play("draw")
    <Game of classic, seed 7: Ann is to meld or discard>
    """

    __slots__ = ("_table",)

    def __init__(
        self,
        rules: api.Rules,
        players: int | Sequence[str] | None = None,
        seed: int | None = None,
        *,
        dealer: int | None = None,
    ) -> None:
        loaded = api.rules(rules)
        seated = _names(loaded, players)
        if seed is None:
            seed = fresh_seed()
        seed = _within("seed", seed, HIGHEST_SEED)
        dealer = len(seated) - 1 if dealer is None else _within("dealer", dealer, len(seated) - 1)
        table = new_table(loaded, source_of(loaded), seated, seed, dealer)
        self._table = table.made(moves.Move("deal", seat=dealer))

    @classmethod
    def _at(cls, table: Match) -> Self:
        game = cls.__new__(cls)
        game._table = table
        return game

    @classmethod
    def from_record(cls, text: str, rules: api.Rules | None = None) -> Self:
        """The game at the end of a record that has a seed. `rules` stands in for its own."""
        return cls._at(open_table(text, load, None if rules is None else api.rules(rules)))

    def record(self) -> str:
        """As `kaluki referee` and `kaluki play --resume` read it."""
        return self._table.record

    def legal_moves(self) -> list[Move]:
        """For the seat to act, each meld in one spelling. There are none once the match is over."""
        return [*map(public_move, self._table.legal_moves())]

    def is_legal(self, move: Move | str, seat: int | None = None) -> bool:
        return isinstance(self._table.make(self._read(move, seat)), Match)

    def play(self, move: Move | str, seat: int | None = None) -> Self:
        """The game after a move by the seat to act, or by another `seat` that calls out of turn."""
        made = self._read(move, seat)
        after = self._table.make(made)
        if isinstance(after, moves.Refusal):
            raise IllegalMove(self._table, made, after)
        return self._at(after)

    def undo(self) -> Self:
        """The game before its last move."""
        earlier = self._table.earlier
        if not (earlier and earlier.earlier):  # a game starts with its first deal made
            raise InputError("there is no move to undo")
        return self._at(earlier)

    def view(self, seat: int) -> View:
        return View(self._table.sight(self._seat(seat)))

    def _seat(self, seat: int) -> int:
        return _within("seat", seat, len(self.players) - 1)

    def _read(self, move: Move | str, seat: int | None) -> moves.Move:
        table = self._table
        mover = table.state.to_act if seat is None else self._seat(seat)
        if isinstance(move, str):
            return table.read(move, mover)
        if not isinstance(move, Move):
            raise TypeError(f"a move is a `Move` or text, not a {type(move).__name__}")
        made = engine_move(move, mover)
        is_a_swap_of_the_other_game = made.verb == "swap" and bool(made.cards) != self._is_rummy
        if made.verb not in table.engine.forms or is_a_swap_of_the_other_game:
            raise InputError(f"{quote(move)} is not a move of {self.rules.game.title}")
        return made

    @property
    def _is_rummy(self) -> bool:
        return isinstance(self._table.state, rummy.State)

    @property
    def rules(self) -> RuleSet:
        return self._table.state.rules

    @property
    def players(self) -> tuple[str, ...]:
        return self._table.state.players

    @property
    def seed(self) -> int:
        assert self._table.state.seed is not None
        return self._table.state.seed

    @property
    def to_act(self) -> int:
        """The seat that is asked next. Where there are calls, it need not be that one's turn."""
        return self._table.state.to_act

    @property
    def hand_over(self) -> bool:
        """Unless the match is `over` too, play goes on with any buy-ins and then `deal`."""
        return self._table.state.hand_is_over

    @property
    def over(self) -> bool:
        return self._table.state.over

    @property
    def went_out(self) -> int | None:
        """The seat that won the hand. None while it is played, and if it is void."""
        return self._table.state.went_out

    @property
    def winners(self) -> tuple[int, ...]:
        """Of the match, once it is over."""
        return tuple(self._table.view(None)["winners"]) if self.over else ()

    @property
    def scores(self) -> tuple[int, ...]:
        """In Caliente, each player's coins."""
        return totals(self._table.state)

    @property
    def money(self) -> tuple[int, ...]:
        """What each player has won or lost so far. Stakes that are still in the pool are lost."""
        state = self._table.state
        if isinstance(state, rummy.State):
            return state.standings.money
        return tuple(coins - state.rules["coins.start"] for coins in state.bank.coins)

    @property
    def hands(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(names(in_hand_order(hand))) for hand in self._table.state.hands)

    @property
    def history(self) -> tuple[Event, ...]:
        """Of this hand, from the deal."""
        return public_events(self._table.history())

    def __eq__(self, other: object) -> bool:
        """Games are equal if their records are."""
        return self.record() == other.record() if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.seed, self._table.state.hands))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process need not reach the rule file."""
        first = next(table for table in self._table.going_back() if not table.earlier)
        return Game.from_record, (self.record(), first.state.rules)

    def __str__(self) -> str:
        return "\n".join(position_in_lines(self._table.view(None)))

    def __repr__(self) -> str:
        return f"<Game of {self.rules.name}, seed {self.seed}: {self._table.state.expected}>"


def _within(name: str, number: int, most: int) -> int:
    return in_range(name, Whole().read(name, number), 0, most)


def _names(rules: RuleSet, players: int | Sequence[str] | None) -> Sequence[str]:
    if players is None:
        return seat_names(rules["players.min"])
    if isinstance(players, int):
        moves.check_table_size(rules, players)
        return seat_names(players)
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise InputError(f"`players` is a number or a list of names, not {quote(players)}")
    if not all(isinstance(name, str) and name.strip() for name in players):
        raise InputError("each of `players` needs a name")
    moves.check_table_size(rules, len(players))
    return players
