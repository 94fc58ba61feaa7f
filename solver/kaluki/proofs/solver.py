"""Ask Z3, and make what it finds the same on every run."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import perf_counter

import z3

from kaluki.errors import Undecided
from kaluki.proofs.terms import Z

SECONDS_PER_QUERY = 60


class Model:
    def __init__(self, model: Z) -> None:
        self._model = model

    def __getitem__(self, term: Z) -> int:
        if isinstance(term, int):
            return term
        value = self._model.eval(term, model_completion=True)
        return z3.is_true(value) if isinstance(value, z3.BoolRef) else int(value.as_long())


class Solver:
    slowest_query = 0.0  # in seconds, for the benchmark

    def __init__(self, given: Iterable[Z]) -> None:
        self._z3 = z3.SolverFor("QF_BV")
        self._z3.set("timeout", int(SECONDS_PER_QUERY * 1000))
        self._z3.set("phase", "always_false")  # empty slots first: most cases are small
        self._z3.add(*given)

    def define(self, formula: Z) -> Z:
        """A name for a formula, so that Z3 digests it once for all later queries."""
        name = z3.FreshBool()
        self._z3.add(name == formula)
        return name

    @contextmanager
    def assuming(self, *formulas: Z) -> Iterator[None]:
        self._z3.push()
        try:
            self._z3.add(*formulas)
            yield
        finally:
            self._z3.pop()

    def find(self, *formulas: Z) -> Model | None:
        """A case, or None for a proof that there is none. `unknown` is neither."""
        started = perf_counter()
        result = self._z3.check(*formulas)
        Solver.slowest_query = max(Solver.slowest_query, perf_counter() - started)
        if result == z3.unknown:
            reason = self._z3.reason_unknown()
            if "interrupted" in reason:
                raise KeyboardInterrupt
            raise Undecided(f"Z3 gave no answer within {SECONDS_PER_QUERY} seconds ({reason})")
        return Model(self._z3.model()) if result == z3.sat else None

    def smallest(self, order: Iterable[Z], *formulas: Z) -> Model | None:
        """The case that comes first when each term of the order is made as small as it can be."""
        with self.assuming(*formulas):
            model = self.find()
            for term in order if model else ():
                assert model
                # Most terms are forced by those before them, which the first guess shows at once.
                low, high = 0, model[term]
                guess = high - 1
                while low < high:
                    if better := self.find(z3.ULE(term, guess)):
                        model, high = better, better[term]
                    else:
                        low = guess + 1
                    guess = max(low, (low + high) // 2 - 1) if low else 0
                self._z3.add(term == high)
            return model
