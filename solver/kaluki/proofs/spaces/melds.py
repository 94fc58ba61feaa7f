"""Define the space of single melds."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from kaluki.cards import ACE, names
from kaluki.formulas.evaluate import Record
from kaluki.games.rummy import rows as real
from kaluki.operations.fields import Json
from kaluki.proofs.encoding.bits import Number, at_most, bit, equal, less
from kaluki.proofs.encoding.formulas import SymbolicRecord, SymbolicRow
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
from kaluki.proofs.encoding.rows.items import in_suit_of, rank_and_suit
from kaluki.proofs.encoding.rows.rummy import Slot, choose_slot, meld_case, opening_case
from kaluki.proofs.encoding.slots import Slots, longest_meld, with_card
from kaluki.proofs.encoding.solver import Model
from kaluki.proofs.spaces.base import ConcreteSpace
from kaluki.rulesets.ruleset import RuleSet


class MeldSpace(ConcreteSpace):
    is_listed_whole = True

    def __init__(self, scope: str, rule_sets: Sequence[RuleSet], length: int = 0) -> None:
        super().__init__(scope, rule_sets)
        length = length or longest_meld(rule_sets) + 1
        self.is_new = self.unknowns.flag("meld.is_new", "it is being laid in this turn")
        self.meld = meld = Slots(
            self.unknowns, "meld", rule_sets[0], length, is_new=self.is_new, with_pins=True
        )
        self.unknowns.require(meld.exists)
        self.bounds = f"every row of 1 to {length} cards, as a set and as a run"
        self.left_out = f"size > {length}"
        alone = SymbolicRow(lambda: [(True, meld.case)])
        meld.case.later["alone"] = lambda: opening_case(alone, real.Moment()._asdict())
        meld.case.later["jokered"] = self._jokered
        self._case = meld.case

    @cached_property
    def joker_place(self) -> Number:
        return self.unknowns.number(0, len(self.meld.slots) - 1, "meld.jokered_place")

    def _jokered(self) -> SymbolicRecord:
        """Build the meld with one natural replaced by a joker.

        A meld of jokers alone, or a set of mixed ranks, stays unchanged.
        """
        meld, slots = self.meld, self.meld.slots
        here = [equal(self.joker_place, place) for place in range(len(slots))]
        is_replaced = any_of(map(both, here, (slot.real for slot in slots)))
        self.unknowns.require(iff(is_replaced, any_of(slot.real for slot in slots)))
        joker = Slot()
        for is_here, slot in zip(here, slots, strict=True):
            joker = choose_slot(is_here, slot._replace(wild=True), joker)
        rest = [
            choose_slot(less(place, self.joker_place), slot, following)
            for place, (slot, following) in enumerate(pairwise(slots))
        ]
        is_sorted_again = both(negation(meld.is_run), meld.fact("one_rank"), is_replaced)
        twin = []
        for is_here, slot, in_set in zip(here, slots, with_card(rest, joker), strict=True):
            in_run = slot._replace(wild=either(slot.wild, both(meld.is_run, is_here, slot.used)))
            new = choose_slot(is_sorted_again, in_set, in_run)
            # No rank moves. Saying so spares Z3 from adding the same values in another order.
            twin.append(new._replace(used=slot.used, face=in_suit_of(slot.face, new.face)))
        return meld_case(meld.is_run, twin, self.is_new)

    def real_case(self, rules: RuleSet, model: Model) -> Record:
        return real.claim_case(self.meld.read(model), model[self.joker_place], model[self.is_new])

    def _order(self) -> list[Number]:
        return [self.meld.size, *self.meld.order()]

    def details(self) -> list[Number]:
        return [bit(negation(self.is_new))]

    def distance_from(self, model: Model) -> Number:
        return self.meld.distance_from(self.meld.read(model))

    def showable(self) -> Test:
        """Test that the meld is new, has two cards or more, and looks like a set or a run."""
        meld, slots = self.meld, self.meld.slots
        ranks = [rank_and_suit(slot.face)[0] for slot in slots]
        steps = zip(slots[1:], pairwise(ranks), strict=True)
        is_rising = all_of(implies(slot.used, less(*step)) for slot, step in steps)
        like_a_run = both(is_rising, negation(equal(ranks[0], ACE)))
        like_a_set = both(equal(ranks[0], ranks[1]), at_most(meld.fact("most_of_one_suit"), 1))
        is_near = both(
            choose_test(meld.is_run, like_a_run, like_a_set),
            equal(meld.fact("jokers"), 0),
            slots[2].used,
            at_most(meld.fact("most_copies"), 1),
        )
        return both(self.is_new, slots[1].used, meld.has_no_pins, either(meld.is_shaped, is_near))

    def is_exact(self, model: Model) -> bool:
        return bool(model[self.meld.is_shaped]) and model[self.meld.size] > 1

    def request(self, model: Model) -> Json | None:
        if not model[self.is_new]:
            return None  # The `meld` operation judges a meld only as it is laid.
        cards = names(self.meld.read(model).cards)
        return self._at_its_table({"op": "meld", "cards": cards, "ordered": True})
