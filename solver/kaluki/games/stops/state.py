"""The state of a night, and what each player may see of it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from kaluki.cards import NAMES, UNSEEN, Cards, names, rank_of, suit_of
from kaluki.formulas.evaluate import Record
from kaluki.games.moves import (
    Move,
    Refusal,
    TableView,
    check_table_size,
    clockwise,
    hidden,
    only_own,
)
from kaluki.games.stops.bank import Accounts, Bank, open_bank
from kaluki.games.stops.sequences import Position, places
from kaluki.rulesets.ruleset import RuleSet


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
    phase: str = "between"  # then spare, bid, bet or lead; at the end closing, then over
    shuffles: int = 0
    seated: tuple[int, ...] = ()  # those dealt in, from the dealer's left
    hands: tuple[Cards, ...] = ()
    aside: Cards = ()  # out of play
    spare: Cards = ()
    spare_moves: frozenset[str] = frozenset()  # which of swap and sell the dealer has chosen
    waiting: tuple[int, ...] = ()  # those still to bid or bet, in order
    stakes: tuple[int, ...] = ()
    folded: frozenset[int] = frozenset()
    position: Position | None = None
    awards: tuple[Award, ...] = ()  # in this round
    news: str = ""
    leads: Cards | None = None  # for one who cannot see the other hands, what they may lead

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
    def has_begun(self) -> bool:
        """Whether a position is one from the middle of a round."""
        return bool(self.position and self.position.after)

    @property
    def to_act(self) -> int:
        return self.waiting[0] if self.waiting else self.dealer

    @property
    def still_in(self) -> list[int]:
        """In the poker, from the player to act."""
        playing = set(self.seated) - self.folded
        return [seat for seat in clockwise(self.to_act, len(self.players)) if seat in playing]

    @property
    def expected(self) -> str:
        name = self.players[self.to_act]
        return {
            "between": "the next round must be dealt",
            "spare": f"{name} is to decide on the spare hand",
            "bid": f"{name} is to bid for the spare hand, or pass",
            "bet": f"{name} is to bet, and the bet stands at {max(self.stakes, default=0)}",
            "lead": f"{name} is to lead",
            "closing": "the coins left on the board are to be played for",
            "over": "the night is over",
        }[self.phase]

    @property
    def all_cards(self) -> list[int]:
        played = [card for _, card in self.position.played] if self.position else []
        return [*(card for hand in self.hands for card in hand), *self.aside, *self.spare, *played]

    def with_news(self, news: str) -> "State":
        return self._replace(news=f"{self.news} {news}".strip())


def out_of_place(
    state: State, move: Move, in_turn: bool = True, in_order: bool = True, available: bool = True
) -> Refusal | None:
    if in_turn and in_order and available:
        return None
    case = Record(in_turn=in_turn, in_order=in_order, available=available)
    case.update(player=state.players[move.seat], expected=state.expected)
    return Refusal(state.rules.scope("move").check(case)[:1])


def start(
    rules: RuleSet,
    players: Sequence[str],
    seed: int | None,
    dealer: int = 0,
    late: frozenset[int] = frozenset(),
) -> State:
    check_table_size(rules, len(players) - len(late))
    return State(rules, tuple(players), seed, open_bank(rules, len(players), late), dealer)


def seen_by(state: State, seat: int) -> State:
    """With nothing that this seat cannot know. The seed would give away every card."""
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
    """For asking about one move under another reading."""
    position = state.position and state.position._replace(rules=rules)
    return state._replace(rules=rules, position=position)


class View(TableView, Accounts):
    game: Literal["stops"]
    stakes: list[int]
    folded: list[int]
    played: list[str]


def view(state: State, seat: int | None) -> View:
    """What one seat sees; with None, what a referee sees."""
    place = state.rules.part(places)
    hands = [
        names(sorted(hand, key=lambda card: (suit_of(card), place.get(rank_of(card), 0))))
        if seat in (None, each)
        else [NAMES[UNSEEN]] * len(hand)
        for each, hand in enumerate(state.hands)
    ]
    return {
        "game": "stops",
        "players": list(state.players),
        "phase": state.phase,
        "to_act": None if state.over else state.to_act,
        "expected": state.expected,
        "news": state.news,
        "dealer": state.dealer,
        "hands": hands,
        "stakes": list(state.stakes),
        "folded": sorted(state.folded),
        "played": names(card for _, card in state.position.played) if state.position else [],
        **state.bank.accounts(state.over),
    }
