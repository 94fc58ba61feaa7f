"""Define the spaces of lay-offs and of swaps."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property

from kaluki.cards import DECK, Cards, card, names, other_suit, rank_of, suit_of
from kaluki.formulas.evaluate import Record
from kaluki.games.rummy import rows as real
from kaluki.games.rummy.melds.changes import cards_added, cards_offered
from kaluki.operations.fields import Json
from kaluki.proofs.encoding.bits import Number, bit, equal, less
from kaluki.proofs.encoding.formulas import SymbolicRecord, SymbolicRow, joined
from kaluki.proofs.encoding.logic import Test, any_of, both, choose_test, either, implies, negation
from kaluki.proofs.encoding.rows.items import is_card, rank_and_suit
from kaluki.proofs.encoding.rows.rummy import change_case, loose_card
from kaluki.proofs.encoding.slots import Growth, Slots, longest_meld
from kaluki.proofs.encoding.solver import Model
from kaluki.proofs.spaces.base import ConcreteSpace
from kaluki.rulesets.ruleset import RuleSet


class _Change(ConcreteSpace):
    def __init__(self, scope: str, rule_sets: Sequence[RuleSet], with_pins: bool) -> None:
        super().__init__(scope, rule_sets)
        self.longest = longest_meld(rule_sets) + 1
        self.before = Slots(self.unknowns, "before", rule_sets[0], self.longest - 1, is_new=False)
        self.after = Slots(
            self.unknowns, "after", rule_sets[0], self.longest, is_new=False, with_pins=with_pins
        )
        self.growth = Growth(self.unknowns, self.before, self.after)
        self.own = self.unknowns.flag("own", "the meld is the player's own")
        self.unknowns.require(self.before.exists)
        self.bounds = (
            "legal melds that become a set of one rank, or a run in suit and in sequence, "
            f"of up to {self.longest} cards"
        )

    @cached_property
    def _case(self) -> SymbolicRecord:  # type: ignore[override]
        return change_case(self.before.case, self.after.case, self._cards(), self.own)

    @abstractmethod
    def _cards(self) -> SymbolicRow: ...

    @abstractmethod
    def _real_cards(self, model: Model) -> Cards: ...

    def real_case(self, rules: RuleSet, model: Model) -> Record:
        before, after = (real.lying_case(meld.read(model)) for meld in (self.before, self.after))
        return real.change_case(before, after, self._real_cards(model), model[self.own])

    def possible(self, rules: RuleSet) -> Test:
        return self.before.is_legal(rules)

    def comparable(self, first: RuleSet, second: RuleSet) -> Test:
        return both(self.after.is_legal(first), self.after.is_legal(second))

    def _order(self) -> list[Number]:
        sizes = [self.after.size, self.before.size, bit(self.own), self.growth.below]
        return [*sizes, *self.before.order(), *self.after.order()]

    def request(self, model: Model) -> Json | None:
        meld, cards = names(self.before.read(model).cards), names(self._real_cards(model))
        own = {"own": True} if model[self.own] else {}
        return self._at_its_table({"op": self.scope, "meld": meld, "cards": cards, **own})


class LayoffSpace(_Change):
    def __init__(self, scope: str, rule_sets: Sequence[RuleSet]) -> None:
        super().__init__(scope, rule_sets, with_pins=True)
        self.unknowns.require(self.growth.is_layoff(), self.growth.adds)
        fits = "(after.one_suit and after.in_sequence if after.kind == 'run' else after.one_rank)"
        self.left_out = f"after.size > {self.longest} or not {fits}"

    def _cards(self) -> SymbolicRow:
        return self.growth.cards_added()

    def _real_cards(self, model: Model) -> Cards:
        return cards_added(self.before.read(model), self.after.read(model))

    def showable(self) -> Test:
        return self.after.has_no_pins


class SwapSpace(_Change):
    def __init__(self, scope: str, rule_sets: Sequence[RuleSet]) -> None:
        super().__init__(scope, rule_sets, with_pins=False)
        means = "the card offered, where no joker is freed"
        self.wrong = self.unknowns.number(0, DECK[-1], "wrong", means)
        self.unknowns.require(
            self.growth.is_swap(),
            choose_test(self.growth.frees, equal(self.wrong, 0), self._frees_nothing(self.wrong)),
        )
        # Left out are sets that grow too long, and offers of several wrong cards or of a joker.
        too_long = f"after.size > {self.longest} and after.kind == 'set'"
        self.left_out = f"({too_long}) if matches else (after_legal and freed == 0)"

    def _frees_nothing(self, face: Number) -> Test:
        before = self.before
        fits_a_run = any_of(both(slot.wild, equal(slot.face, face)) for slot in before.slots)
        has_its_rank = equal(rank_and_suit(face)[0], before.case["first"]["number"])
        fits_a_set = both(less(0, before.fact("jokers")), has_its_rank)
        return both(is_card(face), negation(choose_test(before.is_run, fits_a_run, fits_a_set)))

    def _cards(self) -> SymbolicRow:
        refused = SymbolicRow(lambda: [(negation(self.growth.frees), loose_card(self.wrong))])
        return joined([self.growth.cards_offered(), refused])

    def _real_cards(self, model: Model) -> Cards:
        before, after = self.before.read(model), self.after.read(model)
        return cards_offered(before, after) or (model[self.wrong],)

    def showable(self) -> Test:
        has_joker = less(0, self.before.fact("jokers"))
        return either(self.growth.frees, both(self.before.is_run, has_joker))

    def plainest(self, model: Model) -> Test:
        """Test that a wrong offer is the joker's own rank in another suit."""
        joker = max(self.before.read(model).cards)
        offered = card(rank_of(joker), other_suit(suit_of(joker)))
        return implies(negation(self.growth.frees), equal(self.wrong, offered))

    def details(self) -> list[Number]:
        return [self.wrong]
