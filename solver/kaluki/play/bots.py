"""The bots by name. Each chooses from what one seat can see."""

from collections.abc import Callable
from random import Random

from kaluki.errors import InputError, quote, suggest
from kaluki.games.moves import Advice, Move
from kaluki.games.rummy.bots.careful import player as careful_rummy
from kaluki.games.stops import state as stops
from kaluki.games.stops.bots import careful as careful_stops
from kaluki.play.games import engine_for
from kaluki.play.match import Match, Sight

CAREFUL, PLAIN, RANDOM = "careful", "plain", "random"


def _careful(sight: Sight, chance: Random) -> Advice:
    if isinstance(sight.state, stops.State):
        return careful_stops.advise(sight.state, sight.history, chance)
    return careful_rummy.advise(sight.state, sight.history)


def _plain(sight: Sight, chance: Random) -> Advice:
    move = engine_for(sight.state.rules).choose(sight.state, chance)
    return Advice(move, "It looks best, on this hand alone.")


def _random(sight: Sight, chance: Random) -> Advice:
    moves = engine_for(sight.state.rules).legal_moves(sight.state)
    if not moves:
        raise InputError("the rules leave a bot no legal move", "`kaluki lint` may say why.")
    return Advice(chance.choice(moves), "It is legal.")


BOTS: dict[str, Callable[[Sight, Random], Advice]] = {
    CAREFUL: _careful,
    PLAIN: _plain,
    RANDOM: _random,
}


def check_bot(name: str) -> str:
    if name not in BOTS:
        raise InputError(f"{quote(name)} is not a bot", suggest(name, BOTS))
    return name


def advice(bot: str, sight: Sight, seed: int = 0) -> Advice:
    """The same sight gets the same move, so a game goes on alike after a resume or an undo."""
    state = sight.state
    hand = state.hands[sight.seat] if state.hands else ()
    return BOTS[bot](sight, Random(f"{seed}:{state.shuffles}:{len(sight.history)}:{hand}"))


def bot_move(table: Match, bot: str = CAREFUL) -> Move:
    return advice(bot, table.sight(table.state.to_act)).move
