"""Call for a discard out of turn, before the player in turn has drawn or after."""

from kaluki.formulas.evaluate import Record
from kaluki.formulas.nodes import FALSE
from kaluki.games.moves import Refusal
from kaluki.games.rummy.endings import stock_ran_out
from kaluki.games.rummy.refusals import why_no_discard
from kaluki.games.rummy.state import State
from kaluki.games.rummy.stock import from_stock
from kaluki.games.rummy.turns.turn import refuse_move
from kaluki.games.seats import clockwise, put
from kaluki.rulesets.ruleset import Breaches, RuleSet


def _has_calls(rules: RuleSet) -> bool:
    return rules.scope("call").legal is not FALSE


def _breaches(state: State, seat: int, is_late: bool) -> Breaches:
    case = Record(opened=seat in state.opened, calls_made=state.calls[seat], is_late=is_late)
    case["own_discard"] = seat == state.thrower
    return state.rules.scope("call").check(case)


def asking_for_calls(state: State) -> State:
    """Queue the players who may call the discard. Each is asked once, as late as possible."""
    if not (state.rules.part(_has_calls) and state.discards and state.may_take):
        return state
    others = clockwise(state.in_turn, len(state.players))[1:]
    playing = [seat for seat in others if not state.standings.out[seat]]
    late = tuple(seat for seat in playing if not _breaches(state, seat, is_late=True))
    if state.turn:
        return state._replace(phase="drawn", callers=late) if late else state
    early = (seat for seat in playing if not (seat in late or _breaches(state, seat, False)))
    return state._replace(callers=tuple(early))


def decline(state: State, seat: int) -> State:
    callers = tuple(each for each in state.callers if each != seat)
    phase = "meld" if state.turn and not callers else state.phase
    return state._replace(phase=phase, callers=callers)


def call(state: State, seat: int) -> State | Refusal:
    if breaches := _breaches(state, seat, is_late=bool(state.turn or state.unseen_turn)):
        return Refusal(breaches)
    if not (state.discards and state.may_take):
        return refuse_move(state.rules, missing=why_no_discard(state))
    return called_by(state, seat)


def called_by(state: State, seat: int) -> State:
    return state._replace(
        phase="called" if state.phase == "draw" else "called-late", callers=(seat,)
    )


def allow(state: State) -> State:
    """Give the caller the discard and its stock cards, and go back to the turn."""
    caller, due = state.callers[0], state.rules["call.extra_cards"]
    gained = state.discards[-1:]
    state = state._replace(
        phase="draw" if state.phase == "called" else "meld",
        discards=state.discards[:-1],
        may_take=False,
        callers=(),
        calls=put(state.calls, caller, state.calls[caller] + 1),
        standings=state.standings.pay_for_calls(caller, 1),
    )
    for _ in range(due):
        state, extra = from_stock(state)
        gained += extra
    state = state._replace(hands=put(state.hands, caller, state.hands[caller] + gained))
    return state if len(gained) > due else stock_ran_out(state)
