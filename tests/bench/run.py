"""Measure each figure beside a peer, in one run: python tests/bench/run.py [NAME...]"""

import gc
import os
import sys
import tempfile

import checking
import engines
import phone
import playing
import processes
import reading
import released
import rulebook
import second_solver

BENCHES = {
    "cold": processes.cold_start,
    "pipe": processes.pipe,
    "best": engines.best_play,
    "table": engines.crowded_table,
    "hard": processes.hard_hands,
    "replay": engines.replay,
    "reading": reading.long_evenings,
    "crosscheck": checking.default_runs,
    "poker": engines.poker,
    "random": playing.random_play,
    "steps": playing.steps,
    "bots": playing.bots,
    "z3": engines.z3_queries,
    "atlas": engines.atlas,
    "cvc5": second_solver.theorems,
    "site": rulebook.live_tools,
    "phone": phone.first_answer,
    "settle": phone.settling,
    "lesson": phone.first_lesson,
    "first": released.first_runs,
    "tests": released.tests,  # This comes last, since a failing test ends the run.
}

if __name__ == "__main__":
    missed = 0
    with tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
        for name in sys.argv[1:] or BENCHES:
            gc.collect()
            gc.freeze()  # Otherwise the collector would charge us for what the peers imported.
            for holds, line in BENCHES[name]():
                print("ok    " if holds else "MISSED", line, flush=True)
                missed += not holds
    sys.exit(bool(missed))
