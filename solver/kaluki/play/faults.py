"""A fault is a mistake in a record, with when it was noticed and what was done about it."""

from dataclasses import dataclass

from kaluki.formats.lines import Line
from kaluki.games.mistake_handler import MistakeHandler, SeenMistake
from kaluki.games.moves import Move
from kaluki.games.prescriptions import Prescription, prescribe
from kaluki.games.state import GameState
from kaluki.rulesets.mistakes import moments

AT_ONCE, SAME_ROUND, SAME_HAND, AFTER_THE_HAND, AFTER_NEXT_DEAL = moments()
STOOD, TAKEN_BACK, REDEALT, PASSED_OVER = "stood", "taken-back", "redealt", "passed-over"

Handler = MistakeHandler[GameState, Move]
Seen = SeenMistake[Move]


@dataclass
class Fault:
    line: Line
    seen: Seen
    before: Handler
    moves_before: int
    frames_before: int
    first_noticed: str
    noticed: str  # This gets later as the record goes on, until the fault is settled.
    done: str = STOOD
    is_settled: bool = False  # The record says what was done.
    is_by_the_rules: bool = False  # The record says that the rules' own remedy was followed.
    fined: int = 0

    def prescription(self, noticed: str | None = None) -> Prescription:
        return prescribe(self.before.state.rules, self.seen.mistake, noticed or self.noticed)

    def grow_older(self, mover: int, hand_is_over: bool) -> None:
        """Update when the fault counts as noticed, after a later move in the same hand."""
        is_own = mover == self.seen.seat
        if self.is_settled or self.done != STOOD or (is_own and self.noticed == AT_ONCE):
            return
        if hand_is_over:
            self.noticed = AFTER_THE_HAND
        elif self.noticed == AT_ONCE:
            self.noticed = SAME_ROUND
        elif is_own or self.seen.seat is None:
            self.noticed = SAME_HAND

    def pass_the_deal(self) -> None:
        if not self.is_settled and self.done == STOOD:
            self.noticed = AFTER_NEXT_DEAL
