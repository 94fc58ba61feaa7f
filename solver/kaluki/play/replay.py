"""Replay a game record, move by move and through its mistakes.

A record tells what happened. So a wrong move stands, unless the record says that it was taken
back, or goes on in a way that makes sense only if it was.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from kaluki.errors import InputError
from kaluki.formats.header import Header
from kaluki.formats.lines import Line
from kaluki.formats.records.actions import Action
from kaluki.formats.records.notation import OtherWay
from kaluki.formats.records.position_lines import hands_to_start_from
from kaluki.formats.remarks import SETTLING, Remark
from kaluki.games.mistake_handler import MistakeHandler
from kaluki.games.moves import Deal, MadeMove, Move, NewReading
from kaluki.games.state import GameState
from kaluki.play import faults
from kaluki.play.faults import Fault, Handler, Seen
from kaluki.play.games import game_of
from kaluki.play.reading_ahead import LOOK_AHEAD, likeliest, moves_in
from kaluki.play.remark_effects import LegalMove, after_remark, settles

MOST_FAULTS = 100


class Frame(NamedTuple):
    line: Line
    state: GameState
    moves: tuple[MadeMove[Move], ...]


class Replayed(NamedTuple):
    state: GameState
    moves: int
    frames: list[Frame]
    faults: list[Fault]
    notes: list[str]  # They say how the record was read.
    other_ways: dict[int, OtherWay]  # The actions at these indexes could be read otherwise.

    @property
    def unsettled(self) -> list[Fault]:
        return [fault for fault in self.faults if not fault.is_settled]


class _Reading(NamedTuple):
    rereads: bool = True
    ignores_melds_out_of_turn: bool = False


# A table that took a move for a mistake read its jokers in no other way. It may also have played
# on without a meld that was laid out of turn, whatever it said about it.
_AS_A_TABLE_SETTLED_IT = (
    _Reading(rereads=False),
    _Reading(rereads=False, ignores_melds_out_of_turn=True),
)


def start(header: Header) -> GameState:
    """Return the state before the first deal. By default the last player named deals."""
    present = [seat for seat in range(len(header.players)) if seat not in header.late]
    dealer = present[-1] if header.dealer is None else header.dealer
    engine = game_of(header.rules).engine
    return engine.start(header.rules, header.players, header.seed, dealer, header.late)


def replay_actions(
    header: Header, actions: Sequence[Action], go_on: bool = False, most_frames: int = 0
) -> Replayed:
    """Replay a record. Without `go_on`, stop before the first fault that it does not settle.

    A record that settles anything is first tried under the readings that its table may have had.
    """
    settles_any = any(action.remark_meaning in SETTLING for action in actions)
    for reading in _AS_A_TABLE_SETTLED_IT if settles_any else ():
        with suppress(InputError):
            replayed = _Replay(header, actions, go_on, most_frames, reading).run()
            if not replayed.unsettled:
                return replayed
    return _Replay(header, actions, go_on, most_frames, _Reading()).run()


class _Replay:
    def __init__(
        self,
        header: Header,
        actions: Sequence[Action],
        go_on: bool,
        most_frames: int,
        reading: _Reading,
    ) -> None:
        self._actions, self._go_on, self._most_frames = actions, go_on, most_frames
        self._game = game_of(header.rules)
        handler = self._game.engine.mistake_handler(start(header))
        self._handler: Handler = replace(handler, rereads=reading.rereads)
        self._reading = reading
        self._next = self._moves = 0
        self._frames: list[Frame] = []
        self._since_the_frame: list[MadeMove[Move]] = []
        self._notes: list[str] = list(header.notes)
        self._other_ways: dict[int, OtherWay] = {}
        self._faults: list[Fault] = []
        self._open: list[Fault] = []  # These are the faults of this hand.
        self._settling: dict[Remark, int] = {}  # Each maps to its last index in this hand.
        self._last: LegalMove | None = None  # A wrong move, a deal or a remark clears this.

    @property
    def _ahead(self) -> Sequence[Action]:
        return self._actions[self._next : self._next + LOOK_AHEAD]

    def run(self) -> Replayed:
        while self._next < len(self._actions) and not self._is_stopped():
            action = self._actions[self._next]
            self._next += 1
            try:
                self._act(action)
            except InputError as error:
                if error.place.words:
                    raise
                with action.line.place:
                    raise
            self._add_frame(action.line)
        whole = Replayed(
            self._handler.state,
            self._moves,
            self._frames,
            self._faults,
            self._notes,
            self._other_ways,
        )
        if self._go_on or not whole.unsettled:
            return whole
        first = whole.unsettled[0]
        first.noticed, first.done = first.first_noticed, faults.STOOD
        self._note_what_is_unread()
        frames = self._frames[: first.frames_before]
        found = self._faults[: self._faults.index(first) + 1]
        return whole._replace(
            state=first.before.state, moves=first.moves_before, frames=frames, faults=found
        )

    def _note_what_is_unread(self) -> None:
        later = takewhile(lambda action: not action.is_deal, self._actions[self._next :])
        if unread := next((action for action in later if action.error), None):
            note = f"Line {unread.line.number} cannot be read, and so settles nothing"
            self._notes.append(f"{note}: {unread.error}")

    def _is_stopped(self) -> bool:
        if len(self._open) >= MOST_FAULTS:
            problem = f"one hand is over the limit of {MOST_FAULTS} mistakes"
            raise InputError(problem, code="too-large")
        unsettled = (fault.seen for fault in self._open if not fault.is_settled)
        return not self._go_on and not all(map(self._is_settled_later, unsettled))

    def _add_frame(self, line: Line) -> None:
        made, self._since_the_frame = tuple(self._since_the_frame), []
        if self._frames and self._frames[-1].line == line:
            self._frames[-1] = Frame(line, self._handler.state, self._frames[-1].moves + made)
        elif len(self._frames) < self._most_frames:
            self._frames.append(Frame(line, self._handler.state, made))

    def _is_settled_later(self, seen: Seen) -> bool:
        ahead = (remark for remark, at in self._settling.items() if at >= self._next)
        return any(settles(remark, seen) for remark in ahead)

    def _find_settling_remarks(self) -> None:
        self._settling = {}
        for at in range(self._next, len(self._actions)):
            action = self._actions[at]
            if action.is_deal:
                return
            if action.remark and action.remark.meaning in SETTLING:
                self._settling[action.remark._replace(amount=None)] = at

    def _act(self, action: Action) -> None:
        if action.error:
            raise action.error
        if action.remark:
            self._handler = after_remark(
                self._handler, action.remark, self._open, self._last, self._ahead
            )
            self._last = None
        elif action.is_deal:
            self._deal(action)
        else:
            assert action.seat is not None
            moves, note, other = moves_in(action, self._handler.state)
            if other:
                self._other_ways[self._next - 1] = other
            if note:
                self._notes.append(f"Line {action.line.number}: {note}")
            for move in moves:
                if self._is_stopped():
                    return
                self._make(action.line, action.seat, move)
                self._moves += 1

    def _deal(self, action: Action) -> None:
        seat = self._handler.state.dealer if action.seat is None else action.seat
        earlier, before, lines = list(self._open), self._handler.state, action.position or []
        if not self._make(action.line, seat, Deal()):
            return
        for fault in earlier:
            fault.pass_the_deal()
        self._open, self._last = [], None
        self._find_settling_remarks()
        if before.seed is not None and lines:
            state = self._game.engine.deal_hands(before, hands_to_start_from(before, lines))
            self._handler, lines = self._handler.at(state, []), []
            self._since_the_frame[-1] = MadeMove(seat, Deal(), state.events)
        state, found = self._game.set_up_position(self._handler.state, lines)
        self._handler = self._handler.at(state, [seen for _, seen in found])
        for line, seen in found:
            self._add_fault(line, seen, faults.SAME_HAND if state.is_mid_hand else faults.AT_ONCE)

    def _add_fault(self, line: Line, seen: Seen, noticed: str = faults.AT_ONCE) -> Fault:
        frames = len(self._frames) - bool(self._frames and self._frames[-1].line == line)
        fault = Fault(line, seen, self._handler, self._moves, frames, noticed, noticed)
        self._faults.append(fault)
        self._open.append(fault)
        return fault

    def _make(self, line: Line, seat: int, move: Move) -> bool:
        """Make a move, legal or not. Return False if it is passed over."""
        before, after = self._handler, self._handler.make(seat, move)
        if isinstance(after, MistakeHandler):
            self._handler, self._last = after, LegalMove(seat, before)
            self._note_new_readings(line)
        else:
            self._last = None
            if not self._go_past(line, after):
                return False
        shown = self._game.engine.as_shown(before.state, move)
        self._since_the_frame.append(MadeMove(seat, shown, self._handler.state.events))
        for fault in self._open if not isinstance(move, Deal) else ():
            fault.grow_older(seat, self._handler.hand_is_over)
        return True

    def _note_new_readings(self, line: Line) -> None:
        state = self._handler.state
        if events := [event for event in state.events if isinstance(event, NewReading)]:
            self._notes.append(f"Line {line.number}: {self._game.words.news(state, events)}")

    def _go_past(self, line: Line, suspects: Sequence[Seen]) -> bool:
        """Note a wrong move as a fault, and go on as the table did. Tell whether it was made."""
        if suspects[0].question and not self._is_settled_later(suspects[0]):
            raise suspects[0].question
        handler, ways = self._handler, list[tuple[Handler, Seen, str]]()
        upcoming = self._actions[self._next : self._next + 1]
        if suspects[1:] and any(action.seat == suspects[0].seat for action in upcoming):
            suspects = suspects[::-1]  # That player was only slow, and the mover too quick.
        if not (self._go_on or any(map(self._is_settled_later, suspects))):
            self._add_fault(line, suspects[0])
            return False
        for seen in [each for each in suspects if self._is_settled_later(each)] or suspects:
            is_ignored = seen.is_laid_out_of_turn and self._reading.ignores_melds_out_of_turn
            if is_ignored or not (stood := handler.let_stand(seen)):
                continue
            ways.append((stood, seen, faults.STOOD))
            if not self._is_settled_later(seen):
                undone = stood.taken_back(seen, handler, at_once=True)
                ways += [(each, seen, faults.TAKEN_BACK) for each in undone]
        ways = ways or [(handler, suspects[0], faults.PASSED_OVER)]
        after, seen, done = ways[likeliest([after for after, _, _ in ways], self._ahead)]
        if not self._follows_from_the_last(seen, done):
            self._add_fault(line, seen).done = done
        self._handler = after
        return after is not handler

    def _follows_from_the_last(self, seen: Seen, done: str) -> bool:
        """Tell whether a move is part of the last fault, or wrong only as that was passed over."""
        last = self._open[-1] if self._open else None
        if not last or last.is_settled or not seen.move:
            return False
        if last.done == done == faults.STOOD:
            is_same_turn = last.noticed == faults.AT_ONCE and seen.seat == last.seen.seat
            return is_same_turn and seen.is_of_the_turn and last.seen.is_of_the_turn
        if last.done != faults.PASSED_OVER:
            return False
        if self._handler.hand_is_over:
            return done == faults.PASSED_OVER and last.before.hand_is_over
        is_next_move = last.moves_before == self._moves - 1
        return is_next_move and seen.seat == last.seen.seat != seen.mover
