"""One hand between bots, to show a game."""

from kaluki.games.stops import state as stops
from kaluki.records.bots import PLAIN, bot_move
from kaluki.records.table import seated_by_lot
from kaluki.rulesets.ruleset import RuleSet

_NAMES = ("North", "East", "South", "West", "Red", "Black", "Gold", "Silver", "Copper")
_SEATS_BY_GAME = {"rummy": 2, "stops": 4}
_SEEDS_TRIED, _MOST_MOVES = 12, 400
# How many more moves a hand may take, to show one more of these.
_MOVES_FOR_A_VERB, _MOVES_FOR_A_CLAIM = 12, 5


def demo_record(rules: RuleSet) -> str:
    """Of a few seeds, the one that shows most in fewest moves."""
    hands = (_played(rules, seed) for seed in range(_SEEDS_TRIED))
    record, _ = max(hands, key=lambda hand: hand[1])
    return record


def _played(rules: RuleSet, seed: int) -> tuple[str, int]:
    """The record of a hand, and how well it serves."""
    seats = min(rules["players.max"], max(rules["players.min"], _SEATS_BY_GAME[rules.game.name]))
    table, verbs = seated_by_lot(rules, rules.name, _NAMES[:seats], seed), list[str]()
    while len(verbs) < _MOST_MOVES and not (verbs and table.state.hand_is_over):
        move = bot_move(table, PLAIN)  # it lays all that it can, and so shows more of the game
        table = table.made(move)
        verbs.append(move.verb)
    position = table.state.position if isinstance(table.state, stops.State) else None
    claims = len(position.claims) if position else 0
    shown = _MOVES_FOR_A_VERB * len(set(verbs)) + _MOVES_FOR_A_CLAIM * claims
    return table.record, shown - len(verbs)
