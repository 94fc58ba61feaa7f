"""Find the ways in which a hand can open."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from kaluki.cards import JOKER, Packed, among, holds
from kaluki.games.rummy.search.pieces import Piece, Way, taken_filter
from kaluki.games.rummy.search.supply import Supply
from kaluki.games.rummy.turns.requirements import Prospects, tally_of_way
from kaluki.games.rummy.turns.tally import Tally

_LARGE_FAMILY = 40
_MOST_RELAXED_OPENINGS = 2000


class Candidate(NamedTuple):
    """A candidate is one way to lay a new meld, with its tally."""

    naturals: Packed
    jokers: int
    tally: Tally
    way: Way


class PartPlayed(NamedTuple):
    """A part-played turn has these cards still in hand, and this tally of what it has laid."""

    naturals: Packed
    jokers: int  # The count is below 0 while a joker is borrowed ahead of the swap that frees it.
    tally: Tally


class OpeningStep(NamedTuple):
    candidate: Candidate
    after: PartPlayed
    first_later: int  # Only the later candidates from this index on may follow this step.


def leanest(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Leave out each candidate that takes more cards than another to make the same tally."""
    kept: dict[Tally, list[Candidate]] = {}
    for candidate in sorted(candidates, key=lambda each: (each.jokers, each.naturals)):
        rivals = kept.setdefault(candidate.tally, [])
        if not any(holds(candidate.naturals, rival.naturals) for rival in rivals):
            rivals.append(candidate)
    chosen = {id(each) for rivals in kept.values() for each in rivals}
    return [each for each in candidates if id(each) in chosen]


class Openings:
    """Openings are built in falling order of value, so that the first meld is the best."""

    def __init__(self, supply: Supply, may_borrow: bool, spend: Callable[[int], None]) -> None:
        self._turn, self._requirements, self._spend = supply.turn, supply.turn.requirements, spend
        self._can_swap, self._taken = bool(supply.borrowable), taken_filter(supply.turn.took)
        self._borrowable = supply.borrowable if may_borrow else 0
        jokers = min(supply.most_jokers, supply.jokers + self._borrowable)
        families = [self._candidates_in(each) if each else [] for each in supply.families(jokers)]
        self.candidates = sorted(chain(*families), key=lambda each: -each.way.value)
        # A family that has been cut down to the jokers in hand says nothing of the whole.
        self._whole_families = families if jokers == supply.most_jokers else []
        self._can_open: dict[PartPlayed, bool] = {}

    def _candidates_in(self, pieces: Iterable[Piece]) -> list[Candidate]:
        """Return one candidate for each way to lay the pieces that the clauses can tell apart."""
        requirements, found = self._requirements, dict[object, Candidate]()
        for piece in pieces:
            for way in piece.ways:
                tally = tally_of_way(requirements, piece, way, self._turn.took)
                meld = Candidate(piece.naturals, piece.jokers, tally, way)
                key = meld.naturals, meld.jokers, tally
                found.setdefault(way.moves if requirements.reads_the_table else key, meld)
        return list(found.values())

    def next_melds(
        self, played: PartPlayed, candidates: Sequence[Candidate]
    ) -> tuple[list[OpeningStep], list[Candidate]]:
        """Return the steps after which no clause is sure to fail, and what may be laid later."""
        self._spend(1 + len(candidates) // 8)
        naturals, jokers, tally = played
        early, joker_taken = self._turn.early, self._turn.took == JOKER
        toward, most_jokers = self._requirements.toward_opening, jokers + self._borrowable
        with_taken = Prospects(opens=True, holds_taken=True, can_swap=self._can_swap)
        without = Prospects(opens=True, holds_taken=joker_taken, can_swap=self._can_swap)
        steps, later = [], list[Candidate]()
        for meld in candidates:
            if meld.jokers <= most_jokers and holds(naturals, meld.naturals):
                rest = naturals - meld.naturals
                prospects = with_taken if among(rest, self._taken) else without
                grown = toward(tally, meld.tally, early, prospects)
                if grown is not None:
                    after = PartPlayed(rest, jokers - meld.jokers, grown)
                    steps.append(OpeningStep(meld, after, len(later)))
                # A meld that is too low to lead an opening may still follow a better one.
                if grown is not None or self._requirements.reads_best_meld:
                    later.append(meld)
        return steps, later

    def can_open(self, played: PartPlayed) -> bool:
        if played not in self._can_open:
            tried = set[PartPlayed]()
            self._can_open[played] = self._opens_with(played, self._leanest, tried)
            if not self._can_open[played]:  # Then nothing that was reached from here can open.
                self._can_open |= dict.fromkeys(tried, False)
        return self._can_open[played]

    @cached_property
    def _leanest(self) -> list[Candidate]:
        # Where values count, few melds share a tally, and sifting costs more than it saves.
        return self.candidates if self._requirements.counts_points else leanest(self.candidates)

    def _opens_with(
        self, played: PartPlayed, candidates: Sequence[Candidate], tried: set[PartPlayed]
    ) -> bool:
        if self._requirements.opens(played.tally):
            return True
        if played in tried or played in self._can_open:
            return self._can_open.get(played, False)
        tried.add(played)
        steps, later = self.next_melds(played, candidates)
        return any(self._opens_with(each.after, later[each.first_later :], tried) for each in steps)

    def is_out_of_reach(self, played: PartPlayed) -> bool:
        """Say whether a contract could not be made even if melds could share natural cards."""
        if self._requirements.counts_points:
            return False
        most_jokers_first = sorted(self.candidates, key=lambda each: -each.jokers)
        cheapest = {each.tally: each for each in most_jokers_first}.values()
        start = played._replace(naturals=among(played.naturals, self._taken))
        queue, seen = [(start, [each._replace(naturals=0) for each in cheapest])], {start}
        for part, candidates in queue:
            # Without the cards to limit them, melds could be added for ever.
            if self._requirements.opens(part.tally) or len(seen) > _MOST_RELAXED_OPENINGS:
                return False
            steps, later = self.next_melds(part, candidates)
            for step in steps:
                if step.after not in seen:
                    seen.add(step.after)
                    queue.append((step.after, later))
        return True

    def ruled_out(self, tally: Tally) -> frozenset[int]:
        """Return the indexes of the large families that have no meld to add to this tally.

        Under a contract, such a family is the suit of a run that is already laid.
        """
        plus, hopeless = self._requirements.tallies.plus, self._requirements.hopeless
        early = self._turn.early
        return frozenset(
            index
            for index, melds in self._tallies_of_large_families.items()
            if all(hopeless(plus(tally, each), early, Prospects(opens=True)) for each in melds)
        )

    @cached_property
    def _tallies_of_large_families(self) -> dict[int, set[Tally]]:
        # Where values count, each meld has a tally of its own, and there are too many to try.
        families = enumerate([] if self._requirements.counts_points else self._whole_families)
        return {i: {each.tally for each in f} for i, f in families if len(f) > _LARGE_FAMILY}
