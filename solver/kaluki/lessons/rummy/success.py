"""Tell whether a learner has done what a lesson of Kaluki asks."""

from collections.abc import Callable, Mapping

from kaluki.cards import NAMES, has_joker, in_hand_order
from kaluki.games.moves import CountPoints
from kaluki.games.rummy.melds.judge import penalty
from kaluki.games.rummy.melds.shapes import RUN, SET, Meld
from kaluki.games.rummy.moves import Allow, Pass
from kaluki.games.rummy.rows import Holding, losers_case
from kaluki.games.rummy.search.look_ahead import unmet_requirements
from kaluki.games.rummy.state import State
from kaluki.games.rummy.turns.turn import can_end_now
from kaluki.lessons.coach import Answer, Marking, Quiz, Scene
from kaluki.operations.rummy.meld import added_up
from kaluki.rulesets.ruleset import Breaches
from kaluki.wording import listed


def _laid(scene: Scene[State], now: State) -> tuple[Meld, ...]:
    return now.table[len(scene.state.table) :]


def _has_added(scene: Scene[State], now: State) -> bool:
    pairs = zip(scene.state.table, now.table, strict=False)
    return any(len(before.cards) < len(after.cards) for before, after in pairs)


def _has_won_a_joker(scene: Scene[State], now: State) -> bool:
    """Tell whether a joker has been taken, and all is done that the rules then ask."""
    return bool(now.turn and now.turn.changes.swapped_out and can_end_now(now.turn))


def _has_opened(scene: Scene[State], now: State) -> bool:
    return scene.you in now.opened or bool(now.turn and now.turn.is_open)


FEATS: Mapping[str, Callable[[Scene[State], State], bool]] = {
    "lays-a-set": lambda scene, now: any(meld.kind == SET for meld in _laid(scene, now)),
    "lays-a-run": lambda scene, now: any(meld.kind == RUN for meld in _laid(scene, now)),
    "lays-a-joker": lambda scene, now: any(has_joker(meld.cards) for meld in _laid(scene, now)),
    "ends-the-turn": lambda scene, now: now.rounds[scene.you] > scene.state.rounds[scene.you],
    "calls": lambda scene, now: now.calls[scene.you] > scene.state.calls[scene.you],
    "opens": _has_opened,
    "adds": _has_added,
    "wins-a-joker": _has_won_a_joker,
    "goes-out": lambda scene, now: now.went_out == scene.you,
}


def _points_left(scene: Scene[State]) -> CountPoints:
    rules, holding = scene.state.rules, Holding("", 0, scene.state.hands[scene.you])
    case = losers_case(holding, kaluki=False, round=scene.state.rounds[scene.you])
    return CountPoints(rules.scope("score").reckon("points", case))


def _card_by_card(scene: Scene[State]) -> str:
    rules, hand = scene.state.rules, in_hand_order(scene.state.hands[scene.you])
    return f"{listed(f'{NAMES[card]} counts {penalty(rules, card)}' for card in hand)}."


def _mark_the_count(scene: Scene[State], answer: Answer) -> Marking:
    rules, hand = scene.state.rules, in_hand_order(scene.state.hands[scene.you])
    if answer != (right := _points_left(scene)):
        return Marking(False, f"Add them up again: {_card_by_card(scene)}")
    return Marking(True, f"{added_up(hand, [penalty(rules, c) for c in hand], right.points)}.")


QUIZZES = {"counts-the-hand": Quiz(_points_left, _card_by_card, _mark_the_count)}


def response(state: State) -> Allow | Pass | None:
    """Allow the learner's call, and let nobody else call during the learner's turn."""
    if state.phase in Allow.phases:
        return Allow()
    return Pass() if state.phase == "drawn" else None


def owed(state: State) -> Breaches:
    return unmet_requirements(state.turn) if state.turn and not can_end_now(state.turn) else ()
