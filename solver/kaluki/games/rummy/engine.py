"""Apply moves to a match, and list the legal ones by the same checks."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from kaluki.cards import NAMES, UNSEEN, Cards
from kaluki.formulas.evaluate import Record
from kaluki.games.moves import Move, Refusal, clockwise, put
from kaluki.games.rummy.deal import deal, next_playing, shuffle
from kaluki.games.rummy.pack import shortage
from kaluki.games.rummy.scores.standings import HandResult
from kaluki.games.rummy.search.legal_moves import turn_moves
from kaluki.games.rummy.search.look_ahead import advance, can_finish, unmet_duties
from kaluki.games.rummy.state import Ending, State
from kaluki.games.rummy.turns.opening import opening_of
from kaluki.games.rummy.turns.turn import Turn, move_breaches
from kaluki.rulesets.ruleset import Breaches, RuleSet

STOCK_RAN_OUT = "The stock has run out"
_DRAWS = ("draw", "take")
_VERBS = {
    "between": ("deal", "buy-in", "retire"),
    "draw": ("draw", "take", "call", "pass"),
    "called": ("allow", "take"),
    "meld": ("meld", "add", "swap", "discard"),
}


def apply(state: State, move: Move) -> State | Refusal:
    if state.why_void and move.verb not in _VERBS["between"]:
        return Refusal(move_breaches(state.rules, why_void=state.why_void))
    in_order = move.verb in _VERBS[state.phase] and not (state.over and move.verb != "buy-in")
    if move.verb == "pass" and move.seat == state.seat:
        in_turn, in_order = True, False
    elif move.verb in ("call", "pass"):
        in_turn = move.seat != state.seat and not state.standings.out[move.seat]
    else:
        in_turn = state.phase == "between" or move.seat == state.seat
    if not (in_turn and in_order):
        name = state.players[move.seat]
        breaches = move_breaches(
            state.rules, in_turn=in_turn, in_order=in_order, player=name, expected=state.expected
        )
        return Refusal(breaches[:1])
    after = carry_out(state, move)
    if state.seed is None and not isinstance(after, Refusal):
        problem = shortage(state.rules, after.all_cards)
        # A faulty pack is a fault once, and the table may play on with it.
        if problem and problem != shortage(state.rules, state.all_cards):
            return Refusal(move_breaches(state.rules, missing=problem))
    return after


def carry_out(state: State, move: Move) -> State | Refusal:
    """A move that is in turn and in order, without asking whether the pack has its cards."""
    return _HANDLERS[move.verb](state._replace(news="") if state.news else state, move)


def allows(state: State, move: Move) -> bool:
    return not isinstance(apply(state, move), Refusal)


def legal_moves(state: State) -> list[Move]:
    """For the player to act."""
    if state.turn:
        return turn_moves(state.turn, state.seat)
    seat = state.to_act
    if state.phase == "draw" and seat == state.seat:
        return [Move(verb, seat=seat) for verb in _DRAWS if _may_draw(state, verb)]
    if state.phase == "between":
        verbs: Sequence[str] = ("buy-in", "retire") if state.standings.may_buy_in else ("deal",)
    else:
        verbs = _VERBS[state.phase]
    moves = [Move(verb, seat=seat) for verb in verbs]
    return [move for move in moves if allows(state, move)]


def _may_draw(state: State, verb: str) -> bool:
    """What `_draw` would say, without the cost of drawing."""
    if _draw_breaches(state.rules, verb == "take", state.seat in state.opened):
        return False
    if verb == "draw":
        return True
    top = state.discards[-1:]
    if not (top and state.may_take) or top == (UNSEEN,):
        return False
    return can_finish(state.start_turn(state.hands[state.seat] + top, top[0]))


@lru_cache(maxsize=64)
def _draw_breaches(rules: RuleSet, from_discards: bool, opened: bool) -> Breaches:
    return rules.scope("draw").check(Record(from_discards=from_discards, opened=opened))


def _missing(state: State, problem: str) -> Refusal | None:
    return Refusal(move_breaches(state.rules, missing=problem)) if problem else None


def _deal(state: State, move: Move) -> State | Refusal:
    state = state._replace(standings=state.standings.retire(*state.standings.just_out))
    if state.over:
        return Refusal(move_breaches(state.rules, in_order=False, expected=state.expected))
    return deal(state)


def _buy_in(state: State, move: Move) -> State | Refusal:
    standings = state.standings.buy_in(move.seat, state.players[move.seat])
    return standings if isinstance(standings, Refusal) else state._replace(standings=standings)


def _retire(state: State, move: Move) -> State | Refusal:
    if not state.standings.out[move.seat]:
        expected = f"{state.players[move.seat]} is still in, and has no buy-in to turn down"
        return Refusal(move_breaches(state.rules, in_order=False, expected=expected))
    return state._replace(standings=state.standings.retire(move.seat))


def from_stock(state: State) -> tuple[State, Cards]:
    """The top card, after any reshuffle; or none, and a void hand."""
    if not state.stock:
        if state.reshuffles >= state.rules["stock.reshuffles"] or len(state.discards) <= 1:
            return void(state, STOCK_RAN_OUT), ()
        state = state._replace(
            stock=shuffle(state, state.discards[:-1]),
            discards=state.discards[-1:],
            shuffles=state.shuffles + 1,
            reshuffles=state.reshuffles + 1,
            news="The discards are shuffled into a new stock.",
        )
    return state._replace(stock=state.stock[:-1]), state.stock[-1:]


def _why_no_discard(state: State) -> str:
    return "No card is turned up" if state.may_take else "The top discard has gone to the caller"


def _draw(state: State, move: Move) -> State | Refusal:
    from_discards = move.verb == "take"
    if breaches := _draw_breaches(state.rules, from_discards, state.seat in state.opened):
        return Refusal(breaches)
    if not from_discards:
        state, drawn = from_stock(state)
        if not drawn:
            return state
    elif state.discards and state.may_take:
        state, drawn = state._replace(discards=state.discards[:-1]), state.discards[-1:]
    else:
        return Refusal(move_breaches(state.rules, missing=_why_no_discard(state)))
    if move.cards and drawn not in (move.cards, (UNSEEN,)):
        return Refusal(move_breaches(state.rules, missing=f"The card on top is {NAMES[drawn[0]]}"))
    drawn = move.cards or drawn
    if from_discards and drawn == (UNSEEN,):
        return Refusal(
            move_breaches(state.rules, missing="The top discard is not known, so name it")
        )
    turn = state.start_turn(state.hands[state.seat] + drawn, drawn[0] if from_discards else None)
    if can_finish(turn):
        hands = put(state.hands, state.seat, turn.hand)
        return state._replace(phase="meld", callers=(), turn=turn, hands=hands)
    if from_discards:
        return Refusal(unmet_duties(turn))
    # A rule against some discards can leave a player with nothing to throw.
    return void(with_turn(state, turn), "The rules leave no way to end this turn")


def _call_breaches(state: State, seat: int) -> Breaches:
    case = Record(opened=seat in state.opened, calls_made=state.calls[seat])
    case["own_discard"] = seat == state.thrower
    return state.rules.scope("call").check(case)


def _call(state: State, move: Move) -> State | Refusal:
    if breaches := _call_breaches(state, move.seat):
        return Refusal(breaches)
    gone = "" if state.discards and state.may_take else _why_no_discard(state)
    return _missing(state, gone) or state._replace(phase="called", callers=(move.seat,))


def _pass(state: State, move: Move) -> State | Refusal:
    return state._replace(callers=tuple(seat for seat in state.callers if seat != move.seat))


def _allow(state: State, move: Move) -> State | Refusal:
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


def with_turn(state: State, turn: Turn) -> State:
    owners = state.owners + (state.seat,) * (len(turn.table) - len(state.owners))
    hands = put(state.hands, state.seat, turn.hand)
    return state._replace(turn=turn, hands=hands, table=turn.table, owners=owners)


def _play(state: State, move: Move) -> State | Refusal:
    assert state.turn
    turn = advance(state.turn, move)
    return turn if isinstance(turn, Refusal) else after_play(state, turn, move)


def after_play(state: State, turn: Turn, move: Move) -> State:
    """`turn` has the move in it already."""
    state = with_turn(state, turn)
    if move.verb == "discard":
        state = state._replace(discards=state.discards + move.cards)
    if not turn.hand:
        return _go_out(state, turn)
    return next_turn(state, turn) if move.verb == "discard" else state


def next_turn(state: State, turn: Turn) -> State:
    seat, is_open = state.seat, turn.is_open
    if is_open and not turn.opened:
        opening = opening_of(state.rules, turn.new_melds, turn.moment)
        points = state.rules.scope("opening").reckon("opening_points", opening)
        most = state.rules.game.scope("opening").givens["highest_opening"].type.high
        state = state._replace(highest_opening=max(state.highest_opening, min(points, most)))
    state = state._replace(
        phase="draw",
        turn=None,
        opened=state.opened | {seat} if is_open else state.opened,
        has_laid=state.has_laid | {seat} if any(turn.laid) else state.has_laid,
        rounds=put(state.rounds, seat, state.rounds[seat] + 1),
        seat=next_playing(state, seat),
        thrower=seat,
        may_take=True,
    )
    others = clockwise(state.seat, len(state.players))[1:] if state.rules["call.limit"] else []
    callers = (s for s in others if not state.standings.out[s] and not _call_breaches(state, s))
    return state._replace(callers=tuple(callers)) if others else state


def _go_out(state: State, turn: Turn) -> State:
    rules, seat = state.rules, state.seat
    finish = Record(at_once=seat not in state.has_laid, added=any(turn.changes))
    kaluki = bool(rules.scope("finish").reckon("is_kaluki", finish))
    unopened = set(range(len(state.players))) - state.opened - {seat}
    outcome = HandResult(seat, state.hands, kaluki, unopened, turn.moment.round)
    news = f"{state.players[seat]} goes out{' with a kaluki' if kaluki else ''}."
    if any(UNSEEN in hand for hand in state.hands):
        news += " Cards that nobody saw are not scored."
    scored = state._replace(
        standings=state.standings.after_hand(outcome),
        opened=state.opened | {seat},
        ending=Ending(state.standings, outcome),
    )
    return _end_hand(scored, news)


def void(state: State, why: str) -> State:
    return _end_hand(state._replace(why_void=why), f"{why}, so the hand is void.")


def _end_hand(state: State, news: str) -> State:
    dealer = (state.dealer + 1) % len(state.players)
    return state._replace(phase="between", turn=None, callers=(), dealer=dealer, news=news)


_HANDLERS: dict[str, Callable[[State, Move], State | Refusal]] = {
    "deal": _deal,
    "buy-in": _buy_in,
    "retire": _retire,
    "draw": _draw,
    "take": _draw,
    "call": _call,
    "pass": _pass,
    "allow": _allow,
    **dict.fromkeys(_VERBS["meld"], _play),
}
