"""Measure `kaluki.Game` and the bots."""

from functools import partial
from operator import truediv
from random import Random
from statistics import fmean, median, stdev
from time import perf_counter, process_time

import rlcard

import kaluki
from kaluki.odds.report import Tally
from kaluki.odds.trials import experiment
from kaluki.processes import cores, on_every_core

MOVES_IN_A_ROUND, ROUNDS = 2000, 50
FIRST_DEAL, DEALS = 1_000_000, 1500  # The bot's weights were chosen on deals below 1,000.


def _our_moves(chance):
    moves = 0
    while moves < MOVES_IN_A_ROUND:
        game = kaluki.Game("classic", players=2, seed=chance.randrange(10**9))
        while not game.hand_over:
            game = game.play(chance.choice(game.legal_moves()))
            moves += 1
    return moves


def _their_moves(chance, game):
    """Play RLCard's game itself at random, without the environment that makes an agent's arrays."""
    moves = 0
    while moves < MOVES_IN_A_ROUND:
        game.init_game()
        while not game.is_over():
            game.step(chance.choice(game.judge.get_legal_actions()))
            moves += 1
    return moves


def random_play():
    """Time random play beside RLCard, from empty caches, in short turns that even out the load."""
    chance, peer = Random(0), rlcard.make("gin-rummy", config={"seed": 0}).game
    sides = partial(_our_moves, chance), partial(_their_moves, chance, peer)
    moves, seconds = [0, 0], [0, 0]
    for _ in range(ROUNDS):
        for side, play in enumerate(sides):
            started = process_time()
            moves[side] += play()
            seconds[side] += process_time() - started
    ours, theirs = map(truediv, moves, seconds)
    yield (
        ours >= 0.45 * theirs,
        f"random legal play: {ours:,.0f} moves a second, {ours / theirs:.2f} of RLCard's gin rummy "
        "(at least 0.45)",
    )


def steps():
    """Time the same first move of a hand, in turn, early and late in one long match."""
    game, bot = (
        kaluki.Game(kaluki.rules("british", {"match.limit": 5000}), 4, 0),
        kaluki.bot("plain"),
    )
    deals = [game]
    while len(deals) < 100:
        game = game.play(move := bot.choose(game.view(game.to_act)))
        deals += [game] if move.verb == "deal" else []

    def by_game(game):
        started = perf_counter()
        game.play(game.legal_moves()[0]).view(game.to_act)
        return perf_counter() - started

    def by_request(game):
        request = {"op": "play", "seat": game.to_act, "record": game.record()}
        kaluki.ask(request)
        started = perf_counter()
        kaluki.ask({**request, "move": "draw"})
        return perf_counter() - started

    moves = game.record().count("\n")
    for name, step, times in (("`Game`", by_game, 50), ("the `play` operation", by_request, 1)):
        pairs = [
            (step(a), step(b))
            for a, b in zip(deals[:10], deals[-10:], strict=True)
            for _ in range(times)
        ]
        early, late = (median(side) for side in zip(*pairs, strict=True))
        yield (
            late <= 1.5 * early,
            f"a step of {name} after {moves:,} lines: {late * 1000:.2f} ms, "
            f"{late / early:.2f} x one in the first ten hands (at most 1.5)",
        )


def _mirrored(name, players, seeds):
    """Return the careful bot's share of wins and its lead on each deal, over every seat."""
    careful, plain, found = kaluki.bot("careful"), kaluki.bot("plain"), []
    for seed in seeds:
        wins = lead = 0
        for seat in range(players):
            game = kaluki.Game(name, players, seed)
            while not game.hand_over:
                bot = careful if game.to_act == seat else plain
                game = game.play(bot.choose(game.view(game.to_act)))
            wins += game.went_out == seat
            lead += game.scores[seat] - (sum(game.scores) - game.scores[seat]) / (players - 1)
        found.append((wins / players, lead / players))
    return found


def _duel(name, players):
    """Yield means with 95% intervals. A deal is one sample, since its hands share their luck."""
    seeds = range(FIRST_DEAL, FIRST_DEAL + DEALS)
    with on_every_core(cores()) as start:
        jobs = start(partial(_mirrored, name, players, seeds[i :: cores()]) for i in range(cores()))
        deals = [deal for job in jobs for deal in job.result()]
    for side in zip(*deals, strict=True):
        mean, reach = fmean(side), 1.96 * stdev(side) / len(side) ** 0.5
        yield mean, mean - reach, mean + reach


def bots():
    for name in ("classic", "british", "bicycle"):
        wins, _ = _duel(name, 2)
        yield (
            wins[0] >= 0.6,
            "careful against plain, {}: wins {:.1%} ({:.1%} to {:.1%}) ".format(name, *wins)
            + f"of {2 * DEALS:,} hands (at least 60%)",
        )
    for name, players in (("caliente", 2), ("caliente", 4), ("tripoley", 4)):
        _, lead = _duel(name, players)
        yield (
            lead[1] > 0,
            f"careful against plain, {name}, {players} players: "
            + "{:+.1f} coins a round ({:+.1f} to {:+.1f}) on each other player".format(*lead),
        )
    for players in (3, 5):
        tally = Tally(experiment([kaluki.rules("jamaican")], players))
        for number in range(90):
            tally.add(tally.experiment.hand(number))
        void = tally.report()["measures"]["void_hands"]["value"]
        yield void <= 0.1, f"void Jamaican deals, {players} careful bots: {void * 90:.0f} of 90"
