import pytest

from kaluki.errors import Undecided
from kaluki.proofs.encoding.bits import at_most, equal
from kaluki.proofs.encoding.solver import Solver, Unknowns


def test_after_giving_up_a_solver_keeps_just_what_it_was_told():
    unknowns = Unknowns()
    number = unknowns.number(0, 100, "n")
    solver = Solver(unknowns)
    solver.add(at_most(40, number))
    with solver.scratch():
        solver.add(at_most(number, 40))
        solver._z3.set("rlimit", 1)  # This stops it as a timeout does, on every run.
        with pytest.raises(Undecided):
            solver.find()
        assert solver.find()[number] == 40
        assert solver.find(equal(number, 41)) is None
    assert solver.find(equal(number, 41))
    assert solver.find(equal(number, 39)) is None
    assert solver.find(at_most(101, number)) is None
