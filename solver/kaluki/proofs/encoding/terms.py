"""Build tests and numbers in Z3. Whatever is already known stays a plain Python value.

A number is a bit-vector just wide enough for its range, so nothing can overflow. Z3's C functions
are called directly, as its Python wrappers spend most of their time coercing arguments.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any

import z3

Test = Any  # A test is a bool or a Z3 term. Z3 ships no type hints.
_CONTEXT = z3.main_ctx()
_C = _CONTEXT.ref()


class Bits:
    """This stands for the number `low + term`, where the term is an unsigned bit-vector."""

    __slots__ = ("high", "low", "term", "width")

    def __init__(self, term: Any, low: int, high: int) -> None:
        self.term, self.low, self.high, self.width = term, low, high, width(high - low)


Number = int | Bits


def width(most: int) -> int:
    return max(1, most.bit_length())


def span(number: Number) -> tuple[int, int]:
    return (number.low, number.high) if isinstance(number, Bits) else (number, number)


def _test(ast: Any) -> Test:
    return z3.BoolRef(ast, _CONTEXT)


def _vector(ast: Any) -> Any:
    return z3.BitVecRef(ast, _CONTEXT)


@lru_cache(maxsize=4096)
def _numeral(value: int, bits: int) -> Any:
    return z3.BitVecVal(value % 2**bits, bits)


def _connected(make: Callable[..., Any], decisive: bool, tests: Iterable[Test]) -> Test:
    parts = []
    for test in tests:
        if test is decisive:
            return decisive
        if type(test) is not bool:
            parts.append(test)
    if len(parts) <= 1:
        return parts[0] if parts else not decisive
    return _test(make(_C, len(parts), (z3.Ast * len(parts))(*[part.ast for part in parts])))


def all_of(tests: Iterable[Test]) -> Test:
    return _connected(z3.Z3_mk_and, False, tests)


def any_of(tests: Iterable[Test]) -> Test:
    return _connected(z3.Z3_mk_or, True, tests)


def both(*tests: Test) -> Test:
    return all_of(tests)


def either(*tests: Test) -> Test:
    return any_of(tests)


def negation(test: Test) -> Test:
    return not test if type(test) is bool else _test(z3.Z3_mk_not(_C, test.ast))


def implies(premise: Test, conclusion: Test) -> Test:
    return either(negation(premise), conclusion)


def iff(left: Test, right: Test) -> Test:
    if type(left) is bool:
        return right if left else negation(right)
    if type(right) is bool:
        return left if right else negation(left)
    return _test(z3.Z3_mk_eq(_C, left.ast, right.ast))


def choose_test(test: Test, then: Test, otherwise: Test) -> Test:
    return either(both(test, then), both(negation(test), otherwise))


def _above(number: Number, base: int, bits: int) -> Any:
    """Return the term for `number - base`, which is right wherever that fits the bits."""
    if not isinstance(number, Bits):
        return _numeral(number - base, bits)
    term = number.term
    if number.width < bits:
        term = _vector(z3.Z3_mk_zero_ext(_C, bits - number.width, term.ast))
    elif number.width > bits:
        term = _vector(z3.Z3_mk_extract(_C, bits - 1, 0, term.ast))
    if number.low == base:
        return term
    offset = _numeral(number.low - base, bits)
    return _vector(z3.Z3_mk_bvadd(_C, term.ast, offset.ast))


def _compared(make: Callable[..., Any], left: Number, right: Number) -> Test:
    base = min(span(left)[0], span(right)[0])
    bits = width(max(span(left)[1], span(right)[1]) - base)
    first, second = _above(left, base, bits), _above(right, base, bits)
    return _test(make(_C, first.ast, second.ast))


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
    return Bits(_vector(z3.Z3_mk_ite(_C, test.ast, first.ast, second.ast)), low, high)


def bit(test: Test) -> Number:
    return choose(test, 1, 0)


def plus(left: Number, right: Number) -> Number:
    if not isinstance(right, Bits):
        if isinstance(left, Bits):
            return Bits(left.term, left.low + right, left.high + right)
        return left + right
    if not isinstance(left, Bits):
        return plus(right, left)
    low, high = left.low + right.low, left.high + right.high
    first, second = (_above(number, number.low, width(high - low)) for number in (left, right))
    return Bits(_vector(z3.Z3_mk_bvadd(_C, first.ast, second.ast)), low, high)


def minus(left: Number, right: Number) -> Number:
    return plus(left, times(right, -1))


def times(left: Number, right: Number) -> Number:
    """Multiply two numbers. One must be a constant, as formulas never multiply two facts."""
    number, factor = (right, left) if isinstance(right, Bits) else (left, right)
    assert isinstance(factor, int)
    if not isinstance(number, Bits):
        return number * factor
    if factor in (0, 1):
        return number if factor else 0
    if factor < 0:
        # Flipping every bit costs Z3 nothing, though it loosens the range a little.
        top = number.low + 2**number.width - 1
        return times(Bits(~number.term, -top, -number.low), -factor)
    low, high = number.low * factor, number.high * factor
    return Bits(_above(number, number.low, width(high - low)) * factor, low, high)


def remainder(number: Number, divisor: Number) -> Number:
    assert isinstance(divisor, int)
    if divisor <= 1:
        return 0
    if not isinstance(number, Bits):
        return number % divisor
    number = plus(number, number.low % divisor - number.low)
    high = span(number)[1]
    if high >= 4 * divisor:
        rest = z3.URem(_above(number, 0, width(high)), divisor)
        return Bits(z3.Extract(width(divisor - 1) - 1, 0, rest), 0, divisor - 1)
    # A few subtractions are far easier on Z3 than one division.
    while high >= divisor:
        high = max(divisor - 1, high - divisor)
        number = choose(less(number, divisor), number, minus(number, divisor), (0, high))
    return number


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
    return in_pairs(plus, (number for number in numbers if number != 0))


def count(tests: Iterable[Test]) -> Number:
    return total(map(bit, tests))


def count_up_to(most: int, tests: Iterable[Test]) -> Number:
    """Count true tests up to `most`, in unary. When few are true, Z3 is far faster with that."""
    at_least: list[Test] = [True, *(False for _ in range(most))]
    for test in tests:
        at_least[1:] = [either(now, both(test, fewer)) for fewer, now in pairwise(at_least)]
    number: Number = 0
    for each, is_reached in enumerate(at_least):
        number = choose(is_reached, each, number)
    return number


def in_order(*numbers: Number) -> Number:
    """Pack numbers into one that sorts as their tuple does."""
    unknown = [number for number in numbers if isinstance(number, Bits)]
    if len(unknown) <= 1:
        return unknown[0] if unknown else 0
    bits = sum(number.width for number in unknown)
    return Bits(z3.Concat(*(number.term for number in unknown)), 0, 2**bits - 1)


def binary_digits(number: Bits) -> dict[int, Test]:
    """Map the weight of each digit of `number - low`, highest first, to the test that it is 1."""
    tests = {}
    for place in reversed(range(number.width)):
        digit = _vector(z3.Z3_mk_extract(_C, place, place, number.term.ast))
        tests[2**place] = _test(z3.Z3_mk_eq(_C, digit.ast, _numeral(1, 1).ast))
    return tests


def counted_from(start: int, number: Number) -> Number:
    """Return `number - start`, wrapping round at its width. The number's range must start at 0."""
    assert isinstance(number, Bits) and number.low == 0
    return Bits(number.term - start, 0, 2**number.width - 1)


def divided(number: Number, bits: int) -> tuple[Number, Number]:
    """Return the quotient and the remainder by `2**bits`. The number must not be negative."""
    if not isinstance(number, Bits):
        return number // 2**bits, number % 2**bits
    size = max(width(number.high), bits + 1)
    term = _above(number, 0, size)
    quotient = Bits(
        _vector(z3.Z3_mk_extract(_C, size - 1, bits, term.ast)), 0, number.high // 2**bits
    )
    return quotient, Bits(_vector(z3.Z3_mk_extract(_C, bits - 1, 0, term.ast)), 0, 2**bits - 1)
