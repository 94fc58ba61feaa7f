"""Define the space of Caliente positions with somebody to lead. Seat 0 is whoever played last."""

from collections.abc import Sequence
from itertools import pairwise

from kaluki.cards import DECK, JOKER, NAMES, RANKS, SUITS, Card, Cards, card, names, suit_of
from kaluki.formulas.evaluate import Record
from kaluki.games.stops import rows as real
from kaluki.operations.fields import Json
from kaluki.proofs.encoding.bits import Number, at_most, bit, count, equal, less, total
from kaluki.proofs.encoding.formulas import SymbolicRecord, SymbolicRow
from kaluki.proofs.encoding.logic import Test, all_of, any_of, both, either, implies, negation
from kaluki.proofs.encoding.ordering import count_up_to, in_order
from kaluki.proofs.encoding.rows.items import is_card, rank_and_suit, unknown_face
from kaluki.proofs.encoding.rows.stops import lead_case, led_card, loose_card, player_case
from kaluki.proofs.encoding.solver import Model
from kaluki.proofs.spaces.base import ConcreteSpace
from kaluki.rulesets.ruleset import RuleSet

_SUITS = range(len(SUITS))
_IN_SUIT = [[each for each in DECK if suit_of(each) == suit] for suit in _SUITS]
_NOBODY = -1
_MOST_SEATS_SHOWN = 4
_MOST_COUNTED = 6  # To make examples small, a hand's cards of a suit are counted up to this.
_RED_STOP, _BLACK_STOP = SUITS.index("D"), SUITS.index("S")


class LeadSpace(ConcreteSpace):
    left_out = ""

    def __init__(self, scope: str, rule_sets: Sequence[RuleSet]) -> None:
        super().__init__(scope, rule_sets)
        # A match may have more seats than `players.max`, since those who leave keep theirs.
        most = rule_sets[0].game.scope(scope).givens["players"].type.high
        unknowns, seats = self.unknowns, range(most)
        self.holder = {
            each: unknowns.number(_NOBODY, seats[-1], f"holder_of.{NAMES[each]}", "a seat, or -1")
            for each in DECK
        }
        self.held = [{each: equal(self.holder[each], seat) for each in DECK} for seat in seats]
        self.has_cards = [any_of(hand.values()) for hand in self.held]
        self.seated = [unknowns.flag(f"seat{seat}", "there is such a seat") for seat in seats]
        self.seat = unknowns.number(0, seats[-1], "leader", "their seat")
        self.led, self.after = unknown_face(unknowns, "led"), unknown_face(unknowns, "stop")
        unknowns.require(
            *map(implies, self.has_cards, self.seated),
            self._is_in_no_hand(self.after),
            *(implies(b, a) for a, b in pairwise(self.seated)),
            *(implies(equal(self.seat, seat), self.seated[seat]) for seat in seats),
        )
        after = loose_card(self.after)
        players = [self._player(seat, self.held[seat], after) for seat in seats]
        self.players = SymbolicRow(lambda: zip(self.seated, players, strict=True))
        own = {each: equal(self.holder[each], self.seat) for each in DECK}
        player = self._player(self.seat, own, after)
        self._case = lead_case(self.players, player, led_card(self.led))
        self.in_suit = [
            [count_up_to(_MOST_COUNTED, (hand[each] for each in cards)) for cards in _IN_SUIT]
            for hand in self.held
        ]
        self.bounds = f"every position with up to {len(seats)} players"

    def possible(self, rules: RuleSet) -> Test:
        return self._case[rules.possible(self.scope)]

    def _is_in_no_hand(self, face: Number) -> Test:
        return all_of(
            implies(equal(face, each), equal(self.holder[each], _NOBODY)) for each in DECK
        )

    def _player(self, seat: Number, held: dict[Card, Test], stop: SymbolicRecord) -> SymbolicRecord:
        def leads() -> SymbolicRow:
            hand = player["hand"].entries
            return SymbolicRow(
                lambda: [(is_held, lead_case(self.players, player, each)) for is_held, each in hand]
            )

        player = player_case(seat, held, stop)
        player.later["leads"] = leads
        return player

    def _hands(self, model: Model) -> list[Cards]:
        by_suit = (card(rank, suit) for suit in _SUITS for rank in self._ranks())
        holder = {each: model[self.holder[each]] for each in by_suit}
        seats = range(sum(model[seat] for seat in self.seated))
        return [tuple(each for each in holder if holder[each] == seat) for seat in seats]

    def _ranks(self) -> list[int]:
        return [RANKS.index(name) + 1 for name in self.rule_sets[0]["cards.order"]]

    def real_case(self, rules: RuleSet, model: Model) -> Record:
        hands = self._hands(model)
        players = real.player_row(hands, model[self.after] or None)
        for seat, hand in enumerate(hands):
            players[seat]["leads"] = [real.lead_case(players, seat, each) for each in hand]
        return real.lead_case(players, model[self.seat], model[self.led] or JOKER)

    def is_exact(self, model: Model) -> bool:
        return bool(model[self._is_askable()])

    def _is_askable(self) -> Test:
        """Test that a request can show the lead: it is the holder's, or else seat 0's.

        A request also has no more hands than the rules seat, and cards in each.
        """
        is_stray = both(equal(self.seat, 0), self._is_in_no_hand(self.led))
        most = min(rules["players.max"] for rules in self.rule_sets)
        are_dealt = (*map(implies, self.seated, self.has_cards), *map(negation, self.seated[most:]))
        return both(either(self._fact("holds"), is_stray), *are_dealt)

    def showable(self) -> Test:
        """Test that only alternate ranks are dealt, seat by seat, so no card follows the lead."""
        ranks, tests = self._ranks(), [self.seated[1], is_card(self.led), self._is_askable()]
        tests += [less(holder, _MOST_SEATS_SHOWN) for holder in self.holder.values()]
        for suit in _SUITS:
            dealt = [self.holder[card(rank, suit)] for rank in ranks[1:-1:2]]
            tests += [equal(self.holder[card(rank, suit)], _NOBODY) for rank in ranks[::2]]
            tests += [
                either(equal(higher, _NOBODY), both(less(_NOBODY, lower), at_most(lower, higher)))
                for lower, higher in pairwise(dealt)
            ]
        stops = (0, card(ranks[-1], _RED_STOP), card(ranks[-1], _BLACK_STOP))
        tests.append(any_of(equal(self.after, stop) for stop in stops))
        return all_of([*tests, either(self._fact("holds"), self._fact("lowest"))])

    def _order(self) -> list[Number]:
        flags = (negation(self._fact(name)) for name in ("holds", "lowest", "after_red", "first"))
        # Seats and hands come first, as a sum over every seat at once is slow to make small.
        return [
            bit(negation(is_card(self.led))),
            count(self.seated),
            *(total(hand) for hand in self.in_suit),
            in_order(*map(bit, flags)),
            self.seat,
            *(in_order(*hand) for hand in self.in_suit),
            rank_and_suit(self.led)[1],
        ]

    def details(self) -> list[Number]:
        place = self._case["card"][self.rule_sets[0].linker.shipped.fact("card", "place")]
        return [place, self.after, *self.holder.values()]

    def request(self, model: Model) -> Json:
        hands = [*map(names, self._hands(model))]
        after = {"after": NAMES[model[self.after]]} if model[self.after] else {}
        leads = [NAMES[model[self.led] or JOKER]]
        return {"op": "stops", "hands": hands, "leader": 0, **after, "leads": leads}
