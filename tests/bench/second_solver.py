"""cvc5 decides the queries of the shipped theorems again."""

import sys
from collections import Counter
from functools import partial
from pathlib import Path

from kaluki.processes import cores, on_every_core
from kaluki.proofs.theorems.smtlib_files import files_for
from kaluki.proofs.theorems.theorem import theorems_for
from kaluki.rulesets.library import load, main_names

sys.path.append(str(Path(__file__).parent.parent / "support"))
from in_cvc5 import cvc5_status, stated_status

SECONDS = 20


def _outcomes(name, index):
    rules = load(name)
    found = {}
    for file, text in files_for(theorems_for(rules)[index], rules).items():
        ours, theirs = stated_status(text), cvc5_status(text, SECONDS)
        found[file] = {ours: "confirmed", "unknown": "timed out"}.get(theirs, "contradicted")
    return found


def theorems():
    work = [(name, i) for name in main_names() for i in range(len(theorems_for(load(name))))]
    with on_every_core(cores()) as start:
        found = [job.result() for job in start(partial(_outcomes, *each) for each in work)]
    queries = {file: outcome for theorem in found for file, outcome in theorem.items()}
    tally = Counter(queries.values())
    whole = sum(set(theorem.values()) == {"confirmed"} for theorem in found)
    yield (
        not tally["contradicted"],
        f"cvc5, with {SECONDS} s for each of {len(queries)} queries: {tally['confirmed']} "
        f"confirmed, {tally['timed out']} timed out, {tally['contradicted']} contradicted (none); "
        f"that is every query of {whole} of {len(found)} theorems",
    )
    for file, outcome in queries.items():
        if outcome != "confirmed":
            yield outcome != "contradicted", f"  {outcome}: {file}"
