"""Solve what the cache lacks for a book, ahead of Sphinx and on every core."""

from concurrent.futures import as_completed
from functools import partial

from kaluki.errors import Undecided
from kaluki.processes import on_every_core
from kaluki.progress import Progress
from kaluki.proofs.store.cache import has_a_finding, remembered
from kaluki.proofs.theorems.prover import THEOREMS
from kaluki.site.pages.contents import contents_for

_MOST_WORKERS = 8


def _solve(house_json: str, number: int) -> None:
    """Solve the goal with this number. A goal itself cannot be sent to another process."""
    goal = contents_for(house_json).goals[number]
    try:
        remembered(goal)
    except Undecided:
        if goal.kind != THEOREMS:  # The theorems page can say that one is undecided.
            raise


def solve_what_is_new(house_json: str, progress: Progress) -> None:
    goals = contents_for(house_json).goals
    new = {goal.key: number for number, goal in enumerate(goals) if not has_a_finding(goal)}
    progress("asking Z3", 0, len(new))
    with on_every_core(_MOST_WORKERS) as start:
        futures = start(partial(_solve, house_json, number) for number in new.values())
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            progress("asking Z3", done, len(futures))
