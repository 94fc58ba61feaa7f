"""Judge cards as a meld."""

from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from kaluki.cards import ACE, JOKER, WILD, Card, Cards, is_red, rank_of, spell
from kaluki.errors import InputError, quote
from kaluki.games.rummy.facts import Meld, MeldFacts, rank_values
from kaluki.games.rummy.shapes import nearest_shape, on_table, shapes
from kaluki.rulesets.ruleset import Breaches, RuleSet


class MeldVerdict(NamedTuple):
    readings: list[MeldFacts]  # the legal ones, most valuable first
    breaches: Breaches


class MeldJudge:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.worth = rules.part(rank_values)
        self.check = rules.scope("meld").check
        self.examine = lru_cache(maxsize=1 << 14)(self._examine)
        self.as_laid = lru_cache(maxsize=1 << 14)(self._as_laid)

    def _examine(self, meld: Meld) -> tuple[MeldFacts, Breaches]:
        facts = MeldFacts(meld, self.worth)
        return facts, self.check(facts)

    def judge(self, cards: Cards, ordered: bool = False) -> MeldVerdict:
        if not cards:
            raise InputError("a meld needs at least one card")
        readings, refusals = [], []
        for meld in shapes(cards, ordered):
            facts = MeldFacts(meld, self.worth)
            if breaches := self.check(facts):
                refusals.append(breaches)
            else:
                readings.append(facts)
        if len(readings) > 1:
            readings.sort(key=attrgetter("value"), reverse=True)
        if readings:
            return MeldVerdict(readings, ())
        if refusals:
            return MeldVerdict([], min(refusals, key=len))
        return MeldVerdict(
            [], misshapen(self.check(MeldFacts(nearest_shape(cards, ordered), self.worth)))
        )

    def _as_laid(self, cards: Cards) -> MeldVerdict:
        """A joker stands where it lies if that is legal; otherwise any order will do."""
        verdict = self.judge(cards, ordered=True)
        return verdict if verdict.readings else self.judge(cards)

    def table_readings(self, cards: Cards) -> list[Meld]:
        """The readings of a meld that is said to lie on the table."""
        verdict = self.judge(cards, ordered=JOKER in cards)
        if not verdict.readings:
            problem = f"{quote(spell(cards))} cannot be on the table under `{self.rules.name}`"
            raise InputError(problem, self.rules.refusal(verdict.breaches[0]), "impossible")
        return [on_table(reading.meld) for reading in verdict.readings]


def misshapen(breaches: Breaches) -> Breaches:
    """The finer points mean nothing for cards that are not even shaped like a meld."""
    return tuple([breach for breach in breaches if breach.clause.fixed]) or breaches


def penalty(rules: RuleSet, card: Card) -> int:
    if card & WILD:
        return int(rules["penalty.joker"])
    if rank_of(card) == ACE:
        return int(rules["penalty.red_ace" if is_red(card) else "penalty.ace"])
    return rules.part(rank_values)[rank_of(card)]
