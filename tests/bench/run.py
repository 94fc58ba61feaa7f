"""Each figure beside a peer, in one run: python tests/bench/run.py [NAME...]"""

import os
import sys
import tempfile

import engines
import processes

BENCHES = {
    "cold": processes.cold_start,
    "pipe": processes.pipe,
    "best": engines.best_play,
    "table": engines.crowded_table,
    "replay": engines.replay,
    "poker": engines.poker,
    "z3": engines.z3_queries,
}

if __name__ == "__main__":
    missed = 0
    with tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
        for name in sys.argv[1:] or BENCHES:
            for holds, line in BENCHES[name]():
                print("ok    " if holds else "MISSED", line, flush=True)
                missed += not holds
    sys.exit(bool(missed))
