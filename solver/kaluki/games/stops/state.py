"""A state is a night of Caliente at one moment."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from kaluki.cards import DECK, Card, Cards
from kaluki.games.seats import check_player_count, clockwise, hidden, only_own
from kaluki.games.state import Layout
from kaluki.games.stops.bank import Bank, open_bank
from kaluki.games.stops.events import StopsEvent
from kaluki.games.stops.moves import Sell, Swap
from kaluki.games.stops.sequences import Position
from kaluki.rulesets.ruleset import RuleSet

Phase = Literal["between", "spare", "bid", "bet", "lead", "closing", "over"]


class Award(NamedTuple):
    compartment: str
    seat: int
    coins: int


class State(NamedTuple):
    rules: RuleSet
    players: tuple[str, ...]
    seed: int | None
    bank: Bank
    dealer: int
    phase: Phase = "between"
    shuffles: int = 0
    seated: tuple[int, ...] = ()  # These seats are dealt in, from the dealer's left.
    hands: tuple[Cards, ...] = ()
    aside: Cards = ()  # These cards are out of play.
    spare: Cards = ()
    dealers_choices: frozenset[Swap | Sell] = frozenset()
    waiting: tuple[int, ...] = ()  # These seats are still to bid or bet, in order.
    stakes: tuple[int, ...] = ()
    folded: frozenset[int] = frozenset()
    position: Position | None = None
    awards: tuple[Award, ...] = ()  # Only this round's awards are kept.
    events: tuple[StopsEvent, ...] = ()
    leads: Cards | None = None  # A seat that cannot see the other hands is told what it may lead.

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def hand_is_over(self) -> bool:
        return self.phase in ("between", "closing", "over")

    @property
    def went_out(self) -> int | None:
        return self.position.out if self.position else None

    @property
    def is_mid_hand(self) -> bool:
        return bool(self.position and self.position.after)

    @property
    def to_act(self) -> int:
        return self.waiting[0] if self.waiting else self.dealer

    @property
    def still_in(self) -> list[int]:
        """Return the seats that have not folded, from the one to act."""
        playing = set(self.seated) - self.folded
        return [seat for seat in clockwise(self.to_act, len(self.players)) if seat in playing]

    @property
    def in_turn(self) -> int:
        return self.to_act

    @property
    def voided_by(self) -> tuple[str, ...]:
        return ()

    @property
    def totals(self) -> tuple[int, ...]:
        return self.bank.coins

    @property
    def money(self) -> tuple[int, ...]:
        return tuple(coins - self.rules["coins.start"] for coins in self.bank.coins)

    @property
    def layout(self) -> Layout:
        played, claims = (self.position.played, self.position.claims) if self.position else ((), ())
        return Layout(self.bank.board, stakes=self.stakes, played=played, claims=len(claims))

    @property
    def all_cards(self) -> list[Card]:
        played = [card for _, card in self.position.played] if self.position else []
        return [*(card for hand in self.hands for card in hand), *self.aside, *self.spare, *played]

    def with_event(self, event: StopsEvent) -> "State":
        return self._replace(events=(*self.events, event))


def start(
    rules: RuleSet, players: Sequence[str], seed: int | None, dealer: int, late: frozenset[int]
) -> State:
    check_player_count(rules, len(players) - len(late))
    return State(rules, tuple(players), seed, open_bank(rules, len(players), late), dealer)


def with_hands(state: State, hands: tuple[Cards, ...], spare: Cards) -> State:
    """Give out these cards, and put the rest of the deck out of play."""
    dealt = sum(hands, spare)
    aside = tuple(card for card in DECK if card not in dealt)
    return state._replace(hands=hands, spare=spare, aside=aside)


def seen_by(state: State, seat: int) -> State:
    # The seed would give away every card.
    hands, position = only_own(state.hands, seat), state.position
    is_to_lead = state.phase == "lead" and state.to_act == seat
    return state._replace(
        seed=0,
        hands=hands,
        aside=hidden(state.aside),
        spare=hidden(state.spare),
        position=position and position._replace(hands=hands, stop=(), missed=()),
        leads=tuple(position.leads(seat)) if position and is_to_lead else (),
    )


def under(state: State, rules: RuleSet) -> State:
    position = state.position and state.position._replace(rules=rules)
    return state._replace(rules=rules, position=position, bank=state.bank._replace(rules=rules))
