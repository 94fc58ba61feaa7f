"""Name the cause behind a smallest failing case."""

from typing import NamedTuple

from kaluki.crosscheck.adapter.outcomes import ERRORED, CaseOutcome
from kaluki.crosscheck.adapter.problems import ALLOWS, REFUSES
from kaluki.crosscheck.adapter.process import NoAnswer
from kaluki.crosscheck.cases.case import GAME
from kaluki.crosscheck.traits import Traits, is_in_an_opening, traits_of
from kaluki.rulesets.ruleset import RuleSet

OPENING_TURN, TURN_SO_FAR = "opening-turn", "turn-so-far"
_INNERMOST_FIRST = ("meld", "opening")


class Cause(NamedTuple):
    """A cause is one line of a list of known failures. It does not depend on the seed."""

    what: str
    where: str  # This names a clause, or else an operation.
    traits: Traits = frozenset()

    def __str__(self) -> str:
        return " ".join([self.what, self.where, *sorted(self.traits)]).strip()

    def covers(self, other: "Cause") -> bool:
        return self[:2] == other[:2] and self.traits <= other.traits


def place_of(outcome: CaseOutcome) -> str:
    """Return the operation that fails, or in a game the kind of step."""
    if outcome.op != GAME:
        return outcome.op
    if outcome.problem == REFUSES and is_in_an_opening(outcome):
        return OPENING_TURN
    is_stuck = outcome.problem == REFUSES and traits_of(outcome) & {"swapped", "took"}
    if is_stuck or not outcome.step:
        return TURN_SO_FAR if outcome.step else "start"
    return f"move-{outcome.verb}"


def innermost(rules: RuleSet, broken: tuple[str, ...]) -> list[str]:
    """Leave out the clauses that are broken only because a meld, or an opening, is wrong."""
    for scope in _INNERMOST_FIRST:
        if own := [id for id in broken if rules.clauses[id].scope == scope]:
            return own
    return list(broken)


def causes_behind(rules: RuleSet, outcome: CaseOutcome) -> list[Cause]:
    """Return a cause for each clause that is overlooked, or else one for the operation.

    A cause has only those traits that are always reported apart.
    """
    if outcome.status == ERRORED:
        is_silent = isinstance(outcome.last_reply, NoAnswer)
        return [Cause(outcome.problem.name, "" if is_silent else outcome.op)]
    causes = []
    for id in innermost(rules, outcome.broken):
        # The order of play is one rule, and each kind of move is checked by code of its own.
        is_of_a_move = outcome.op == GAME and rules.clauses[id].scope == "move"
        causes.append(
            Cause(ALLOWS.name, id, frozenset([place_of(outcome)] if is_of_a_move else []))
        )
    return causes or [Cause(outcome.problem.name, place_of(outcome))]


def descriptions_of(rules: RuleSet, outcome: CaseOutcome) -> list[Cause]:
    """Return every cause that describes a failure. A known failure's line must cover one."""
    causes = [*causes_behind(rules, outcome), Cause(outcome.problem.name, place_of(outcome))]
    traits = frozenset[str]() if outcome.status == ERRORED else traits_of(outcome)
    return [cause._replace(traits=cause.traits | traits) for cause in causes]
