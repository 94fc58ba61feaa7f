"""Play seeded matches between bots, and check the engine after every move.

python tests/support/selfplay.py RULES HANDS [BOT]
"""

import sys
from collections import Counter
from itertools import count
from random import Random

import kaluki
from kaluki.cards import DECK, unpinned
from kaluki.games.codec import move_text
from kaluki.games.moves import Refusal
from kaluki.games.rummy.melds.judge import TableJudge
from kaluki.games.rummy.pack import whole_pack
from kaluki.play.bots import bot_move
from kaluki.play.games import game_of
from kaluki.play.match import seated_by_lot
from kaluki.rulesets.library import load


def check_state(state):
    rules = state.rules
    cards = sorted(map(unpinned, state.all_cards))
    if rules.game.name == "stops":
        assert cards == list(DECK)
        assert sum(state.bank.balances) == rules["coins.start"] * len(state.players)
        assert min(state.bank.balances) >= 0
    else:
        assert cards == sorted(whole_pack(rules))
        assert not any(rules.part(TableJudge).breaches(meld) for meld in state.table)
        assert sum(state.standings.money) + state.standings.pool == 0


def check_listed_moves(state):
    """Write out each listed move, read it back and make it, as a player would."""
    game = game_of(state.rules)
    moves = game.engine.legal_moves(state)
    assert moves, "a player is stranded"
    for move in moves:
        typed = game.notation.read_move(move_text(move), state)
        assert not isinstance(game.engine.apply(state, state.to_act, typed), Refusal), move
    return moves


def is_accepted_by_the_referee(match, explain=True):
    rules = match.state.rules
    reply = kaluki.ask(
        {"op": "referee", "record": match.record, "rules": rules.name, "explain": explain}
    )
    return reply["legal"] and reply["position"] == match.position(None)


def plain_move(match, number):
    return match.game.engine.plain_move(match.state, Random(f"{match.state.seed}:{number}"))


def play(rules, players, seed, hands=10**9, wild=0.05, tally=None, bot=None):
    """Play one match, or its first few hands. A `wild` share of the moves are picked at random."""
    match = seated_by_lot(rules, rules.name, [f"P{seat}" for seat in range(players)], seed)
    chance, tally = Random(seed), Counter() if tally is None else tally
    for number in count():
        if match.state.over:
            break
        moves = check_listed_moves(match.state)
        if chance.random() < wild:
            move = chance.choice(moves)
        else:
            move = bot_move(match, bot) if bot else plain_move(match, number)
        assert move in moves, move
        hands -= move.verb == "deal"
        if hands < 0:
            break
        match = match.after(move)
        check_state(match.state)
        tally[move.verb] += 1
    return match


if __name__ == "__main__":
    rules, wanted, tally = load(sys.argv[1]), int(sys.argv[2]), Counter()
    sizes = range(rules["players.min"], rules["players.max"] + 1)
    for seed in count():
        if tally["deal"] >= wanted:
            break
        players, bot = sizes[seed % len(sizes)], next(iter(sys.argv[3:]), None)
        play(rules, players, seed, wanted - tally["deal"], tally=tally, bot=bot)
    print(f"{rules.name}: {tally['deal']:,} hands, {tally.total():,} moves, no fault", dict(tally))
