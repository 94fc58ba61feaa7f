"""Find the melds that a hand has begun, and the cards that would finish them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from kaluki.cards import (
    JOKER,
    ONE,
    RANK_FILTERS,
    SUIT_FILTERS,
    SUITS,
    Card,
    Cards,
    Packed,
    among,
    as_joker,
    as_natural,
    card,
    holds,
    is_wild,
    lowest,
    pack,
    rank_after,
    rank_of,
    suit_of,
    unpack,
)
from kaluki.games.rummy.melds.changes import add_cards, swap_cards
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.melds.shapes import LONGEST_RUN, RUN, SET, Meld, Span, as_set, natural_run
from kaluki.rulesets.ruleset import RuleSet

# A meld may be this much longer than the shortest. Any longer one splits into shorter melds.
_LONGER_RUNS, _LONGER_SETS = 3, 1
_MOST_GAPS = 3
_LONGEST_ADDITION = 3


class Partial(NamedTuple):
    held: Packed
    gaps: tuple[Cards, ...]  # Each gap lists the cards that would fill it.
    meld: Meld  # This is one way to finish it, with no jokers.
    value: int
    is_shortest: bool


class NearlyLaid(NamedTuple):
    """A nearly laid play is some cards that could be laid if one more card came."""

    held: Packed
    jokers: int
    wanted: Cards  # Any one of these cards would complete the play.
    can_spare: bool  # The play is legal with a card less, so one can be kept to discard.


class Partials:
    def __init__(self, rules: RuleSet) -> None:
        self._rules, self._judge = rules, rules.part(MeldJudge)
        self._runs = lru_cache(len(SUITS))(self._legal_runs)
        self._sets = lru_cache(len(RANK_FILTERS))(self._legal_sets)
        self._of_suit = lru_cache(2048)(self._find_runs)
        self._of_rank = lru_cache(2048)(self._find_sets)
        self._needs = lru_cache(4096)(self._find_needs)
        self._chains = lru_cache(1024)(self._find_chains)
        self.freeing = lru_cache(256)(self._find_freeing)
        self._value = lru_cache(2048)(self._find_value)

    def families(self, naturals: Packed) -> list[tuple[Partial, ...]]:
        """Return the partial melds in these cards, in one group for each suit and each rank."""
        suits = [self._of_suit(held) for suit in SUIT_FILTERS if (held := among(naturals, suit))]
        ranks = (among(naturals, rank) for rank in RANK_FILTERS.values())
        return suits + [self._of_rank(held) for held in ranks if held]

    def needs_of_melds(
        self, families: Iterable[Iterable[Partial]], jokers: int
    ) -> Iterator[NearlyLaid]:
        for family in families:
            for partial in family:
                if 0 < len(partial.gaps) <= jokers + 1:
                    yield from self._needs(partial)

    def needs_of_additions(self, meld: Meld, own: bool, naturals: Packed) -> Iterator[NearlyLaid]:
        for chain in self._chains(meld, own):
            lacking = [each for each in chain if not holds(naturals, ONE[each])]
            if len(chain) == 1:  # The card is wanted even if the hand has a copy.
                yield NearlyLaid(0, 0, chain, can_spare=True)
            elif len(lacking) == 1:
                yield NearlyLaid(pack(chain) - ONE[lacking[0]], 0, (lacking[0],), can_spare=True)

    def usable_on(self, meld: Meld, own: bool) -> list[Card]:
        """Return the cards that could be added to a table meld, or free its joker."""
        added = [chain[0] for chain in self._chains(meld, own) if len(chain) == 1]
        return added + self.freeing(meld, own)

    def _find_value(self, meld: Meld) -> int:
        return sum(self._judge.card_values(meld))

    def _legal_runs(self, suit: int) -> list[Meld]:
        runs: list[Meld] = []
        for length in range(1, LONGEST_RUN + 1):
            if runs and length > len(runs[0].cards) + _LONGER_RUNS:
                break
            spans = (Span(suit, start, length) for start in RANK_FILTERS)
            legal = filter(self._judge.may_be_run, spans)
            runs += [Meld(RUN, natural_run(*span)) for span in legal]
        return runs

    def _legal_sets(self, rank: int) -> list[Meld]:
        sets: list[Meld] = []
        cards = [card(rank, suit) for suit in range(len(SUITS))]
        for size in range(1, 2 * len(SUITS)):
            if sets and size > len(sets[0].cards) + _LONGER_SETS:
                break
            rows = combinations_with_replacement(cards, size)
            melds = (Meld(SET, row) for row in rows if self._is_in_the_pack(row))
            sets += filter(self._judge.is_legal, melds)
        return sets

    def _is_in_the_pack(self, cards: Cards) -> bool:
        return bool(max(map(cards.count, cards)) <= self._rules["pack.decks"])

    def _find_runs(self, naturals: Packed) -> tuple[Partial, ...]:
        runs, held, found = self._runs(suit_of(lowest(naturals))), set(unpack(naturals)), []
        for run in runs:
            gaps = tuple([(each,) for each in run.cards if each not in held])
            is_shortest = len(run.cards) == len(runs[0].cards)
            if len(gaps) <= min(_MOST_GAPS, len(run.cards) - 1 - (not is_shortest)):
                used = pack(held.intersection(run.cards))
                found.append(Partial(used, gaps, run, self._value(run), is_shortest))
        return tuple(found)

    def _find_sets(self, naturals: Packed) -> tuple[Partial, ...]:
        sets, held, found = self._sets(rank_of(lowest(naturals))), unpack(naturals), []
        for size in dict.fromkeys(len(each.cards) for each in sets):
            of_size = [each for each in sets if len(each.cards) == size]
            for kept in range(max(1, size - _MOST_GAPS), size + 1):
                for used in dict.fromkeys(map(pack, combinations(held, kept))):
                    if melds := [each for each in of_size if holds(pack(each.cards), used)]:
                        rests = (unpack(pack(each.cards) - used) for each in melds)
                        wanted = tuple(sorted({each for rest in rests for each in rest}))
                        is_shortest = size == len(sets[0].cards)
                        gaps, value = (wanted,) * (size - kept), self._value(melds[0])
                        found.append(Partial(used, gaps, melds[0], value, is_shortest))
        return tuple(found)

    def _find_needs(self, partial: Partial) -> list[NearlyLaid]:
        """Return the legal ways to fill one gap by a draw, and the others by jokers."""
        jokers, needs = len(partial.gaps) - 1, []
        for wanted in dict.fromkeys(partial.gaps):
            real = (*unpack(partial.held), wanted[0])
            if partial.meld.kind == SET:
                meld = as_set(real + (JOKER,) * jokers, rank_of(wanted[0]))
            else:
                meld = Meld(RUN, tuple(c if c in real else as_joker(c) for c in partial.meld.cards))
            if not jokers or self._judge.is_legal(meld):
                needs.append(NearlyLaid(partial.held, jokers, wanted, not partial.is_shortest))
        return needs

    def _find_chains(self, meld: Meld, own: bool) -> list[Cards]:
        """Return the rows of natural cards that can be added to a table meld."""
        first, last = meld.cards[0], meld.cards[-1]
        if meld.kind == SET:
            rows = [[card(rank_of(first), suit)] for suit in range(len(SUITS))]
        else:
            steps, suit = range(1, _LONGEST_ADDITION + 1), suit_of(first)
            rows = [
                [card(rank_after(rank_of(end), way * step), suit) for step in steps]
                for end, way in ((first, -1), (last, 1))
            ]
            rows += [[as_natural(each)] for each in meld.cards if is_wild(each)]
        chains = []
        for row in rows:
            for length in range(1, len(row) + 1):
                if add_cards(self._rules, meld, tuple(row[:length]), own).breaches:
                    break
                chains.append(tuple(row[:length]))
        return chains

    def _find_freeing(self, meld: Meld, own: bool) -> list[Card]:
        """Return the cards that would free a joker from a table meld."""
        cards = [as_natural(each) for each in meld.cards if is_wild(each)]
        if cards and meld.kind == SET:
            cards = [card(rank_of(cards[0]), suit) for suit in range(len(SUITS))]
        return [each for each in cards if not swap_cards(self._rules, meld, (each,), own).breaches]
