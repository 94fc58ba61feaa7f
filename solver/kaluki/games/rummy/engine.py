"""Apply moves to a match, and list the legal ones by the same checks."""

from functools import cache, lru_cache
from typing import assert_never

from kaluki.cards import NAMES, UNSEEN, Cards
from kaluki.formulas.evaluate import Record
from kaluki.games.moves import Deal, Refusal
from kaluki.games.rummy import moves
from kaluki.games.rummy.deal import deal, next_playing, shuffle
from kaluki.games.rummy.events import (
    JokersReread,
    Reshuffled,
    RummyEvent,
    Voided,
    VoidReason,
    WentOut,
)
from kaluki.games.rummy.moves import (
    CODEC,
    Call,
    Discard,
    Draw,
    Pass,
    RummyMove,
    Stalemate,
    Take,
    TurnMove,
)
from kaluki.games.rummy.pack import shortage
from kaluki.games.rummy.refusals import expected, why_no_discard, why_no_stalemate, why_void
from kaluki.games.rummy.scores.standings import HandResult
from kaluki.games.rummy.search.legal_moves import turn_moves
from kaluki.games.rummy.search.look_ahead import advance, can_finish, unmet_requirements
from kaluki.games.rummy.state import Ending, State
from kaluki.games.rummy.turns.opening import opening_of
from kaluki.games.rummy.turns.readings import under_any_reading
from kaluki.games.rummy.turns.turn import Turn, refuse_move
from kaluki.games.seats import clockwise, put
from kaluki.rulesets.ruleset import Breaches, RuleSet


def apply(state: State, seat: int, move: RummyMove, rereads: bool = True) -> State | Refusal:
    """Make a move. Without `rereads`, each unpinned joker keeps its first reading."""
    in_turn, in_order = _is_in_turn(state, seat, move), _is_in_order(state, seat, move)
    if state.void_reason and state.phase not in move.phases:
        return refuse_move(state.rules, why_void=why_void(state.void_reason))
    if not (in_turn and in_order):
        name = state.players[seat]
        refusal = refuse_move(
            state.rules, in_turn=in_turn, in_order=in_order, player=name, expected=expected(state)
        )
        return Refusal(refusal.breaches[:1])
    after = carry_out(state, seat, move, rereads)
    if state.seed is None and not isinstance(after, Refusal):
        problem = shortage(state.rules, after.all_cards)
        # A faulty pack is a fault only once, since the players may go on with it.
        if problem and problem != shortage(state.rules, state.all_cards):
            return refuse_move(state.rules, missing=problem)
    return after


def _is_in_turn(state: State, seat: int, move: RummyMove) -> bool:
    if seat == state.in_turn:
        return not isinstance(move, Call)
    return not state.standings.out[seat] if isinstance(move, (Call, Pass)) else state.hand_is_over


def _is_in_order(state: State, seat: int, move: RummyMove) -> bool:
    if state.phase not in move.phases or (seat == state.in_turn and isinstance(move, Pass)):
        return False
    return not state.over or isinstance(move, moves.BuyIn)


def carry_out(state: State, seat: int, move: RummyMove, rereads: bool) -> State | Refusal:
    """Make a move that is in turn and in order, without asking whether the pack has its cards."""
    if state.events:
        state = state._replace(events=())
    match move:
        case Discard() | moves.Lay() | moves.Add() | moves.Swap():
            return _play(state, move, rereads)
        case Draw() | Take():
            return _draw(state, move)
        case Call():
            return _call(state, seat)
        case Pass():
            return state._replace(callers=tuple(each for each in state.callers if each != seat))
        case moves.Allow():
            return _allow(state)
        case Stalemate():
            return _stalemate(state)
        case moves.BuyIn():
            return _buy_in(state, seat)
        case moves.Retire():
            return _retire(state, seat)
        case Deal():
            return _deal(state)
    assert_never(move)


def allows(state: State, seat: int, move: RummyMove) -> bool:
    if not (_is_in_turn(state, seat, move) and _is_in_order(state, seat, move)):
        return False
    if isinstance(move, (Draw, Take)) and not move.card:
        return _may_draw(state, from_discards=isinstance(move, Take))
    return not isinstance(apply(state, seat, move), Refusal)


def legal_moves(state: State) -> list[RummyMove]:
    seat, bare = state.to_act, _bare_moves(state.phase, not state.turn and state.is_stalemate)
    if state.hand_is_over:
        # The deal is offered only once every buy-in is settled.
        bare = [m for m in bare if isinstance(m, Deal) != bool(state.standings.may_buy_in)]
    allowed = [move for move in bare if allows(state, seat, move)]
    return [*turn_moves(state.turn), *allowed] if state.turn else allowed


@cache
def _bare_moves(phase: str, is_stalemate: bool) -> list[RummyMove]:
    return [move for move in CODEC.bare_moves(phase) if is_stalemate or move != Stalemate()]


def _may_draw(state: State, from_discards: bool) -> bool:
    """Tell whether `_draw` would accept the draw, without the cost of making it."""
    if _draw_breaches(state.rules, from_discards, state.in_turn in state.opened):
        return False
    if not from_discards:
        return True
    top = state.discards[-1:]
    if not (top and state.may_take) or top == (UNSEEN,):
        return False
    return can_finish(state.start_turn(state.hands[state.in_turn] + top, top[0]))


@lru_cache(maxsize=64)
def _draw_breaches(rules: RuleSet, from_discards: bool, opened: bool) -> Breaches:
    return rules.scope("draw").check(Record(from_discards=from_discards, opened=opened))


def _deal(state: State) -> State | Refusal:
    state = state._replace(standings=state.standings.retire(*state.standings.just_out))
    if state.over:
        return refuse_move(state.rules, in_order=False, expected=expected(state))
    return deal(state)


def _stalemate(state: State) -> State | Refusal:
    if not state.is_stalemate:
        return refuse_move(state.rules, in_order=False, expected=why_no_stalemate(state))
    return void(state, VoidReason.STALEMATE)


def _buy_in(state: State, seat: int) -> State | Refusal:
    standings = state.standings.buy_in(seat, state.players[seat])
    if isinstance(standings, Refusal):
        return standings
    return state._replace(standings=standings, rules=standings.rules)


def _retire(state: State, seat: int) -> State | Refusal:
    if not state.standings.out[seat]:
        problem = f"{state.players[seat]} is still in, and has no buy-in to turn down"
        return refuse_move(state.rules, in_order=False, expected=problem)
    return state._replace(standings=state.standings.retire(seat))


def _restocked(state: State) -> State:
    """Shuffle the discards into a new stock, or make the hand void if that cannot be done."""
    if state.reshuffles >= state.rules["stock.reshuffles"] or len(state.discards) <= 1:
        return void(state, VoidReason.STOCK_RAN_OUT)
    return state._replace(
        stock=shuffle(state, state.discards[:-1]),
        discards=state.discards[-1:],
        shuffles=state.shuffles + 1,
        reshuffles=state.reshuffles + 1,
        events=(Reshuffled(),),
    )


def from_stock(state: State) -> tuple[State, Cards]:
    """Take the top card, after any reshuffle. If there is none, the hand is void."""
    state = state if state.stock else _restocked(state)
    return state._replace(stock=state.stock[:-1]), state.stock[-1:]


def _draw(state: State, move: Draw | Take) -> State | Refusal:
    seat, from_discards = state.in_turn, isinstance(move, Take)
    if breaches := _draw_breaches(state.rules, from_discards, seat in state.opened):
        return Refusal(breaches)
    if from_discards and not (state.discards and state.may_take):
        return refuse_move(state.rules, missing=why_no_discard(state))
    if not (from_discards or state.stock) and (state := _restocked(state)).hand_is_over:
        return state
    stock, discards = state.stock, state.discards
    if from_discards:
        top, discards = discards[-1], discards[:-1]
    else:
        top, stock = stock[-1], stock[:-1]
    if move.card and top not in (move.card, UNSEEN):
        return refuse_move(state.rules, missing=f"The card on top is {NAMES[top]}")
    card = move.card or top
    if from_discards and card == UNSEEN:
        return refuse_move(state.rules, missing="The top discard is not known, so name it")
    turn = state.start_turn((*state.hands[seat], card), card if from_discards else None)
    hands = put(state.hands, seat, turn.hand)
    after = state._replace(
        phase="meld", callers=(), turn=turn, hands=hands, stock=stock, discards=discards
    )
    if can_finish(turn):
        return after
    if from_discards:
        return Refusal(unmet_requirements(turn))
    # A rule against some discards can leave a player with nothing to throw.
    return void(after, VoidReason.NO_WAY_TO_END_THE_TURN)


def _call_breaches(state: State, seat: int) -> Breaches:
    case = Record(opened=seat in state.opened, calls_made=state.calls[seat])
    case["own_discard"] = seat == state.thrower
    return state.rules.scope("call").check(case)


def _call(state: State, seat: int) -> State | Refusal:
    if breaches := _call_breaches(state, seat):
        return Refusal(breaches)
    if not (state.discards and state.may_take):
        return refuse_move(state.rules, missing=why_no_discard(state))
    return state._replace(phase="called", callers=(seat,))


def _allow(state: State) -> State:
    caller = state.callers[0]
    drawn: Cards = state.discards[-1:]
    state = state._replace(discards=state.discards[:-1], phase="draw", callers=(), may_take=False)
    calls = put(state.calls, caller, state.calls[caller] + 1)
    state = state._replace(calls=calls, standings=state.standings.pay_for_calls(caller, 1))
    for _ in range(state.rules["call.extra_cards"]):
        state, extra = from_stock(state)
        if not extra:
            break
        drawn += extra
    return state._replace(hands=put(state.hands, caller, state.hands[caller] + drawn))


def _play(state: State, move: TurnMove, rereads: bool) -> State | Refusal:
    assert state.turn
    turn = under_any_reading(state.turn, move, advance) if rereads else advance(state.turn, move)
    if isinstance(turn, Refusal):
        return turn
    if not turn.reread:
        return after_play(state, turn, move)
    after = after_play(state._replace(table=turn.table), turn, move)
    if turn.reread == state.turn.reread:
        return after
    return after._replace(events=(JokersReread(turn.reread), *after.events))


def after_play(state: State, turn: Turn, move: TurnMove) -> State:
    """Bring the state up to date with a turn that already has the move in it."""
    thrown = (move.card,) if isinstance(move, Discard) else ()
    if thrown and turn.hand:
        return next_turn(state, turn, thrown)
    state = state._replace(
        turn=turn,
        hands=put(state.hands, state.in_turn, turn.hand),
        table=turn.table,
        owners=state.owners + (state.in_turn,) * (len(turn.table) - len(state.owners)),
        discards=state.discards + thrown,
    )
    return state if turn.hand else _go_out(state, turn)


def next_turn(state: State, turn: Turn, thrown: Cards = ()) -> State:
    seat, is_open, has_laid = state.in_turn, turn.is_open, any(turn.laid)
    if is_open and not turn.opened:
        opening = opening_of(state.rules, turn.new_melds, turn.moment)
        points = state.rules.scope("opening").reckon("opening_points", opening)
        most = state.rules.game.scope("opening").givens["highest_opening"].type.high
        state = state._replace(highest_opening=max(state.highest_opening, min(points, most)))
    state = state._replace(
        phase="draw",
        turn=None,
        hands=put(state.hands, seat, turn.hand),
        discards=state.discards + thrown,
        opened=state.opened | {seat} if is_open else state.opened,
        has_laid=state.has_laid | {seat} if has_laid else state.has_laid,
        idle_turns=0 if has_laid else state.idle_turns + 1,
        rounds=put(state.rounds, seat, state.rounds[seat] + 1),
        in_turn=next_playing(state, seat),
        thrower=seat,
        may_take=True,
    )
    others = clockwise(state.in_turn, len(state.players))[1:] if state.rules["call.limit"] else []
    callers = (s for s in others if not state.standings.out[s] and not _call_breaches(state, s))
    return state._replace(callers=tuple(callers)) if others else state


def _go_out(state: State, turn: Turn) -> State:
    rules, seat = state.rules, state.in_turn
    finish = Record(at_once=seat not in state.has_laid, added=any(turn.changes))
    kaluki = bool(rules.scope("finish").reckon("is_kaluki", finish))
    unopened = set(range(len(state.players))) - state.opened - {seat}
    outcome = HandResult(seat, state.hands, kaluki, unopened, turn.moment.round)
    scored = state._replace(
        standings=state.standings.after_hand(outcome),
        opened=state.opened | {seat},
        ending=Ending(state.standings, outcome),
    )
    return _end_hand(scored, WentOut(seat, kaluki, any(UNSEEN in hand for hand in state.hands)))


def void(state: State, reason: VoidReason) -> State:
    return _end_hand(state._replace(void_reason=reason), Voided(reason))


def _end_hand(state: State, event: RummyEvent) -> State:
    dealer = (state.dealer + 1) % len(state.players)
    return state._replace(phase="between", turn=None, callers=(), dealer=dealer, events=(event,))
