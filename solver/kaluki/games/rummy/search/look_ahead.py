"""Make moves within a turn, looking ahead so that no player is stranded."""

from functools import lru_cache

from kaluki.cards import UNSEEN
from kaluki.games.moves import Refusal
from kaluki.games.rummy.moves import Discard, TurnMove
from kaluki.games.rummy.search.best_play import any_plan
from kaluki.games.rummy.turns.requirements import Prospects
from kaluki.games.rummy.turns.turn import Turn, after_discard, can_end_now, end_breaches, step
from kaluki.rulesets.ruleset import Breaches


def can_finish(turn: Turn) -> bool:
    if can_end_now(turn):
        return True
    guesses = (False,) if turn.opened else (False, True)
    hopeless, tally = turn.requirements.hopeless, turn.tally
    if not turn.hand or all(hopeless(tally, turn.early, Prospects(opens)) for opens in guesses):
        return False
    return UNSEEN in turn.hand or _has_a_plan(turn)


@lru_cache(maxsize=1024)  # Moves are listed, and then one of them is made.
def _has_a_plan(turn: Turn) -> bool:
    return any_plan(turn) is not None


def unmet_requirements(turn: Turn) -> Breaches:
    return min((end_breaches(turn, card) for card in turn.discard_choices), key=len)


def advance(turn: Turn, move: TurnMove) -> Turn | Refusal:
    """Make a move if some legal end of the turn follows it. A discard is that end."""
    if isinstance(move, Discard):
        return after_discard(turn, move.card)
    after = step(turn, move)
    if isinstance(after, Refusal) or can_finish(after):
        return after
    unmet = unmet_requirements(after)
    owed = {breach.clause.id for breach in unmet_requirements(turn)}
    return Refusal(tuple(breach for breach in unmet if breach.clause.id not in owed) or unmet)
