"""Encode an unknown meld as a row of slots, and encode how one meld grows into another."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from kaluki import cards
from kaluki.cards import ANY_SUIT, DECK, RANKS, SUITS, WILD, Card
from kaluki.games.rummy.melds.shapes import RUN, SET, Meld
from kaluki.proofs.encoding.bits import Number, at_most, bit, choose, count, equal, larger, less
from kaluki.proofs.encoding.formulas import RowEntry, SymbolicRow, joined
from kaluki.proofs.encoding.logic import (
    Test,
    all_of,
    any_of,
    both,
    choose_test,
    either,
    iff,
    implies,
    negation,
)
from kaluki.proofs.encoding.ordering import counted_from, in_order
from kaluki.proofs.encoding.rows.items import A_CARD, is_card, rank_and_suit
from kaluki.proofs.encoding.rows.rummy import Slot, choose_slot, joker_row, loose_card, meld_case
from kaluki.proofs.encoding.solver import Model, Unknowns
from kaluki.rulesets.ruleset import RuleSet

# Examples start from the five of hearts, where nothing special happens.
_PLAINEST_RANK, _PLAINEST_SUIT = 5, SUITS.index("H")


def longest_meld(rule_sets: Sequence[RuleSet]) -> int:
    """Return the most cards in any legal meld: ace to ace, or a whole rank and every joker."""
    sets = (len(SUITS) * rules["pack.decks"] + rules["pack.jokers"] for rules in rule_sets)
    return int(max(len(RANKS) + 1, *sets))


def _sorts_before(first: Slot, second: Slot) -> Test:
    """Test that two slots are in the order of real cards: naturals, pinned jokers, other jokers."""
    keys = [
        choose(slot.any_suit, ANY_SUIT, choose(slot.wild, WILD, 0)) + slot.face
        for slot in (first, second)
    ]
    return at_most(*keys)


def _card_in(slot: Slot, model: Model) -> Card:
    face: Card = model[slot.face]
    if model[slot.any_suit]:
        return cards.rank_joker(cards.rank_of(face))
    return cards.as_joker(face) if model[slot.wild] else face


def with_card(slots: Sequence[Slot], new: Slot) -> list[Slot]:
    """Return the slots of a set with one more card, in its sorted place."""
    stays = [*(both(slot.used, _sorts_before(slot, new)) for slot in slots), False]
    return [
        choose_slot(stays[i], slot, choose_slot(stays[i - 1], new, slots[i - 1]) if i else new)
        for i, slot in enumerate([*slots, Slot()])
    ]


class Slots:
    """Slots hold an unknown meld in its one form: used slots come first, and a set is sorted."""

    def __init__(
        self,
        unknowns: Unknowns,
        name: str,
        rules: RuleSet,
        length: int,
        *,
        is_new: Test,
        with_pins: bool = False,
    ) -> None:
        """Make the unknowns. `with_pins` lets a joker in a set stand for one suit, as in JK=KD."""
        self._rules, self.is_run = rules, unknowns.flag(f"{name}.is_run", "a run, and not a set")
        self.name = name
        self.slots = [
            self._unknown_slot(unknowns, f"{name}.slot{place + 1}", with_pins)
            for place in range(length)
        ]
        self.exists = self.slots[0].used
        self.case = meld_case(self.is_run, self.slots, is_new)
        self.size: Number = self.case["cards"].size
        unknowns.require(implies(self.is_run, self.exists))
        for first, second in pairwise(self.slots):
            is_in_place = either(self.is_run, _sorts_before(first, second))
            unknowns.require(implies(second.used, both(first.used, is_in_place)))

    def _unknown_slot(self, unknowns: Unknowns, name: str, with_pins: bool) -> Slot:
        used = unknowns.flag(f"{name}.used", "a card lies here")
        wild = unknowns.flag(f"{name}.joker", "it is a joker, which stands for the card")
        face = unknowns.number(0, DECK[-1], f"{name}.card", A_CARD)
        is_loose = not with_pins or unknowns.flag(f"{name}.any_suit", "the joker has no suit")
        any_suit = both(wild, negation(self.is_run), is_loose)
        unknowns.require(
            choose_test(used, is_card(face), both(negation(wild), equal(face, 0))),
            implies(any_suit, equal(rank_and_suit(face)[1], 0)),
        )
        return Slot(used, face, wild, any_suit)

    def fact(self, name: str) -> Any:
        """Return a fact of the meld by its shipped formula, even if a rule file replaces that."""
        return self.case[self._rules.linker.shipped.fact("meld", name)]

    def is_legal(self, rules: RuleSet) -> Test:
        return self.case[rules.linker.fact("meld", "legal")]

    @cached_property
    def is_shaped(self) -> Test:
        as_run = both(self.fact("one_suit"), self.fact("in_sequence"))
        return choose_test(self.is_run, as_run, self.fact("one_rank"))

    @cached_property
    def has_no_pins(self) -> Test:
        return either(self.is_run, all_of(implies(s.wild, s.any_suit) for s in self.slots))

    @cached_property
    def naturals(self) -> list[tuple[Test, Number]]:
        return [(slot.real, slot.face) for slot in self.slots]

    def copies_of(self, face: Number) -> Number:
        return count(both(real, equal(each, face)) for real, each in self.naturals)

    @cached_property
    def suit_counts(self) -> list[Number]:
        suits = [(real, rank_and_suit(face)[1]) for real, face in self.naturals]
        return [
            count(both(real, equal(suit, each)) for real, suit in suits)
            for each in range(len(SUITS))
        ]

    def read(self, model: Model) -> Meld:
        chosen = tuple(_card_in(slot, model) for slot in self.slots[: model[self.size]])
        return Meld(RUN if model[self.is_run] else SET, chosen)

    def order(self) -> list[Number]:
        """Return the numbers that make one example plainer than another of the same size."""
        plainness = []
        for slot in self.slots:
            rank, suit = rank_and_suit(slot.face)
            from_plainest = in_order(
                bit(slot.real),
                counted_from(_PLAINEST_RANK, rank),
                counted_from(_PLAINEST_SUIT, suit),
            )
            plainness.append(choose(slot.used, from_plainest, 0))
        is_set = bit(negation(self.is_run))
        return [self.fact("jokers"), self.fact("most_copies"), is_set, *plainness]

    def distance_from(self, meld: Meld) -> Number:
        """Count the cards that only one of the two melds has, in whatever place."""
        theirs = [(cards.as_natural(each), cards.is_wild(each)) for each in meld.cards]
        same = [
            [both(equal(slot.face, face), iff(slot.wild, wild)) for face, wild in theirs]
            for slot in self.slots
        ]
        pairs = zip(self.slots, same, strict=True)
        new = (both(slot.used, negation(any_of(row))) for slot, row in pairs)
        return count([*new, *(negation(any_of(column)) for column in zip(*same, strict=True))])


class Growth:
    """A growth relates a meld to what it becomes. A run gains `below` places at its low end."""

    def __init__(self, unknowns: Unknowns, before: Slots, after: Slots) -> None:
        self.before, self.after = before, after
        self.below = unknowns.number(0, len(after.slots) - 1, f"{after.name}.new_places_below")
        self.added = larger(after.size - before.size, 0)
        self.offered = larger(after.fact("naturals") - before.fact("naturals"), 0)
        self.freed = larger(before.fact("jokers") - after.fact("jokers"), 0)
        self.adds, self.frees = less(0, self.added), less(0, self.freed)

    def _keeps_its_cards(self) -> Test:
        before, after = self.before, self.after

        def stays(old: Slot, new: Slot) -> Test:
            return implies(old.used, both(equal(new.face, old.face), implies(new.wild, old.wild)))

        in_run = any_of(
            both(equal(self.below, below), *map(stays, before.slots, after.slots[below:]))
            for below in range(len(after.slots))
        )
        in_run = both(in_run, at_most(before.size + self.below, after.size))
        in_set = both(
            equal(self.below, 0),
            equal(after.case["first"]["number"], before.case["first"]["number"]),
            *map(at_most, before.suit_counts, after.suit_counts),
        )
        is_same_kind = iff(after.is_run, before.is_run)
        return both(after.is_shaped, is_same_kind, choose_test(before.is_run, in_run, in_set))

    def is_layoff(self) -> Test:
        """Test that the change is a lay-off, possibly of no cards."""
        loose = (count(slot.any_suit for slot in meld.slots) for meld in (self.before, self.after))
        keeps_jokers = both(negation(self.frees), at_most(*loose))
        return both(self._keeps_its_cards(), keeps_jokers)

    def is_swap(self) -> Test:
        """Test that the change is a swap, possibly of no cards."""
        before, after = self.before, self.after
        return both(
            self._keeps_its_cards(),
            at_most(after.fact("jokers"), before.fact("jokers")),
            at_most(before.size, after.size),
            implies(self.adds, both(negation(before.is_run), self.frees)),
        )

    def _new_cards(self) -> Iterator[RowEntry]:
        for i, (real, face) in enumerate(self.after.naturals):
            earlier = count(both(r, equal(f, face)) for r, f in self.after.naturals[:i])
            yield both(real, at_most(self.before.copies_of(face), earlier)), loose_card(face)

    def cards_offered(self) -> SymbolicRow:
        return SymbolicRow(self._new_cards, self.offered)

    def cards_added(self) -> SymbolicRow:
        jokers = larger(self.after.fact("jokers") - self.before.fact("jokers"), 0)
        both_kinds = joined([self.cards_offered(), joker_row(jokers)])
        return SymbolicRow(lambda: both_kinds.entries, self.added)
