"""Judge melds as an opening."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kaluki.cards import WILD, Cards
from kaluki.errors import Undecided
from kaluki.games.moves import Facts
from kaluki.games.rummy.facts import MeldFacts
from kaluki.games.rummy.melds import MeldJudge, MeldVerdict
from kaluki.games.rummy.tally import NOTHING, Tally, of_meld
from kaluki.rulesets.ruleset import Breaches, RuleSet
from kaluki.rulesets.structures import Contract

MOST_COMBINATIONS = 50_000


class OpeningVerdict(NamedTuple):
    melds: list[MeldVerdict]
    chosen: tuple[MeldFacts, ...]  # a reading of each meld, if all are legal
    points: int | None
    breaches: Breaches


def contract_for(rules: RuleSet, deal: int) -> Contract:
    """What the deal with this index asks for. The schedule repeats."""
    schedule: Sequence[Contract] = rules["contract.deals"]
    if schedule and rules["opening.count"] == "contract":
        return schedule[deal % len(schedule)]
    return Contract(rules["deal.cards"], 0, 0)


def opening_facts(
    tally: Tally, contract: Contract, all_legal: bool = True, most_copies: int = 1
) -> Facts:
    return Facts(
        all_legal=all_legal,
        melds=tally.melds,
        sets=tally.sets,
        runs=tally.runs,
        pure_runs=tally.pure_runs,
        size=tally.size,
        jokers=tally.jokers_melded,
        most_copies=most_copies,
        total=tally.total,
        best=tally.best,
        repeats=tally.repeats,
        contract_sets=contract.sets,
        contract_runs=contract.runs,
    )


def judge_opening(
    rules: RuleSet, melds: Sequence[Cards], ordered: bool, contract: Contract
) -> OpeningVerdict:
    scope = rules.scope("opening")
    verdicts = [rules.part(MeldJudge).judge(cards, ordered) for cards in melds]
    faults = tuple(breach for verdict in verdicts for breach in verdict.breaches)
    if faults or not melds:
        own = scope.check(opening_facts(Tally(melds=len(melds)), contract, all_legal=False))
        return OpeningVerdict(verdicts, (), None, faults + tuple(b for b in own if b.clause.fixed))
    copies = Counter(card for cards in melds for card in cards if card < WILD)
    outcomes = []
    for tally, chosen in _combinations(verdicts).items():
        facts = opening_facts(tally, contract, most_copies=max(copies.values(), default=0))
        breaches, points = scope.check(facts), scope.reckon("opening-points", facts)
        if impossible := tuple(breach for breach in breaches if breach.clause.fixed):
            return OpeningVerdict(verdicts, chosen, None, impossible)
        outcomes.append(
            ((len(breaches), -points), OpeningVerdict(verdicts, chosen, points, breaches))
        )
    return min(outcomes, key=lambda outcome: outcome[0])[1]


def _combinations(verdicts: Sequence[MeldVerdict]) -> dict[Tally, tuple[MeldFacts, ...]]:
    found: dict[Tally, tuple[MeldFacts, ...]] = {NOTHING: ()}
    for verdict in verdicts:
        if len(found) * len(verdict.readings) > MOST_COMBINATIONS:
            raise Undecided("these melds can be read in too many ways; pin their jokers")
        so_far, found = found, {}
        for tally, chosen in so_far.items():
            for reading in verdict.readings:
                found.setdefault(tally.plus(of_meld(reading)), (*chosen, reading))
    return found
