"""Every new meld that a hand could lay. Shapes are proposed here, and the clauses choose."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise, product
from typing import Any

from kaluki.cards import (
    DECK,
    JOKER,
    RANK_FILTERS,
    RANKS,
    SUIT_FILTERS,
    SUITS,
    Card,
    Cards,
    Packed,
    among,
    in_suit,
    lowest,
    moved,
    names,
    pack,
    rank_after,
    rank_of,
    suit_of,
    unpack,
    with_a_neighbour,
)
from kaluki.formulas.nodes import Node, walk
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.melds.shapes import RUN, Meld, Span
from kaluki.games.rummy.moves import Lay
from kaluki.games.rummy.rows import Laid
from kaluki.games.rummy.search.pieces import LONGEST_RUN, Piece, Way, selections, shared
from kaluki.rulesets.ruleset import RuleSet

_FIRST_SUIT = 0
_BY_RANK = list(RANK_FILTERS.values())
Family = tuple[Piece, ...]  # of one suit, of one rank, or of jokers alone


class NewMelds:
    def __init__(self, rules: RuleSet) -> None:
        judge, scope = rules.part(MeldJudge), rules.scope("meld")
        self._any = shared((_Finder, scope.legal, scope.fact("value")), lambda: _Finder(judge))
        self._runs = shared((_Finder, *judge.formulas_for(RUN)), lambda: _Finder(judge))

    def families(self, naturals: Packed, jokers: int) -> list[Family]:
        """With at most so many jokers in each meld."""
        of_suit, of_rank = self._runs.of_suit, self._any.of_rank
        # Leaving out cards that no run can hold lets many more hands share what is remembered.
        for_runs = naturals if jokers else with_a_neighbour(naturals)
        return [
            self._any.of_jokers(jokers),
            *[of_suit(among(for_runs, suit), jokers) for suit in SUIT_FILTERS],
            *[of_rank(held, jokers) for rank in _BY_RANK if (held := among(naturals, rank))],
        ]

    def pieces(self, naturals: Packed, jokers: int) -> list[Piece]:
        return [*chain.from_iterable(self.families(naturals, jokers))]


def _in_other_suit(piece: Piece, suit: int) -> Piece:
    return Piece(moved(piece.naturals, _FIRST_SUIT, suit), piece.jokers, _Twins(piece.ways, suit))


class _Twins(Sequence[Way]):
    """Ways to lay a run, in another suit. Most are never looked at, so each is made on demand."""

    def __init__(self, ways: Sequence[Way], suit: int) -> None:
        self._ways, self._suit = ways, suit

    def __len__(self) -> int:
        return len(self._ways)

    def __getitem__(self, index: Any) -> Any:
        way = self._ways[index]
        cards = tuple([in_suit(card, self._suit) for card in way.moves[0].cards])
        return _way(Meld(RUN, cards), way.value)


def _way(meld: Meld, value: int) -> Way:
    return Way(Laid((meld,)), (Lay(meld.cards),), value)


def is_blind_to_suits(*formulas: Node) -> bool:
    """Suits can only be compared, so formulas that name none treat all four runs alike."""
    words = [part.args[0] for part in walk(*formulas) if part.op == "const"]
    for table in (part.args[0] for part in walk(*formulas) if part.op == "table"):
        words += [value for entry in table for _, value in entry]
    return {*SUITS, *names(DECK)}.isdisjoint(words)


class _Finder:
    def __init__(self, judge: MeldJudge) -> None:
        self._judge = judge
        self._suits_are_alike = is_blind_to_suits(*judge.formulas_for(RUN))
        self._piece = lru_cache(32_768)(self._find_piece)
        self.of_jokers = lru_cache(16)(self._of_jokers)
        self.of_rank = lru_cache(4096)(self._of_rank)
        self.of_suit = lru_cache(8192)(self._of_suit)
        self._reach = lru_cache(64)(self._find_reach)

    def _find_piece(self, cards: Cards, jokers: int) -> Piece | None:
        readings = self._judge.legal_readings(cards + (JOKER,) * jokers)
        ways = [_way(meld, value) for meld, value in readings]
        return Piece(pack(cards), jokers, tuple(ways)) if ways else None

    def _legal(self, choices: Iterable[tuple[Cards, int]]) -> Family:
        return tuple([piece for cards, jokers in choices if (piece := self._piece(cards, jokers))])

    def _of_jokers(self, jokers: int) -> Family:
        return self._legal(((), n) for n in range(1, jokers + 1))

    def _of_rank(self, naturals: Packed, jokers: int) -> Family:
        """A lone card with jokers is found here, read as a run too."""
        return self._legal(product(selections(unpack(naturals)), range(jokers + 1)))

    def _of_suit(self, naturals: Packed, jokers: int) -> Family:
        suit = suit_of(lowest(naturals)) if naturals else _FIRST_SUIT
        if suit != _FIRST_SUIT and self._suits_are_alike:
            twins = self.of_suit(moved(naturals, suit, _FIRST_SUIT), jokers)
            return tuple([_in_other_suit(piece, suit) for piece in twins])
        held = unpack(naturals)
        # A second copy counts only at the far end of the longest run.
        spare = {a for a, b in pairwise(held) if a == b and self._reach(a) < LONGEST_RUN}
        if spare:
            return self.of_suit(naturals - pack(spare), jokers)
        fewest: dict[Cards, int] = {}
        for row, gaps in self._rising_rows(held, jokers):
            cards = tuple(sorted(row))
            fewest[cards] = min(gaps, fewest.get(cards, gaps))
        return self._legal((cards, n) for cards in fewest for n in range(fewest[cards], jokers + 1))

    def _rising_rows(self, held: Cards, jokers: int) -> list[tuple[Cards, int]]:
        """Each row of two or more cards in rising order, with the gaps that jokers must fill."""
        different = list(dict.fromkeys(held))
        # A row may go round the corner, so the cards are listed twice.
        cards = different * 2
        places = [rank_of(card) + lap for lap in (0, len(RANKS)) for card in different]
        rows = []

        def extend(row: Cards, last: int, gaps: int, reach: int) -> None:
            for i in range(last + 1, len(cards)):
                needed = gaps + places[i] - places[last] - 1
                if needed > jokers or len(row) + needed >= reach:
                    return
                if cards[i] != row[0] or held.count(cards[i]) > 1:
                    longer = (*row, cards[i])
                    rows.append((longer, needed))
                    extend(longer, i, needed, reach)

        for first, card in enumerate(different):
            extend((card,), first, 0, self._reach(card))
        return rows

    def _find_reach(self, card: Card) -> int:
        """The most places that a legal run could have from this card upward."""
        suit, rank = suit_of(card), rank_of(card)
        for places in range(LONGEST_RUN, 1, -1):
            for below in range(LONGEST_RUN - places + 1):
                if self._judge.may_be_run(Span(suit, rank_after(rank, -below), below + places)):
                    return places
        return 1
