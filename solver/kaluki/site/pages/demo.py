"""Play one hand between bots, to show how a game goes."""

from kaluki.play.bots import PLAIN, bot_move, hint_for
from kaluki.play.match import Match, seated_by_lot
from kaluki.proofs.store.cache import remembered
from kaluki.proofs.store.goals import Goal
from kaluki.proofs.store.keys import whole_game
from kaluki.rulesets.ruleset import RuleSet

LEARNER = "South"  # This seat follows the hints, whose reasons are the commentary.
_NAMES = (LEARNER, "North", "East", "West", "Red", "Black", "Gold", "Silver", "Copper")
_SEATS_BY_GAME = {"rummy": 2, "stops": 4}
_SEEDS_TRIED, _MOST_MOVES = 16, 400
# A hand may take this many more moves to show one more verb or claim, or a win by the learner.
_MOVES_FOR_A_VERB, _MOVES_FOR_A_CLAIM, _MOVES_FOR_A_WIN = 12, 5, 12


def demo_goal(rules: RuleSet) -> Goal[int]:
    """Return the search, among a few seeds, for the one that shows most in fewest moves."""

    def best_seed() -> int:
        return max(range(_SEEDS_TRIED), key=lambda seed: _merit(_played(rules, seed)))

    return Goal("seeds", rules.name, lambda: whole_game(rules), best_seed)


def demo_record(rules: RuleSet) -> str:
    return _played(rules, remembered(demo_goal(rules))).record


def _played(rules: RuleSet, seed: int) -> Match:
    seats = min(rules["players.max"], max(rules["players.min"], _SEATS_BY_GAME[rules.game.name]))
    match = seated_by_lot(rules, rules.name, _NAMES[:seats], seed)
    for _ in range(_MOST_MOVES):
        is_the_learner = match.state.players[match.state.to_act] == LEARNER
        # The plain bot lays all that it can, and so shows more of the game.
        match = match.after(hint_for(match).move if is_the_learner else bot_move(match, PLAIN))
        if match.state.hand_is_over:
            break
    return match


def _merit(end: Match) -> int:
    verbs, state = [made.move.verb for made in end.history()], end.state
    merit = _MOVES_FOR_A_VERB * len(set(verbs)) - len(verbs)
    merit += _MOVES_FOR_A_CLAIM * state.layout.claims
    if state.went_out == state.players.index(LEARNER):
        merit += _MOVES_FOR_A_WIN
    return merit
