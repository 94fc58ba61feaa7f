"""Melds, openings, lay-offs and swaps."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any

import z3

from kaluki.cards import ACE, RANKS, SUITS, WILD, Cards, names
from kaluki.games.moves import Facts
from kaluki.games.rummy.changes import cards_added
from kaluki.games.rummy.facts import Meld
from kaluki.games.rummy.opening import contract_for
from kaluki.oracle.operation import Reply
from kaluki.proofs.facts import ChangeFacts, Growth, MeldFacts, Slots, most_copies
from kaluki.proofs.situations.base import Situation, legal
from kaluki.proofs.solver import Model
from kaluki.proofs.terms import (
    Z,
    all_of,
    any_of,
    at_most,
    bit,
    both,
    choose,
    count,
    equal,
    largest,
    look_up,
    total,
)
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import listed


def longest_meld(rule_sets: Sequence[RuleSet]) -> int:
    """The fixed clauses allow nothing longer than ace to ace, or than a rank's every card and
    joker.
    """
    sets = (len(SUITS) * rules["pack.decks"] + rules["pack.jokers"] for rules in rule_sets)
    return int(max(len(RANKS) + 1, *sets))


def meld_is_legal(slots: Slots, rules: RuleSet) -> Z:
    return legal(rules, "meld", MeldFacts(slots, rules))


class Melds:
    """Some new melds, any of which may be empty, in one deal."""

    def __init__(self, rows: list[Slots], rule_sets: Sequence[RuleSet]) -> None:
        self.rows, self.deal = rows, z3.FreshConst(z3.BitVecSort(5))
        schedules = [len(rules["contract.deals"]) for rules in rule_sets]
        self.deals = min(filter(None, schedules), default=1)

    def given(self) -> list[Z]:
        forms = [both(row.well_formed(), row.shaped) for row in self.rows]
        return [
            *forms,
            z3.ULT(self.deal, self.deals),
            *(at_most(b.size, a.size) for a, b in pairwise(self.rows)),
        ]

    @cached_property
    def most_copies(self) -> Z:
        return most_copies([face for row in self.rows for face in row.natural_faces])

    def order(self) -> list[Z]:
        sizes = [row.size for row in self.rows]
        return [
            self.deal,
            count(row.used[0] for row in self.rows),
            *sizes,
            *(t for row in self.rows for t in row.order()),
        ]

    def facts(self, rules: RuleSet, all_legal: Z, copies: Z, counted: Sequence[Z] = ()) -> Facts:
        laid = list(zip(counted or [row.used[0] for row in self.rows], self.rows, strict=True))
        values = [choose(on, MeldFacts(row, rules).value, 0) for on, row in laid]
        contracts = [contract_for(rules, deal) for deal in range(self.deals)]
        same = (
            both(
                on,
                also,
                a.is_run == b.is_run,
                z3.If(a.is_run, a.suits[0] == b.suits[0], a.ranks[0] == b.ranks[0]),
            )
            for (on, a), (also, b) in combinations(laid, 2)
        )
        return Facts(
            all_legal=all_legal,
            melds=count(on for on, _ in laid),
            sets=count(both(on, z3.Not(row.is_run)) for on, row in laid),
            runs=count(both(on, row.is_run) for on, row in laid),
            pure_runs=count(both(on, row.is_run, row.jokers == 0) for on, row in laid),
            size=total(choose(on, row.size, 0) for on, row in laid),
            jokers=total(choose(on, row.jokers, 0) for on, row in laid),
            most_copies=copies,
            total=total(values),
            best=largest(values),
            repeats=any_of(same),
            contract_sets=look_up(self.deal, [contract.sets for contract in contracts]),
            contract_runs=look_up(self.deal, [contract.runs for contract in contracts]),
            values=values,
        )

    def all_legal(self, rules: RuleSet) -> Z:
        return all_of(z3.Implies(row.used[0], meld_is_legal(row, rules)) for row in self.rows)

    def read(self, model: Model) -> list[Cards]:
        return [row.read(model).cards for row in self.rows]

    def deal_field(self, model: Model) -> Reply:
        return {"deal": model[self.deal] + 1} if model[self.deal] else {}


class MeldSituation(Situation):
    def __init__(self, scope: str, rule_sets: Sequence[RuleSet]) -> None:
        super().__init__(scope, rule_sets)
        self.slots = Slots(longest_meld(rule_sets) + 1)
        self.joker_place = z3.FreshConst(z3.BitVecSort(5))
        replaced = any_of(both(self.joker_place == i, r) for i, r in enumerate(self.slots.real))
        self.given = [
            self.slots.well_formed(),
            self.slots.used[0],
            any_of(self.slots.real) == replaced,
        ]
        self.bounds = f"every row of 1 to {len(self.slots.places)} cards, as a set and as a run"

    def _facts(self, rules: RuleSet) -> Any:
        return MeldFacts(self.slots, rules)

    def _order(self) -> list[Z]:
        return [self.slots.size, *self.slots.order()]

    def at_its_edge(self) -> Z:
        return self.slots.used[-1]

    def distance_from(self, model: Model) -> Z:
        return self.slots.distance_from(self.slots.read(model))

    def showable(self) -> Z:
        """Two cards show which kind is meant, and a misshapen meld is near enough to its kind."""
        slots = self.slots
        rising = all_of(
            z3.Implies(used, z3.ULT(a, b))
            for used, (a, b) in zip(slots.used[1:], pairwise(slots.ranks), strict=True)
        )
        near = z3.If(
            slots.is_run, both(rising, slots.ranks[0] != ACE), slots.ranks[0] == slots.ranks[1]
        )
        near = both(near, slots.jokers == 0, slots.used[2], at_most(slots.most_copies, 1))
        unlike_run = any_of([slots.is_run, slots.one_rank, at_most(slots.most_of_one_suit, 1)])
        return both(slots.used[1], any_of([slots.shaped, both(near, unlike_run)]))

    def is_exact(self, model: Model) -> bool:
        return bool(model[self.slots.shaped])

    def extra(self, rules: RuleSet, name: str) -> Z:
        if name == "opens":
            alone = Melds([self.slots], ())
            facts = alone.facts(rules, meld_is_legal(self.slots, rules), self.slots.most_copies)
            return legal(rules, "opening", facts)
        if name.startswith("jokered."):
            twin = self.slots.with_joker_at(self.joker_place)
            if name == "jokered.value":
                return MeldFacts(twin, rules).value
            return both(meld_is_legal(twin, rules), z3.Not(equal(twin.jokers, self.slots.jokers)))
        return super().extra(rules, name)

    def request(self, model: Model) -> Reply:
        return {"op": "meld", "cards": names(self.slots.read(model).cards), "ordered": True}


class OpeningSituation(Situation):
    is_complete = False

    def __init__(self, scope: str, rule_sets: Sequence[RuleSet]) -> None:
        super().__init__(scope, rule_sets)
        short = max(
            4, *(rules[key] for rules in rule_sets for key in ("run.min_size", "set.min_size"))
        )
        contracts = [c.sets + c.runs for rules in rule_sets for c in rules["contract.deals"]]
        lengths = [len(RANKS), short + 1, *[short] * (max([3, *contracts]) - 2)]
        self.melds = Melds([Slots(length) for length in lengths], rule_sets)
        self.given = [*self.melds.given(), self.melds.rows[0].used[0]]
        self.bounds = (
            f"openings of up to {len(lengths)} melds, of at most {listed(map(str, lengths))} cards"
        )

    def _facts(self, rules: RuleSet) -> Any:
        return self.melds.facts(rules, self.melds.all_legal(rules), self.melds.most_copies)

    def _order(self) -> list[Z]:
        return [total(row.size for row in self.melds.rows), *self.melds.order()]

    def is_exact(self, model: Model) -> bool:
        return all(model[self.facts(rules).all_legal] for rules in self.rule_sets)

    def comparable(self, first: RuleSet, second: RuleSet) -> Z:
        fixed = [
            (rules, c.id)
            for rules in (first, second)
            for c in rules.scope(self.scope).active
            if c.fixed
        ]
        same_values = map(equal, self.facts(first).values, self.facts(second).values)
        return all_of([*same_values, *(self.verdicts(rules)[id] for rules, id in fixed)])

    def request(self, model: Model) -> Reply:
        melds = [names(cards) for cards in self.melds.read(model) if cards]
        return {"op": "opening", "melds": melds, "ordered": True, **self.melds.deal_field(model)}


def change_facts(growth: Growth, rules: RuleSet, own: Z) -> ChangeFacts:
    return ChangeFacts(growth, rules, own, meld_is_legal(growth.after, rules))


def cards_offered(before: Meld, after: Meld) -> Cards:
    cards = [card for card in after.cards if card < WILD]
    for card in before.cards:
        if card < WILD:
            cards.remove(card)
    return tuple(cards)


class ChangeSituation(Situation):
    def __init__(self, scope: str, rule_sets: Sequence[RuleSet]) -> None:
        super().__init__(scope, rule_sets)
        length = longest_meld(rule_sets)
        self.before, self.after, self.own = Slots(length), Slots(length + 1), z3.FreshBool()
        self.growth = growth = Growth(self.before, self.after)
        link = (
            both(growth.is_layoff(), growth.added != 0) if scope == "layoff" else growth.is_swap()
        )
        self.given = [
            self.before.well_formed(),
            self.after.well_formed(),
            self.before.used[0],
            link,
        ]
        self.bounds = (
            f"every legal meld, and every set or run of up to {length + 1} cards made from it"
        )

    def _facts(self, rules: RuleSet) -> Any:
        return change_facts(self.growth, rules, self.own)

    def at_its_edge(self) -> Z:
        return self.after.used[-1]

    def possible(self, rules: RuleSet) -> Z:
        return meld_is_legal(self.before, rules)

    def showable(self) -> Z:
        """A swap that changes nothing stands for the offer of a wrong card."""
        return any_of(
            [
                self.scope == "layoff",
                self.growth.matches,
                both(self.before.is_run, self.before.jokers != 0),
            ]
        )

    def comparable(self, first: RuleSet, second: RuleSet) -> Z:
        return both(self.facts(first).after_legal, self.facts(second).after_legal)

    def _order(self) -> list[Z]:
        sizes = [self.after.size, self.before.size, bit(self.own), self.growth.below]
        return [*sizes, *self.before.order(), *self.after.order()]

    def request(self, model: Model) -> Reply:
        before, after = self.before.read(model), self.after.read(model)
        cards = (
            cards_added(before, after) if self.scope == "layoff" else cards_offered(before, after)
        )
        wrong_suit = (max(before.cards) & WILD - 1) ^ 1
        own = {"own": True} if model[self.own] else {}
        return {
            "op": self.scope,
            "meld": names(before.cards),
            "cards": names(cards or [wrong_suit]),
            **own,
        }
