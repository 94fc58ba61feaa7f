"""A seeded game in progress, with the record that it leaves."""

from collections.abc import Sequence
from random import Random

from kaluki.errors import InputError
from kaluki.games.moves import Move, Refusal
from kaluki.records.games import View, engine_for
from kaluki.records.header import Finder, header_text, read_document
from kaluki.records.names import check_names
from kaluki.records.notation import read_move
from kaluki.records.record import line_for, replay
from kaluki.rulesets.ruleset import RuleSet


def new_record(rules: RuleSet, rules_name: str, players: Sequence[str], seed: int) -> str:
    seated = engine_for(rules).draw_seats(rules, check_names(players), seed)
    header = header_text("record", rules_name, rules, seated)
    return f"{header}dealer: {seated[0]}\nseed: {seed}\n"


class Table:
    def __init__(self, record: str, find: Finder) -> None:
        header, lines = read_document(record, "record", find, None, {})
        if header.seed is None:
            raise InputError("this record has no `seed:` line, so its game cannot be played on")
        replayed = replay(header, lines)
        for fault in replayed.unsettled:
            problem = f"line {fault.line.number} is an illegal move"
            raise InputError(problem, "`kaluki referee` explains it.")
        self.engine, self.state = engine_for(header.rules), replayed.state
        self.lines, self.moves = record.rstrip().split("\n"), len(lines)
        self.last_move = Move("deal")

    @property
    def record(self) -> str:
        return "\n".join(self.lines) + "\n"

    def read(self, text: str) -> Move:
        return read_move(text, self.engine.forms, self.state, self.state.to_act)

    def make(self, move: Move) -> Refusal | None:
        after = self.engine.apply(self.state, move)
        if isinstance(after, Refusal):
            return after
        if move.verb == "deal":
            self.lines.append("")
        self.lines.append(line_for(move, self.state))
        self.state, self.moves, self.last_move = after, self.moves + 1, move
        return None

    def bot_move(self) -> Move:
        """Seeded by the move's number, so that a resumed game goes on as it would have."""
        return self.engine.choose(self.state, Random(f"{self.state.seed}:{self.moves}"))

    def view(self, seat: int | None) -> View:
        return self.engine.view(self.state, seat)
