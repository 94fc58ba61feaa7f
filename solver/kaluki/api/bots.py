"""A bot can play any seat of a `Game`."""

from dataclasses import dataclass
from typing import NamedTuple

from kaluki.api.game import View, sight_of
from kaluki.api.moves import Move, public_move
from kaluki.errors import InputError
from kaluki.play.bots import CAREFUL, advice, check_bot
from kaluki.play.games import game_of


class Hint(NamedTuple):
    move: Move
    reason: str


@dataclass(frozen=True)
class Bot:
    """A bot remembers nothing, so one can play any number of seats and games."""

    name: str
    seed: int

    def choose(self, view: View) -> Move:
        return self.hint(view).move

    def hint(self, view: View) -> Hint:
        """Return the bot's move, with its reason in a player's words."""
        sight = sight_of(view)
        if sight.state.over or view.seat != view.to_act:
            name = view.players[view.seat]
            expected = game_of(view.rules).words.expected(sight.state)
            raise InputError(f"{name} has no move to make, as {expected}")
        move, reason = advice(self.name, sight, self.seed)
        return Hint(public_move(move), reason)


def bot(name: str = CAREFUL, *, seed: int = 0) -> Bot:
    """Return the `careful`, `plain` or `random` bot. One seed and one view give one move."""
    return Bot(check_bot(name), seed)
