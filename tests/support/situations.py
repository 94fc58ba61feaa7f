"""Pick seeded situations, to try whether a rule set's printed sheet is enough to rule on them.

`python tests/support/situations.py NAME SEED` prints the sheet and the situations, with no verdict.
"""

import re
import sys
from collections import defaultdict
from html import unescape
from itertools import chain, zip_longest
from random import Random

from kaluki.crosscheck.cases.build import every_case
from kaluki.crosscheck.cases.style import Style
from kaluki.protocol.examples import example_reply, question
from kaluki.rulesets.library import load
from kaluki.site.live.summary import summary_of

# Each game's 30 situations are so many of each kind, and a verdict has these fields.
KINDS = {
    "rummy": {
        "meld": (6, ["legal"]),
        "opening": (5, ["legal"]),
        "layoff": (4, ["legal"]),
        "swap": (3, ["legal"]),
        "turn": (6, ["legal"]),
        "penalty": (2, ["points"]),
        "score": (4, ["legal", "scores", "out"]),
    },
    "stops": {
        "poker": (11, ["winners"]),
        "stops": (13, ["legal", "played", "claims", "leader"]),
        "score": (6, ["coins", "over"]),
    },
}
LONGEST = 400  # A situation has fewer characters than this.


def sheet_text(rules):
    lines = str(summary_of(rules)).replace("</p>", "\n")
    return unescape(re.sub("<[^>]*>|\ufe0e", "", lines))


def verdict(rules, request):
    """Return the referee's verdict. Of a play that is refused, nothing more is asked."""
    reply, (_, fields) = example_reply(rules, request), KINDS[rules.game.name][request["op"]]
    return {"legal": False} if reply.get("legal") is False else {f: reply[f] for f in fields}


def in_words(rules, request):
    players = request.get("players") if request["op"] == "score" else None
    number = len(players) if isinstance(players, list) else players
    return f"{f'A new match of {number}. ' if number else ''}{question(rules, request)}"


def _is_worth_asking(rules, request):
    return request.get("hands") != [] and len(question(rules, request)) < LONGEST


def _only_cause(case):
    broken = case.truth.get("broken", ())
    return len(broken) == 1 and broken[0]


def _grouped(cases, kind_of):
    groups = defaultdict(list)
    for case in filter(kind_of, cases):
        groups[kind_of(case)].append(case.request)
    return groups.values()


def _by_turns(groups):
    return [*filter(None, chain(*zip_longest(*groups)))]


def situations(rules, seed):
    """Take legal and refused cases by turns, and no two of one kind until all kinds are seen."""
    kinds, chance = KINDS[rules.game.name], Random(f"{rules.name} {seed}")
    cases = every_case(rules, Style(tuple(kinds), jokers="declared", own=True), seed)
    chance.shuffle(cases)
    for op, (number, _) in kinds.items():
        short = [case for case in cases if case.op == op and _is_worth_asking(rules, case.request)]
        legal = _by_turns(_grouped(short, lambda c: not c.truth.get("broken") and c.name))
        refused = _by_turns(_grouped(short, _only_cause))
        picked = _by_turns([legal, refused])[:number]
        yield from chance.sample(picked, number)


if __name__ == "__main__":
    chosen = load(sys.argv[1])
    print(chosen.title, sheet_text(chosen), sep="\n")
    for place, each in enumerate(situations(chosen, int(sys.argv[2])), 1):
        print(f"{place}. [{each['op']}] {in_words(chosen, each)}")
