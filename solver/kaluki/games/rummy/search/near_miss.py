"""Find how near a hand that cannot open comes to opening."""

from functools import cache
from typing import NamedTuple

from kaluki.cards import DECK, JOKER, Card, Cards, holds, pack, unpinned
from kaluki.errors import Undecided
from kaluki.formulas.evaluate import Record
from kaluki.formulas.types import INT
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.pack import copies_of
from kaluki.games.rummy.search.best_play import best_plan_opens
from kaluki.games.rummy.search.branch_and_bound import MOST_STEPS
from kaluki.games.rummy.search.new_melds import NewMelds
from kaluki.games.rummy.search.ways_to_open import Candidate, PartPlayed, leanest
from kaluki.games.rummy.turns.opening import opening_of
from kaluki.games.rummy.turns.requirements import known_in_play, tally_of
from kaluki.games.rummy.turns.tally import Rewriter, Tally
from kaluki.games.rummy.turns.turn import Turn
from kaluki.rulesets.ruleset import Breaches

_TOWARD_CONTRACT = "min(sets, contract_sets) + min(runs, contract_runs)"


class NearMiss(NamedTuple):
    melds: tuple[Cards, ...]
    points: int
    breaches: Breaches
    wanted: list[Card]  # Any one of these cards would open the hand.


def near_miss(turn: Turn) -> NearMiss:
    rules, scope, contract = turn.rules, turn.rules.scope("opening"), turn.contract
    rewriter = Rewriter(known_in_play(rules, turn.moment))
    rewriter.rewrite(scope.legal)
    aim = _TOWARD_CONTRACT if contract.sets + contract.runs else "opening_points"
    aims = [rewriter.rewrite(rules.formula(text, "opening", INT)) for text in (aim, "-melds")]
    tallies = rewriter.laid()

    @cache
    def merit(tally: Tally) -> list[int]:
        case = Record(zip(tallies.names, tally, strict=True))
        return [case[each] for each in aims]

    naturals, jokers = pack(turn.hand), turn.hand.count(JOKER)
    found: dict[PartPlayed, tuple[Cards, ...]] = {PartPlayed(naturals, jokers, tallies.nothing): ()}
    candidates = [
        Candidate(piece.naturals, piece.jokers, tally_of(tallies, way.laid), way)
        for piece in rules.part(NewMelds).pieces(naturals, jokers)
        for way in piece.ways
    ]
    for meld in leanest(candidates):
        queue = list(found)
        for before in queue:
            if meld.jokers > before.jokers or not holds(before.naturals, meld.naturals):
                continue
            tally = tallies.plus(before.tally, meld.tally)
            after = PartPlayed(before.naturals - meld.naturals, before.jokers - meld.jokers, tally)
            if after not in found and merit(tally) > merit(before.tally):
                found[after] = (*found[before], meld.way.moves[0].cards)
                queue.append(after)
        if len(found) > MOST_STEPS // 10:
            raise Undecided("this hand makes too many melds to weigh them all")
    melds = found[max(found, key=lambda played: merit(played.tally))]
    laid = [rules.part(MeldJudge).as_laid(cards).readings[0].meld for cards in melds]
    case = opening_of(rules, laid, turn.moment)
    breaches = tuple(breach for breach in scope.check(case) if not breach.clause.fixed)
    return NearMiss(melds, scope.reckon("opening_points", case), breaches, _wanted(turn))


def _wanted(turn: Turn) -> list[Card]:
    seen = [*turn.hand, *(unpinned(card) for meld in turn.table for card in meld.cards)]
    wanted = []
    for card in (*DECK, JOKER):
        is_left = seen.count(card) < copies_of(turn.rules, card)
        if is_left and best_plan_opens(turn._replace(hand=(*turn.hand, card), took=None)):
            wanted.append(card)
    return wanted
