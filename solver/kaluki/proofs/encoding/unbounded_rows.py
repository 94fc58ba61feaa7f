"""Encode a row of any length, for proofs that hold at every size.

Its items are never written out. Each aggregate over it is an unknown, tied to a few sample items
by laws that hold of every real row: a maximum is reached by some item and passed by none, a sum of
positive terms is at least each of them, and so on. Every real row fits these laws, so what cannot
happen here cannot happen. What can happen here may not be real, and is never shown.
"""

from collections.abc import Callable
from typing import Any

from kaluki.proofs.encoding.bits import Bits, Number, at_most, bit, choose, equal, less, span
from kaluki.proofs.encoding.formulas import OPERATORS, Look, RowSum, SymbolicRecord, SymbolicRow
from kaluki.proofs.encoding.logic import Test, both, implies, negation
from kaluki.proofs.encoding.solver import Unknowns

OfItem = Callable[[SymbolicRecord], Any]


class UnboundedRow(SymbolicRow):
    def __init__(
        self,
        unknowns: Unknowns,
        size: Number,
        new_item: Callable[[], SymbolicRecord],
        is_thorough: bool,
    ) -> None:
        """Make the row. A thorough one applies every law to every sample, which costs far more."""
        super().__init__(list, self._total(size, lambda _: 1))
        self._unknowns, self._new_item, self._is_thorough = unknowns, new_item, is_thorough
        self._has_items = less(0, size)
        self._samples: list[SymbolicRecord] = []
        self._laws: list[OfItem] = []

    def sample(self, is_shared: bool = True) -> SymbolicRecord:
        """Return a record for any one item. The row's laws apply to it only if it is shared."""
        item = self._new_item()
        if is_shared:
            self._samples.append(item)
            for law in list(self._laws):
                self._require(law(item))
        return item

    def _require(self, test: Test) -> None:
        self._unknowns.require(implies(self._has_items, test))

    def _of_every_item(self, law: OfItem) -> None:
        self._laws.append(law)
        for item in list(self._samples):
            self._require(law(item))

    def aggregate(self, op: str, look: Look, is_nested: bool) -> Any:
        if op == "commonest":
            most = self._unknowns.number(0, span(self.size)[1], "some_commonest")
            self._unknowns.require(at_most(most, self.size))
            return most
        # A nested aggregate is made afresh for each sample, so sharing its own would never end.
        item = self.sample(is_shared=self._is_thorough and not is_nested)
        if look(item)[0] is False:
            return {"any": False, "all": True}.get(op, 0)
        if op == "any":
            return self._any(item, lambda each: both(*look(each)))
        if op == "all":
            return negation(self._any(item, lambda each: negation(implies(*look(each)))))
        if op in ("max", "min"):
            return self._extreme(item, look, op == "max")

        def term(each: SymbolicRecord) -> Number:
            is_counted, value = look(each)
            return bit(both(is_counted, value)) if op == "count" else choose(is_counted, value, 0)

        result = self._sum(item, term)
        return result if is_nested else self._total(result, term)

    def _any(self, item: SymbolicRecord, test: OfItem) -> Test:
        found = self._unknowns.flag("some_any")
        self._unknowns.require(implies(found, both(self._has_items, test(item))))
        self._of_every_item(lambda each: implies(test(each), found))
        return found

    def _extreme(self, item: SymbolicRecord, look: Look, is_max: bool) -> Number:
        found, extreme = self._any(item, lambda each: look(each)[0]), look(item)[1]

        def is_not_passed(each: SymbolicRecord) -> Test:
            is_counted, value = look(each)
            ends = (value, extreme) if is_max else (extreme, value)
            return is_counted is False or implies(is_counted, at_most(*ends))

        self._of_every_item(is_not_passed)
        return choose(found, extreme, 0)

    def _sum(self, item: SymbolicRecord, term: OfItem) -> Number:
        (low, high), longest = span(term(item)), span(self.size)[1]
        result = self._unknowns.number(min(0, low * longest), max(0, high * longest), "some_sum")
        least, most = self.size * low, self.size * high

        def leaves_room(each: SymbolicRecord) -> Test:
            rest = result - term(each)
            return both(at_most(least, rest + low), at_most(rest + high, most))

        self._unknowns.require(at_most(least, result), at_most(result, most))
        self._require(implies(less(0, result), less(0, term(item))))
        self._of_every_item(leaves_room)
        return result

    def _total(self, number: Number, of_item: OfItem) -> Number:
        if not isinstance(number, Bits):
            return number
        result = RowSum(number.term, number.low, number.high)
        result.row, result.of_item = self, of_item
        return result

    def relate(self, op: str, left: Any, right: Any, result: Any) -> Any:
        """Tie two sums together: they add item by item, and one is larger only if some term is."""
        own = [each for each in (left, right) if isinstance(each, RowSum) and each.row is self]
        if op == "*":
            factor = right if own[0] is left else left
            return self._total(result, lambda item: own[0].of_item(item) * factor)
        if len(own) == 2 and op in ("+", "-"):
            combine = OPERATORS[op]
            return self._total(
                result, lambda item: combine(left.of_item(item), right.of_item(item))
            )
        if len(own) == 2 and op in ("==", "<", "<="):
            for lower, higher in ((left, right), (right, left)):
                item = self.sample(is_shared=self._is_thorough)
                gap = less(lower.of_item(item), higher.of_item(item))
                self._require(implies(less(lower, higher), gap))
            self._unknowns.require(implies(negation(self._has_items), equal(left, right)))
        return result
