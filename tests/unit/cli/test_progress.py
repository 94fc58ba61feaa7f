"""Long commands say what they are doing, and Ctrl-C ends them."""

import os
import signal
from threading import Event, Timer

import pytest
import z3

from kaluki.cli import progress
from kaluki.errors import Undecided
from kaluki.proofs.encoding.interrupts import prompt_interrupts
from kaluki.proofs.encoding.solver import Solver, Unknowns


def test_quick_work_shows_nothing(capsys):
    with progress.progress("Working") as step:
        step("a stage")
    assert capsys.readouterr().err == ""


def test_ctrl_c_stops_a_running_query():
    solver, (a, b) = Solver(Unknowns()), z3.BitVecs("a b", 128)
    factors = [z3.ULT(1, a), z3.ULT(1, b), z3.ULT(a, 2**63), z3.ULT(b, 2**63)]
    solver.add(a * b == (2**61 - 1) * (2**62 - 57), *factors)
    with pytest.raises(KeyboardInterrupt), prompt_interrupts():
        Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            solver.find()
        except Undecided:
            pytest.fail("the query ran until its time limit")
    assert Solver(Unknowns()).find()


def test_ctrl_c_is_not_lost_in_a_finalizer():
    class Finalized:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    waited = []
    with pytest.raises(KeyboardInterrupt), prompt_interrupts():
        Finalized()
        for _ in range(300):
            waited.append(Event().wait(0.1))
    assert len(waited) < 300
