"""The `turn` operation says whether some moves are a legal turn."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, NotRequired

from kaluki.cards import MOST_CARDS, in_hand_order, names
from kaluki.formulas.evaluate import Record
from kaluki.games.moves import Refusal
from kaluki.games.rummy.moves import Discard, TurnMove
from kaluki.games.rummy.turns.readings import readings_of, under_any_reading
from kaluki.games.rummy.turns.turn import (
    Turn,
    after_discard,
    end_breaches,
    refuse_move,
    step,
    whole_turn,
)
from kaluki.operations.fields import Step, Steps
from kaluki.operations.operation import Operation, Words
from kaluki.operations.replies import CardName, Count, Verdict, judged
from kaluki.operations.rummy import position
from kaluki.operations.rummy.moves import MoveField, move_as_asked, move_in
from kaluki.rulesets.ruleset import Breaches, RuleSet
from kaluki.text.jokers import turns_on_a_joker

_MOVES = Steps("move", MoveField(), MOST_CARDS, "The moves, such as: meld 5H 6H 7H; discard KS")


@dataclass(kw_only=True)
class TurnRequest(position.PositionRequest):
    moves: Annotated[list[Step[TurnMove | str]], _MOVES]


class TurnResult(NamedTuple):
    turn: Turn  # It is played as far as it is legal.
    breaches: Breaches
    at: int | None  # This is the move that fails, or None if the draw does.


class TurnReply(Verdict):
    at: NotRequired[Count | None]
    hand: NotRequired[list[CardName]]
    table: NotRequired[list[list[CardName]]]
    opened: NotRequired[bool]
    out: NotRequired[bool]


class TurnOperation(Operation[TurnRequest, TurnResult]):
    name = "turn"
    label = "Whole turn"
    request_type = TurnRequest
    reply_type = TurnReply
    outcome = ("legal",)

    def rule(self, rules: RuleSet, request: TurnRequest) -> TurnResult:
        """Use a reading of the table that allows the turn, or else the one that gets furthest."""
        turns = position.turns_from(rules, request)
        played = {turn: _play_out(turn, request.moves) for turn in turns}
        start = max(played, key=lambda turn: (not played[turn].breaches, played[turn].at or 0))
        deciding = position.deciding_melds(start, (turn for turn in turns if played[turn].breaches))
        end = played[start].turn
        return played[start]._replace(turn=end._replace(reread=deciding + end.reread))

    def reply(self, result: TurnResult) -> TurnReply:
        if result.breaches:
            return judged(result.breaches, TurnReply(legal=False, at=result.at))
        return {
            "legal": True,
            "hand": names(in_hand_order(result.turn.hand)),
            "table": [names(meld.cards) for meld in result.turn.table],
            "opened": result.turn.is_open,
            "out": not result.turn.hand,
        }

    def question(self, request: TurnRequest) -> list[str]:
        moves = ", then ".join(each.in_words(move_as_asked) for each in request.moves)
        return [f"{position.position_in_words(request)} You {moves}."]

    def summary(self, result: TurnResult) -> str:
        if result.breaches:
            return "Not a legal turn."
        return "A legal turn." if result.turn.hand else "A legal turn, and the player is out."

    def words(self, rules: RuleSet, request: TurnRequest, result: TurnResult) -> Words:
        if result.breaches:
            return Words(faults=result.breaches)
        return Words(provisos=turns_on_a_joker(result.turn.reread))

    def judged_case(self, rules: RuleSet, request: TurnRequest, result: TurnResult) -> Record:
        return whole_turn(result.turn, discard=None)


OPERATION = TurnOperation()


def _play_out(turn: Turn, moves: list[Step[TurnMove | str]]) -> TurnResult:
    if breaches := position.draw_breaches(turn):
        return TurnResult(turn, breaches, at=None)
    has_discarded = False
    for index, each in enumerate(moves):
        with each.reached() as given:
            move = move_in(turn, given)
        if has_discarded:
            return _out_of_order(turn, index, "the discard ends the turn")
        has_discarded = isinstance(move, Discard)
        after = under_any_reading(turn, move, _make)
        if isinstance(after, Refusal):
            return TurnResult(turn, after.breaches, at=index)
        turn = after
    if has_discarded:
        return TurnResult(turn, (), at=len(moves))
    if turn.hand:
        return _out_of_order(turn, len(moves), "the turn must end with a discard")
    ends = (TurnResult(each, end_breaches(each, None), len(moves)) for each in readings_of(turn))
    return min(ends, key=lambda end: len(end.breaches))


def _make(turn: Turn, move: TurnMove) -> Turn | Refusal:
    return after_discard(turn, move.card) if isinstance(move, Discard) else step(turn, move)


def _out_of_order(turn: Turn, index: int, expected: str) -> TurnResult:
    refusal = refuse_move(turn.rules, in_order=False, expected=expected)
    return TurnResult(turn, refusal.breaches, at=index)
