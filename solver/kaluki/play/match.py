"""A seeded game at one moment, with the way that it came there. It never changes."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from kaluki.errors import InputError
from kaluki.formats.header import Finder, header_text, read_document
from kaluki.formats.names import check_names
from kaluki.formats.records.notation import read_move, write_move
from kaluki.games.moves import Event, Move, Refusal
from kaluki.play.games import Engine, State, View, engine_for, totals
from kaluki.play.replay import line_for, replay, start
from kaluki.rulesets.ruleset import RuleSet

_SEEDS_TO_PICK_FROM = 10**9  # short enough to read out
_EVERY_FRAME = 10**9
_LINE = re.compile(r"[^\r\n]*(?:\r+\n?|\n)")


def fresh_seed() -> int:
    return random.SystemRandom().randrange(_SEEDS_TO_PICK_FROM)


class Sight(NamedTuple):
    """All that one seat may know. Every other card is unseen."""

    seat: int
    state: State
    history: tuple[Event, ...]  # of this hand


class Match:
    """Each holds only its own step, so a move costs the same however long the match has been."""

    __slots__ = ("earlier", "engine", "events", "state", "written")

    def __init__(
        self,
        engine: Engine,
        state: State,
        earlier: "Match | None" = None,
        events: tuple[Event, ...] = (),
        written: str | None = None,
    ) -> None:
        self.engine, self.state, self.earlier, self.events = engine, state, earlier, events
        self.written = written  # its part of the record, if it was read from one

    def make(self, move: Move) -> "Match | Refusal":
        if move.verb == "draw" and move.cards:  # any ruling on it would give the stock away
            raise InputError("nobody can name a card before drawing it", "Just `draw`.")
        after = self.engine.apply(self.state, move)
        if isinstance(after, Refusal):
            return after
        event = Event(self.engine.as_shown(self.state, move), after.news)
        return Match(self.engine, after, self, (event,))

    def made(self, move: Move) -> "Match":
        """For a move that a bot has chosen."""
        after = self.make(move)
        if isinstance(after, Refusal):
            raise InputError("the rules leave a bot no legal move", "`kaluki lint` may say why.")
        return after

    def legal_moves(self) -> list[Move]:
        return [] if self.state.over else self.engine.legal_moves(self.state)

    def read(self, text: str, seat: int | None = None) -> Move:
        mover = self.state.to_act if seat is None else seat
        return read_move(text, self.engine.forms, self.state, mover)

    def write(self, move: Move) -> str:
        return write_move(move, self.engine.forms, self.state)

    def view(self, seat: int | None) -> View:
        return self.engine.view(self.state, seat)

    def sight(self, seat: int) -> Sight:
        return Sight(seat, self.engine.seen_by(self.state, seat), self.history())

    def history(self) -> tuple[Event, ...]:
        """Since the last deal."""
        events: list[Event] = []
        for table in self.going_back():
            events += table.events[::-1]
            if table.events and table.events[0].move.verb == "deal":
                break
        return tuple(events[::-1])

    def totals_around_the_hand(self) -> list[tuple[int, int]]:
        """Each player's, before the finished hand was dealt and at its end, ahead of any buy-in."""
        start = end = self
        for table in self.going_back():
            if not (earlier := table.earlier):
                break
            if table.state.hand_is_over and not earlier.state.hand_is_over:
                end = table
            if table.events[-1].move.verb == "deal":
                start = earlier
                break
        return list(zip(totals(start.state), totals(end.state), strict=True))

    def going_back(self) -> Iterator["Match"]:
        table: Match | None = self
        while table:
            yield table
            table = table.earlier

    @property
    def text(self) -> str:
        """What this step adds to the record."""
        if self.written is None:
            assert self.earlier
            move = self.events[0].move
            if move.verb in ("take", "allow"):
                move = move._replace(cards=())
            gap = "\n" if move.verb == "deal" else ""
            self.written = f"{gap}{line_for(move, self.earlier.state)}\n"
        return self.written

    @property
    def record(self) -> str:
        return self.record_since(None)

    def record_since(self, earlier: "Match | None") -> str:
        steps = takewhile(lambda table: table is not earlier, self.going_back())
        return "".join([table.text for table in steps][::-1])


def new_table(
    rules: RuleSet, rules_name: str, players: Sequence[str], seed: int, dealer: int
) -> Match:
    """Before the first deal. `rules_name` is the one by which a reader will find the rules."""
    names, engine = check_names(players), engine_for(rules)
    state = engine.start(rules, names, seed, dealer, frozenset())
    header = header_text("record", rules_name, rules, names)
    return Match(engine, state, written=f"{header}dealer: {names[dealer]}\nseed: {seed}\n")


def seated_by_lot(rules: RuleSet, rules_name: str, players: Sequence[str], seed: int) -> Match:
    seated = engine_for(rules).draw_seats(rules, check_names(players), seed)
    return new_table(rules, rules_name, seated, seed, dealer=0)


def open_table(record: str, find: Finder, instead: RuleSet | None = None) -> Match:
    """The record keeps its own spelling and comments."""
    header, body = read_document(record, "record", find, instead, {})
    if header.seed is None:
        raise InputError("this record has no `seed:` line, so its game cannot be played on")
    replayed = replay(header, body, most_frames=_EVERY_FRAME)
    for fault in replayed.unsettled:
        problem = f"line {fault.line.number} is an illegal move"
        raise InputError(problem, "`kaluki referee` explains it.")
    lines, engine = _LINE.findall(record.rstrip() + "\n"), engine_for(header.rules)
    # Each step runs up to the line of the next, so that no comment is dropped.
    ends = [*(frame.line.number - 1 for frame in replayed.frames), len(lines)]
    table = Match(engine, start(header), written="".join(lines[: ends[0]]))
    for frame, first, last in zip(replayed.frames, ends, ends[1:], strict=False):
        table = Match(engine, frame.state, table, frame.events, "".join(lines[first:last]))
    return table
