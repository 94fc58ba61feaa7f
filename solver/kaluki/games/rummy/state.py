"""The state of a match, and what each player may see of it."""

from typing import Literal, NamedTuple, TypedDict

from kaluki.cards import NAMES, UNSEEN, Cards, in_hand_order, names
from kaluki.games.moves import Move, TableView, hidden, only_own
from kaluki.games.rummy.melds.shapes import Meld
from kaluki.games.rummy.rows import Moment
from kaluki.games.rummy.scores.standings import Accounts, HandResult, Standings
from kaluki.games.rummy.turns.opening import contract_for
from kaluki.games.rummy.turns.turn import Turn
from kaluki.rulesets.ruleset import RuleSet


class Ending(NamedTuple):
    """How the last hand was scored, so that it can be counted again."""

    before: Standings
    outcome: HandResult


class State(NamedTuple):
    rules: RuleSet
    players: tuple[str, ...]
    seed: int | None  # without one, cards are unseen until they are played
    standings: Standings
    dealer: int
    phase: str = "between"  # then draw, called or meld
    shuffles: int = 0
    hands: tuple[Cards, ...] = ()
    stock: Cards = ()  # the top card is the last, as in the discards
    discards: Cards = ()
    table: tuple[Meld, ...] = ()
    owners: tuple[int, ...] = ()
    opened: frozenset[int] = frozenset()
    has_laid: frozenset[int] = frozenset()
    rounds: tuple[int, ...] = ()  # for each seat, which of its turns is under way or comes next
    highest_opening: int = 0
    reshuffles: int = 0
    seat: int = 0
    turn: Turn | None = None
    thrower: int | None = None
    callers: tuple[int, ...] = ()  # those yet to say whether they call, or the one who has
    calls: tuple[int, ...] = ()
    may_take: bool = True  # no longer, once a call is allowed
    news: str = ""
    why_void: str = ""
    ending: Ending | None = None

    @property
    def over(self) -> bool:
        return bool(self.standings.winners)

    @property
    def hand_is_over(self) -> bool:
        return self.phase == "between"

    @property
    def went_out(self) -> int | None:
        return self.ending.outcome.winner if self.ending else None

    @property
    def has_begun(self) -> bool:
        """Whether a position is one from the middle of a hand."""
        return bool(self.opened)

    @property
    def to_act(self) -> int:
        """Who is asked next, who need not be the player in turn."""
        if self.phase == "between":
            return next(iter(self.standings.may_buy_in), self.dealer)
        return self.callers[0] if self.phase == "draw" and self.callers else self.seat

    @property
    def expected(self) -> str:
        if self.over:
            return "the match is over"
        name = self.players[self.seat]
        if self.turn and self.turn.only_discards:
            return f"{name} is to discard"
        return {
            "between": "the hand is over, and the next must be dealt",
            "draw": f"{name} is to draw",
            "called": f"{name} is to allow the call or take the card",
            "meld": f"{name} is to meld or discard",
        }[self.phase]

    @property
    def all_cards(self) -> list[int]:
        laid = (card for meld in self.table for card in meld.cards)
        return [*(card for hand in self.hands for card in hand), *self.stock, *self.discards, *laid]

    def start_turn(self, hand: Cards, took: int | None) -> Turn:
        own = tuple([owner == self.seat for owner in self.owners])
        deal_number, playing = self.standings.deal_number, self.standings.out.count(False)
        moment = Moment(deal_number, self.rounds[self.seat], self.highest_opening, playing)
        opened = self.seat in self.opened
        return Turn(self.rules, hand, opened, moment, table=self.table, own=own, took=took)


def seen_by(state: State, seat: int) -> State:
    """With nothing that this seat cannot know. The seed would give away every card."""
    return state._replace(
        seed=0,
        hands=only_own(state.hands, seat),
        stock=hidden(state.stock),
        turn=state.turn if seat == state.seat else None,
        ending=None,
    )


def as_shown(state: State, move: Move) -> Move:
    """A card from the discards is seen by all, and one from the stock by nobody else."""
    if move.verb in ("take", "allow"):
        return Move(move.verb, state.discards[-1:], seat=move.seat)
    return move._replace(cards=()) if move.cards and move.verb == "draw" else move


def under(state: State, rules: RuleSet) -> State:
    """For asking about one move under another reading."""
    turn = state.turn and state.turn._replace(rules=rules)
    return state._replace(rules=rules, turn=turn, standings=state.standings._replace(rules=rules))


class LaidMeld(TypedDict):
    cards: list[str]
    owner: int


class View(TableView, Accounts):
    game: Literal["rummy"]
    contract: str
    opened: list[int]
    table: list[LaidMeld]
    stock: int
    discard: str | None


def view(state: State, seat: int | None) -> View:
    """What one seat sees; with None, what a referee sees."""
    hands = [
        names(in_hand_order(hand)) if seat in (None, each) else [NAMES[UNSEEN]] * len(hand)
        for each, hand in enumerate(state.hands)
    ]
    shown = state.ending.before if state.ending else state.standings
    contract = contract_for(state.rules, shown.deal_number)
    return {
        "game": "rummy",
        "players": list(state.players),
        "phase": "over" if state.over else state.phase,
        "to_act": None if state.over else state.to_act,
        "expected": state.expected,
        "news": state.news,
        "dealer": state.dealer,
        "contract": str(contract),
        "hands": hands,
        "opened": sorted(state.opened),
        "table": [
            {"cards": names(meld.cards), "owner": owner}
            for meld, owner in zip(state.table, state.owners, strict=True)
        ],
        "stock": len(state.stock),
        "discard": NAMES[state.discards[-1]] if state.discards else None,
        **state.standings.accounts(),
    }
