"""Judge cards as a meld."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from kaluki.cards import DECK, JOKER, SUITS, Card, Cards, names, spell
from kaluki.errors import InputError, quote
from kaluki.formulas.evaluate import as_function
from kaluki.formulas.nodes import TRUE, Node, const, replaced, simplified, walk
from kaluki.games.rummy.melds.shapes import (
    RUN,
    Kind,
    Meld,
    Span,
    may_be_meld,
    nearest_shape,
    on_table,
    runs_in,
    sets_and_spans,
    track,
)
from kaluki.games.rummy.rows import MeldRecord, loose_card, lying_case, meld_case
from kaluki.rulesets.ruleset import Breaches, RuleSet

_LONGEST_REMEMBERED = 5  # Longer melds seldom come up twice.


class ValuedMeld(NamedTuple):
    meld: Meld
    value: int


class MeldVerdict(NamedTuple):
    readings: list[ValuedMeld]  # The legal readings are listed, the most valuable first.
    breaches: Breaches


class MeldJudge:
    """A meld judge checks new melds against the clauses of one rule set."""

    _case_of: Callable[[Meld], MeldRecord] = staticmethod(meld_case)

    def __init__(self, rules: RuleSet) -> None:
        self.rules, scope = rules, rules.scope("meld")
        self._value = as_function(scope.fact("value"))
        self._legal = scope.legal
        self._scope = scope
        self._faults_of_span = lru_cache(maxsize=1024)(self._count_faults_of_span)
        # Records are large, and keeping many makes Python's collector pause for long.
        self.case = lru_cache(maxsize=1024)(self._case_of)
        self.breaches = lru_cache(maxsize=1024)(self._breaches)
        self.is_legal = lru_cache(maxsize=16_384)(self._is_legal)
        self._judge_few_cards = lru_cache(maxsize=768)(self._judge_shapes)
        self.as_laid = lru_cache(maxsize=16_384)(self._as_laid)

    def formulas_for(self, kind: Kind) -> tuple[Node, Node]:
        """Return the formulas for whether a meld of this kind is legal, and for its value."""
        known = {self._scope.shipped_fact("kind"): const(kind)}
        return replaced(self._legal, known.get), replaced(self._scope.fact("value"), known.get)

    def _count_faults_of_span(self, span: Span) -> int:
        """Count the clauses that refuse every run in this span, wherever its jokers are."""
        if span.suit and is_blind_to_suits(self._legal):
            return self._faults_of_span(span._replace(suit=0))
        case = self._case_of(Meld(RUN, tuple(track(*span))))
        return sum([not case[test] for test in self._run_tests if not _sees_jokers(test)])

    @cached_property
    def _run_tests(self) -> list[Node]:
        """Return each clause's test, simplified for a run."""
        known = {self._scope.shipped_fact("kind"): const(RUN)}
        tests = (replaced(self._scope.nodes[c.id], known.get) for c in self._scope.active)
        return [test for test in tests if test is not TRUE]

    @cached_property
    def joker_test_for_runs(self) -> Node:
        """Return the test that a run must still pass, once `may_be_run` has passed its span."""
        return simplified("and", *filter(_sees_jokers, self._run_tests))

    @cached_property
    def limits_new_melds(self) -> bool:
        """Tell whether some clause asks more of a new meld than of one on the table."""
        return any(part.op == "given" and part.args[1] == "is_new" for part in walk(self._legal))

    def may_be_run(self, span: Span) -> bool:
        return not self._faults_of_span(span)

    def _is_legal(self, meld: Meld) -> bool:
        return bool(self._case_of(meld)[self._legal])

    def _breaches(self, meld: Meld) -> Breaches:
        case = self.case(meld)
        breaches = self._scope.check(case)
        case[self._legal] = not breaches  # Other scopes ask this of the same record.
        return breaches

    def judge(self, cards: Cards, ordered: bool = False) -> MeldVerdict:
        if not cards:
            raise InputError("a meld needs at least one card")
        if ordered or len(cards) > _LONGEST_REMEMBERED:
            verdict = self._judge_shapes(cards, ordered)
        else:
            verdict = self._judge_few_cards(tuple(sorted(cards))) if may_be_meld(cards) else None
        if verdict:
            return verdict
        case = self._case_of(nearest_shape(cards, ordered))
        return MeldVerdict([], self._scope.check_fixed(case) or self._scope.check(case))

    def _judge_shapes(self, cards: Cards, ordered: bool = False) -> MeldVerdict | None:
        """Judge each set and run that the cards could be, or return None if there is none."""
        readings: list[ValuedMeld] = []
        fewest: Breaches = ()

        def weigh(melds: list[Meld]) -> None:
            nonlocal fewest
            for meld in melds:
                if not (breaches := self._scope.check(case := self._case_of(meld))):
                    readings.append(ValuedMeld(meld, self._value(case)))
                elif not fewest or len(breaches) < len(fewest):
                    fewest = breaches

        sets, spans = sets_and_spans(cards, ordered)
        weigh(sets)
        for span in spans:
            # A span that must fail is tried only while it might be the nearest miss.
            faults = self._faults_of_span(span)
            if not faults or not (readings or 0 < len(fewest) <= faults):
                weigh(runs_in(span, cards, ordered))
        if readings:
            return MeldVerdict(_best_first(readings), ())
        return MeldVerdict([], fewest) if fewest else None

    def _as_laid(self, cards: Cards) -> MeldVerdict:
        """Judge cards with each joker where it is written if that is legal, or else anywhere."""
        verdict = self.as_written(cards)
        return verdict if verdict.readings else self.in_any_order(cards)

    def as_written(self, cards: Cards) -> MeldVerdict:
        return self.for_the_table(self.judge(cards, ordered=True))

    def in_any_order(self, cards: Cards) -> MeldVerdict:
        return self.for_the_table(self.judge(cards))

    def for_the_table(self, verdict: MeldVerdict) -> MeldVerdict:
        """Keep the readings that stay legal once they are laid, when a set's jokers lose suits."""
        faults = [self.breaches_once_laid(reading.meld) for reading in verdict.readings]
        if not any(faults):
            return verdict
        kept = [each for each, fault in zip(verdict.readings, faults, strict=True) if not fault]
        return MeldVerdict(kept, () if kept else faults[0])

    def breaches_once_laid(self, meld: Meld) -> Breaches:
        """Return the breaches that a legal meld gains by being laid."""
        lying = on_table(meld)
        return () if lying == meld else self.breaches(lying)

    def nearest_case(self, verdict: MeldVerdict) -> MeldRecord:
        """Return the case of the best reading, or else of the one that was refused."""
        case = verdict.breaches[0].case if verdict.breaches else self.case(verdict.readings[0].meld)
        assert isinstance(case, MeldRecord)
        return case

    def card_values(self, meld: Meld) -> list[int]:
        value = self.rules.linker.fact("card", "value")
        return [card[value] for card in self.case(meld)["cards"]]


class TableJudge(MeldJudge):
    """A table judge checks melds of earlier turns, to which no limit on new melds applies."""

    _case_of = staticmethod(lying_case)

    def table_readings(self, cards: Cards, kind: str | None = None) -> list[Meld]:
        """Return the ways in which these cards can lie on the table, the first choice first."""
        verdict = self.as_laid(cards)
        if not verdict.readings:
            problem = f"{quote(spell(cards))} cannot be on the table under `{self.rules.name}`"
            raise InputError(problem, self.rules.refusal(verdict.breaches[0]), "impossible")
        melds = [on_table(meld) for meld, _ in verdict.readings if kind in (None, meld.kind)]
        if not melds:
            raise InputError(f"{quote(spell(cards))} is no legal {kind}", code="impossible")
        if melds[1:] and JOKER in cards and not self.as_written(cards).readings:
            raise which_reading(spell(cards), melds[0], melds[1])
        return melds


def which_reading(written: str, one: Meld, other: Meld) -> InputError:
    """Return the question about a table meld whose jokers could stand for different cards."""
    hint = f"Pin its jokers, as in {spell(one.cards)} or {spell(other.cards)}."
    return InputError(f"{quote(written)} can be read in more than one way", hint, "impossible")


def _best_first(readings: list[ValuedMeld]) -> list[ValuedMeld]:
    return sorted(readings, key=attrgetter("value"), reverse=True) if readings[1:] else readings


@lru_cache(maxsize=256)
def _sees_jokers(formula: Node) -> bool:
    return any(part.op == "given" and part.args[1] in ("wild", "face") for part in walk(formula))


@lru_cache(maxsize=256)
def is_blind_to_suits(test: Node) -> bool:
    """Say whether a test names no suit. Suits can only be compared, so it treats all four alike."""
    words = [part.args[0] for part in walk(test) if part.op == "const"]
    for table in (part.args[0] for part in walk(test) if part.op == "table"):
        words += [value for entry in table for _, value in entry]
    return {*SUITS, *names(DECK)}.isdisjoint(words)


def shape_first(breaches: Breaches) -> Breaches:
    """Keep only the breaches of a meld's shape, if there are any, as the rest then mean nothing."""
    return tuple([breach for breach in breaches if breach.clause.fixed]) or breaches


def penalty(rules: RuleSet, card: Card) -> int:
    points: int = loose_card(card)[rules.linker.fact("card", "penalty")]
    return points
