"""Score the search on questions as people type them. The labels are model-labelled.

`python tests/support/asked.py held-out` prints the figures for a file of `tests/questions/`.
The wordings and weights are tuned on `tuned.jsonl`. Before you tune on the held-out questions, move
them there, and have new ones written.
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from kaluki.rulesets.library import load
from kaluki.settling.arguments import about
from kaluki.settling.settle import Found, settle


class Marks(NamedTuple):
    answerable: int
    right_first: int
    in_top_three: int
    unanswerable: int
    left_unanswered: int


def questions(name):
    path = Path(__file__).parents[1] / "questions" / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def hits(asked):
    """Tell of each answer, best first, whether it is about what the question's label names."""
    rules = load(asked["rules"])
    found = settle(asked["question"], rules)
    if not isinstance(found, Found):
        return [False]
    return [
        each.rules.game is rules.game and bool({*about(each.argument)} & {*asked["about"]})
        for each in found.answers
    ]


def marks(name):
    answerable = [hits(each) for each in questions(name) if each["about"]]
    others = [hits(each) for each in questions(name) if not each["about"]]
    first, three = (sum(any(each[:places]) for each in answerable) for places in (1, 3))
    return Marks(len(answerable), first, three, len(others), others.count([]))


if __name__ == "__main__":
    print(marks(sys.argv[1]))
