"""How near a hand that cannot open comes."""

from typing import NamedTuple

from kaluki.cards import DECK, JOKER, Card, Cards, unpinned
from kaluki.errors import Undecided
from kaluki.games.rummy.melds import MeldJudge
from kaluki.games.rummy.opening import opening_facts
from kaluki.games.rummy.pieces import GUARDS, Option, Pieces, leanest, pack
from kaluki.games.rummy.search import MOST_STEPS, best_plan
from kaluki.games.rummy.tally import NOTHING, Tally, of_meld, total
from kaluki.games.rummy.turn import Turn
from kaluki.rulesets.ruleset import Breaches


class NearMiss(NamedTuple):
    melds: tuple[Cards, ...]
    points: int
    breaches: Breaches
    wanted: list[Card]  # any one of these would open the hand


def near_miss(turn: Turn) -> NearMiss:
    scope, contract = turn.rules.scope("opening"), turn.contract

    def merit(tally: Tally) -> tuple[int, int, int]:
        toward_contract = min(tally.sets, contract.sets) + min(tally.runs, contract.runs)
        points = scope.reckon("opening-points", opening_facts(tally, contract))
        return (
            (toward_contract, -tally.melds, points)
            if toward_contract
            else (0, points, -tally.melds)
        )

    naturals, jokers = pack(turn.hand), turn.hand.count(JOKER)
    found: dict[tuple[int, int, Tally], tuple[Cards, ...]] = {(naturals, jokers, NOTHING): ()}
    ways = ((p, way) for p in turn.rules.part(Pieces).new_melds(naturals, jokers) for way in p.ways)
    counted = turn.duties.relevant
    for option in leanest(
        [Option(p.naturals, p.jokers, counted(way.tally), way.moves) for p, way in ways]
    ):
        queue = list(found)
        for state in queue:
            after = (
                state[0] - option.naturals,
                state[1] - option.jokers,
                state[2].plus(option.tally),
            )
            if (
                after[1] >= 0
                and not after[0] & GUARDS
                and after not in found
                and merit(after[2]) > merit(state[2])
            ):
                found[after] = (*found[state], option.moves[0].cards)
                queue.append(after)
        if len(found) > MOST_STEPS // 10:
            raise Undecided("this hand makes too many melds to weigh them all")
    melds = found[max(found, key=lambda state: merit(state[2]))]
    laid = (turn.rules.part(MeldJudge).as_laid(cards).readings[0] for cards in melds)
    facts = opening_facts(total(map(of_meld, laid)), contract)
    breaches = tuple(breach for breach in scope.check(facts) if not breach.clause.fixed)
    return NearMiss(melds, scope.reckon("opening-points", facts), breaches, _wanted(turn))


def _wanted(turn: Turn) -> list[Card]:
    seen = [*turn.hand, *(unpinned(card) for meld in turn.table for card in meld.cards)]
    wanted = []
    for card in (*DECK, JOKER):
        if seen.count(card) < turn.rules["pack.jokers" if card == JOKER else "pack.decks"]:
            plan = best_plan(turn._replace(hand=(*turn.hand, card), took=None))
            if plan and plan.opens:
                wanted.append(card)
    return wanted
