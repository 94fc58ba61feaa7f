"""Put Kaluki's moves, events and positions into words."""

from typing import Literal, TypedDict, assert_never

from kaluki.cards import NAMES, Cards, in_hand_order, is_wild, names, rank_after, rank_of, spell
from kaluki.games.codec import cards_of
from kaluki.games.moves import Deal, MadeMove
from kaluki.games.rummy import moves, refusals
from kaluki.games.rummy.events import (
    HandsCounted,
    JokersReread,
    KnownCardDrawn,
    Restocked,
    RummyEvent,
    Voided,
    VoidReason,
    WentOut,
)
from kaluki.games.rummy.moves import RummyMove, TableMove
from kaluki.games.rummy.scores.standings import Accounts
from kaluki.games.rummy.state import State
from kaluki.games.rummy.turns.opening import contract_for
from kaluki.games.rummy.turns.turn import Turn
from kaluki.games.seats import only_own
from kaluki.text.jokers import turns_on_a_joker
from kaluki.text.words import GameWords, SharedPosition, by_player, regular
from kaluki.wording import count

_UNSEEN_CARDS = " Cards that nobody saw are not scored."


class LaidMeld(TypedDict):
    cards: list[str]
    owner: int


class RummyPosition(SharedPosition, Accounts):
    game: Literal["rummy"]
    contract: str
    opened: list[int]
    table: list[LaidMeld]
    stock: int
    discard: str | None


def table_instruction(turn: Turn, move: TableMove) -> str:
    match move:
        case moves.Lay(cards):
            return f"Lay {spell(cards)}."
        case moves.Add(cards, meld):
            return f"Add {spell(cards)} to {spell(turn.table[meld].cards)}."
        case moves.Swap(cards, meld):
            return f"Swap {spell(cards)} for a joker in {spell(turn.table[meld].cards)}."
    assert_never(move)


class RummyWords(GameWords[State, RummyMove, RummyEvent, RummyPosition]):
    is_told_by_turns = True
    expected = staticmethod(refusals.expected)

    def event(self, state: State, event: RummyEvent) -> str:
        match event:
            case Restocked(is_shuffled):
                how = "shuffled into" if is_shuffled else "turned over as"
                return f"The discards are {how} a new stock."
            case KnownCardDrawn():
                return ""  # The players must remember the card themselves.
            case JokersReread(melds):
                return " ".join(turns_on_a_joker(melds))
            case WentOut(seat, is_kaluki, has_unseen_cards):
                words = f"{state.players[seat]} goes out{' with a kaluki' if is_kaluki else ''}."
                return words + _UNSEEN_CARDS if has_unseen_cards else words
            case HandsCounted(has_unseen_cards):
                words = "The stock has run out, so everybody counts their hand."
                return words + _UNSEEN_CARDS if has_unseen_cards else words
            case Voided(VoidReason.STALEMATE):
                return _stalemate(state)
            case Voided(reason):
                return f"{refusals.why_void(reason)}, so the hand is void."
        assert_never(event)

    def prompt(self, state: State, you: int) -> str:
        top = NAMES[state.discards[-1]] if state.discards else ""
        if state.hand_is_over and you in state.standings.may_buy_in:
            return "You are over the limit. Buy in, or retire?"
        if state.phase == "called":
            caller = state.players[state.callers[0]]
            return f"{caller} calls {top}. Allow it, or take the card yourself."
        if state.phase == "called-late":
            return f"{state.players[state.callers[0]]} calls {top}. Allow it, and then play on."
        if state.callers:
            return f"It is not your turn, but you may call the discard, {top}. Do you want it?"
        if state.phase == "draw":
            return f"Your turn. The top discard is {top}." if top else "Your turn."
        if state.turn:
            return "Tap cards to lay them, or one to discard it."
        return super().prompt(state, you)

    def told(self, move: RummyMove) -> tuple[str, str]:
        cards = spell(cards_of(move))
        match move:
            case moves.Call() | moves.Pass() | moves.Retire() | Deal():
                return regular(move.verb)
            case moves.Draw() | moves.Discard():
                return regular(move.verb, cards)
            case moves.Take():
                return regular("take", f"the discard {cards}")
            case moves.Lay():
                return regular("lay", cards)
            case moves.Add():
                return regular("lay", f"off {cards}")
            case moves.Swap():
                return regular("win", f"a joker with {cards}")
            case moves.Allow():
                return regular("allow", "the call")
            case moves.Stalemate():
                return regular("declare", "a stalemate")
            case moves.BuyIn():
                return regular("buy", "in")
        assert_never(move)

    def instruction(self, state: State, move: RummyMove) -> str:
        if state.turn and isinstance(move, TableMove):
            return table_instruction(state.turn, move)
        if isinstance(move, moves.Draw | moves.Take):
            return "Draw from the stock." if isinstance(move, moves.Draw) else "Take the discard."
        return super().instruction(state, move)

    def as_seen_by(self, after: State, made: MadeMove[RummyMove], seat: int | None) -> RummyMove:
        if after.turn and isinstance(made.move, moves.Draw) and made.seat == seat:
            return moves.Draw(after.turn.hand[-1])
        return moves.Allow() if isinstance(made.move, moves.Allow) else made.move

    def by_rank(self, state: State, seat: int) -> Cards:
        cards = in_hand_order(state.hands[seat])
        return tuple(sorted(cards, key=lambda card: (is_wild(card), rank_after(rank_of(card), -1))))

    def position(self, state: State, seat: int | None) -> RummyPosition:
        hands = state.hands if seat is None else only_own(state.hands, seat)
        standings = state.ending.before if state.ending else state.standings
        return {
            "game": "rummy",
            "players": list(state.players),
            "phase": "over" if state.over else state.phase,
            "to_act": None if state.over else state.to_act,
            "expected": self.expected(state),
            "news": self.news(state, state.events),
            "dealer": state.dealer,
            "contract": str(contract_for(state.rules, standings.deal_number)),
            "hands": [names(in_hand_order(hand)) for hand in hands],
            "opened": sorted(state.opened),
            "table": [{"cards": names(m.cards), "owner": m.owner} for m in state.layout.table],
            "stock": len(state.stock),
            "discard": NAMES[state.discards[-1]] if state.discards else None,
            **state.standings.accounts(),
        }

    def seat(self, position: RummyPosition, seat: int) -> str:
        if seat in position["away"]:
            return "not at the table"
        score = f"score {position['scores'][seat]}"
        if seat in position["out"]:
            return f"{score}, out"
        return f"{score}, opened" if seat in position["opened"] else f"{score}, not opened"

    def meld_lines(self, position: RummyPosition) -> list[str]:
        return [
            f"Meld {number} ({position['players'][meld['owner']]}): {' '.join(meld['cards'])}"
            for number, meld in enumerate(position["table"], 1)
        ]

    def middle_line(self, position: RummyPosition) -> str:
        contract = f" Contract: {position['contract']}." if position["contract"] else ""
        discard = {None: "none", "?": "not known"}.get(position["discard"], position["discard"])
        return f"Top discard: {discard}. Stock: {count(position['stock'], 'card')}.{contract}"

    def money_line(self, position: RummyPosition) -> str:
        if all(debt["to"] is None for debt in position["debts"]):
            return ""
        balances = by_player(position["players"], position["money"], "+")
        paid_in = ", after paying into the pool" if position["pool"] else ""
        return f"Money{paid_in}: {balances}. {_pool(position)}".strip()

    def standing_lines(self, position: RummyPosition) -> list[str]:
        score = f"Score: {by_player(position['players'], position['scores'])}."
        return [line for line in (score, self.money_line(position) or _pool(position)) if line]


def _stalemate(state: State) -> str:
    words = f"No card has been laid in {count(state.idle_turns, 'turn')}, so the hand is void."
    if state.rules.choices["stock.stalemate"].is_unset:
        words += " That rule is our assumption, so that every hand ends."
    return words


def _pool(position: RummyPosition) -> str:
    return f"The pool holds {position['pool']}." if position["pool"] else ""
