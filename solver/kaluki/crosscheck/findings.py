"""Shrink failures, and group them by cause."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kaluki.crosscheck.adapter import Fault
from kaluki.crosscheck.cases import Case, case_for
from kaluki.crosscheck.style import Style
from kaluki.crosscheck.verdicts import ERRORED, Outcome
from kaluki.oracle.operation import Reply
from kaluki.rulesets.ruleset import RuleSet

Ask = Callable[[Sequence[Case]], list[Outcome]]
_MOST_TRACED = 3000


class Finding(NamedTuple):
    smallest: Outcome
    failures: int


def _size(outcome: Outcome) -> tuple[int, int]:
    text = repr(outcome.case.request)
    return text.count(","), text.count("JK")


def _cause(rules: RuleSet, outcome: Outcome) -> tuple[str, ...]:
    if isinstance(outcome.answer, Fault):
        return (outcome.answer.kind,)
    clauses = [rules.clauses[id] for id in outcome.broken]
    if clauses:
        return (min(clauses, key=lambda clause: clause.scope != "meld").id,)
    return (outcome.case.request["op"], outcome.problem)


def _parts(outcome: Outcome) -> Iterator[Reply]:
    """The simpler questions that an answer rests on."""
    request, truth = outcome.case.request, outcome.case.truth
    laid = [
        move["cards"]
        for move in request.get("moves") or truth.get("moves", ())
        if move["move"] == "meld"
    ]
    grown = [truth["result"]] if truth.get("result") else []
    for cards in [*request.get("melds", ()), *laid, *grown, *request.get("table", ())]:
        yield {"op": "meld", "cards": cards}
    if laid and not request["opened"]:
        yield {"op": "opening", "melds": laid}


def _smaller(request: Reply) -> Iterator[Reply]:
    for key in ("melds", "table", "hands", "cards", "meld", "hand", "leads"):
        items = request.get(key, [])
        for i, item in enumerate(items):
            yield {**request, key: items[:i] + items[i + 1 :]}
            for j in range(len(item)) if isinstance(item, list) else ():
                yield {**request, key: [*items[:i], item[:j] + item[j + 1 :], *items[i + 1 :]]}


def _shrink(rules: RuleSet, outcome: Outcome, ask: Ask) -> Outcome:
    while outcome.status != ERRORED:
        cases = [
            case for request in _smaller(outcome.case.request) if (case := case_for(rules, request))
        ]
        same = [
            o
            for o in ask(cases)
            if o.problem == outcome.problem and set(o.broken) <= set(outcome.broken)
        ]
        if not same:
            break
        outcome = min(same, key=_size)
    return outcome


def _traced(rules: RuleSet, style: Style, failures: Sequence[Outcome], ask: Ask) -> list[Outcome]:
    """Where a failure holds a meld that the adapter gets wrong by itself, that is the failure."""
    parts: dict[int, list[Case]] = {}
    for i, outcome in enumerate(failures):
        if outcome.differs and outcome.case.request["op"] != "meld" and len(parts) < _MOST_TRACED:
            arranged = filter(None, map(style.arrange, _parts(outcome)))
            parts[i] = [case for request in arranged if (case := case_for(rules, request))]
    answers = iter(ask([case for cases in parts.values() for case in cases]))
    causes = {
        i: [o for o in [next(answers) for _ in cases] if o.differs] for i, cases in parts.items()
    }
    return [(causes.get(i) or [outcome])[0] for i, outcome in enumerate(failures)]


def group(rules: RuleSet, style: Style, failures: Sequence[Outcome], ask: Ask) -> list[Finding]:
    found: list[tuple[tuple[str, ...], frozenset[str], Finding]] = []
    for outcome in sorted(_traced(rules, style, failures, ask), key=_size):
        for attempt in range(2):
            cause, traits = _cause(rules, outcome), outcome.traits
            # A failure of several clauses at once belongs with any one of them that is known.
            known = next(
                (
                    i
                    for i, (c, t, _) in enumerate(found)
                    if (c == cause or c[0] in outcome.broken) and t <= traits
                ),
                None,
            )
            if known is not None:
                finding = found[known][2]
                found[known] = (*found[known][:2], finding._replace(failures=finding.failures + 1))
                break
            if attempt:
                found.append(
                    (cause, traits if len(cause) > 1 else frozenset(), Finding(outcome, 1))
                )
            else:
                outcome = _shrink(rules, outcome, ask)
    return sorted(
        (finding for *_, finding in found),
        key=lambda f: (f.smallest.status == ERRORED, _cause(rules, f.smallest) == ("abandoned",)),
    )
