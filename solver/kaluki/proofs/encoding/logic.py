"""Build tests in Z3. A test whose truth is already known stays a `bool`.

Z3's C functions are called directly, as its Python wrappers spend most of their time coercing
arguments.
"""

from collections.abc import Callable, Iterable
from typing import Any

import z3

Test = Any  # A test is a bool or a Z3 term. Z3 ships no type hints.
CONTEXT = z3.main_ctx()
C = CONTEXT.ref()  # Each C function takes this as its first argument.


def as_test(ast: Any) -> Test:
    return z3.BoolRef(ast, CONTEXT)


def _connected(make: Callable[..., Any], decisive: bool, tests: Iterable[Test]) -> Test:
    parts = []
    for test in tests:
        if test is decisive:
            return decisive
        if type(test) is not bool:
            parts.append(test)
    if len(parts) <= 1:
        return parts[0] if parts else not decisive
    return as_test(make(C, len(parts), (z3.Ast * len(parts))(*[part.ast for part in parts])))


def all_of(tests: Iterable[Test]) -> Test:
    return _connected(z3.Z3_mk_and, False, tests)


def any_of(tests: Iterable[Test]) -> Test:
    return _connected(z3.Z3_mk_or, True, tests)


def both(*tests: Test) -> Test:
    return all_of(tests)


def either(*tests: Test) -> Test:
    return any_of(tests)


def negation(test: Test) -> Test:
    return not test if type(test) is bool else as_test(z3.Z3_mk_not(C, test.ast))


def implies(premise: Test, conclusion: Test) -> Test:
    return either(negation(premise), conclusion)


def iff(left: Test, right: Test) -> Test:
    if type(left) is bool:
        return right if left else negation(right)
    if type(right) is bool:
        return left if right else negation(left)
    return as_test(z3.Z3_mk_eq(C, left.ast, right.ast))


def choose_test(test: Test, then: Test, otherwise: Test) -> Test:
    return either(both(test, then), both(negation(test), otherwise))
