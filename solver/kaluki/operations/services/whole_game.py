"""A game in which every card is given, played move by move. `start` and `move` share it."""

from collections.abc import Sequence
from typing import NotRequired

from kaluki.cards import DECK, NAMES, Cards, in_hand_order, names, spell
from kaluki.formats.names import seat_names
from kaluki.formats.records.stops_position import check_deck
from kaluki.games.moves import Move, Refusal
from kaluki.games.rummy import state as rummy
from kaluki.games.rummy.deal import begin_without_drawing
from kaluki.games.rummy.mistakes.forced_moves import with_cards
from kaluki.games.rummy.pack import require_supply
from kaluki.games.rummy.turns.turn import move_breaches, without
from kaluki.games.stops import state as stops
from kaluki.games.stops.engine import begin_round
from kaluki.operations.replies import CardName, Count, Verdict, judged
from kaluki.play.games import State, engine_for
from kaluki.rulesets.ruleset import Breaches, RuleSet


class TableReply(Verdict):
    hands: list[list[CardName]]
    turn: Count | None
    over: bool
    # Kaluki
    table: NotRequired[list[list[CardName]]]
    stock: NotRequired[Count]
    discards: NotRequired[Count]
    discard: NotRequired[CardName | None]
    scores: NotRequired[list[int]]
    # Caliente
    coins: NotRequired[list[int]]
    board: NotRequired[dict[str, int]]


def _after_the_deal(rules: RuleSet, players: int, dealer: int, deal: int) -> State:
    engine = engine_for(rules)
    state = engine.start(rules, seat_names(players), 0, dealer, frozenset())
    if isinstance(state, rummy.State):
        state = state._replace(standings=state.standings._replace(deals=deal - 1))
    else:
        state = state._replace(seed=None)  # so that the round waits for its hands
    dealt = engine.apply(state, Move("deal", seat=dealer))
    assert not isinstance(dealt, Refusal)
    return dealt


def dealt_as(
    rules: RuleSet,
    hands: Sequence[Cards],
    dealer: int,
    deal: int,
    stock: Cards,
    discards: Cards,
    spare: Cards,
) -> State:
    """The stock's top card comes first, and the top discard last."""
    state = _after_the_deal(rules, len(hands), dealer, deal)
    if isinstance(state, stops.State):
        check_deck(given := sum(hands, spare))
        aside = tuple(card for card in DECK if card not in given)
        return begin_round(state._replace(hands=tuple(hands), spare=spare, aside=aside))
    state = state._replace(hands=tuple(hands), stock=stock[::-1], discards=discards)
    require_supply(state.rules, state.all_cards)
    return begin_without_drawing(state) if state.turn else state


def made(state: State, move: Move) -> State | Refusal:
    """A `draw` or an `allow` names the cards that come from the stock, wherever they lie in it."""
    engine = engine_for(state.rules)
    if not (isinstance(state, rummy.State) and move.verb in ("draw", "allow") and move.cards):
        return engine.apply(state, move)
    after = engine.apply(state, move._replace(cards=()))
    if not isinstance(after, rummy.State) or after.phase == "between":
        return after
    seat = state.callers[0] if move.verb == "allow" else move.seat
    kept = len(state.hands[seat]) + (move.verb == "allow")
    hand, drawn = after.hands[seat][:kept], after.hands[seat][kept:]
    stock, lacking = without(after.stock + drawn, move.cards)
    if lacking or len(drawn) != len(move.cards):
        return Refusal(
            move_breaches(state.rules, missing=f"The stock cannot give {spell(move.cards)}")
        )
    return with_cards(after._replace(stock=stock), seat, hand + move.cards)


def table_reply(state: State, breaches: Breaches = ()) -> TableReply:
    is_over = state.hand_is_over
    in_turn = state.seat if isinstance(state, rummy.State) else state.to_act
    reply: TableReply = {
        "legal": not breaches,
        "hands": [names(in_hand_order(hand)) for hand in state.hands],
        "turn": None if is_over else in_turn,
        "over": is_over,
    }
    if isinstance(state, stops.State):
        reply["coins"], reply["board"] = list(state.bank.coins), state.bank.board
    else:
        reply["table"] = [names(meld.cards) for meld in state.table]
        reply["stock"], reply["discards"] = len(state.stock), len(state.discards)
        reply["discard"] = NAMES[state.discards[-1]] if state.discards else None
        reply["scores"] = list(state.standings.scores)
    return judged(breaches, reply)
