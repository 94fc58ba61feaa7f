"""The `best` operation says whether a hand can open, and the most that it can lay."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, NotRequired, TypedDict

from kaluki.cards import in_hand_order, names, spell
from kaluki.formats.groups import spell_groups
from kaluki.formulas.evaluate import Record
from kaluki.games.rummy.melds.shapes import Meld
from kaluki.games.rummy.search.best_play import best_plan, best_plan_again
from kaluki.games.rummy.search.branch_and_bound import Plan
from kaluki.games.rummy.search.look_ahead import unmet_requirements
from kaluki.games.rummy.search.near_miss import NearMiss, near_miss
from kaluki.games.rummy.turns.turn import Turn, played, whole_turn
from kaluki.operations.operation import Operation, Words
from kaluki.operations.replies import CardName, Count, Verdict, judged
from kaluki.operations.rummy import position
from kaluki.operations.rummy.moves import TurnMoveJson, instructions, turn_move_json
from kaluki.operations.rummy.position import PositionRequest
from kaluki.rulesets.ruleset import Breaches, RuleSet
from kaluki.text.jokers import turns_on_a_joker
from kaluki.wording import count, listed


class BestPlay(NamedTuple):
    turn: Turn
    plan: Plan | None  # It is None if no legal turn starts this way.
    breaches: Breaches = ()
    deciding: tuple[Meld, ...] = ()  # Less could be laid if these table melds were read otherwise.

    @property
    def laid(self) -> int:
        return len(self.turn.hand) - len(self.plan.left) if self.plan else 0


class Nearest(TypedDict):
    melds: list[list[CardName]]
    points: int
    wanted: list[CardName]


class BestReply(Verdict):
    laid: Count
    moves: list[TurnMoveJson]
    left: NotRequired[list[CardName]]
    opens: NotRequired[bool]
    opened: NotRequired[bool]
    table: NotRequired[list[list[CardName]]]
    nearest: NotRequired[Nearest]


class BestOperation(Operation[PositionRequest, BestPlay]):
    name = "best"
    label = "Best play"
    request_type = PositionRequest
    reply_type = BestReply
    outcome = ("legal", "laid", "opens")
    is_slow_to_explain = True

    def rule(self, rules: RuleSet, request: PositionRequest) -> BestPlay:
        return _best_play(position.turns_from(rules, request), best_plan)

    def rule_again(self, rules: RuleSet, request: PositionRequest, earlier: BestPlay) -> BestPlay:
        if position.draw_breaches(earlier.turn):
            return self.rule(rules, request)
        again = partial(best_plan_again, earlier=earlier.turn, its_best=earlier.plan)
        return _best_play(position.turns_from(rules, request), again)

    def reply(self, result: BestPlay) -> BestReply:
        turn, plan = result.turn, result.plan
        if not plan:
            return judged(result.breaches, BestReply(legal=False, laid=0, moves=[]))
        return {
            "legal": True,
            "laid": result.laid,
            "moves": [turn_move_json(move) for move in plan.moves],
            "left": names(in_hand_order(plan.left)),
            "opens": plan.opens,
            "opened": turn.opened,
            "table": [names(meld.cards) for meld in turn.table],
        }

    def question(self, request: PositionRequest) -> list[str]:
        return [f"{position.position_in_words(request)} What can you lay?"]

    def is_yes(self, result: BestPlay) -> bool | None:
        """Tell whether any card can be laid. A legal turn that lays none gives None."""
        if not result.plan:
            return False
        return True if result.laid else None

    def summary(self, result: BestPlay) -> str:
        plan, cards = result.plan, count(result.laid, "card")
        if not plan:
            return "No legal turn starts this way."
        if not (result.turn.opened or plan.opens):
            return f"Cannot open, but can lay {cards}." if result.laid else "Cannot open."
        if not result.laid:
            return "Nothing can be laid."
        lays = "Opens, and lays" if plan.opens else "Lays"
        return f"{lays} {cards}, to go out." if len(plan.left) <= 1 else f"{lays} {cards}."

    def words(self, rules: RuleSet, request: PositionRequest, result: BestPlay) -> Words:
        turn, plan = result.turn, result.plan
        if not plan:
            return Words(faults=result.breaches)
        details, provisos = instructions(turn, plan.moves), turns_on_a_joker(result.deciding)
        if plan.moves and plan.left:
            details.append(f"That leaves {spell(in_hand_order(plan.left))}.")
        if turn.opened or plan.opens:
            return Words(details, provisos=provisos)
        miss = near_miss(turn)
        nearest: Nearest = {
            "melds": [names(cards) for cards in miss.melds],
            "points": miss.points,
            "wanted": names(miss.wanted),
        }
        faults = miss.breaches if miss.melds else None
        return Words(details + _near_miss_in_words(miss), faults, {"nearest": nearest}, provisos)

    def judged_case(self, rules: RuleSet, request: PositionRequest, result: BestPlay) -> Record:
        after = played(result.turn, result.plan.moves) if result.plan else None
        return whole_turn(after or result.turn, discard=None)

    def rests_on(self, request: PositionRequest, result: BestPlay) -> list[str]:
        return ["meld.reading"] if request.table and result.plan and result.plan.left else []


OPERATION = BestOperation()


def _best_play(turns: list[Turn], search: Callable[[Turn], Plan | None]) -> BestPlay:
    """Return the best play under the reading of the table that lets most cards be laid."""
    if breaches := position.draw_breaches(turns[0]):
        return BestPlay(turns[0], None, breaches)
    plays = [BestPlay(turn, plan) for turn in turns if (plan := search(turn))]
    if not plays:
        return BestPlay(turns[0], None, _why_no_turn(turns[0]))
    best = max(plays, key=lambda play: play.laid)
    as_good = [play.turn for play in plays if play.laid == best.laid]
    worse = (turn for turn in turns if turn not in as_good)
    return best._replace(deciding=position.deciding_melds(best.turn, worse))


def _why_no_turn(turn: Turn) -> Breaches:
    """Return what the turn breaks, leaving out the keeping of a taken card that could be laid."""
    breaches = unmet_requirements(turn)
    if turn.took and len(breaches) > 1 and (plan := best_plan(turn._replace(took=None))):
        after = played(turn, plan.moves)
        return min(breaches, (after and unmet_requirements(after)) or breaches, key=len)
    return breaches


def _near_miss_in_words(miss: NearMiss) -> list[str]:
    if miss.melds:
        sentences = [f"The nearest it comes is {spell_groups(miss.melds)}."]
    else:
        sentences = ["It holds no meld that counts."]
    if miss.wanted:
        sentences.append(f"One more card would open it: {listed(names(miss.wanted), 'or')}.")
    if miss.melds and not miss.breaches:
        sentences.append("That would open, but the turn could not then end legally.")
    return sentences
