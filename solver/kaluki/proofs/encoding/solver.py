"""Ask Z3, and make what it finds the same on every run.

As in `logic`, the busiest calls go straight to Z3's C functions.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import z3

from kaluki.errors import Undecided
from kaluki.proofs.encoding.bits import Bits, Number, binary_digits, width
from kaluki.proofs.encoding.logic import C, Test, iff, negation
from kaluki.proofs.encoding.symbolic_words import SymbolicWord

SECONDS_PER_QUERY = 60
_SETTINGS = {
    "ctrl_c": False,  # Otherwise Z3 would take the signal, and might keep it.
    "phase": "always_false",  # Try empty slots first, since most cases are small.
    "simplify.delay": 10**8,  # Simplifying does not pay for our many easy queries.
    "random_freq": 0.0,
}


class Unknown(NamedTuple):
    name: str  # This is only for people to read, and need not be unique.
    value: Test | Number
    means: str


class Unknowns:
    """Unknowns are what Z3 may choose, with their constraints. Both grow as formulas are read."""

    def __init__(self) -> None:
        self.required: list[Test] = []
        self.made: list[Unknown] = []

    def require(self, *tests: Test) -> None:
        self.required += [test for test in tests if test is not True]

    def flag(self, name: str, means: str = "") -> Test:
        self.made.append(Unknown(name, z3.FreshBool(), means))
        return self.made[-1].value

    def number(self, low: int, high: int, name: str, means: str = "") -> Number:
        if low == high:
            return low
        bits = width(high - low)
        term = z3.FreshConst(z3.BitVecSort(bits))
        if high - low < 2**bits - 1:
            self.require(z3.ULE(term, high - low))
        number = Bits(term, low, high)
        self.made.append(Unknown(name, number, means))
        return number


class Model:
    def __init__(self, model: Any) -> None:
        self._model = model

    def __getitem__(self, value: Any) -> Any:
        if isinstance(value, int | str):
            return value
        if isinstance(value, SymbolicWord):
            return value.words[self[value.index]]
        if isinstance(value, Bits):
            return value.low + int(z3.Z3_get_numeral_string(C, self._evaluated(value.term)))
        return z3.Z3_get_bool_value(C, self._evaluated(value)) == z3.Z3_L_TRUE

    def _evaluated(self, term: Any) -> Any:
        """Return a term's value in the model. Z3 keeps it only until its next call."""
        result = (z3.Ast * 1)()
        z3.Z3_model_eval(C, self._model.model, term.ast, True, result)
        return result[0]


class _Digit(NamedTuple):
    """A digit is one bit of a number, with a name that Z3 can assume at no cost."""

    weight: int
    is_one: Test
    is_zero: Test

    def having(self, value: int) -> Test:
        return self.is_one if value // self.weight % 2 else self.is_zero


class Solver:
    def __init__(self, unknowns: Unknowns) -> None:
        self._required, self._added = unknowns.required, 0
        self._digits: dict[Bits, list[_Digit]] = {}
        self._levels: list[list[z3.BoolRef]] = [[]]  # Each `scratch` adds a level of assertions.
        self._effort = 0  # Zero means no limit.
        self._start_afresh()

    def limit_effort(self, steps: int) -> None:
        """Limit each query's steps. Unlike a time-out, this does not depend on the machine."""
        self._effort = steps
        self._z3.set(rlimit=steps)

    def _start_afresh(self) -> None:
        self._z3 = z3.SolverFor("QF_BV")
        self._z3.set(timeout=int(SECONDS_PER_QUERY * 1000), rlimit=self._effort, **_SETTINGS)
        for depth, terms in enumerate(self._levels):
            if depth:
                self._z3.push()
            self._z3.add(*terms)

    def add(self, *tests: Test) -> None:
        for test in (*self._required[self._added :], *tests):
            term = z3.BoolVal(test) if type(test) is bool else test
            z3.Z3_solver_assert(C, self._z3.solver, term.ast)
            self._levels[-1].append(term)
        self._added = len(self._required)

    def define(self, test: Test) -> Test:
        """Return a name for a test, so that Z3 processes it once for all later queries."""
        if type(test) is bool:
            return test
        name = z3.FreshBool()
        self.add(iff(name, test))
        return name

    def define_digits(self, numbers: Iterable[Number]) -> None:
        """Name these numbers' digits ahead of `settle`, so that many calls can share them."""
        for number in numbers:
            if isinstance(number, Bits) and number not in self._digits:
                tests = binary_digits(number)
                names = {weight: self.define(test) for weight, test in tests.items()}
                self._digits[number] = [
                    _Digit(weight, name, negation(name)) for weight, name in names.items()
                ]

    @contextmanager
    def scratch(self) -> Iterator[None]:
        """Drop all that this block defines when it ends, so that later queries stay fast."""
        self.add()
        added, digits = self._added, dict(self._digits)
        self._z3.push()
        self._levels.append([])
        try:
            yield
        finally:
            self._z3.pop()
            self._levels.pop()
            self._added, self._digits = added, digits

    def find(self, *tests: Test) -> Model | None:
        """Return a model, or None if there is provably none. Raise Undecided if Z3 gives up."""
        if any(test is False for test in tests):
            return None
        self.add()
        assumed = [test.ast for test in tests if test is not True]
        array = (z3.Ast * len(assumed))(*assumed)
        result = z3.Z3_solver_check_assumptions(C, self._z3.solver, len(assumed), array)
        if result == z3.Z3_L_UNDEF:
            reason = self._z3.reason_unknown()
            self._start_afresh()  # Once interrupted, Z3 can give models that break its assertions.
            raise Undecided(f"Z3 gave no answer within {SECONDS_PER_QUERY} seconds ({reason})")
        return Model(self._z3.model()) if result == z3.Z3_L_TRUE else None

    def needed(self, tests: Iterable[Test]) -> list[bool]:
        """Tell which of these tests the proof used, after `find` has found nothing."""
        used = {term.get_id() for term in self._z3.unsat_core()}
        return [test.get_id() in used for test in tests]

    def having(self, numbers: Iterable[Number], values: Iterable[int]) -> list[Test]:
        """Return the digits that give each number its value, skipping values out of range."""
        tests = []
        for number, value in zip(numbers, values, strict=False):
            if isinstance(number, Bits) and number.low <= value <= number.high:
                tests += [digit.having(value - number.low) for digit in self._digits[number]]
        return tests

    def settle(self, order: Iterable[Number], held: list[Test], model: Model) -> Model:
        """Make each number in turn as small as it can be, and add to `held` to keep it there.

        The model must meet `held`. Only a digit that is 1 in the latest model needs a query.
        """
        numbers = [number for number in order if isinstance(number, Bits)]
        self.define_digits(numbers)
        for number in numbers:
            value = model[number] - number.low
            for digit in self._digits[number]:
                is_one = digit.having(value) is digit.is_one
                if is_one and (better := self.find(*held, digit.is_zero)):
                    model, value = better, better[number] - number.low
                held.append(digit.having(value))
        return model
