"""The Z3 back end of formulas, on bit-vectors that are always wide enough.

A numeric fact is an unsigned bit-vector, or a plain int. A word or a set is a mapping from each
word to a test. A formula is worked in signed arithmetic, at a width taken from its own bounds.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import z3

from kaluki.rulesets.evaluate import OPERATORS, Range, bounds
from kaluki.rulesets.formula import Node, names_in

Z = Any  # a Z3 term: the package ships no types
TRUE, FALSE = z3.BoolVal(True), z3.BoolVal(False)
_ONE, _ZERO = z3.BitVecVal(1, 1), z3.BitVecVal(0, 1)


class Signed(NamedTuple):
    """A formula's result, which unlike a fact may be negative."""

    term: Z


def _connective(make: Callable[..., Any], terms: Iterable[Z]) -> Z:
    # z3.And and z3.Or spend most of their time coercing arguments that are already terms.
    parts = [z3.BoolVal(term) if isinstance(term, bool) else term for term in terms]
    array = (z3.Ast * len(parts))(*(part.ast for part in parts))
    return z3.BoolRef(make(TRUE.ctx.ref(), len(parts), array), TRUE.ctx)


def all_of(terms: Iterable[Z]) -> Z:
    return _connective(z3.Z3_mk_and, [TRUE, *terms])


def any_of(terms: Iterable[Z]) -> Z:
    return _connective(z3.Z3_mk_or, [FALSE, *terms])


def both(*terms: Z) -> Z:
    return _connective(z3.Z3_mk_and, terms)


def choose(test: Z, then: Z, otherwise: Z) -> Z:
    then, otherwise = aligned(then, otherwise)
    return z3.BitVecRef(z3.Z3_mk_ite(TRUE.ctx.ref(), test.ast, then.ast, otherwise.ast), TRUE.ctx)


def bit(test: Z) -> Z:
    return z3.BitVecRef(z3.Z3_mk_ite(TRUE.ctx.ref(), test.ast, _ONE.ast, _ZERO.ast), TRUE.ctx)


def width(number: Z) -> int:
    return max(1, number.bit_length()) if isinstance(number, int) else int(number.size())


def widened(number: Z, bits: int) -> Z:
    if isinstance(number, int):
        return z3.BitVecVal(number, bits)
    extra = bits - number.size()
    return z3.ZeroExt(extra, number) if extra else number


def aligned(*numbers: Z, spare: int = 0) -> list[Z]:
    bits = max(map(width, numbers)) + spare
    return [widened(number, bits) for number in numbers]


def total(numbers: Iterable[Z]) -> Z:
    """Added in pairs, each sum one bit wider than its parts."""
    level = list(numbers) or [_ZERO]
    while len(level) > 1:
        pairs = (aligned(a, b, spare=1) for a, b in zip(level[::2], level[1::2], strict=False))
        level = [a + b for a, b in pairs] + level[len(level) // 2 * 2 :]
    return level[0]


def count(tests: Iterable[Z]) -> Z:
    return total(map(bit, tests))


def minus(larger: Z, smaller: Z) -> Z:
    """The difference, or nothing if the first is not the larger."""
    a, b = aligned(larger, smaller)
    return choose(z3.ULE(b, a), a - b, 0)


def at_most(a: Z, b: Z) -> Z:
    return z3.ULE(*aligned(a, b))


def equal(a: Z, b: Z) -> Z:
    a, b = aligned(a, b)
    return a == b


def largest(numbers: Iterable[Z]) -> Z:
    most, *rest = list(numbers) or [_ZERO]
    for number in rest:
        most = choose(at_most(number, most), most, number)
    return most


def look_up(index: Z, table: Sequence[int]) -> Z:
    entry = widened(table[0], width(max(table)))
    for position, value in enumerate(table):
        if value != table[0]:
            entry = choose(equal(index, position), value, entry)
    return entry


def _subformulas(node: Node) -> Iterator[Node]:
    yield node
    if node.op not in ("const", "name", "is", "has"):
        for arg in node.args:
            yield from _subformulas(arg)


def _range(fact: Z) -> Range:
    if isinstance(fact, Signed):
        return -(1 << fact.term.size() - 1), (1 << fact.term.size() - 1) - 1
    if isinstance(fact, int):
        return fact, fact
    return (0, (1 << fact.size()) - 1) if z3.is_bv(fact) else (0, 1)


def to_z3(node: Node, fact: Callable[[str], Z]) -> Z:
    facts = {name: fact(name) for name in sorted(names_in(node))}
    ranges = {name: _range(value) for name, value in facts.items()}
    bits = 1 + max(width(abs(end)) for part in _subformulas(node) for end in bounds(part, ranges))

    def term(node: Node) -> Z:
        op, args = node
        if op in ("is", "has"):
            return facts[args[0]][args[1]]
        if op in ("const", "name"):
            value = args[0] if op == "const" else facts[args[0]]
            if isinstance(value, Signed):
                return z3.SignExt(bits - value.term.size(), value.term)
            if isinstance(value, bool) or z3.is_bool(value):
                return both(value)
            return widened(value, bits)
        parts = [term(arg) for arg in args]
        if op in OPERATORS:
            return OPERATORS[op](*parts)
        if op in ("and", "or"):
            return (all_of if op == "and" else any_of)(parts)
        return z3.Not(parts[0]) if op == "not" else z3.If(*parts)

    return term(node)
