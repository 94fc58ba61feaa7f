from collections import Counter
from itertools import chain, combinations
from random import Random
from statistics import median
from time import perf_counter
from unittest.mock import patch

import treys
from phevaluator.card import Card
from phevaluator.evaluator import evaluate_cards
from rummikub_solver import RuleSet as Rummikub, SolverMode

import kaluki
from kaluki.cards import DECK, JOKER, NAMES, WILD, names, rank_after, rank_of, suit_of
from kaluki.crosscheck.cases.rummy import Dealer
from kaluki.findings import comparisons_in
from kaluki.games.rummy.pack import shortage
from kaluki.games.rummy.search.best_play import best_plan
from kaluki.games.rummy.turns.turn import Turn
from kaluki.games.stops.poker import best_five, strength
from kaluki.play.match import seated_by_lot
from kaluki.proofs.encoding.solver import Solver
from kaluki.proofs.questions.compare import compare
from kaluki.proofs.questions.edges import edge_goals
from kaluki.proofs.theorems.prover import Prover
from kaluki.proofs.theorems.theorem import theorems_for
from kaluki.rulesets.game import index
from kaluki.rulesets.library import main_names
from kaluki.site.pages.contents import contents_for


def timed(function, *arguments):
    started = perf_counter()
    result = function(*arguments)
    return perf_counter() - started, result


def best_play():
    """Time the best play beside a peer, hand by hand. Our caches start empty but for one hand.

    The peer stands for `classic` on an empty table, counting tiles, with no card kept back. It is
    exact without jokers, and a lower bound with them, since it does not lay spare ones.
    """
    rules, peer, chance = (
        kaluki.rules("classic", {"out.discard": "optional"}),
        Rummikub(),
        Random(0),
    )

    def ours(hand):
        return len(hand) - len(best_plan(Turn(rules, hand, True)).left)

    def theirs(hand):
        state = peer.new_game()
        state.initial = False
        tiles = (
            peer.tiles[-1 if c == JOKER else 13 * suit_of(c) + rank_after(rank_of(c), -1) - 1]
            for c in hand
        )
        state.add_rack(*tiles)
        solution = peer.solve(state, SolverMode.TILE_COUNT)
        return len(solution.tiles) if solution else 0

    hands = [(*chance.sample(DECK * 2, 12), JOKER, JOKER) for _ in range(501)]
    runs = [(timed(ours, hand), timed(theirs, hand)) for hand in hands][1:]
    mine, other = (median(run[side][0] for run in runs) for side in (0, 1))
    closest = min(b[0] / a[0] for a, b in runs)
    yield (
        other >= 30 * mine,
        f"best play, 14 cards with 2 jokers, in turn: {mine * 1000:.2f} ms, {other / mine:.0f} "
        "x faster than rummikub-solver (at least 30)",
    )
    yield closest > 1, f"the closest of those 500 hands: {closest:.1f} x faster"
    plain = [tuple(chance.sample(DECK * 2, 14)) for _ in range(100)]
    agree = all(a[1] >= b[1] for a, b in runs) and all(ours(hand) == theirs(hand) for hand in plain)
    yield agree, "answers: never below the peer's with jokers, and equal on 100 hands without"


def crowded_table():
    chance, times = Random(0), []
    dealer = Dealer(kaluki.rules("bicycle"), chance)
    for number in range(300):
        table, pack = [], list(DECK * 2)
        while len(table) < 8:
            if max(meld := dealer.legal(5)) < WILD and not shortage(
                dealer.rules, [*meld, *sum(table, ())]
            ):
                table.append(meld)
        for card in sum(table, ()):
            pack.remove(card)
        request = {
            "op": "best",
            "rules": "bicycle",
            "table": list(map(names, table)),
            "opened": number % 2 == 0,
        }
        times.append(
            timed(
                kaluki.ask,
                {
                    **request,
                    "hand": names([*chance.sample(pack, 12), *[JOKER] * 4]),
                    "explain": False,
                },
            )[0]
        )
    yield (
        max(times) < 0.2,
        f"16 cards, 4 jokers, 8 table melds: median {median(times) * 1000:.0f} "
        f"ms, slowest of 300 {max(times) * 1000:.0f} ms",
    )


def replay():
    """Time the referee. To explain a legal record, it replays it under each other reading."""
    rules = kaluki.rules("british", {"match.limit": 5000})
    table, records = seated_by_lot(rules, rules.name, "ABCD", 0), {}
    for number in range(6000):
        table = table.after(table.game.engine.plain_move(table.state, Random(f"0:{number}")))
        if number + 1 in (600, 6000):
            records[number + 1] = table.record

    def cold(moves, salt, explain=True):
        """Time the referee with nothing cached, by changing a setting that has no bearing."""
        request = {
            "op": "referee",
            "record": records[moves],
            "with": {"match.target": moves // 10 + salt},
            "explain": explain,
        }
        return timed(kaluki.ask, request)[0]

    short, long = (min(cold(moves, salt) for salt in range(3)) for moves in (600, 6000))
    bare = min(cold(6000, salt, explain=False) for salt in range(3, 6))
    yield (
        long <= 13 * short,
        f"a record of 6,000 moves: {long:.2f} s, {long / short:.1f} x one of 600; "
        f"{bare:.2f} s without its open questions",
    )


def poker():
    chance, spelled = (
        Random(0),
        {card: NAMES[card].replace("10", "T").capitalize() for card in DECK},
    )

    def all_subsets(ids):
        return min(evaluate_cards(*five) for five in combinations(ids, 5))

    def each(function, hands):
        return min(timed(lambda: [function(hand) for hand in hands])[0] for _ in range(3)) / len(
            hands
        )

    large = [tuple(chance.sample(DECK, 24)) for _ in range(20)]
    ours = each(best_five, large)
    peer = each(all_subsets, [[Card.to_id(spelled[card]) for card in hand] for hand in large])
    yield (
        peer >= 1000 * ours,
        f"best five of 24: {ours * 1e6:.0f} µs, {peer / ours:,.0f} x "
        "faster than phevaluator (at least 1,000)",
    )
    sevens, evaluator = [tuple(chance.sample(DECK, 7)) for _ in range(5000)], treys.Evaluator()
    ours = each(strength, sevens)
    peer = each(
        lambda hand: evaluator.evaluate(hand, []),
        [[treys.Card.new(spelled[card]) for card in hand] for hand in sevens],
    )
    yield (
        ours <= peer,
        f"ranking 7 cards: {ours * 1e6:.1f} µs, {peer / ours:.1f} x faster than treys (at least 1)",
    )


def atlas():
    """Find the atlas in one process, with nothing stored or cached.

    The peer is each game's comparison with its base, and the edges of each first rule set.
    """
    contents = contents_for("")
    firsts = [contents.named(main_names(game)[0]) for game in index()]
    edges = {goal.key for rules in firsts for goal in edge_goals(rules)}
    seconds = Counter()
    for goal in chain(contents.goals, *map(comparisons_in, index())):
        if goal.kind == "atlas":
            part = "thresholds" if goal.title.endswith("thresholds") else "points"
            seconds[part] += timed(goal.find)[0]
        elif goal.kind == "comparisons" or goal.key in edges:
            seconds["peer"] += timed(goal.find)[0]
    points, whole = seconds["points"], seconds["points"] + seconds["thresholds"]
    yield (
        whole <= seconds["peer"],
        f"the atlas, found afresh: {whole:.0f} s, {whole / seconds['peer']:.2f} x the comparisons "
        f"and edges (at most 1); its points alone {points:.0f} s, {points / seconds['peer']:.2f} x",
    )


def z3_queries():
    times, find = [], Solver.find

    def timed_find(solver, *tests):
        seconds, model = timed(find, solver, *tests)
        times.append(seconds)
        return model

    prover, rule_sets = Prover(), list(map(kaluki.rules, kaluki.rule_sets()))
    with patch.object(Solver, "find", timed_find):
        for rules in rule_sets:
            for theorem in theorems_for(rules):
                prover.prove(theorem, rules)
            first = next(each for each in rule_sets if each.game is rules.game)
            compare(rules.parent or first, rules)
    yield (
        max(times) < 1.5,
        f"the slowest Z3 query of the shipped theorems and comparisons: {max(times):.2f} s",
    )
