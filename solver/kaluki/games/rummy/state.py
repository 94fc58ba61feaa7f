"""A state is a Kaluki match at one moment."""

from typing import Literal, NamedTuple

from kaluki.cards import Card, Cards
from kaluki.games.quick_replace import quick_replace
from kaluki.games.rummy.events import RummyEvent, VoidReason
from kaluki.games.rummy.melds.shapes import Meld
from kaluki.games.rummy.moves import Allow, Draw, RummyMove, Take
from kaluki.games.rummy.rows import Moment
from kaluki.games.rummy.scores.standings import HandResult, Standings
from kaluki.games.rummy.turns.turn import Turn
from kaluki.games.seats import hidden, only_own
from kaluki.games.state import Layout, OwnedMeld
from kaluki.rulesets.ruleset import RuleSet

# Only late calls bring "drawn", in which the others are asked whether they call, and "called-late".
Phase = Literal["between", "draw", "called", "drawn", "called-late", "meld"]
_SETTINGS_THAT_VOID: dict[VoidReason | None, tuple[str, ...]] = {
    VoidReason.STOCK_RAN_OUT: ("stock.reshuffles", "stock.empty"),
    VoidReason.STALEMATE: ("stock.stalemate",),
}


class Ending(NamedTuple):
    """An ending keeps how the last hand was scored, so that it can be counted again."""

    before: Standings
    result: HandResult


@quick_replace
class State(NamedTuple):
    rules: RuleSet
    players: tuple[str, ...]
    seed: int | None
    standings: Standings
    dealer: int
    phase: Phase = "between"
    shuffles: int = 0
    hands: tuple[Cards, ...] = ()
    stock: Cards = ()  # The top card is the last, as in the discards.
    discards: Cards = ()
    table: tuple[Meld, ...] = ()
    owners: tuple[int, ...] = ()
    opened: frozenset[int] = frozenset()
    has_laid: frozenset[int] = frozenset()
    # Each seat has the number of its current turn, or else of its next.
    rounds: tuple[int, ...] = ()
    highest_opening: int = 0
    reshuffles: int = 0
    idle_turns: int = 0  # No card has been laid in this many turns.
    in_turn: int = 0
    turn: Turn | None = None
    unseen_turn: Turn | None = None  # A seat sees another's turn here, without its hand.
    thrower: int | None = None
    # These seats may still call. After a call, only the caller is here.
    callers: tuple[int, ...] = ()
    calls: tuple[int, ...] = ()
    may_take: bool = True  # Once the top discard has gone, the one below it cannot be had.
    events: tuple[RummyEvent, ...] = ()
    void_reason: VoidReason | None = None
    ending: Ending | None = None

    @property
    def over(self) -> bool:
        return bool(self.standings.winners)

    @property
    def hand_is_over(self) -> bool:
        return self.phase == "between"

    @property
    def went_out(self) -> int | None:
        return self.ending.result.winner if self.ending else None

    @property
    def voided_by(self) -> tuple[str, ...]:
        return _SETTINGS_THAT_VOID.get(self.void_reason, ())

    @property
    def is_stalemate(self) -> bool:
        """Tell whether the player in turn may declare the hand void, in place of drawing."""
        return bool(self.idle_turns >= self.rules["stock.stalemate"])

    @property
    def stock_is_known(self) -> bool:
        """Tell whether the stock is the discards turned over, in the order that all have seen."""
        return bool(self.reshuffles) and not self.rules["stock.shuffled"]

    @property
    def is_mid_hand(self) -> bool:
        return bool(self.opened)

    @property
    def to_act(self) -> int:
        if self.phase == "between":
            return next(iter(self.standings.may_buy_in), self.dealer)
        is_asking = self.callers and self.phase in ("draw", "drawn")
        return self.callers[0] if is_asking else self.in_turn

    @property
    def totals(self) -> tuple[int, ...]:
        return self.standings.scores

    @property
    def money(self) -> tuple[int, ...]:
        return self.standings.money

    @property
    def all_cards(self) -> list[Card]:
        laid = (card for meld in self.table for card in meld.cards)
        return [*(card for hand in self.hands for card in hand), *self.stock, *self.discards, *laid]

    @property
    def layout(self) -> Layout:
        melds = (OwnedMeld(seat, *meld) for seat, meld in zip(self.owners, self.table, strict=True))
        return Layout({}, tuple(melds), self.discards, len(self.stock), self.opened)

    def start_turn(self, hand: Cards, took: int | None) -> Turn:
        seat = self.in_turn
        own = tuple([owner == seat for owner in self.owners]) if self.owners else ()
        deal_number, playing = self.standings.deal_number, self.standings.out.count(False)
        moment = Moment(deal_number, self.rounds[seat], self.highest_opening, playing)
        return Turn(self.rules, hand, seat in self.opened, moment, self.table, own, took)


def seen_by(state: State, seat: int) -> State:
    # The seed would give away every card.
    return state._replace(
        seed=0,
        hands=only_own(state.hands, seat),
        stock=state.stock if state.stock_is_known else hidden(state.stock),
        turn=state.turn if seat == state.in_turn else None,
        unseen_turn=_without_its_hand(state.turn) if state.turn and seat != state.in_turn else None,
        ending=None,
    )


def _without_its_hand(turn: Turn) -> Turn:
    written = turn.written and turn.written._replace(start=_without_its_hand(turn.written.start))
    return turn._replace(hand=hidden(turn.hand), written=written)


def as_shown(state: State, move: RummyMove) -> RummyMove:
    """Name a card from the discards, which all can see, and hide one from the stock."""
    if isinstance(move, (Take, Allow)):
        return type(move)(*state.discards[-1:])
    return Draw() if isinstance(move, Draw) and move.card else move


def under(state: State, rules: RuleSet) -> State:
    turn = state.turn and state.turn._replace(rules=rules)
    return state._replace(rules=rules, turn=turn, standings=state.standings._replace(rules=rules))
