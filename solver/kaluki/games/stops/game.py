"""Gather Caliente's functions under the names of the `Engine` protocol."""

from collections.abc import Mapping, Sequence

from kaluki.cards import Cards
from kaluki.games.moves import Refusal
from kaluki.games.state import GivenDeal
from kaluki.games.stops import engine, sampling
from kaluki.games.stops.bots import careful, plain
from kaluki.games.stops.mistakes import MistakeHandler
from kaluki.games.stops.moves import CODEC, StopsMove
from kaluki.games.stops.sequences import check_deck
from kaluki.games.stops.state import State, seen_by, start, under, with_hands
from kaluki.rulesets.ruleset import RuleSet


class StopsEngine:
    codec = CODEC
    start = staticmethod(start)
    deal_hands = staticmethod(engine.deal_hands)
    apply = staticmethod(engine.apply)
    allows = staticmethod(engine.allows)
    legal_moves = staticmethod(engine.legal_moves)
    under = staticmethod(under)
    seen_by = staticmethod(seen_by)
    sample = staticmethod(sampling.sample)
    plain_move = staticmethod(plain.choose)
    careful_move = hint = staticmethod(careful.advise)
    mistake_handler = staticmethod(MistakeHandler)

    def draw_seats(self, rules: RuleSet, players: Sequence[str], seed: int) -> Sequence[str]:
        return players

    def at_deal(self, state: State, deals_played: int) -> State:
        return state

    def as_shown(self, state: State, move: StopsMove) -> StopsMove:
        return move

    def deal_given(self, rules: RuleSet, given: GivenDeal) -> State:
        state = engine.deal(start(rules, given.players, None, given.dealer, frozenset()))
        check_deck(sum(given.hands, given.spare))
        return engine.begin_round(with_hands(state, given.hands, given.spare))

    def apply_given(
        self, state: State, seat: int, move: StopsMove, drawn: Cards
    ) -> State | Refusal:
        return engine.apply(state, seat, move)

    def piles_json(self, state: State) -> Mapping[str, object]:
        return {"coins": list(state.bank.coins), "board": state.bank.board}
