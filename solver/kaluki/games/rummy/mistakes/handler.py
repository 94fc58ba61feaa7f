"""Follow a Kaluki table through its mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from kaluki.cards import UNSEEN
from kaluki.errors import InputError
from kaluki.games import mistake_handler
from kaluki.games.mistake_handler import (
    FAULTY_PACK,
    MISDEAL,
    OTHER,
    SeenMistake,
    if_made,
    unless_refused,
)
from kaluki.games.moves import Move, Refusal, put
from kaluki.games.prescriptions import mistake_behind
from kaluki.games.rummy import engine
from kaluki.games.rummy.deal import next_playing
from kaluki.games.rummy.melds.judge import penalty
from kaluki.games.rummy.mistakes import forced_moves
from kaluki.games.rummy.pack import shortage
from kaluki.games.rummy.scores.standings import Standings
from kaluki.games.rummy.state import State
from kaluki.games.rummy.turns.turn import move_breaches
from kaluki.wording import count

WRONG_DRAW, MISSING_DISCARD, WRONG_COUNT = "wrong-draw", "missing-discard", "wrong-count"
SHORT_OPENING, WRONG_MELD, WRONG_JOKER = "short-opening", "wrong-meld", "wrong-joker"
_DRAWS, _LAYS = ("draw", "take"), ("meld", "add", "swap")
_PLAYS = (*_LAYS, "discard")
# What is picked up, where a mistake shows only in the turn as a whole.
_UNDONE_WITH_THE_TURN = {SHORT_OPENING: _LAYS, WRONG_MELD: ("add",), WRONG_JOKER: ("swap",)}
_THROWN_IN = "It has been thrown in"
Steps = tuple[tuple[State, Move], ...]  # each move, with the state before it


def _turn_of(state: State) -> tuple[int, int]:
    return state.seat, state.rounds[state.seat]


@dataclass(frozen=True)
class MistakeHandler(mistake_handler.MistakeHandler):
    state: State
    turns: dict[tuple[int, int], Steps] = field(default_factory=dict)  # by seat and round
    surplus: dict[int, int] = field(default_factory=dict)  # cards too many, or too few, by seat
    uneven: frozenset[int] = frozenset()  # who cannot go out while they have a surplus
    barred: frozenset[int] = frozenset()

    def at(self, state: State, slips: Sequence[SeenMistake]) -> Self:
        surplus = {
            slip.seat: slip.surplus for slip in slips if slip.seat is not None and slip.surplus
        }
        return replace(self, state=state, surplus=surplus, uneven=frozenset(surplus))

    def _after(self, move: Move, state: State, gains: int = 0) -> Self:
        """`gains` is how many cards more the player now has than a legal move would give."""
        if move.verb == "deal":
            return type(self)(state)
        turns = self.turns
        if move.seat == self.state.seat and move.verb in (*_DRAWS, *_LAYS):
            turns = {
                **turns,
                _turn_of(self.state): (*self._steps_in(self.state), (self.state, move)),
            }
        if move.verb == "discard" and not state.has_laid.issuperset(state.owners):
            state = state._replace(has_laid=state.has_laid.union(state.owners))
        return replace(self, state=state, turns=turns)._gaining(move.seat, gains)

    def _steps_in(self, state: State) -> Steps:
        """Of the turn that was under way in that state."""
        return self.turns.get(_turn_of(state), ()) if state.rounds else ()

    def _gaining(self, seat: int, cards: int) -> Self:
        if not cards:
            return self
        surplus = {**self.surplus, seat: self.surplus.get(seat, 0) + cards}
        return replace(self, surplus=surplus, uneven=self.uneven | {seat})

    def make(self, move: Move) -> Self | Sequence[SeenMistake]:
        if move.verb in ("counts", "out"):
            return self._counted(move) if move.verb == "counts" else self._gone_out(move)
        name = self.state.players[move.seat]
        if move.verb in _LAYS and move.seat in self.barred:
            return [
                SeenMistake(
                    OTHER, move.seat, move, (), f"{name} may lay nothing more in this hand."
                )
            ]
        after = engine.apply(self.state, move)
        if isinstance(after, Refusal):
            return self._evening_up(move) or self._suspects(move, after)
        goes_out = move.verb in _PLAYS and after.ending
        if goes_out and move.seat in self.uneven and self.surplus[move.seat]:
            words = f"{name} goes out before putting a wrong number of cards right."
            return [SeenMistake(MISDEAL, move.seat, move, (), words)]
        return self._after(move, after)

    def _evening_up(self, move: Move) -> Self | Sequence[SeenMistake] | None:
        """A discard with no draw by one who holds too many, or the reverse by one with too few."""
        state = self.state
        if self._skips_a_discard(move) and self.surplus.get(state.seat, 0) < 0:
            return self._without_discarding().make(move)
        if self.hand_is_over or self.surplus.get(move.seat, 0) <= 0:
            return None
        if move.verb in _PLAYS and state.phase == "draw" and move.seat == state.seat:
            return self._without_drawing().make(move)
        if move.verb == "discard" and move.seat != state.seat:
            after = forced_moves.discarded_out_of_turn(state, move)
            return after and self._after(move, after, gains=-1)
        return None

    def _skips_a_discard(self, move: Move) -> bool:
        state = self.state
        is_next = state.phase == "meld" and move.seat == next_playing(state, state.seat)
        return is_next and move.verb in _DRAWS

    def _without_discarding(self) -> Self:
        assert self.state.turn
        state = engine.next_turn(self.state, self.state.turn)
        return replace(self, state=state)._gaining(self.state.seat, 1)

    def _without_drawing(self) -> Self:
        return replace(self, state=forced_moves.begun(self.state))._gaining(self.state.seat, -1)

    def _suspects(self, move: Move, refusal: Refusal) -> list[SeenMistake]:
        state, breaches = self.state, refusal.breaches
        slip = SeenMistake(mistake_behind(state.rules, breaches), move.seat, move, breaches)
        if breaches[0].clause.scope != "move" or self.hand_is_over:
            return [slip]
        if self._is_in_order(move):
            after = unless_refused(engine.carry_out(state, move))
            if after and shortage(state.rules, after.all_cards):
                return [slip._replace(mistake=FAULTY_PACK, seat=None)]
            return [slip]
        if self._skips_a_discard(move):
            words = f"{state.players[state.seat]} has not discarded."
            skipped = slip._replace(mistake=MISSING_DISCARD, seat=state.seat, words=words)
            return [skipped, slip._replace(mistake=WRONG_DRAW)]
        return [slip._replace(mistake=WRONG_DRAW) if move.verb in _DRAWS else slip]

    def _is_in_order(self, move: Move) -> bool:
        verbs = _PLAYS if self.state.phase == "meld" else _DRAWS
        return not self.hand_is_over and move.seat == self.state.seat and move.verb in verbs

    def let_stand(self, slip: SeenMistake) -> Self | None:
        state, move = self.state, slip.move
        if not move:
            return self
        if move.verb == "counts":
            return self._scored_as(move.seat, move.number)
        if move.verb == "deal" and not self.hand_is_over:
            return if_made(replace(self, state=engine.void(state, "It was given up")).make(move))
        if self.hand_is_over or state.standings.out[move.seat]:
            return None
        if slip.mistake == MISSING_DISCARD:
            return if_made(self._without_discarding().make(move))
        if slip.mistake in (FAULTY_PACK, MISDEAL):
            return self._after(move, unless_refused(engine.carry_out(state, move)))
        if move.verb in _DRAWS:
            return self._forced_draw(move)
        if move.verb == "call" and state.phase == "draw" and state.discards and state.may_take:
            called = state._replace(phase="called", callers=(move.seat,))
            return None if move.seat == state.seat else replace(self, state=called)
        return self._forced_play(move) if move.verb in _PLAYS else None

    def _forced_draw(self, move: Move) -> Self | None:
        if not (after := forced_moves.drawn(self.state, move)):
            return None
        if self._is_in_order(move):
            return self._after(move, forced_moves.begun(after))
        return self._after(move, after, gains=1)

    def _forced_play(self, move: Move) -> Self | None:
        if move.seat != self.state.seat:
            is_discard = move.verb == "discard"
            after = forced_moves.discarded_out_of_turn(self.state, move) if is_discard else None
            return after and self._after(move, after, gains=-1)
        ready = self if self.state.turn else self._without_drawing()
        after = forced_moves.played(ready.state, move)
        return after and ready._after(move, after)

    def taken_back(self, slip: SeenMistake, before: Self, at_once: bool) -> list[Self]:
        move = slip.move
        if move and move.verb == "counts":
            return [self._scored_as(move.seat, before._points_left(move.seat))]
        picked_up = None if self.hand_is_over else self._picked_up(slip, before)
        ways = [picked_up] if picked_up else []
        if not (at_once and move):
            return ways
        has_played_on = self._steps_in(before.state)[len(before._steps_in(before.state)) + 1 :]
        if self.phase_and_seat == before.phase_and_seat and not has_played_on:
            return [before, *ways, *before._earlier_in_the_turn(move)]
        return [*ways, before, *before._earlier_in_the_turn(move)]

    @property
    def phase_and_seat(self) -> tuple[str, int]:
        return self.state.phase, self.state.seat

    def _earlier_in_the_turn(self, move: Move) -> list[Self]:
        """Just after the draw, and just before it."""
        steps = self._steps_in(self.state) if self._is_in_order(move) else ()
        return [
            replace(
                self, state=steps[kept][0], turns={**self.turns, _turn_of(self.state): steps[:kept]}
            )
            for kept in (1, 0)
            if kept < len(steps)
        ]

    def _picked_up(self, slip: SeenMistake, before: Self) -> Self | None:
        """The cards go back from where they now lie, and all else that has happened since stays."""
        move, seat, state = slip.move, slip.seat, forced_moves.afresh(self.state)
        if seat is None:
            return None
        if move and move.verb in _DRAWS:
            after = (
                forced_moves.card_put_back(state, move, before.state) if seat == move.seat else None
            )
            return after and replace(self, state=after)._gaining(seat, -1)
        undone = state
        for then, step in reversed(self._steps_to_undo(slip, before.state)):
            undone = _undone(undone, step, then) or undone
        if undone is state:
            return None
        if seat not in undone.owners and (not move or seat not in before.had_opened):
            undone = undone._replace(
                opened=undone.opened - {seat}, has_laid=undone.has_laid - {seat}
            )
        return replace(self, state=forced_moves.begun(undone) if undone.turn else undone)

    @property
    def had_opened(self) -> frozenset[int]:
        """Before the turn under way."""
        steps = self._steps_in(self.state)
        return (steps[0][0] if steps else self.state).opened

    def _steps_to_undo(self, slip: SeenMistake, before: State) -> Steps:
        if slip.seat is not None and not slip.move:
            return ((before, Move("meld", slip.cards, seat=slip.seat)),) if slip.cards else ()
        if not slip.move or slip.seat != before.seat:
            return ()
        if slip.mistake != SHORT_OPENING and slip.move.verb != "discard":
            return ((before, slip.move),)
        verbs = _UNDONE_WITH_THE_TURN.get(slip.mistake, ())
        return tuple(step for step in self._steps_in(before) if step[1].verb in verbs)

    def redealt(self) -> Self:
        state = self.state
        standings = state.ending.before if state.ending else state.standings
        dealer = (state.dealer - 1) % len(state.players) if self.hand_is_over else state.dealer
        if not state.hands or state.why_void == _THROWN_IN:
            return self
        thrown_in = engine.void(state._replace(standings=standings, ending=None), _THROWN_IN)
        lost = [fine for fine in self.fines if fine.is_after_the_hand and state.ending]
        return type(self)(thrown_in._replace(dealer=dealer)).with_fines(lost)

    def _with(self, standings: Standings) -> Self:
        return replace(self, state=self.state._replace(standings=standings, rules=standings.rules))

    def _charged(self, seat: int, amount: int) -> Self:
        standings = self.state.standings
        points = {seat: standings.against(amount)}
        return self._with(standings.adding(points, in_play=not self.hand_is_over))

    def joined(self, seat: int, score: int | None) -> Self:
        return self._with(self.state.standings.join(seat, self.state.players[seat], score))

    def left(self, seat: int) -> Self:
        return self._with(self.state.standings.leave(seat, self.state.players[seat]))

    def waiting(self, seat: int) -> Self:
        return replace(self, barred=self.barred | {seat})

    def excused(self, seat: int) -> Self:
        return replace(self, uneven=self.uneven - {seat})

    def _gone_out(self, move: Move) -> Self | Sequence[SeenMistake]:
        state, name = self.state, self.state.players[move.seat]
        if state.ending and state.ending.outcome.winner == move.seat:
            return self
        hand = state.hands[move.seat] if state.hands else ()
        if UNSEEN in hand:
            problem = f"{name} goes out, but by this record still holds {count(len(hand), 'card')}"
            hint = f"Write the moves that empty the hand, or its size: `hand {name}: 3 cards`."
            raise InputError(problem, hint)
        missing = f"{name} still holds {count(len(hand), 'card')}, and so has not gone out"
        return [SeenMistake(OTHER, move.seat, move, move_breaches(state.rules, missing=missing))]

    def _points_left(self, seat: int) -> int:
        return sum(penalty(self.state.rules, card) for card in self.state.hands[seat])

    def _counted(self, move: Move) -> Self | Sequence[SeenMistake]:
        state, name = self.state, self.state.players[move.seat]
        if not state.ending or move.seat not in state.ending.before.playing:
            raise InputError(f"{name} has no cards to count until somebody goes out")
        if UNSEEN in state.hands[move.seat]:
            return self._scored_as(move.seat, move.number)
        if (points := self._points_left(move.seat)) == move.number:
            return self
        words = f"{name}'s cards add up to {points}, not {move.number}."
        return [SeenMistake(WRONG_COUNT, move.seat, move, (), words)]

    def _scored_as(self, seat: int, points: int) -> Self:
        ending = self.state.ending
        if not ending:
            return self
        recounted = ending.outcome._replace(left=put(ending.outcome.left, seat, points))
        old, new = map(ending.before.points_for, (ending.outcome, recounted))
        standings = self.state.standings.adding({each: new[each] - old[each] for each in new})
        state = self.state._replace(standings=standings, ending=ending._replace(outcome=recounted))
        return replace(self, state=state)


def _undone(state: State, move: Move, before: State) -> State | None:
    if move.verb == "meld":
        return forced_moves.meld_picked_up(state, move.seat, move.cards)
    if move.verb not in _LAYS or not 0 <= move.number < len(before.table):
        return None
    undo = forced_moves.addition_picked_up if move.verb == "add" else forced_moves.joker_put_back
    return undo(state, move.seat, move.cards, before.table[move.number])
