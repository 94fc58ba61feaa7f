"""Judge melds as an opening."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from kaluki.cards import Cards
from kaluki.errors import Undecided
from kaluki.formulas.evaluate import Record
from kaluki.games.rummy.melds.judge import MeldJudge, MeldVerdict, ValuedMeld
from kaluki.games.rummy.melds.shapes import Meld
from kaluki.games.rummy.rows import Laid, Moment, opening_case
from kaluki.games.rummy.turns.requirements import known_in_play, tally_of
from kaluki.games.rummy.turns.tally import Rewriter, Tally
from kaluki.rulesets.ruleset import Breaches, RuleSet
from kaluki.rulesets.structures import Contract

MOST_COMBINATIONS = 50_000


class OpeningVerdict(NamedTuple):
    melds: list[MeldVerdict]
    # Each meld has its chosen reading here, if all the melds are legal.
    chosen: tuple[ValuedMeld, ...]
    points: int | None
    breaches: Breaches


def contract_for(rules: RuleSet, deal_number: int) -> Contract:
    """Return how many cards a deal has, and the sets and runs that it asks for."""
    place = opening_case((), Moment(deal_number))[rules.linker.shipped.fact("opening", "contract")]
    schedule: Sequence[Contract] = rules["contract.deals"]
    return schedule[place - 1] if place and schedule else Contract(rules["deal.cards"], 0, 0)


def opening_of(rules: RuleSet, melds: Sequence[Meld], moment: Moment) -> Record:
    return opening_case([*map(rules.part(MeldJudge).case, melds)], moment)


def judge_opening(
    rules: RuleSet, melds: Sequence[Cards], ordered: bool, moment: Moment
) -> OpeningVerdict:
    scope, judge = rules.scope("opening"), rules.part(MeldJudge)
    verdicts = [*map(judge.as_written if ordered else judge.in_any_order, melds)]
    breaches = tuple(breach for verdict in verdicts for breach in verdict.breaches)
    if breaches or not melds:
        own = scope.check(opening_case([*map(judge.nearest_case, verdicts)], moment))
        return OpeningVerdict(verdicts, (), None, breaches + own[:1])
    outcomes = []
    for chosen in _combinations(rules, verdicts, moment):
        case = opening_of(rules, [reading.meld for reading in chosen], moment)
        breaches = scope.check(case)
        if impossible := tuple(breach for breach in breaches if breach.clause.fixed):
            return OpeningVerdict(verdicts, chosen, None, impossible)
        points = scope.reckon("opening_points", case)
        outcomes.append(OpeningVerdict(verdicts, chosen, points, breaches))
    return min(outcomes, key=lambda outcome: (len(outcome.breaches), -(outcome.points or 0)))


def _combinations(
    rules: RuleSet, verdicts: Sequence[MeldVerdict], moment: Moment
) -> list[tuple[ValuedMeld, ...]]:
    """Choose a reading of each meld, in every way that the clauses can tell apart."""
    if prod(len(verdict.readings) for verdict in verdicts) == 1:
        return [tuple(verdict.readings[0] for verdict in verdicts)]
    scope, rewriter = rules.scope("opening"), Rewriter(known_in_play(rules, moment))
    for formula in (*scope.nodes.values(), scope.fact("opening_points")):
        rewriter.rewrite(formula)
    tallies = rewriter.laid()
    found: dict[Tally, tuple[ValuedMeld, ...]] = {tallies.nothing: ()}
    for verdict in verdicts:
        if len(found) * len(verdict.readings) > MOST_COMBINATIONS:
            raise Undecided("these melds can be read in too many ways; pin their jokers")
        own = [(each, tally_of(tallies, Laid((each.meld,)))) for each in verdict.readings]
        so_far, found = found, {}
        for tally, chosen in so_far.items():
            for reading, more in own:
                found.setdefault(tallies.plus(tally, more), (*chosen, reading))
    return list(found.values())
