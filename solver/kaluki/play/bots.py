"""Ask a bot, by its name, for a move. Each chooses from what one seat can see."""

from collections.abc import Callable
from random import Random

from kaluki.errors import InputError, quote, suggest
from kaluki.games.moves import Advice, Move
from kaluki.play.games import game_of
from kaluki.play.match import Match, Sight

CAREFUL, PLAIN, RANDOM = "careful", "plain", "random"


def _careful(sight: Sight, chance: Random) -> Advice[Move]:
    return game_of(sight.state.rules).engine.careful_move(sight.state, sight.history, chance)


def _plain(sight: Sight, chance: Random) -> Advice[Move]:
    move = game_of(sight.state.rules).engine.plain_move(sight.state, chance)
    return Advice(move, "It looks best, on this hand alone.")


def _random(sight: Sight, chance: Random) -> Advice[Move]:
    moves = game_of(sight.state.rules).engine.legal_moves(sight.state)
    if not moves:
        raise InputError("the rules leave a bot no legal move", "`kaluki lint` may say why.")
    return Advice(chance.choice(moves), "It is legal.")


BOTS: dict[str, Callable[[Sight, Random], Advice[Move]]] = {
    CAREFUL: _careful,
    PLAIN: _plain,
    RANDOM: _random,
}


def check_bot(name: str) -> str:
    if name not in BOTS:
        raise InputError(f"{quote(name)} is not a bot", suggest(name, BOTS))
    return name


def advice(bot: str, sight: Sight, seed: int = 0) -> Advice[Move]:
    """Return the same move for the same sight, so a match goes on alike after a resume or undo."""
    state = sight.state
    hand = state.hands[sight.seat] if state.hands else ()
    return BOTS[bot](sight, Random(f"{seed}:{state.shuffles}:{len(sight.history)}:{hand}"))


def bot_move(match: Match, bot: str = CAREFUL) -> Move:
    return advice(bot, match.sight(match.state.to_act)).move
