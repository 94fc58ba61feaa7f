"""Find every new meld that a hand could lay. Shapes are proposed here, and the clauses choose."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise, product
from operator import attrgetter

from kaluki.cards import (
    JOKER,
    RANK_FILTERS,
    RANKS,
    SUIT_FILTERS,
    Card,
    Cards,
    Packed,
    among,
    jokers_in,
    pack,
    rank_after,
    rank_of,
    suit_of,
    unpack,
    with_a_neighbour,
)
from kaluki.formulas.nodes import Node
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.melds.shapes import (
    LONGEST_RUN,
    RUN,
    Meld,
    Span,
    runs_in,
    sets_and_spans,
    track,
)
from kaluki.games.rummy.moves import Lay
from kaluki.games.rummy.rows import Laid, shared_case
from kaluki.games.rummy.search.pieces import Piece, Way, selections, shared
from kaluki.rulesets.ruleset import RuleSet

Family = tuple[Piece, ...]  # A family is the melds of one suit, one rank, or jokers alone.


class NewMelds:
    def __init__(self, rules: RuleSet) -> None:
        judge, scope = rules.part(MeldJudge), rules.scope("meld")
        formulas = scope.legal, scope.fact("value")
        self._sets = shared((_SetFinder, *formulas), lambda: _SetFinder(judge, *formulas))
        self._runs = shared((_RunFinder, *judge.formulas_for(RUN)), lambda: _RunFinder(judge))

    def families(
        self, naturals: Packed, jokers: int, jokers_by_suit: Sequence[int] = ()
    ) -> list[Family]:
        """Return the melds with at most so many jokers each. A suit's runs may be given fewer."""
        of_suit, of_rank = self._runs.of_suit, self._sets.of_rank
        # Leaving out cards that no run can hold lets many more hands share what is remembered.
        for_runs = naturals if jokers else with_a_neighbour(naturals)
        suits = zip(SUIT_FILTERS, jokers_by_suit or [jokers] * len(SUIT_FILTERS), strict=True)
        ranks = RANK_FILTERS.values()
        return [
            self._sets.of_jokers(jokers),
            *[of_suit(among(for_runs, suit), most) for suit, most in suits],
            *[of_rank(held, jokers) for rank in ranks if (held := among(naturals, rank))],
        ]

    def pieces(self, naturals: Packed, jokers: int) -> list[Piece]:
        return [*chain.from_iterable(self.families(naturals, jokers))]


def _legal_piece(melds: Iterable[Meld], legal: Node, value: Node) -> Piece | None:
    """Return the piece for these readings of the same cards, if any of them is legal."""
    ways = [
        Way(Laid((meld,)), (Lay(meld.cards),), case[value])
        for meld in melds
        if (case := shared_case(meld))[legal]
    ]
    if not ways:
        return None
    ways.sort(key=attrgetter("value"), reverse=True)
    cards = ways[0].laid.melds[0].cards
    return Piece(pack(cards), jokers_in(cards), ways)


class _SetFinder:
    """A set finder lists the melds of one rank. A lone card with jokers may also be a run."""

    def __init__(self, judge: MeldJudge, legal: Node, value: Node) -> None:
        self._judge, self._formulas = judge, (legal, value)
        self._piece = lru_cache(32_768)(self._find_piece)
        self.of_jokers = lru_cache(16)(self._of_jokers)
        self.of_rank = lru_cache(4096)(self._of_rank)

    def _find_piece(self, cards: Cards, jokers: int) -> Piece | None:
        cards += (JOKER,) * jokers
        melds, spans = sets_and_spans(cards, ordered=False)
        for span in filter(self._judge.may_be_run, spans):
            melds += runs_in(span, cards, ordered=False)
        return _legal_piece(melds, *self._formulas)

    def _of_jokers(self, jokers: int) -> Family:
        return tuple([piece for n in range(1, jokers + 1) if (piece := self._piece((), n))])

    def _of_rank(self, naturals: Packed, jokers: int) -> Family:
        choices = product(selections(unpack(naturals)), range(jokers + 1))
        return tuple([piece for cards, n in choices if (piece := self._piece(cards, n))])


class _RunFinder:
    """A run finder lists the runs that hold two or more natural cards."""

    def __init__(self, judge: MeldJudge) -> None:
        self._judge, self._value = judge, judge.rules.scope("meld").fact("value")
        self._piece = lru_cache(32_768)(self._find_piece)
        self._reach = lru_cache(64)(self._find_reach)
        self.of_suit = lru_cache(8192)(self._of_suit)

    def _of_suit(self, naturals: Packed, jokers: int) -> Family:
        held = unpack(naturals)
        # A second copy counts only at the far end of the longest run.
        spare = {a for a, b in pairwise(held) if a == b and self._reach(a) < LONGEST_RUN}
        if spare:
            return self.of_suit(naturals - pack(spare), jokers)
        rows = self._rising_rows(held, jokers)
        pieces = [self._piece(row, ends) for row, gaps in rows for ends in range(jokers - gaps + 1)]
        return tuple(filter(None, pieces))

    def _find_piece(self, row: Cards, jokers: int) -> Piece | None:
        """Return the legal runs that are this row with so many more jokers at its ends."""
        suit, rank, runs = suit_of(row[0]), rank_of(row[0]), []
        for below in range(jokers + 1):
            span = Span(suit, rank_after(rank, -below), len(row) + jokers)
            if self._judge.may_be_run(span):
                places = track(*span)
                places[below : below + len(row)] = row
                runs.append(Meld(RUN, tuple(places)))
        return _legal_piece(runs, self._judge.joker_test_for_runs, self._value)

    def _rising_rows(self, held: Cards, jokers: int) -> list[tuple[Cards, int]]:
        """Return each row from one natural card up to another, with its count of jokers."""
        different = list(dict.fromkeys(held))
        # A row may go round the corner, so the cards are listed twice.
        cards = different * 2
        places = [rank_of(card) + lap for lap in (0, len(RANKS)) for card in different]
        rows = []

        def extend(row: Cards, last: int, gaps: int, reach: int) -> None:
            for i in range(last + 1, len(cards)):
                gap = places[i] - places[last] - 1
                if gaps + gap > jokers or len(row) + gap >= reach:
                    return
                if cards[i] != row[0] or held.count(cards[i]) > 1:
                    longer = (*row, *track(suit_of(row[0]), places[last] + 1, gap), cards[i])
                    rows.append((longer, gaps + gap))
                    extend(longer, i, gaps + gap, reach)

        for first, card in enumerate(different):
            extend((card,), first, 0, self._reach(card))
        return rows

    def _find_reach(self, card: Card) -> int:
        """Return the most places that a legal run could have from this card upward."""
        suit, rank = suit_of(card), rank_of(card)
        for places in range(LONGEST_RUN, 1, -1):
            for below in range(LONGEST_RUN - places + 1):
                if self._judge.may_be_run(Span(suit, rank_after(rank, -below), below + places)):
                    return places
        return 1
