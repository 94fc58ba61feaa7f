"""Define, for each scope, the space of cases that Z3 searches."""

from collections.abc import Callable, Sequence

from kaluki.proofs.spaces.base import ConcreteSpace
from kaluki.proofs.spaces.changes import LayoffSpace, SwapSpace
from kaluki.proofs.spaces.leads import LeadSpace
from kaluki.proofs.spaces.melds import MeldSpace
from kaluki.proofs.spaces.openings import OpeningSpace
from kaluki.proofs.spaces.scores import ScoreSpace
from kaluki.proofs.spaces.staged import StagedSpace
from kaluki.proofs.spaces.turns import TurnSpace
from kaluki.rulesets.ruleset import RuleSet

_SHORT_OPENING, _SHORT_TURN = (6, 3, 3, 3), (5, 3, 3)  # These are the most cards in each meld.
_OF_CARDS: dict[str, Callable[[str, Sequence[RuleSet]], ConcreteSpace]] = {
    "meld": MeldSpace,
    "opening": OpeningSpace,
    "layoff": LayoffSpace,
    "swap": SwapSpace,
    "turn": TurnSpace,
    "score": ScoreSpace,
    "lead": LeadSpace,
}


def quick_space_for(scope: str, rule_sets: Sequence[RuleSet]) -> ConcreteSpace | None:
    """Return the part of a scope's space with its plainest cases, if the whole is slow."""
    if scope == "opening":
        return OpeningSpace(scope, rule_sets, lengths=_SHORT_OPENING)
    return TurnSpace(scope, rule_sets, _SHORT_TURN) if scope == "turn" else None


def space_for(scope: str, rule_sets: Sequence[RuleSet]) -> ConcreteSpace:
    """Return a scope's space, sized for the rule sets' shared cases and each one's legal cases."""
    return _OF_CARDS.get(scope, StagedSpace)(scope, rule_sets)
