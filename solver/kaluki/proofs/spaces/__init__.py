"""Define, for each scope, the space of cases that Z3 searches."""

from collections.abc import Callable, Sequence

from kaluki.proofs.spaces.base import Situation
from kaluki.proofs.spaces.changes import LayoffSituation, SwapSituation
from kaluki.proofs.spaces.leads import LeadSituation
from kaluki.proofs.spaces.melds import MeldSituation
from kaluki.proofs.spaces.openings import OpeningSituation
from kaluki.proofs.spaces.scores import ScoreSituation
from kaluki.proofs.spaces.staged import StagedSituation
from kaluki.proofs.spaces.turns import TurnSituation
from kaluki.rulesets.ruleset import RuleSet

_OF_CARDS: dict[str, Callable[[str, Sequence[RuleSet]], Situation]] = {
    "meld": MeldSituation,
    "opening": OpeningSituation,
    "layoff": LayoffSituation,
    "swap": SwapSituation,
    "turn": TurnSituation,
    "score": ScoreSituation,
    "lead": LeadSituation,
}


def situation(scope: str, rule_sets: Sequence[RuleSet]) -> Situation:
    """Return a scope's space, sized for the rule sets' shared cases and each one's legal cases."""
    return _OF_CARDS.get(scope, StagedSituation)(scope, rule_sets)
