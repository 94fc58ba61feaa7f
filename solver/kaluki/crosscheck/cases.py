"""The questions of a run: Z3's edge cases, then every small meld, then seeded near-legal ones."""

import hashlib
import json
from collections.abc import Iterator
from typing import NamedTuple

from kaluki.crosscheck import house_cases, rummy_cases, stops_cases
from kaluki.crosscheck.style import Style
from kaluki.errors import InputError, Undecided
from kaluki.oracle.fields import Json
from kaluki.oracle.registry import CHECKABLE_BY_GAME, operation_under
from kaluki.oracle.rulings import bare_reply
from kaluki.progress import Progress, unwatched
from kaluki.proofs.edges import edges
from kaluki.rulesets.revisions import FIRST_REVISION, as_of, corrections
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
_SOURCES_FOR_HOUSE_RULES = {"rummy": house_cases.requests, "stops": stops_cases.score_requests}


class Case(NamedTuple):
    name: str
    request: Json  # without the rules
    truth: Json

    @property
    def id(self) -> str:
        """Made from the question alone, so it survives new cases and new versions."""
        text = json.dumps(self.request, sort_keys=True)
        return f"{self.request['op']}-{hashlib.sha256(text.encode()).hexdigest()[:12]}"

    def vector(self, rules: RuleSet, naming: Json) -> Json:
        """`naming` holds the request fields that name the rule set."""
        op = self.request["op"]
        line = {
            "format": FORMAT,
            "id": self.id,
            "name": self.name,
            "request": {"op": op, **naming, **self.request},
            "expect": operation_under(rules, op).outcome_in(self.truth),
        }
        values = sorted({reading["value"] for reading in self.truth.get("readings", ())})
        return {**line, "values": values} if len(values) > 1 else line


def case_for(rules: RuleSet, request: Json, name: str = "") -> Case | None:
    """None for a position that cannot arise, which no program need handle."""
    try:
        return Case(name, request, bare_reply(rules, request))
    except (InputError, Undecided):
        return None


def ops_of(rules: RuleSet, style: Style) -> list[str]:
    return [op for op in CHECKABLE_BY_GAME[rules.game.name] if op in style.ops]


def _revisions_of(rules: RuleSet, op: str) -> list[RuleSet]:
    """Cases are also drawn as they were before a correction, since known failures name them."""
    earlier, graph = as_of(rules, FIRST_REVISION), rules.graph
    bearing = {*graph.settings(f"operation.{op}"), *graph.limits(op)}
    is_corrected = any(each["key"] in bearing for each in corrections(earlier))
    return [rules, earlier] if is_corrected else [rules]


def _requests(
    rules: RuleSet, style: Style, seed: int, thorough: bool, progress: Progress
) -> Iterator[tuple[str, Json]]:
    ops = ops_of(rules, style)
    scopes: dict[RuleSet, list[str]] = {}
    for op in (op for op in ops if op in SCOPES):
        for each in _revisions_of(rules, op):
            scopes.setdefault(each, []).extend(SCOPES[op])
    for each, own in scopes.items():
        for finding in edges(each, scopes=own, progress=progress):
            yield from ((case["name"], case["request"]) for case in finding.cases)
    for done, op in enumerate(ops):
        progress(f"cases for `{op}`", done, len(ops))
        for each in _revisions_of(rules, op):
            yield from _SOURCES[rules.game.name](each, op, seed, thorough)
        yield from _SOURCES_FOR_HOUSE_RULES[rules.game.name](rules, op, seed, style.moment)


def build_cases(
    rules: RuleSet,
    style: Style,
    seed: int = 0,
    thorough: bool = False,
    progress: Progress = unwatched,
) -> list[Case]:
    cases: dict[str, Case | None] = {}
    for name, request in _requests(rules, style, seed, thorough, progress):
        arranged = style.arrange(
            {key: value for key, value in request.items() if (key, value) != ("own", False)}
        )
        if arranged and (key := repr(arranged)) not in cases:
            cases[key] = case_for(rules, arranged, name)
    return [case for case in cases.values() if case]
