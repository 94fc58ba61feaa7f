"""Programs play a match through `Game`, and see one seat's part of it through `View`.

Each makes the other, by `Game.view` and `View.sample`, so the two share this module.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from kaluki import api
from kaluki.api.illegal import IllegalMove
from kaluki.api.moves import Event, Move, engine_move, public_events, public_move
from kaluki.api.results import TableMeld
from kaluki.cards import NAMES, Cards, in_hand_order, names, unpinned
from kaluki.errors import InputError, quote
from kaluki.formats.header import HIGHEST_SEED
from kaluki.formats.names import seat_names
from kaluki.games import moves
from kaluki.games.codec import parts_of
from kaluki.games.seats import check_player_count
from kaluki.games.state import GameState
from kaluki.operations.fields import CardList, whole_up_to
from kaluki.play.games import game_of
from kaluki.play.match import Match, SomeSight, fresh_seed, match_from, new_match, open_match
from kaluki.rulesets.library import load, source_of
from kaluki.rulesets.ruleset import RuleSet

_History = tuple[moves.MadeMove[moves.Move], ...]


class Game:
    """A game is a match with its first hand dealt. It never changes: `play` gives a new one.

    `players` is a number or the names, clockwise. The last seat deals unless `dealer` says.
    `hands` gives the first seats their cards, and the seed deals the rest.
    A game sees every card, so give an agent `view(seat)` and not the game.

    >>> game = Game("classic", players=["Ann", "Bo"], seed=7)
    >>> game.legal_moves()
    [Move('draw'), Move('take')]
    >>> game.play("draw")
    <Game of classic, seed 7: Ann is to meld or discard>
    """

    __slots__ = ("_match",)

    def __init__(
        self,
        rules: api.Rules,
        players: int | Sequence[str] | None = None,
        seed: int | None = None,
        *,
        dealer: int | None = None,
        hands: Sequence[api.CardNames | None] | None = None,
    ) -> None:
        loaded = api.rules(rules)
        hands = () if hands is None else hands
        if isinstance(hands, str) or not isinstance(hands, Sequence):
            raise InputError(f"`hands` is a list with a hand for each seat, not {quote(hands)}")
        seated = _names(
            loaded, max(len(hands), loaded["players.min"]) if players is None else players
        )
        seed = _seed_or_fresh(seed)
        last = len(seated) - 1
        dealer = last if dealer is None else whole_up_to("dealer", dealer, last)
        match = new_match(loaded, source_of(loaded), seated, seed, dealer)
        self._match = match.after_dealing(_hands(hands, len(seated)))

    @classmethod
    def _at(cls, match: Match) -> Self:
        game = cls.__new__(cls)
        game._match = match
        return game

    @classmethod
    def from_record(cls, text: str, rules: api.Rules | None = None) -> Self:
        """Return the game at the end of a seeded record. `rules` stands in for the record's own."""
        return cls._at(open_match(text, load, None if rules is None else api.rules(rules)))

    def record(self) -> str:
        """Return the record, as `kaluki referee` and `kaluki play --resume` read it."""
        if self._as_sampled():
            raise InputError("a sampled game has no record, since its earlier cards are not known")
        return self._match.record

    def legal_moves(self) -> list[Move]:
        """Return the moves of the seat to act, with each meld in one spelling."""
        return [*map(public_move, self._match.legal_moves())]

    def is_legal(self, move: Move | str, seat: int | None = None) -> bool:
        return isinstance(self._match.make(self._read(move), self._mover(seat)), Match)

    def play(self, move: Move | str, seat: int | None = None) -> Self:
        """Return the game after a move by the seat to act, or by a `seat` that calls."""
        mover, made = self._mover(seat), self._read(move)
        after = self._match.make(made, mover)
        if isinstance(after, moves.Refusal):
            raise IllegalMove(self._match, mover, made, after)
        return self._at(after)

    def undo(self) -> Self:
        """Return the game before its last move."""
        earlier = self._match.earlier
        if not (earlier and earlier.earlier):  # A game starts with its first deal made.
            raise InputError("there is no move to undo")
        return self._at(earlier)

    def view(self, seat: int) -> "View":
        return View(self._match.sight(self._seat(seat)))

    def _seat(self, seat: int) -> int:
        return whole_up_to("seat", seat, len(self.players) - 1)

    def _mover(self, seat: int | None) -> int:
        return self._match.state.to_act if seat is None else self._seat(seat)

    def _read(self, move: Move | str) -> moves.Move:
        if isinstance(move, str):
            return self._match.read(move)
        if not isinstance(move, Move):
            raise TypeError(f"a move is a `Move` or text, not a {type(move).__name__}")
        made, codec = engine_move(move), self._match.game.engine.codec
        if type(made) is codec.kinds.get(made.verb):
            return made
        if made.verb not in codec.kinds or not codec.form(made.verb).fits(parts_of(made)):
            raise InputError(f"{quote(move)} is not a move of {self.rules.game.title}")
        return codec.move(parts_of(made))

    @property
    def rules(self) -> RuleSet:
        return self._match.state.rules

    @property
    def players(self) -> tuple[str, ...]:
        return self._match.state.players

    @property
    def seed(self) -> int:
        assert self._match.state.seed is not None
        return self._match.state.seed

    @property
    def to_act(self) -> int:
        """Return the seat that is asked next. With calls, it may not be the one in turn."""
        return self._match.state.to_act

    @property
    def hand_over(self) -> bool:
        """Tell whether the hand has ended. Any buy-ins come next, and then `deal`."""
        return self._match.state.hand_is_over

    @property
    def over(self) -> bool:
        return self._match.state.over

    @property
    def went_out(self) -> int | None:
        """Return the seat that won the hand, or None while it is played and if it is void."""
        return self._match.state.went_out

    @property
    def winners(self) -> tuple[int, ...]:
        """Return the seats that won the match, once it is over."""
        return tuple(self._match.position(None)["winners"]) if self.over else ()

    @property
    def scores(self) -> tuple[int, ...]:
        """Return each player's score, or in Caliente their coins."""
        return self._match.state.totals

    @property
    def money(self) -> tuple[int, ...]:
        """Return what each player has won or lost. Stakes still in the pool count as lost."""
        return self._match.state.money

    @property
    def hands(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(names(in_hand_order(hand))) for hand in self._match.state.hands)

    @property
    def history(self) -> tuple[Event, ...]:
        """Return this hand's moves, from the deal on."""
        return public_events(self._match.state, self._match.history())

    def __eq__(self, other: object) -> bool:
        """Games are equal if their records are, or if they are one sample played on alike."""
        if not isinstance(other, Game):
            return NotImplemented
        return (self._as_sampled() or self.record()) == (other._as_sampled() or other.record())

    def _as_sampled(self) -> tuple[GameState, _History, _History] | None:
        """Return a sample's state and history, and the moves since. Any other game gives None."""
        blank, *steps = reversed(list(self._match.going_back()))
        if blank.written:
            return None
        return steps[0].state, steps[0].moves, tuple(step.last for step in steps[1:])

    @classmethod
    def _from_sample(cls, state: GameState, history: _History, since: _History = ()) -> Self:
        match = match_from(state, history)
        for seat, move, _ in since:
            after = match.make(move, seat)
            assert isinstance(after, Match)
            match = after
        return cls._at(match)

    def __hash__(self) -> int:
        return hash((self.seed, self._match.state.hands))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the rules too, so that another process need not reach their file."""
        if sampled := self._as_sampled():
            return Game._from_sample, sampled
        first = next(match for match in self._match.going_back() if not match.earlier)
        return Game.from_record, (self.record(), first.state.rules)

    def __str__(self) -> str:
        return "\n".join(self._match.game.words.position_lines(self._match.position(None)))

    def __repr__(self) -> str:
        expected = self._match.game.words.expected(self._match.state)
        return f"<Game of {self.rules.name}, seed {self.seed}: {expected}>"


class View:
    """A view is one seat's knowledge of a match. It holds no other hand, no stock and no seed.

    What belongs to the other game is empty. `print` shows the position.
    """

    __slots__ = ("_sight",)

    def __init__(self, sight: SomeSight) -> None:
        self._sight = sight

    @property
    def _state(self) -> GameState:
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
        """Return each player's score, or in Caliente their coins."""
        return self._state.totals

    @property
    def history(self) -> tuple[Event, ...]:
        """Return the moves of this hand, from the deal."""
        return public_events(self._state, self._sight.history)

    def legal_moves(self) -> list[Move]:
        """Return this seat's legal moves. There are none unless it is to act."""
        if self._state.over or self.seat != self.to_act:
            return []
        return [*map(public_move, game_of(self.rules).engine.legal_moves(self._state))]

    def sample(self, seed: int | None = None) -> Game:
        """Return a game that agrees with all that this seat has seen. The seed deals the rest."""
        state = game_of(self.rules).engine.sample(self._sight, _seed_or_fresh(seed))
        return Game._from_sample(state, self._sight.history)

    @property
    def table(self) -> tuple[TableMeld, ...]:
        melds = self._state.layout.table
        return tuple(TableMeld(owner, kind, tuple(names(cards))) for owner, kind, cards in melds)

    @property
    def discards(self) -> tuple[str, ...]:
        """Return the discards, with the top card last."""
        return tuple(names(self._state.layout.discards))

    @property
    def stock(self) -> int:
        """Return how many cards the stock has."""
        return self._state.layout.stock_size

    @property
    def opened(self) -> frozenset[int]:
        """Return the seats that opened in an earlier turn."""
        return self._state.layout.opened

    @property
    def board(self) -> Mapping[str, int]:
        """Return the coins in each compartment."""
        return self._state.layout.board

    @property
    def stakes(self) -> tuple[int, ...]:
        """Return what each seat has bid or bet in this round."""
        return self._state.layout.stakes

    @property
    def played(self) -> tuple[tuple[int, str], ...]:
        """Return each card led or followed in this round, with the seat that played it."""
        return tuple((seat, NAMES[card]) for seat, card in self._state.layout.played)

    def _all(self) -> tuple[object, ...]:
        own = self.rules, self.seat, self.players, self.phase, self.to_act, self.hand, self.history
        piles = self.table, self.discards, self.stock, self.opened, self.hand_sizes, self.played
        return *own, *piles, self.scores, self.stakes, *self.board.items()

    def __eq__(self, other: object) -> bool:
        return self._all() == other._all() if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._all())

    def __str__(self) -> str:
        words = game_of(self.rules).words
        return "\n".join(words.position_lines(words.position(self._state, self.seat)))

    def __repr__(self) -> str:
        name, hand = self.players[self.seat], " ".join(self.hand) or "no cards"
        expected = game_of(self.rules).words.expected(self._state)
        return f"<View of {name}, who holds {hand}: {expected}>"


def sight_of(view: View) -> SomeSight:
    if not isinstance(view, View):
        raise TypeError(f"a bot takes `game.view(seat)`, not a {type(view).__name__}")
    return view._sight


def _seed_or_fresh(seed: int | None) -> int:
    return fresh_seed() if seed is None else whole_up_to("seed", seed, HIGHEST_SEED)


def _names(rules: RuleSet, players: int | Sequence[str]) -> Sequence[str]:
    if isinstance(players, int):
        check_player_count(rules, players)
        return seat_names(players)
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise InputError(f"`players` is a number or a list of names, not {quote(players)}")
    if not all(isinstance(name, str) and name.strip() for name in players):
        raise InputError("each of `players` needs a name")
    check_player_count(rules, len(players))
    return players


def _hands(hands: Sequence[api.CardNames | None], players: int) -> dict[int, Cards]:
    if len(hands) > players:
        raise InputError(f"`hands` has {len(hands)} hands, and there are {players} players")
    field = CardList("A hand", may_be_empty=True)
    read = (
        field.read(f"hands[{seat}]", [] if hand is None else hand)
        for seat, hand in enumerate(hands)
    )
    return {seat: tuple(map(unpinned, cards)) for seat, cards in enumerate(read) if cards}
