"""Ask a bot, by its name, for a move. Each chooses from what one seat can see."""

from random import Random

from kaluki.errors import InputError, quote, suggest
from kaluki.games.moves import Advice, Move
from kaluki.play.games import game_of
from kaluki.play.match import Match, SomeSight, no_legal_move

CAREFUL, PLAIN, RANDOM = BOTS = ("careful", "plain", "random")


def check_bot(name: str) -> str:
    if name not in BOTS:
        raise InputError(f"{quote(name)} is not a bot", suggest(name, BOTS))
    return name


def _chance(sight: SomeSight, seed: int) -> Random:
    hand = sight.state.hands[sight.seat] if sight.state.hands else ()
    return Random(f"{seed}:{sight.state.shuffles}:{len(sight.history)}:{hand}")


def advice(bot: str, sight: SomeSight, seed: int = 0) -> Advice[Move]:
    """Return a bot's move and reason. One sight always gets one move, even after an undo."""
    state, engine, chance = sight.state, game_of(sight.state.rules).engine, _chance(sight, seed)
    if check_bot(bot) == CAREFUL:
        return engine.careful_move(state, sight.history, chance)
    if bot == PLAIN:
        return Advice(engine.plain_move(state, chance), "It looks best, on this hand alone.")
    if not (moves := engine.legal_moves(state)):
        raise no_legal_move()
    return Advice(chance.choice(moves), "It is legal.")


def bot_move(match: Match, bot: str = CAREFUL) -> Move:
    return advice(bot, match.sight(match.state.to_act)).move


def hint_for(match: Match) -> Advice[Move]:
    """Return what to suggest to a learner who is to act."""
    sight = match.sight(match.state.to_act)
    return match.game.engine.hint(sight.state, sight.history, _chance(sight, seed=0))
