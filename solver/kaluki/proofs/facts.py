"""The meld, lay-off and swap vocabularies in Z3. `games.rummy.facts` mirrors them on real cards."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise

import z3

from kaluki.cards import ACE, JOKER, KING, RANKS, SUITS, WILD, card, rank_of, suit_of
from kaluki.games.rummy.facts import RUN, SET, Meld, rank_values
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
    largest,
    look_up,
    minus,
    total,
)
from kaluki.rulesets.ruleset import RuleSet

# Examples start from the five of hearts, where nothing special happens.
_PLAINEST_RANK, _PLAINEST_SUIT = 5, SUITS.index("H")


def most_copies(faces: Sequence[tuple[Z, Z]]) -> Z:
    """Of (is a natural card, its face) pairs, how many show the commonest face."""
    return largest(
        count([real, *(both(real, other, face == its) for other, its in faces[i + 1 :])])
        for i, (real, face) in enumerate(faces)
    )


class Slots:
    """A meld as a row of slots, and the facts that no rule set bears on."""

    def __init__(self, length: int) -> None:
        self.is_run = z3.FreshBool()
        self.used = [z3.FreshBool() for _ in range(length)]
        self.wild = [z3.FreshBool() for _ in range(length)]
        self.ranks = [z3.FreshConst(z3.BitVecSort(4)) for _ in range(length)]
        self.suits = [z3.FreshConst(z3.BitVecSort(2)) for _ in range(length)]
        self.faces = list(map(z3.Concat, self.ranks, self.suits))
        self.places = range(length)

    def well_formed(self) -> Z:
        """Each meld has one form: used slots first, and a set sorted with its jokers last."""
        rules = [z3.Implies(b, a) for a, b in pairwise(self.used)]
        rules.append(z3.Implies(self.is_run, self.used[0]))
        for used, wild, rank, face in zip(
            self.used, self.wild, self.ranks, self.faces, strict=True
        ):
            ranked = both(z3.ULE(ACE, rank), z3.ULE(rank, KING))
            rules.append(z3.If(used, ranked, both(z3.Not(wild), face == 0)))
        in_set = [
            z3.Implies(wild, suit == 0) for wild, suit in zip(self.wild, self.suits, strict=True)
        ]
        for i in self.places[1:]:
            sorted_in = both(self.real[i - 1], z3.ULE(self.faces[i - 1], self.faces[i]))
            in_set.append(z3.Implies(self.real[i], sorted_in))
        return all_of([*rules, any_of([self.is_run, all_of(in_set)])])

    def holds(self, meld: Meld) -> Z:
        slots = [self.is_run == (meld.kind == RUN), *map(z3.Not, self.used[len(meld.cards) :])]
        for i, each in enumerate(meld.cards):
            face = card(rank_of(each), suit_of(each))
            slots += [self.used[i], self.wild[i] == (each >= WILD), self.faces[i] == face]
        return all_of(slots)

    def read(self, model: Model) -> Meld:
        is_run = model[self.is_run]
        flags = WILD if is_run else JOKER
        slots = range(model[self.size])
        return Meld(
            RUN if is_run else SET,
            tuple(model[self.faces[i]] | flags * model[self.wild[i]] for i in slots),
        )

    def order(self) -> list[Z]:
        """After the size, what makes one example plainer than another."""
        slots = [
            choose(
                used,
                z3.Concat(bit(z3.Xor(wild, used)), rank - _PLAINEST_RANK, suit ^ _PLAINEST_SUIT),
                0,
            )
            for used, wild, rank, suit in zip(
                self.used, self.wild, self.ranks, self.suits, strict=True
            )
        ]
        return [self.jokers, self.most_copies, bit(z3.Not(self.is_run)), *slots]

    def distance_from(self, meld: Meld) -> Z:
        """Cards that only one of the two has, in whatever place."""
        theirs = [(card(rank_of(each), suit_of(each)), each >= WILD) for each in meld.cards]
        same = [
            [both(self.faces[i] == face, self.wild[i] == wild) for face, wild in theirs]
            for i in self.places
        ]
        new = (both(used, z3.Not(any_of(row))) for used, row in zip(self.used, same, strict=True))
        return count([*new, *(z3.Not(any_of(column)) for column in zip(*same, strict=True))])

    def with_joker_at(self, place: Z) -> "Slots":
        twin = copy(self)
        twin.__dict__ = {
            k: vars(self)[k] for k in ("is_run", "used", "ranks", "suits", "faces", "places")
        }
        twin.wild = [
            any_of([wild, both(place == i, self.used[i])]) for i, wild in enumerate(self.wild)
        ]
        return twin

    def copies_of(self, face: Z) -> Z:
        return count(both(real, each == face) for real, each in self.natural_faces)

    @cached_property
    def real(self) -> list[Z]:
        return [both(used, z3.Not(wild)) for used, wild in zip(self.used, self.wild, strict=True)]

    @cached_property
    def natural_faces(self) -> list[tuple[Z, Z]]:
        return list(zip(self.real, self.faces, strict=True))

    @cached_property
    def suited(self) -> list[Z]:
        return [
            z3.If(self.is_run, used, real) for used, real in zip(self.used, self.real, strict=True)
        ]

    @cached_property
    def suit_counts(self) -> list[Z]:
        pairs = list(zip(self.suited, self.suits, strict=True))
        return [count(both(has, suit == each) for has, suit in pairs) for each in range(len(SUITS))]

    @cached_property
    def last(self) -> list[Z]:
        return [both(a, z3.Not(b)) for a, b in pairwise([*self.used, FALSE])]

    @cached_property
    def shaped(self) -> Z:
        return z3.If(self.is_run, both(self.one_suit, self.in_sequence), self.one_rank)

    @cached_property
    def kind(self) -> dict[str, Z]:
        return {SET: z3.Not(self.is_run), RUN: self.is_run}

    @cached_property
    def size(self) -> Z:
        return count(self.used)

    @cached_property
    def jokers(self) -> Z:
        return count(self.wild)

    @cached_property
    def naturals(self) -> Z:
        return count(self.real)

    @cached_property
    def one_rank(self) -> Z:
        return all_of(
            z3.Implies(self.used[i], self.ranks[i] == self.ranks[0]) for i in self.places[1:]
        )

    @cached_property
    def one_suit(self) -> Z:
        return any_of(
            all_of(
                z3.Implies(has, suit == each)
                for has, suit in zip(self.suited, self.suits, strict=True)
            )
            for each in range(len(SUITS))
        )

    @cached_property
    def in_sequence(self) -> Z:
        steps = (b == choose(a == KING, ACE, a + 1) for a, b in pairwise(self.ranks))
        return all_of(map(z3.Implies, self.used[1:], steps))

    @cached_property
    def most_of_one_suit(self) -> Z:
        return largest([count(self.used[:: len(SUITS)]), *self.suit_counts])

    @cached_property
    def most_copies(self) -> Z:
        return most_copies(self.natural_faces)

    @cached_property
    def ace_low(self) -> Z:
        return both(self.is_run, self.ranks[0] == ACE)

    @cached_property
    def ace_high(self) -> Z:
        return both(
            self.is_run, any_of(both(self.last[i], self.ranks[i] == ACE) for i in self.places[1:])
        )

    @cached_property
    def ace_inside(self) -> Z:
        return both(
            self.is_run,
            any_of(both(self.used[i + 1], self.ranks[i] == ACE) for i in self.places[1:-1]),
        )

    @cached_property
    def jokers_side_by_side(self) -> Z:
        return both(self.is_run, any_of(both(a, b) for a, b in pairwise(self.wild)))

    @cached_property
    def joker_first(self) -> Z:
        return both(self.is_run, self.wild[0])

    @cached_property
    def joker_last(self) -> Z:
        return both(self.is_run, any_of(map(both, self.last, self.wild)))

    @cached_property
    def rank(self) -> dict[str, Z]:
        return _present(RANKS, ACE, self.ranks[:1], [TRUE])

    @cached_property
    def joker_ranks(self) -> dict[str, Z]:
        return _present(RANKS, ACE, self.ranks, self.wild)

    @cached_property
    def natural_ranks(self) -> dict[str, Z]:
        return _present(RANKS, ACE, self.ranks, self.real)

    @cached_property
    def natural_suits(self) -> dict[str, Z]:
        return _present(SUITS, 0, self.suits, self.real)


def _present(words: Sequence[str], first: int, values: list[Z], counted: list[Z]) -> dict[str, Z]:
    pairs = list(zip(counted, values, strict=True))
    return {
        word: any_of(both(ok, value == n) for ok, value in pairs)
        for n, word in enumerate(words, first)
    }


class MeldFacts:
    def __init__(self, slots: Slots, rules: RuleSet) -> None:
        self.slots, self.worth = slots, rules.part(rank_values)

    def __getattr__(self, name: str) -> Z:
        return getattr(self.slots, name)

    @cached_property
    def value(self) -> Z:
        values = [look_up(rank, [0, *self.worth[1:]]) for rank in self.slots.ranks]
        return total([choose(self.slots.ace_low, self.worth[0], values[0]), *values[1:]])


class Growth:
    """How one meld comes from another. In a run, `below` new places lie under the old ones."""

    def __init__(self, before: Slots, after: Slots) -> None:
        self.before, self.after = before, after
        self.below = z3.FreshConst(z3.BitVecSort(4))
        self.added = minus(after.size, before.size)
        self.offered = minus(after.naturals, before.naturals)
        self.freed = minus(before.jokers, after.jokers)

    def _shifted(self) -> list[tuple[Z, list[tuple[int, int]]]]:
        length = len(self.after.places)
        return [
            (self.below == k, [(i, i + k) for i in self.before.places if i + k < length])
            for k in range(length)
        ]

    def keeps_its_cards(self) -> Z:
        before, after = self.before, self.after

        def stays(i: int, j: int) -> Z:
            same = both(
                after.faces[j] == before.faces[i], z3.Implies(after.wild[j], before.wild[i])
            )
            return z3.Implies(before.used[i], same)

        in_run = any_of(
            both(shift, *(stays(i, j) for i, j in pairs)) for shift, pairs in self._shifted()
        )
        in_run = both(in_run, at_most(total([before.size, self.below]), after.size))
        in_set = both(
            self.below == 0,
            after.ranks[0] == before.ranks[0],
            *map(at_most, before.suit_counts, after.suit_counts),
        )
        return both(
            after.shaped, after.is_run == before.is_run, z3.If(before.is_run, in_run, in_set)
        )

    def is_layoff(self) -> Z:
        """Possibly of no cards."""
        return both(self.keeps_its_cards(), self.freed == 0)

    def is_swap(self) -> Z:
        """Possibly of no cards."""
        before, after = self.before, self.after
        frees = both(at_most(after.jokers, before.jokers), at_most(before.size, after.size))
        grows = z3.Implies(self.added != 0, both(z3.Not(before.is_run), self.freed != 0))
        return both(self.keeps_its_cards(), frees, grows)

    @cached_property
    def displaced(self) -> Z:
        wild, real = self.before.wild, self.after.real
        moved: list[list[Z]] = [[] for _ in wild]
        for shift, pairs in self._shifted():
            for i, j in pairs:
                moved[i].append(both(shift, real[j]))
        return count(
            both(self.before.is_run, wild[i], any_of(moved[i])) for i in self.before.places
        )

    @cached_property
    def matches(self) -> Z:
        return self.freed != 0


class ChangeFacts:
    def __init__(self, growth: Growth, rules: RuleSet, own: Z, after_legal: Z) -> None:
        self.growth, self.own, self.after_legal = growth, own, after_legal
        self.before, self.after = MeldFacts(growth.before, rules), MeldFacts(growth.after, rules)

    def __getattr__(self, name: str) -> Z:
        return getattr(self.growth, name)
