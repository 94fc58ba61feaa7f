"""Encode a whole turn: new melds, and on each meld of the table a swap and then an addition.

The moves come in this order: the melds marked `first`, the swaps, and then the additions and the
other melds, either way round.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from kaluki.cards import DECK, KING, SUITS
from kaluki.operations.rummy.position import LARGEST_HAND
from kaluki.proofs.encoding.bits import Number, at_most, bit, choose, equal, larger, less, total
from kaluki.proofs.encoding.formulas import RowEntry, SymbolicRecord, SymbolicRow, joined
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
from kaluki.proofs.encoding.rows.items import is_card, rank_and_suit, unknown_face
from kaluki.proofs.encoding.rows.rummy import (
    Slot,
    change_case,
    choose_slot,
    joker_row,
    loose_card,
    meld_case,
)
from kaluki.proofs.encoding.slots import Growth, Slots, with_card
from kaluki.proofs.encoding.solver import Unknowns
from kaluki.proofs.spaces.openings import SymbolicMelds
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.ruleset import RuleSet

PLAIN_CARD, TAKEN_CARD, A_JOKER, NO_CARD = range(4)  # These are the kinds of discard.


def _is_legal(rules: RuleSet, scope: str, case: SymbolicRecord) -> Test:
    return case[rules.linker.fact(scope, LEGAL)]


class SymbolicTableMeld:
    def __init__(self, unknowns: Unknowns, rules: RuleSet, length: int, grown: int) -> None:
        sizes = {"table": length, "swapped": grown, "added_to": grown}
        self.rows = [
            Slots(unknowns, name, rules, size, is_new=False) for name, size in sizes.items()
        ]
        self.before, self.middle, self.after = self.rows
        self.swap = Growth(unknowns, self.before, self.middle)
        self.layoff = Growth(unknowns, self.middle, self.after)
        self.own = unknowns.flag("table.own")
        self.swapped_in, self.added = self.swap.cards_offered(), self.layoff.cards_added()
        self.jokers_added = larger(self.after.fact("jokers") - self.middle.fact("jokers"), 0)
        self._swap = change_case(self.before.case, self.middle.case, self.swapped_in, self.own)
        self._layoff = change_case(self.middle.case, self.after.case, self.added, self.own)
        is_there = implies(self.after.exists, self.before.exists)
        unknowns.require(self.swap.is_swap(), self.layoff.is_layoff(), is_there)

    def is_legal(self, rules: RuleSet) -> Test:
        return both(
            implies(self.before.exists, self.before.is_legal(rules)),
            implies(self.swap.frees, _is_legal(rules, "swap", self._swap)),
            implies(self.layoff.adds, _is_legal(rules, "layoff", self._layoff)),
        )

    def copies_played(self, face: Number) -> Number:
        return larger(self.after.copies_of(face) - self.before.copies_of(face), 0)


class WholeTurn:
    def __init__(
        self, unknowns: Unknowns, melds: SymbolicMelds, table: Sequence[SymbolicTableMeld]
    ) -> None:
        self._unknowns, self.melds, self.table = unknowns, melds, table
        self.lying = [*melds.rows, *(meld.after for meld in table)]
        self.opened, self.keeps_taken, self.adds_first = map(
            unknowns.flag, ("opened", "keeps_taken", "adds_first")
        )
        self.first = [unknowns.flag(f"{row.name}.laid_first") for row in melds.rows]
        self.taken = unknown_face(unknowns, "taken")
        self.took = is_card(self.taken)
        self.kept = unknowns.number(0, LARGEST_HAND, "kept_cards")
        self.kept_jokers = unknowns.number(0, LARGEST_HAND, "kept_jokers")
        self.kept_faces: dict[int, Number] = {}  # A kept card gets a face when it is first read.
        self.discard = unknowns.number(
            PLAIN_CARD, NO_CARD, "discard", "a kept card, the card taken, a joker or none"
        )
        self.left = total([self.kept, self.kept_jokers, bit(self.keeps_taken)])
        self.freed = total(meld.swap.freed for meld in table)
        self.added = total(meld.layoff.added for meld in table)
        melded = [row.fact("jokers") for row in melds.rows]
        self.jokers_used = total([*melded, *(m.jokers_added for m in table), self.kept_jokers])
        self.first_opening = melds.opening_of(self.first)
        self._holds_taken = [less(0, row.copies_of(self.taken)) for row in melds.rows]
        self._taken_to_table = total(meld.copies_played(self.taken) for meld in table)
        self.thrown = choose(
            equal(self.discard, PLAIN_CARD),
            self._kept_face(0),
            choose(equal(self.discard, TAKEN_CARD), self.taken, 0),
        )
        self._require_real_moves()
        self._shared = self._rows()
        self.case = cache(self._case)

    def _require_real_moves(self) -> None:
        rows = list(zip(self.first, self.melds.rows, strict=True))
        first_jokers = total(choose(first, row.fact("jokers"), 0) for first, row in rows)
        can_throw = (less(0, self.kept), self.keeps_taken, less(0, self.kept_jokers))
        has_taken = any_of([*self._holds_taken, less(0, self._taken_to_table), self.keeps_taken])
        self._unknowns.require(
            *(implies(first, row.exists) for first, row in rows),
            *(implies(equal(self.discard, kind), can) for kind, can in enumerate(can_throw)),
            implies(equal(self.discard, NO_CARD), equal(self.left, 0)),
            at_most(self.freed + first_jokers, self.jokers_used),
            iff(self.took, has_taken),
        )

    def _kept_face(self, index: int) -> Number:
        """Return a kept card's face. It is unlike any other in the turn, so the pack holds it.

        The first kept card may be discarded, and the rest are in rising order.
        """
        if index not in self.kept_faces:
            face = self._unknowns.number(DECK[0], DECK[-1], f"kept{index + 1}")
            others = [self.taken, *(slot.face for row in self.lying for slot in row.slots)]
            tests = [negation(equal(face, other)) for other in others]
            if index:
                tests.append(negation(equal(face, self._kept_face(0))))
            if index > 1:
                tests.append(less(self._kept_face(index - 1), face))
            self._unknowns.require(implies(less(index, self.kept), all_of(tests)))
            self.kept_faces[index] = face
        return self.kept_faces[index]

    def _kept_cards(self) -> Iterator[RowEntry]:
        plain = loose_card(DECK[0])
        for index in range(LARGEST_HAND):
            shown = cache(lambda index=index: loose_card(self._kept_face(index)))
            card = SymbolicRecord(plain)
            for name in ("number", "rank", "suit", "face"):
                del card[name]
                card.later[name] = partial(lambda shown, name: shown()[name], shown, name)
            yield less(index, self.kept), card

    def _rows(self) -> SymbolicRecord:
        taken, table, played = loose_card(self.taken), self.table, self._taken_to_table
        copies = SymbolicRow(lambda: [(less(i, played), taken) for i in range(len(SUITS))], played)
        taken_kept = SymbolicRow(lambda: [(self.keeps_taken, taken)])
        others_kept = SymbolicRow(self._kept_cards, self.kept)
        hand = joined([others_kept, joker_row(self.kept_jokers), taken_kept])
        to_own = joined([meld.added.only_if(meld.own) for meld in table])
        return SymbolicRecord(
            self.melds.moment,
            opened=self.opened,
            taken=taken,
            new_melds=self.melds.opening["new_melds"],
            laid=self.melds.opening,
            melds_with_taken=self.melds.among(self._holds_taken),
            added_cards=joined([meld.added for meld in table]),
            added_to_own=to_own,
            added_to_earlier_own=to_own,
            added_to_others=joined([meld.added.only_if(negation(meld.own)) for meld in table]),
            swapped_in=joined([meld.swapped_in for meld in table]),
            swapped_out=joker_row(self.freed),
            taken_to_table=copies,
            hand=hand,
            discarded=loose_card(self.thrown, wild=equal(self.discard, A_JOKER)),
        )

    def first_melds_open(self, rules: RuleSet) -> Test:
        return _is_legal(rules, "opening", self.first_opening)

    def _case(self, rules: RuleSet) -> SymbolicRecord:
        """Build the case, adding the givens that depend on what the rules allow."""
        case = SymbolicRecord(self._shared)
        is_open_early = either(self.opened, self.first_melds_open(rules))
        is_open_late = either(self.opened, _is_legal(rules, "opening", self.melds.opening))
        is_open_to_add = choose_test(self.adds_first, is_open_early, is_open_late)
        case["added_first"] = both(less(0, self.added), negation(is_open_to_add))
        case["swapped_first"] = both(less(0, self.freed), negation(is_open_early))
        case.later["discard_fits"] = lambda: any_of(self._fits(rules, row) for row in self.lying)
        return case

    def steps_are_legal(self, rules: RuleSet) -> Test:
        draw = _is_legal(rules, "draw", SymbolicRecord(from_discards=self.took, opened=self.opened))
        changes = (meld.is_legal(rules) for meld in self.table)
        return both(draw, self.melds.all_legal(rules), *changes)

    def _fits(self, rules: RuleSet, meld: Slots) -> Test:
        discarded = self._shared["discarded"]
        cards = SymbolicRow(lambda: [(True, discarded)])
        before = meld_case(meld.is_run, meld.slots, is_new=False)  # It is old to the next player.

        def is_legal(slots: Sequence[Slot]) -> Test:
            after = meld_case(meld.is_run, slots, is_new=False)
            return _is_legal(rules, "layoff", change_case(before, after, cards, own=False))

        ways = _with_one_more(meld, self.thrown, discarded["wild"])
        fits = any_of(both(is_a_way, is_legal(slots)) for is_a_way, slots in ways)
        return both(meld.exists, discarded["exists"], fits)


def _with_one_more(meld: Slots, face: Number, wild: Test) -> Iterator[tuple[Test, list[Slot]]]:
    """Yield each way in which the engine would try to add one card, with a test that it applies."""
    rank, suit = rank_and_suit(meld.slots[0].face)
    stand_in = rank * len(SUITS)
    new = Slot(used=True, face=choose(wild, stand_in, face), wild=wild, any_suit=wild)
    yield negation(meld.is_run), with_card(meld.slots, new)

    def joker_at(steps: Number) -> Slot:
        stands_for = (rank + steps - 1) % KING + 1
        return Slot(used=True, face=stands_for * len(SUITS) + suit, wild=True)

    above = joker_at(meld.size)
    upward = [
        choose_slot(equal(meld.size, place), above, slot)
        for place, slot in enumerate([*meld.slots, Slot()])
    ]
    for places in (upward, [joker_at(-1), *meld.slots]):
        fills = [both(slot.wild, equal(slot.face, face)) for slot in places]
        filled = [
            slot._replace(wild=both(slot.wild, negation(is_filled)))
            for slot, is_filled in zip(places, fills, strict=True)
        ]
        yield both(meld.is_run, any_of([wild, *fills])), filled
