"""Play one seeded hand between bots, under each of some rules."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from kaluki.errors import InputError
from kaluki.formats.header import HIGHEST_SEED
from kaluki.formats.names import seat_names
from kaluki.games.moves import Deal
from kaluki.games.seats import check_player_count
from kaluki.odds.measures import Count, counts_in
from kaluki.play.bots import CAREFUL, bot_move
from kaluki.play.match import Match, new_match
from kaluki.rulesets.ruleset import RuleSet, usual_players

MOST_HANDS = 1_000_000


class Trial(NamedTuple):
    counts: list[Count]
    result: object  # The result tells who won, and what each player has now.


class Experiment(NamedTuple):
    """An experiment plays one set of rules, or two that are dealt the same cards."""

    sides: Sequence[RuleSet]
    players: int
    seed: int = 0
    bot: str = CAREFUL

    def hand(self, number: int) -> list[Trial]:
        """Play a hand. It depends only on the seed and number, so any process can play it."""
        seed = int(Random(f"{self.seed}:{number}").random() * HIGHEST_SEED)
        return [self._trial(rules, seed, number) for rules in self.sides]

    def _trial(self, rules: RuleSet, seed: int, number: int) -> Trial:
        names = seat_names(self.players)
        steps = [_at_deal(new_match(rules, rules.name, names, seed, dealer=0), number)]
        steps.append(steps[0].after(Deal()))
        while not steps[-1].state.hand_is_over:
            steps.append(steps[-1].after(bot_move(steps[-1], self.bot)))
        end = steps[-1].state
        return Trial(counts_in(steps), (end.went_out, end.totals, end.money))


def _at_deal(match: Match, number: int) -> Match:
    """Move a new match on to the deal that this hand plays, so that contracts take turns."""
    state = match.state
    if "contract.deals" not in state.rules.choices or not state.rules.matters("contract.deals"):
        return match
    deals = number % max(1, len(state.rules["contract.deals"]))
    return Match(match.game, match.game.engine.at_deal(state, deals))


def experiment(
    sides: Sequence[RuleSet], players: int | None = None, seed: int = 0, bot: str = CAREFUL
) -> Experiment:
    first, last = sides[0], sides[-1]
    if first.game is not last.game:
        raise InputError(f"`{first.name}` and `{last.name}` are different games", code="wrong-game")
    if players is None:
        players = usual_players(sides)
    for rules in sides:
        check_player_count(rules, players)
    return Experiment(sides, players, seed, bot)
