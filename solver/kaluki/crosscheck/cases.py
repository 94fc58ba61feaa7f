"""The questions of a run: Z3's edge cases, then every small meld, then seeded near-legal ones."""

import hashlib
import json
from collections.abc import Iterator
from typing import NamedTuple

from kaluki.crosscheck import rummy_cases, stops_cases
from kaluki.crosscheck.style import Style
from kaluki.errors import InputError, Undecided
from kaluki.oracle.door import RULINGS, operation, ruling
from kaluki.oracle.operation import Reply
from kaluki.proofs.edges import edges
from kaluki.rulesets.ruleset import RuleSet

FORMAT = 1
SCOPES = {
    "meld": ("meld",),
    "opening": ("opening",),
    "layoff": ("layoff",),
    "swap": ("swap",),
    "turn": ("draw", "turn"),
    "score": ("standing", "buyin"),
    "stops": ("lead", "follow", "claim"),
}
_SOURCES = {"rummy": rummy_cases.requests, "stops": stops_cases.requests}


class Case(NamedTuple):
    name: str
    request: Reply  # without the rules
    truth: Reply

    @property
    def id(self) -> str:
        """Made from the question alone, so it survives new cases and new versions."""
        text = json.dumps(self.request, sort_keys=True)
        return f"{self.request['op']}-{hashlib.sha256(text.encode()).hexdigest()[:12]}"

    def vector(self, rules: Reply) -> Reply:
        op = self.request["op"]
        expect = {
            field: self.truth[field] for field in operation(op).outcome if field in self.truth
        }
        line = {
            "format": FORMAT,
            "id": self.id,
            "name": self.name,
            "request": {"op": op, **rules, **self.request},
            "expect": expect,
        }
        values = sorted({reading["value"] for reading in self.truth.get("readings", ())})
        return {**line, "values": values} if len(values) > 1 else line


def case_for(rules: RuleSet, request: Reply, name: str = "") -> Case | None:
    """None for a position that cannot arise, which no program need handle."""
    try:
        return Case(name, request, ruling(rules, request, explain=False))
    except (InputError, Undecided):
        return None


def ops_of(rules: RuleSet, style: Style) -> list[str]:
    return [op for op in RULINGS if op in style.ops and RULINGS[op][0] in (None, rules.game.name)]


def _requests(
    rules: RuleSet, style: Style, seed: int, thorough: bool
) -> Iterator[tuple[str, Reply]]:
    ops = ops_of(rules, style)
    scopes = [scope for op in ops for scope in SCOPES.get(op, ())]
    for finding in edges(rules, scopes=scopes) if scopes else ():
        yield from ((case["name"], case["request"]) for case in finding["cases"])
    for op in ops:
        yield from _SOURCES[rules.game.name](rules, op, seed, thorough)


def build_cases(rules: RuleSet, style: Style, seed: int = 0, thorough: bool = False) -> list[Case]:
    cases: dict[str, Case | None] = {}
    for name, request in _requests(rules, style, seed, thorough):
        arranged = style.arrange(
            {key: value for key, value in request.items() if (key, value) != ("own", False)}
        )
        if arranged and (key := repr(arranged)) not in cases:
            cases[key] = case_for(rules, arranged, name)
    return [case for case in cases.values() if case]
