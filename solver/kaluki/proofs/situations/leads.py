"""A Caliente position with somebody to lead.

The lead clauses see suits, colours and which card is lowest, but no ranks, so a hand is its
number of cards in each suit. Seat 0 is whoever played last.
"""

from collections.abc import Sequence
from itertools import pairwise, product
from typing import Any

import z3

from kaluki.cards import NAMES, RANKS, SUITS, card, is_red, names
from kaluki.games.moves import Facts
from kaluki.oracle.operation import Reply
from kaluki.proofs.situations.base import Situation, legal
from kaluki.proofs.solver import Model
from kaluki.proofs.terms import (
    FALSE,
    TRUE,
    Z,
    all_of,
    any_of,
    at_most,
    bit,
    both,
    choose,
    count,
    total,
)
from kaluki.rulesets.ruleset import RuleSet

_SUITS = range(len(SUITS))
_RED_STOP, _BLACK_STOP = SUITS.index("D"), SUITS.index("S")


class LeadSituation(Situation):
    def __init__(self, scope: str, rule_sets: Sequence[RuleSet]) -> None:
        super().__init__(scope, rule_sets)
        self.seats = range(min(rules["players.max"] for rules in rule_sets))
        self.held = [[z3.FreshConst(z3.BitVecSort(4)) for _ in _SUITS] for _ in self.seats]
        self.first, self.after_red, self.holds, self.lowest = (z3.FreshBool() for _ in range(4))
        self.seat, self.suit = z3.FreshConst(z3.BitVecSort(4)), z3.FreshConst(z3.BitVecSort(2))
        self.seated = [any_of(cards != 0 for cards in hand) for hand in self.held]
        self.colour = [
            any_of(both(hand[s] != 0, self.after_red != is_red(s)) for s in _SUITS)
            for hand in self.held
        ]
        self.leads = [
            (seat, suit, both(self.seat == seat, self.suit == suit))
            for seat, suit in product(self.seats, _SUITS)
        ]
        stopped = [
            both(z3.Not(self.first), z3.If(self.after_red, s == _RED_STOP, s == _BLACK_STOP))
            for s in _SUITS
        ]
        self.in_suit = [total([*(hand[s] for hand in self.held), bit(stopped[s])]) for s in _SUITS]
        cards_led = total(
            choose(chosen, self.held[seat][suit], 0) for seat, suit, chosen in self.leads
        )
        self.given = [
            self.seated[1],
            *(z3.Implies(b, a) for a, b in pairwise(self.seated)),
            *(at_most(cards, len(RANKS)) for cards in self.in_suit),
            z3.Implies(self.first, z3.Not(self.after_red)),
            z3.If(
                self.holds,
                at_most(choose(self.lowest, 1, 2), cards_led),
                both(self.seat == 0, self.lowest),
            ),
        ]
        self.bounds = f"every position with 2 to {len(self.seats)} players, none of them out"

    def _lead(self, holds: Z, red: Z, lowest: Z, at: list[Z]) -> Facts:
        nearest = (both(at[s], self.colour[s], z3.Not(any_of(self.colour[:s]))) for s in self.seats)
        return Facts(
            first=self.first,
            holds=holds,
            after_red=self.after_red,
            changes_colour=self.after_red != red,
            lowest=lowest,
            played_last=at[0],
            nearest=any_of(nearest),
            last_has_colour=self.colour[0],
            anyone_has_colour=any_of(self.colour),
        )

    def _facts(self, rules: RuleSet) -> Any:
        red = any_of(self.suit == s for s in _SUITS if is_red(s))
        return self._lead(self.holds, red, self.lowest, [self.seat == s for s in self.seats])

    def extra(self, rules: RuleSet, name: str) -> Z:
        if name not in ("may_lead", "anyone_may_lead"):
            return super().extra(rules, name)
        able = []
        for seat, hand in zip(self.seats, self.held, strict=True):
            at, choices = [TRUE if s == seat else FALSE for s in self.seats], []
            for red, lowest in product((False, True), repeat=2):
                holds = any_of(at_most(2 - lowest, hand[s]) for s in _SUITS if is_red(s) == red)
                choices.append(legal(rules, self.scope, self._lead(holds, red, lowest, at)))
            able.append(any_of(choices))
        return count(able) if name == "may_lead" else any_of(able)

    def is_exact(self, model: Model) -> bool:
        return len({rules["cards.order"] for rules in self.rule_sets}) == 1

    def showable(self) -> Z:
        """There is room to leave gaps, so that no card follows the lead."""
        return all_of(at_most(cards, len(RANKS) // 2 - 1) for cards in self.in_suit)

    def _order(self) -> list[Z]:
        flags = z3.Concat(
            *(bit(z3.Not(f)) for f in (self.holds, self.lowest, self.after_red, self.first))
        )
        hands = [z3.Concat(*hand) for hand in self.held]
        # Seats and hands come first, as a sum over every seat at once is slow to make small.
        return [
            count(self.seated),
            *(total(hand) for hand in self.held),
            flags,
            self.seat,
            *hands,
            self.suit,
        ]

    def request(self, model: Model) -> Reply:
        order = [RANKS.index(name) + 1 for name in self.rule_sets[0]["cards.order"]]
        stop = card(order[-1], _RED_STOP if model[self.after_red] else _BLACK_STOP)
        ranks = order[1:-1:2] + order[0:-1:2] + order[-1:]
        packs = [iter([card(rank, suit) for rank in ranks]) for suit in _SUITS]
        hands = [
            [[next(packs[s]) for _ in range(model[hand[s]])] for s in _SUITS] for hand in self.held
        ]
        suit, choices = model[self.suit], hands[model[self.seat]][model[self.suit]]
        led = choices[0 if model[self.lowest] else 1] if model[self.holds] else card(order[0], suit)
        request = {
            "op": "stops",
            "hands": [names(c for suit in hand for c in suit) for hand in hands if any(hand)],
        }
        after = {} if model[self.first] else {"after": NAMES[stop]}
        return {**request, "leader": 0, **after, "leads": [NAMES[led]]}
