"""Choose the careful bot's moves, and give a reason for each.

The bot opens as soon as it can, with no more than it must. It holds its other melds until it can
go out, or somebody else is about to. Cards in hand can be arranged anew, and give nobody a place
to add.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import inf
from random import Random

from kaluki.cards import JOKER, NAMES, Card, in_hand_order, unpinned
from kaluki.games.moves import Advice, Deal
from kaluki.games.rummy.bots.careful.card_count import CardCount, History, turns_left
from kaluki.games.rummy.bots.careful.outlook import HandValue, Outlook
from kaluki.games.rummy.bots.careful.partials import Partials
from kaluki.games.rummy.bots.careful.rival import Rival
from kaluki.games.rummy.bots.careful.whole_contract import needs_every_card, places_filled
from kaluki.games.rummy.deal import next_playing
from kaluki.games.rummy.engine import legal_moves
from kaluki.games.rummy.melds.judge import penalty
from kaluki.games.rummy.moves import (
    Allow,
    BuyIn,
    Call,
    Discard,
    Draw,
    Pass,
    RummyMove,
    Stalemate,
    TableMove,
    Take,
)
from kaluki.games.rummy.search.best_play import best_plan, can_open, openings
from kaluki.games.rummy.search.look_ahead import advance
from kaluki.games.rummy.state import State
from kaluki.games.rummy.turns.turn import Turn, can_end_now, legal_discards, played, without
from kaluki.wording import count, listed

# Worth is counted in cards that can be laid. These weights were chosen by self-play.
_WORTH_TAKING, _WORTH_CALLING = 0.9, 1.2
_FEEDING = 2.5  # It costs this to throw a card that the next player surely wants.
_OFFERING = 40.0  # It costs this to leave a table to which any card could be added.
_A_POINT_THROWN, _A_POINT_THROWN_IN_DANGER, _A_POINT_LAID = 0.002, 0.015, 0.03
_FEW_CARDS = 3
_TURNS_TO_SPARE = 14  # With fewer left for each player, more calls would use up the stock.
_OPENINGS_WEIGHED = 8
_WORTH_A_WARNING = 0.15  # The next player must be this much likelier to want a card.
_MOST_HELPERS_NAMED = 6


def advise(state: State, history: History, chance: Random) -> Advice[RummyMove]:
    seat = state.to_act
    if state.phase == "between":
        if state.standings.may_buy_in:
            return Advice(BuyIn(), "It keeps you in the match.")
        return Advice(Deal(), "The hand is over.")
    if state.is_stalemate and seat == state.in_turn and not state.turn:
        return Advice(Stalemate(), "No card has been laid for so long that the hand may never end.")
    if state.phase == "called-late":
        return Advice(Allow(), "You have drawn, so the discard is no longer yours to take.")
    player = _Adviser(state, seat, history)
    if state.turn and seat == state.in_turn:
        return player.in_turn(state.turn)
    return player.about_the_discard()


def advise_a_learner(state: State, history: History, chance: Random) -> Advice[RummyMove]:
    """Advise as the careful bot plays, but hold back nothing that can be laid."""
    advice, turn = advise(state, history, chance), state.turn
    if not (isinstance(advice.move, Discard) and turn and turn.is_open):
        return advice
    move = _first_legal(turn, _planned(turn))
    return Advice(move, "Cards on the table cannot count against you.") if move else advice


class _Adviser:
    def __init__(self, state: State, seat: int, history: History) -> None:
        self._state, self._seat, self._history = state, seat, history
        self._count = CardCount(state, seat, history)

    def about_the_discard(self) -> Advice[RummyMove]:
        state, legal = self._state, legal_moves(self._state)
        is_a_call = self._seat != state.in_turn
        get = Call() if is_a_call else Take()
        decline = Pass() if is_a_call else Allow() if state.phase == "called" else Draw()
        if get not in legal:
            return Advice(decline, "The rules let you have no discard now.")
        if decline not in legal:
            return Advice(get, "The rules leave no other move.")
        top = state.discards[-1]
        turn = state._replace(in_turn=self._seat).start_turn((*state.hands[self._seat], top), top)
        reason = self._why_wanted(turn, top, is_a_call)
        if not reason:
            return Advice(decline, f"{NAMES[top]} does too little for your hand.")
        if is_a_call and turns_left(state) < _TURNS_TO_SPARE and not _completes_opening(turn):
            return Advice(decline, "Calls use up the stock, and too little of it is left.")
        return Advice(get, reason)

    def _why_wanted(self, turn: Turn, top: Card, is_a_call: bool) -> str:
        if needs_every_card(turn):
            return "" if is_a_call else _why_the_contract_wants(turn, top)
        outlook, name = Outlook(turn, self._count), NAMES[top]
        if not is_a_call:
            if _goes_out(turn, outlook):
                return f"With {name} you can go out."
            if _completes_opening(turn):
                return f"With {name} you can open."
        as_it_is = outlook.without(top)
        others = outlook.after_discards(set(turn.hand) - {top, JOKER} or {top})
        best = max(others.values(), key=lambda estimate: estimate.worth)
        if best.worth - as_it_is.worth < (_WORTH_CALLING if is_a_call else _WORTH_TAKING):
            return ""
        if turn.opened and best.loose < as_it_is.loose:
            return f"With {name}, {count(as_it_is.loose - best.loose, 'more card')} can be laid."
        return f"{name} brings you nearer to {'going out' if turn.opened else 'opening'}."

    def in_turn(self, turn: Turn) -> Advice[RummyMove]:
        if needs_every_card(turn):
            return _toward_the_whole_contract(turn)
        outlook, threat = Outlook(turn, self._count), self._threat()
        if _goes_out(turn, outlook) and (move := _first_legal(turn, _planned(turn))):
            return Advice(move, "You can go out in this turn.")
        if not turn.is_open and (move := self._toward_opening(turn)):
            return Advice(move, "Of the ways to open, this leaves you the best hand.")
        if not can_end_now(turn) and (move := _first_legal(turn, _taken_first(turn))):
            return Advice(move, "The rules ask for more before you may discard.")
        if turn.is_open and outlook.loose < len(turn.hand):
            if not outlook.may_meld and (move := _first_legal(turn, _planned(turn))):
                return Advice(move, "No new meld can be laid now, so there is no reason to wait.")
            if threat and (move := self._shedding(turn, outlook)):
                return Advice(move, f"{threat}, so shed points.")
        return self._discard(turn, outlook, threat)

    def _threat(self) -> str:
        """Say who may be about to go out, if anybody."""
        state = self._state
        sizes = sorted((len(state.hands[seat]), seat) for seat in state.opened - {self._seat})
        if not sizes or sizes[0][0] > _FEW_CARDS:
            return ""
        cards, seat = sizes[0]
        return f"{state.players[seat]} has only {count(cards, 'card')} left"

    def _toward_opening(self, turn: Turn) -> TableMove | None:
        if not (turn.new_melds or can_open(turn)):
            return None
        found = islice(openings(turn), _OPENINGS_WEIGHED)
        ways = [(moves, after) for moves, after in found if moves and can_end_now(after)]
        if ways[1:]:
            ways.sort(key=lambda way: -self._worth(way[1]))
        best = _first_legal(turn, (moves[0] for moves, _ in ways))
        return best or _first_legal(turn, _planned(turn))

    def _worth(self, turn: Turn, outlook: Outlook | None = None) -> float:
        """Return the hand's worth, less what the table offers to the others."""
        if not turn.hand:
            return inf
        partials = turn.rules.part(Partials)
        offered = {card for meld in turn.table for card in partials.usable_on(meld, own=False)}
        share = self._count.copies(offered) / self._count.total
        return (outlook or Outlook(turn, self._count)).best() - _OFFERING * share

    def _shedding(self, turn: Turn, outlook: Outlook) -> TableMove | None:
        """Return a step of the best play that saves more in points than it costs in chances."""
        now = self._worth(turn, outlook)
        for move in _planned(turn):
            after = played(turn, [move])
            if after and can_end_now(after):
                saved = sum(penalty(turn.rules, unpinned(card)) for card in move.cards)
                if self._worth(after) + _A_POINT_LAID * saved >= now:
                    return move
        return None

    def _discard(self, turn: Turn, outlook: Outlook, threat: str) -> Advice[RummyMove]:
        if not turn.hand[1:]:
            return Advice(Discard(turn.hand[0]), "It is your last card, so you go out.")
        legal = sorted(set(legal_discards(turn) or turn.hand))
        spare = [card for card in legal if card not in (JOKER, turn.took)]
        estimates = outlook.after_discards(spare or legal)
        follower = next_playing(self._state, self._seat)
        rival = Rival(self._state, follower, self._history, self._count)
        wanted = {card: rival.wants(card) for card in estimates}
        points = {card: penalty(turn.rules, card) for card in estimates}
        a_point = _A_POINT_THROWN_IN_DANGER if threat else _A_POINT_THROWN
        card = max(
            estimates, key=lambda c: estimates[c].worth + a_point * points[c] - _FEEDING * wanted[c]
        )
        idlest = max(estimates, key=lambda each: (estimates[each].worth, each == card))
        if wanted[idlest] > wanted[card] + _WORTH_A_WARNING:
            name = self._state.players[follower]
            reason = f"{NAMES[idlest]} does less for you, but {name} is likelier to want it."
        elif threat and points[card] > points[idlest]:
            reason = f"{threat}, so shed points."
        else:
            reason = f"It does little for {'your hand' if turn.is_open else 'your opening'}."
        if turn.is_open:
            reason += self._helpers_in_words(estimates[card])
            if estimates[card].loose < len(turn.hand) - 1:
                reason += " What you could lay can wait, so that you can still arrange it anew."
        return Advice(Discard(card), reason)

    def _helpers_in_words(self, estimate: HandValue) -> str:
        helpers = {c: gain for c, gain in estimate.helpers.items() if self._count.unseen[c]}
        best = sorted(helpers, key=lambda card: (card == JOKER, -helpers[card]))
        if not best:
            return ""
        names = listed((NAMES[card] for card in in_hand_order(best[:_MOST_HELPERS_NAMED])), "or")
        unseen = count(self._count.copies(helpers), "unseen card")
        which = ", such as" if best[_MOST_HELPERS_NAMED:] else ":"
        return f" Then {unseen} would help{which} {names}."


def _filled_after_discards(turn: Turn, cards: Iterable[Card]) -> dict[Card, float]:
    return {card: places_filled(turn, without(turn.hand, [card])[0]) for card in sorted(cards)}


def _why_the_contract_wants(turn: Turn, top: Card) -> str:
    if _planned(turn):
        return f"With {NAMES[top]} you can go out."
    filled = _filled_after_discards(turn, set(turn.hand))
    is_wanted = max(filled.values()) - filled[top] >= _WORTH_TAKING
    return f"{NAMES[top]} brings you nearer to laying your whole hand." if is_wanted else ""


def _toward_the_whole_contract(turn: Turn) -> Advice[RummyMove]:
    if move := _first_legal(turn, _planned(turn)):
        return Advice(move, "You can go out in this turn.")
    filled = _filled_after_discards(turn, set(legal_discards(turn) or turn.hand))
    card = max(filled, key=lambda each: (filled[each], penalty(turn.rules, each)))
    return Advice(Discard(card), "Your whole hand must make the contract, and this fits it least.")


def _goes_out(turn: Turn, outlook: Outlook) -> bool:
    plan = best_plan(turn) if outlook.loose <= 1 else None
    return plan is not None and len(plan.left) <= 1


def _completes_opening(turn: Turn) -> bool:
    """Tell whether the card just taken, which is the hand's last, is what lets it open."""
    before = turn._replace(hand=turn.hand[:-1], took=None)
    return not turn.opened and can_open(turn) and not can_open(before)


def _planned(turn: Turn) -> Sequence[TableMove]:
    plan = best_plan(turn)
    return plan.moves if plan else ()


def _taken_first(turn: Turn) -> Sequence[TableMove]:
    """Return the best play's moves. Any that use the taken card, as a rule may ask, come first."""
    return sorted(_planned(turn), key=lambda move: turn.took not in [*map(unpinned, move.cards)])


def _first_legal(turn: Turn, moves: Iterable[TableMove]) -> TableMove | None:
    return next((move for move in moves if isinstance(advance(turn, move), Turn)), None)
