"""Move the cards as the players did, whatever the rules say, and move them back.

Each function gives None where the cards are not there to be moved.
"""

from collections import Counter

from kaluki.cards import JOKER, UNSEEN, Cards, is_wild, unpinned
from kaluki.games.codec import cards_of
from kaluki.games.rummy.engine import after_play
from kaluki.games.rummy.melds.changes import add_cards, swap_cards
from kaluki.games.rummy.melds.judge import MeldJudge, TableJudge
from kaluki.games.rummy.melds.shapes import Meld, on_table
from kaluki.games.rummy.moves import Add, Discard, Draw, Lay, TableMove, Take, TurnMove
from kaluki.games.rummy.state import State
from kaluki.games.rummy.stock import from_stock
from kaluki.games.rummy.turns.turn import Turn, without
from kaluki.games.seats import put
from kaluki.rulesets.ruleset import RuleSet


def as_it_lies(rules: RuleSet, cards: Cards) -> Meld:
    """Return the table meld that these cards make, or else the nearest illegal one."""
    judge = rules.part(TableJudge)
    meld: Meld = judge.nearest_case(judge.as_laid(cards)).source
    return on_table(meld)


def afresh(state: State, is_opening: bool = False) -> State:
    """Let the turn go on with nothing owed for what has been done in it."""
    if not state.turn:
        return state
    if is_opening or state.turn.is_open:
        state = state._replace(opened=state.opened | {state.in_turn})
    return state._replace(turn=state.start_turn(state.hands[state.in_turn], None))


def with_cards(state: State, seat: int, hand: Cards) -> State:
    state = state._replace(hands=put(state.hands, seat, hand))
    if state.turn and seat == state.in_turn:
        # The moves so far were made from another hand, so they cannot be read again.
        return state._replace(turn=state.turn._replace(hand=hand, written=None))
    return state


def drawn(state: State, seat: int, move: Draw | Take) -> State | None:
    """Put the card into the hand, without changing whose turn it is."""
    if isinstance(move, Draw):
        state, cards = from_stock(state)
    else:
        # Nobody can call a card that is gone.
        state = state._replace(phase="meld" if state.turn else "draw", callers=())
        state, cards = state._replace(discards=state.discards[:-1]), state.discards[-1:]
    if not cards or (move.card and cards[0] not in (move.card, UNSEEN)):
        return None
    return with_cards(state, seat, state.hands[seat] + (cards_of(move) or cards))


def begun(state: State) -> State:
    """Begin the turn, so that its player may meld or discard."""
    turn = state.start_turn(state.hands[state.in_turn], None)
    return state._replace(phase="meld", callers=(), turn=turn)


def played(state: State, move: TurnMove) -> State | None:
    """Force a meld, an addition, a swap or a discard by the player in turn."""
    assert state.turn
    lays = not isinstance(move, Discard) or any(state.turn.laid)
    state = afresh(state, is_opening=lays)
    assert state.turn
    hand, lacking = without(state.turn.hand, cards_of(move))
    if lacking or not (turn := _laid(state.turn._replace(hand=hand), move)):
        return None
    return afresh(after_play(state, turn, move))


def _laid(turn: Turn, move: TurnMove) -> Turn | None:
    rules = turn.rules
    if isinstance(move, Discard):
        return turn
    if isinstance(move, Lay):
        readings = rules.part(MeldJudge).as_laid(move.cards).readings
        meld = on_table(readings[0].meld) if readings else as_it_lies(rules, move.cards)
        return turn._replace(table=(*turn.table, meld))
    if not 0 <= move.meld < len(turn.table):
        return None
    before = turn.table[move.meld]
    if isinstance(move, Add):
        after = add_cards(rules, before, move.cards, own=False).after
    elif (after := swap_cards(rules, before, move.cards, own=False).after) == before:
        jokers = [place for place, card in enumerate(before.cards) if is_wild(card)]
        if not jokers:
            return None
        place = jokers[0]
        after = as_it_lies(rules, before.cards[:place] + move.cards + before.cards[place + 1 :])
    freed = len(before.cards) + len(move.cards) - len(after.cards)
    return turn._replace(hand=turn.hand + (JOKER,) * freed, table=put(turn.table, move.meld, after))


def laid_out_of_turn(state: State, seat: int, move: TableMove) -> State | None:
    """Force a meld, an addition or a swap by another player, and let the turn go on."""
    after = played(begun(afresh(state)._replace(in_turn=seat)), move)
    if not after or after.hand_is_over:
        return after
    after = after._replace(in_turn=state.in_turn, phase=state.phase, callers=state.callers)
    if state.turn and not state.turn.new_melds:
        own = tuple(owner == state.in_turn for owner in after.owners)
        return after._replace(turn=state.turn._replace(table=after.table, own=own, written=None))
    return begun(after) if state.turn else after._replace(turn=None)


def discarded_out_of_turn(state: State, seat: int, move: Discard) -> State | None:
    hand, lacking = without(state.hands[seat], [move.card])
    if lacking or not hand:
        return None
    return with_cards(state, seat, hand)._replace(discards=(*state.discards, move.card))


def _holding(state: State, cards: Cards, owner: int | None = None) -> int | None:
    """Return the index of the last meld on the table that holds these cards."""
    wanted = Counter(map(unpinned, cards))
    for index in reversed(range(len(state.table))):
        is_theirs = owner in (None, state.owners[index])
        if is_theirs and wanted <= Counter(map(unpinned, state.table[index].cards)):
            return index
    return None


def _without_meld(state: State, index: int, cards: Cards) -> State:
    """Take a meld off the table. All but these `cards` of it go under the discards."""
    rest, _ = without(tuple(map(unpinned, state.table[index].cards)), cards)
    return state._replace(
        table=state.table[:index] + state.table[index + 1 :],
        owners=state.owners[:index] + state.owners[index + 1 :],
        discards=rest + state.discards,
    )


def _given_back(state: State, seat: int, cards: Cards) -> State:
    return with_cards(state, seat, state.hands[seat] + tuple(map(unpinned, cards)))


def meld_picked_up(state: State, seat: int, cards: Cards) -> State | None:
    if (index := _holding(state, cards, seat)) is None:
        return None
    return _given_back(_without_meld(state, index, cards), seat, cards)


def addition_picked_up(state: State, seat: int, cards: Cards, meld: Meld) -> State | None:
    """Restore `meld` and give the cards back. Any added since go under the discards."""
    if (index := _holding(state, meld.cards + cards)) is None:
        return None
    since, _ = without(tuple(map(unpinned, state.table[index].cards)), meld.cards + cards)
    state = state._replace(table=put(state.table, index, meld), discards=since + state.discards)
    return _given_back(state, seat, cards)


def joker_put_back(state: State, seat: int, cards: Cards, meld: Meld) -> State | None:
    """Undo a swap, if the player still holds the joker and its meld is as the swap left it."""
    naturals = tuple(card for card in meld.cards if not is_wild(card))
    if (index := _holding(state, naturals + cards)) is None:
        return None
    now, jokers_then = state.table[index].cards, len(meld.cards) - len(naturals)
    jokers_now = sum(map(is_wild, now))
    hand, lacking = without(state.hands[seat], (JOKER,) * (jokers_then - jokers_now))
    if lacking or jokers_now >= jokers_then or len(now) - jokers_now != len(naturals + cards):
        return None
    return with_cards(state._replace(table=put(state.table, index, meld)), seat, hand + cards)


def card_put_back(state: State, seat: int, move: Draw | Take, before: State) -> State | None:
    """Put back the card that a draw took from `before`, if the player still holds it."""
    pile = before.stock if isinstance(move, Draw) else before.discards
    card = cards_of(move) or pile[-1:]
    hand, lacking = without(state.hands[seat], card)
    if lacking or not (card and hand):
        return None
    state = with_cards(state, seat, hand)
    if isinstance(move, Draw):
        return state._replace(stock=state.stock + card)
    return state._replace(discards=state.discards + card)
