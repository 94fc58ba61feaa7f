"""Build numbers in Z3, and compare them. A number that is already known stays an `int`.

A number is a bit-vector just wide enough for its range, so nothing can overflow. As in `logic`,
Z3's C functions are called directly.
"""

import operator
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import z3

from kaluki.proofs.encoding.logic import CONTEXT, C, Test, as_test, negation


class Bits:
    """A `Bits` stands for the number `low + term`, where the term is an unsigned bit-vector.

    Its arithmetic is written as an int's is. To compare it, use `equal`, `less` and `at_most`.
    """

    __slots__ = ("high", "low", "term", "width")

    def __init__(self, term: Any, low: int, high: int) -> None:
        self.term, self.low, self.high, self.width = term, low, high, width(high - low)

    def __add__(self, other: "Number") -> "Bits":
        if not isinstance(other, Bits):
            return Bits(self.term, self.low + other, self.high + other)
        low, high = self.low + other.low, self.high + other.high
        first, second = (_above(number, number.low, width(high - low)) for number in (self, other))
        return Bits(_vector(z3.Z3_mk_bvadd(C, first.ast, second.ast)), low, high)

    def __mul__(self, factor: int) -> "Number":
        """Multiply by a constant. Formulas never multiply two facts."""
        if factor in (0, 1):
            return self if factor else 0
        if factor < 0:
            # Flipping every bit costs Z3 nothing, though it loosens the range a little.
            top = self.low + 2**self.width - 1
            return Bits(~self.term, -top, -self.low) * -factor
        low, high = self.low * factor, self.high * factor
        return Bits(_above(self, self.low, width(high - low)) * factor, low, high)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: "Number") -> "Number":
        return self + other * -1

    def __rsub__(self, other: int) -> "Number":
        return other + self * -1

    def __mod__(self, divisor: int) -> "Number":
        number: Number = self + (self.low % divisor - self.low)
        high = span(number)[1]
        if high >= 4 * divisor:
            rest = z3.URem(_above(number, 0, width(high)), divisor)
            return Bits(z3.Extract(width(divisor - 1) - 1, 0, rest), 0, divisor - 1)
        # A few subtractions are far easier on Z3 than one division.
        while high >= divisor:
            high = max(divisor - 1, high - divisor)
            number = choose(less(number, divisor), number, number - divisor, (0, high))
        return number


Number = int | Bits


def width(most: int) -> int:
    return max(1, most.bit_length())


def span(number: Number) -> tuple[int, int]:
    return (number.low, number.high) if isinstance(number, Bits) else (number, number)


def _vector(ast: Any) -> Any:
    return z3.BitVecRef(ast, CONTEXT)


def _extract(term: Any, highest: int, lowest: int) -> Any:
    return _vector(z3.Z3_mk_extract(C, highest, lowest, term.ast))


@lru_cache(maxsize=4096)
def _numeral(value: int, bits: int) -> Any:
    return z3.BitVecVal(value % 2**bits, bits)


def _above(number: Number, base: int, bits: int) -> Any:
    """Return the term for `number - base`, which is right wherever that fits the bits."""
    if not isinstance(number, Bits):
        return _numeral(number - base, bits)
    term = number.term
    if number.width < bits:
        term = _vector(z3.Z3_mk_zero_ext(C, bits - number.width, term.ast))
    elif number.width > bits:
        term = _extract(term, bits - 1, 0)
    if number.low == base:
        return term
    offset = _numeral(number.low - base, bits)
    return _vector(z3.Z3_mk_bvadd(C, term.ast, offset.ast))


def _compared(make: Callable[..., Any], left: Number, right: Number) -> Test:
    base = min(span(left)[0], span(right)[0])
    bits = width(max(span(left)[1], span(right)[1]) - base)
    first, second = _above(left, base, bits), _above(right, base, bits)
    return as_test(make(C, first.ast, second.ast))


def at_most(left: Number, right: Number) -> Test:
    (left_low, left_high), (right_low, right_high) = span(left), span(right)
    if left_high <= right_low or left_low > right_high:
        return left_high <= right_low
    return _compared(z3.Z3_mk_bvule, left, right)


def less(left: Number, right: Number) -> Test:
    return negation(at_most(right, left))


def equal(left: Number, right: Number) -> Test:
    (left_low, left_high), (right_low, right_high) = span(left), span(right)
    if left_high < right_low or right_high < left_low:
        return False
    if left is right or left_low == left_high == right_low == right_high:
        return True
    return _compared(z3.Z3_mk_eq, left, right)


def choose(
    test: Test, then: Number, otherwise: Number, within: tuple[int, int] | None = None
) -> Number:
    """Return `then if test else otherwise`. The caller may promise a range that it is `within`."""
    if type(test) is bool:
        return then if test else otherwise
    ends = (*span(then), *span(otherwise))
    low, high = within or (min(ends), max(ends))
    if low == high:
        return low
    first, second = (_above(number, low, width(high - low)) for number in (then, otherwise))
    return Bits(_vector(z3.Z3_mk_ite(C, test.ast, first.ast, second.ast)), low, high)


def bit(test: Test) -> Number:
    return choose(test, 1, 0)


def larger(left: Number, right: Number) -> Number:
    (left_low, left_high), (right_low, right_high) = span(left), span(right)
    within = max(left_low, right_low), max(left_high, right_high)
    return choose(at_most(right, left), left, right, within)


def smaller(left: Number, right: Number) -> Number:
    (left_low, left_high), (right_low, right_high) = span(left), span(right)
    within = min(left_low, right_low), min(left_high, right_high)
    return choose(at_most(left, right), left, right, within)


def in_pairs(combine: Callable[[Number, Number], Number], numbers: Iterable[Number]) -> Number:
    """Combine numbers as a balanced tree, which keeps the terms shallow. No numbers give 0."""
    level = list(numbers) or [0]
    while len(level) > 1:
        level = [*map(combine, level[::2], level[1::2]), *level[len(level) // 2 * 2 :]]
    return level[0]


def total(numbers: Iterable[Number]) -> Number:
    return in_pairs(operator.add, (number for number in numbers if number != 0))


def count(tests: Iterable[Test]) -> Number:
    return total(map(bit, tests))


def binary_digits(number: Bits) -> dict[int, Test]:
    """Map the weight of each digit of `number - low`, highest first, to the test that it is 1."""
    tests = {}
    for place in reversed(range(number.width)):
        digit = _extract(number.term, place, place)
        tests[2**place] = as_test(z3.Z3_mk_eq(C, digit.ast, _numeral(1, 1).ast))
    return tests


def divided(number: Number, bits: int) -> tuple[Number, Number]:
    """Return the quotient and the remainder by `2**bits`. The number must not be negative."""
    if not isinstance(number, Bits):
        return number // 2**bits, number % 2**bits
    size = max(width(number.high), bits + 1)
    term = _above(number, 0, size)
    quotient = Bits(_extract(term, size - 1, bits), 0, number.high // 2**bits)
    return quotient, Bits(_extract(term, bits - 1, 0), 0, 2**bits - 1)
