"""Replay a game record, move by move and through its mistakes.

A record tells what happened. So a wrong move stands, unless the record says that it was taken
back, or goes on in a way that makes sense only if it was.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple, TypeVar

from kaluki.cards import spell, unpinned
from kaluki.errors import InputError
from kaluki.formats.header import Header
from kaluki.formats.lines import Line
from kaluki.formats.records.actions import Action, actions_in
from kaluki.formats.records.notation import read_phrase, write_move
from kaluki.formats.remarks import SETTLING, Remark
from kaluki.games.mistake_handler import TAKE_BACK, TAKE_BACK_AND_WAIT, MistakeHandler, SeenMistake
from kaluki.games.moves import Event, Move
from kaluki.play import faults
from kaluki.play.faults import Fault
from kaluki.play.games import State, engine_for
from kaluki.rulesets.mistakes import STAND

MOST_FAULTS = 100
_LOOK_AHEAD = 24  # moves, to tell which way a record goes on
T = TypeVar("T")


class Frame(NamedTuple):
    line: Line
    state: State
    events: tuple[Event, ...]  # the moves of that line that were made


class Replayed(NamedTuple):
    state: State
    moves: int
    frames: list[Frame]
    faults: list[Fault]
    notes: list[str]  # on how it was read

    @property
    def unsettled(self) -> list[Fault]:
        return [fault for fault in self.faults if not fault.is_settled]


def start(header: Header) -> State:
    """Unless the record says otherwise, the last player named deals first."""
    present = [seat for seat in range(len(header.players)) if seat not in header.late]
    dealer = present[-1] if header.dealer is None else header.dealer
    engine = engine_for(header.rules)
    return engine.start(header.rules, header.players, header.seed, dealer, header.late)


def replay(
    header: Header, lines: Sequence[Line], go_on: bool = False, most_frames: int = 0
) -> Replayed:
    """Without `go_on`, it ends just before the first fault that the record does not settle."""
    return replay_actions(header, actions_in(header, lines), go_on, most_frames)


def replay_actions(
    header: Header, actions: Sequence[Action], go_on: bool = False, most_frames: int = 0
) -> Replayed:
    return _Replay(header, actions, go_on, most_frames).run()


def line_for(move: Move, state: State) -> str:
    text = write_move(move, engine_for(state.rules).forms, state)
    return text if move.verb == "deal" else f"{state.players[move.seat]}: {text}"


class _Replay:
    def __init__(
        self, header: Header, actions: Sequence[Action], go_on: bool, most_frames: int
    ) -> None:
        self._actions, self._go_on, self._most_frames = actions, go_on, most_frames
        self._engine = engine_for(header.rules)
        self._table: MistakeHandler = self._engine.steward(start(header))
        self._next = self._moves = 0
        self._frames: list[Frame] = []
        self._events: list[Event] = []  # since the last frame
        self._notes: list[str] = list(header.notes)
        self._faults: list[Fault] = []
        self._open: list[Fault] = []  # those of this hand that may yet be settled
        self._settling: dict[Remark, int] = {}  # where in this hand each is last said
        self._last: tuple[Move, MistakeHandler] | None = (
            None  # the latest legal move, and the table before
        )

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
            self._show(action.line)
        whole = Replayed(self._table.state, self._moves, self._frames, self._faults, self._notes)
        if self._go_on or not whole.unsettled:
            return whole
        first = whole.unsettled[0]
        first.noticed, first.done = first.first_noticed, faults.STOOD
        self._note_what_is_unread()
        frames = self._frames[: first.frames_before]
        found = self._faults[: self._faults.index(first) + 1]
        return Replayed(first.before.state, first.moves_before, frames, found, self._notes)

    def _note_what_is_unread(self) -> None:
        later = takewhile(lambda action: not action.is_deal, self._actions[self._next :])
        for action in islice((action for action in later if action.error), 1):
            self._notes.append(
                f"Line {action.line.number} cannot be read, and so settles nothing: {action.error}"
            )

    def _is_stopped(self) -> bool:
        if len(self._open) >= MOST_FAULTS:
            raise InputError(
                f"one hand is over the limit of {MOST_FAULTS} mistakes", code="too-large"
            )
        return not self._go_on and any(
            not (fault.is_settled or self._is_settled_later(fault.slip)) for fault in self._open
        )

    def _show(self, line: Line) -> None:
        events, self._events = tuple(self._events), []
        if self._frames and self._frames[-1].line == line:
            self._frames[-1] = Frame(line, self._table.state, self._frames[-1].events + events)
        elif len(self._frames) < self._most_frames:
            self._frames.append(Frame(line, self._table.state, events))

    def _is_settled_later(self, slip: SeenMistake) -> bool:
        return any(
            at >= self._next and _settles(remark, slip) for remark, at in self._settling.items()
        )

    def _look_through_the_hand(self) -> None:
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
            self._remark(action.remark)
        elif action.is_deal:
            self._deal(action)
        else:
            assert action.seat is not None
            state = self._table.state
            moves, note = read_phrase(action.phrase, self._engine.forms, state, action.seat)
            if note:
                self._notes.append(f"Line {action.line.number}: {note}")
            for move in moves:
                if self._is_stopped():
                    return
                self._make(action.line, move)
                self._moves += 1

    def _deal(self, action: Action) -> None:
        seat = self._table.state.dealer if action.seat is None else action.seat
        earlier = list(self._open)
        if not self._make(action.line, Move("deal", seat=seat)):
            return
        for fault in earlier:
            fault.pass_the_deal()
        self._open, self._last = [], None
        self._look_through_the_hand()
        state, found = self._engine.set_up(self._table.state, action.position or ())
        self._table = self._table.at(state, [slip for _, slip in found])
        for line, slip in found:
            self._add(line, slip, faults.SAME_HAND if state.has_begun else faults.AT_ONCE)

    def _add(self, line: Line, slip: SeenMistake, noticed: str = faults.AT_ONCE) -> Fault:
        frames = len(self._frames) - bool(self._frames and self._frames[-1].line == line)
        fault = Fault(line, slip, self._table, self._moves, frames, noticed, noticed)
        self._faults.append(fault)
        self._open.append(fault)
        return fault

    def _make(self, line: Line, move: Move) -> bool:
        """False if the move is passed over."""
        before, after = self._table, self._table.make(move)
        if isinstance(after, MistakeHandler):
            self._table, self._last = after, (move, before)
        else:
            self._last = None
            if not self._go_past(line, after):
                return False
        shown = self._engine.as_shown(before.state, move)
        self._events.append(Event(shown, self._table.state.news))
        for fault in self._open if move.verb != "deal" else ():
            fault.grow_older(move.seat, self._table.hand_is_over)
        return True

    def _go_past(self, line: Line, suspects: Sequence[SeenMistake]) -> bool:
        table, ways = self._table, list[tuple[MistakeHandler, tuple[SeenMistake, str]]]()
        upcoming = self._actions[self._next : self._next + 1]
        if suspects[1:] and any(action.seat == suspects[0].seat for action in upcoming):
            suspects = suspects[::-1]  # that player was only slow, and the mover too quick
        if not (self._go_on or any(map(self._is_settled_later, suspects))):
            self._add(line, suspects[0])
            return False
        for slip in [each for each in suspects if self._is_settled_later(each)] or suspects:
            if not (stood := table.let_stand(slip)):
                continue
            ways.append((stood, (slip, faults.STOOD)))
            if not self._is_settled_later(slip):
                undone = stood.taken_back(slip, table, at_once=True)
                ways += [(each, (slip, faults.TAKEN_BACK)) for each in undone]
        ways = ways or [(table, (suspects[0], faults.PASSED_OVER))]
        after, (slip, done) = self._best(ways)
        if not self._follows_from_the_last(slip, done):
            self._add(line, slip).done = done
        self._table = after
        return after is not table

    def _follows_from_the_last(self, slip: SeenMistake, done: str) -> bool:
        """One wrong line may put the next ones out of step, and those are no new mistakes."""
        last = self._open[-1] if self._open else None
        if not last or last.done != faults.PASSED_OVER or last.is_settled or not slip.move:
            return False
        if self._table.hand_is_over:
            return done == faults.PASSED_OVER and last.before.hand_is_over
        is_next_move = last.moves_before == self._moves - 1
        return is_next_move and slip.seat == last.slip.seat != slip.move.seat

    def _best(self, ways: Sequence[tuple[MistakeHandler, T]]) -> tuple[MistakeHandler, T]:
        """The first of those from which the record goes on longest."""
        return max(ways, key=lambda way: self._runs_for(way[0])) if ways[1:] else ways[0]

    def _runs_for(self, table: MistakeHandler) -> int:
        made = 0
        with suppress(InputError):
            for action in self._actions[self._next : self._next + _LOOK_AHEAD]:
                if action.is_deal:
                    return made + table.hand_is_over
                if action.seat is None:
                    continue
                for move in read_phrase(
                    action.phrase, self._engine.forms, table.state, action.seat
                ).moves:
                    if not isinstance(after := table.make(move), MistakeHandler):
                        return made
                    table, made = after, made + 1
        return made

    def _remark(self, remark: Remark) -> None:
        theirs = [fault for fault in self._open if _settles(remark, fault.slip)]
        fault = next(
            (each for each in reversed(theirs) if not each.is_settled),
            theirs[-1] if theirs else None,
        )
        if remark.meaning in ("join", "leave"):
            self._come_or_go(remark)
        elif remark.meaning in ("fined", "bonus"):
            self._fine(remark, fault)
        elif remark.meaning == "redeal":
            self._redeal()
        elif remark.cards:
            self._take_back_cards(remark, theirs)
        elif remark.meaning == "taken-back" and self._last and (not fault or fault.is_settled):
            self._undo_a_legal_move(remark)
        elif not fault:
            who = "" if remark.seat is None else f" of {self._table.state.players[remark.seat]}'s"
            raise InputError(f"there is no mistake{who} in this hand to settle")
        else:
            self._settle(fault, remark.meaning)
        self._last = None

    def _come_or_go(self, remark: Remark) -> None:
        assert remark.seat is not None
        if not self._table.hand_is_over:
            raise InputError("players join and leave between hands, and this hand is not over")
        table = self._table
        is_joining = remark.meaning == "join"
        self._table = (
            table.joined(remark.seat, remark.amount) if is_joining else table.left(remark.seat)
        )

    def _fine(self, remark: Remark, fault: Fault | None) -> None:
        assert remark.seat is not None
        amount = (
            fault.prescription().fine or None if remark.amount is None and fault else remark.amount
        )
        if amount is None:
            name = self._table.state.players[remark.seat]
            raise InputError(f"the amount for {name} is missing, and the rules give none")
        self._table = self._table.fined(
            remark.seat, -amount if remark.meaning == "bonus" else amount
        )
        if fault:
            fault.is_settled, fault.fined = True, fault.fined + amount

    def _redeal(self) -> None:
        self._table = self._table.redealt()
        for fault in self._open:
            if not fault.is_settled:
                fault.is_settled, fault.done = True, faults.REDEALT

    def _take_back_cards(self, remark: Remark, theirs: Sequence[Fault]) -> None:
        """By the way back that moves those cards, and the fewest others."""
        standing = [fault for fault in reversed(theirs) if fault.done == faults.STOOD]
        ways: list[tuple[Fault | None, MistakeHandler]] = [
            (fault, way) for fault in standing for way in self._ways_back(fault)
        ]
        ways += [(None, self._last[1])] if self._last else []
        named, moved = Counter(map(unpinned, remark.cards)), self._table.cards_moved_by
        if not (fitting := [(fault, way) for fault, way in ways if named <= moved(way)]):
            problem = f"{spell(remark.cards)} cannot be taken back here"
            raise InputError(problem, "Only the cards of a mistake can, or of the last move.")
        fault, way = min(fitting, key=lambda each: moved(each[1]).total())
        if fault:
            self._go_back(fault, [way])
            fault.is_settled = True
        else:
            self._undo_a_legal_move(remark)

    def _undo_a_legal_move(self, remark: Remark) -> None:
        assert self._last
        move, before = self._last
        if remark.seat not in (None, move.seat):
            name = before.state.players[remark.seat]
            raise InputError(f"{name} has made no mistake in this hand, nor the last move")
        self._table = before

    def _settle(self, fault: Fault, meaning: str) -> None:
        prescribed, seat = fault.prescription(), fault.slip.seat
        if meaning == "stands" and fault.done == faults.TAKEN_BACK:
            problem = f"was the move on line {fault.line.number} taken back, or did it stand?"
            raise InputError(problem, "The record says both.")
        fault.is_by_the_rules = meaning == "put-right"
        remedy = {"stands": STAND, "taken-back": TAKE_BACK}.get(meaning, prescribed.remedy)
        if faults.done_by(remedy) == faults.REDEALT:
            self._redeal()
        elif faults.done_by(remedy) == faults.TAKEN_BACK and fault.done == faults.STOOD:
            self._take_back(fault, must=meaning == "taken-back")
        if seat is not None and remedy == STAND:
            self._table = self._table.excused(seat)
        if seat is not None and meaning == "put-right":
            if remedy == TAKE_BACK_AND_WAIT:
                self._table = self._table.waiting(seat)
            self._table = self._table.fined(seat, prescribed.fine)
            fault.fined += prescribed.fine
        fault.is_settled = True

    def _ways_back(self, fault: Fault) -> list[MistakeHandler]:
        return self._table.taken_back(fault.slip, fault.before, fault.noticed == faults.AT_ONCE)

    def _take_back(self, fault: Fault, must: bool) -> None:
        if ways := self._ways_back(fault):
            self._go_back(fault, ways)
        elif must:
            problem = f"the move on line {fault.line.number} can no longer be taken back"
            raise InputError(problem, "Its cards have moved on. Write `let stand`, or `redeal`.")

    def _go_back(self, fault: Fault, ways: Sequence[MistakeHandler]) -> None:
        back, _ = self._best([(way, None) for way in ways])
        self._table = back.with_fines(self._table.fines[len(back.fines) :])
        fault.done = faults.TAKEN_BACK


def _settles(remark: Remark, slip: SeenMistake) -> bool:
    is_about_them = (
        remark.seat in (None, slip.seat) or slip.seat is None or remark.meaning == "redeal"
    )
    return remark.meaning in SETTLING and is_about_them
