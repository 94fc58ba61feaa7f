"""Build the numbers by which one example counts as plainer than another."""

from collections.abc import Iterable
from itertools import pairwise

import z3

from kaluki.proofs.encoding.bits import Bits, Number, bit, choose, equal, less, span
from kaluki.proofs.encoding.logic import Test, both, either, negation


def count_up_to(most: int, tests: Iterable[Test]) -> Number:
    """Count the true tests, up to `most`. Z3 is far faster with a unary count when few are true."""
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


def counted_from(start: int, number: Number) -> Number:
    """Return `number - start`, wrapping round at its width. The number's range must start at 0."""
    assert isinstance(number, Bits) and number.low == 0
    return Bits(number.term - start, 0, 2**number.width - 1)


def nearest_zero(number: Number) -> list[Number]:
    """Return the numbers to minimise so that this one is not negative if possible, and near 0."""
    if span(number)[0] >= 0:
        return [number]
    return [bit(less(number, 0)), choose(less(number, 0), number * -1, number)]


def usual_first(number: Number, usual: int) -> list[Number]:
    return [bit(negation(equal(number, usual))), number]
