"""Name the cause behind a smallest failing case."""

from typing import NamedTuple

from kaluki.crosscheck.adapter.outcomes import ERRORED, CaseOutcome
from kaluki.crosscheck.adapter.problems import ALLOWS, REFUSES
from kaluki.crosscheck.adapter.process import NoAnswer
from kaluki.crosscheck.cases.case import GAME
from kaluki.crosscheck.diagnosis.traits import is_in_an_opening, traits_of
from kaluki.rulesets.ruleset import RuleSet

OPENING_TURN, TURN_SO_FAR = "opening-turn", "turn-so-far"
Traits = frozenset[str]


class Cause(NamedTuple):
    """A cause is one line of a list of known failures. It does not depend on the seed."""

    what: str
    where: str  # This names a clause, or else an operation.
    traits: Traits = frozenset()

    def __str__(self) -> str:
        return " ".join([self.what, self.where, *sorted(self.traits)]).strip()

    def covers(self, other: "Cause") -> bool:
        return self[:2] == other[:2] and self.traits <= other.traits


def _where(outcome: CaseOutcome) -> str:
    if outcome.op != GAME:
        return outcome.op
    if outcome.problem == REFUSES and is_in_an_opening(outcome):
        return OPENING_TURN
    is_stuck = outcome.problem == REFUSES and traits_of(outcome) & {"swapped", "took"}
    if is_stuck or not outcome.step:
        return TURN_SO_FAR if outcome.step else "start"
    return f"move-{outcome.verb}"


def cause_behind(rules: RuleSet, outcome: CaseOutcome) -> Cause:
    if outcome.status == ERRORED:
        is_silent = isinstance(outcome.last_reply, NoAnswer)
        return Cause(outcome.problem.name, "" if is_silent else outcome.op)
    clauses = [rules.clauses[id] for id in outcome.broken]
    if _where(outcome) == OPENING_TURN:
        return Cause(outcome.problem.name, OPENING_TURN)
    if not clauses:
        return Cause(outcome.problem.name, _where(outcome), traits_of(outcome))
    clause = min(clauses, key=lambda each: each.scope not in ("meld", "opening"))
    # The order of play is one rule, and each kind of move is checked by code of its own.
    of_the_move = [_where(outcome)] if outcome.op == GAME and clause.scope == "move" else []
    return Cause(ALLOWS.name, clause.id, frozenset(of_the_move))


def signature(outcome: CaseOutcome) -> object:
    """Return a key that is shared by failures that are likely to shrink to the same cause."""
    return outcome.problem.name, _where(outcome), outcome.broken, traits_of(outcome)
