"""The ways in which a hand can open."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from kaluki.cards import JOKER, ONE, Card, Packed, among, every_copy, holds
from kaluki.games.rummy.moves import TableMove
from kaluki.games.rummy.search.new_melds import Family, NewMelds
from kaluki.games.rummy.search.pieces import Piece, Way
from kaluki.games.rummy.search.supply import Supply
from kaluki.games.rummy.turns.requirements import Prospects, TurnRequirements
from kaluki.games.rummy.turns.tally import Tally

_MOST_FAMILIES_KEPT = 256
_LARGE_FAMILY = 40
_MOST_LOOSE_OPENINGS = 2000


class Option(NamedTuple):
    """One way to lay a new meld."""

    naturals: Packed
    jokers: int
    tally: Tally
    moves: tuple[TableMove, ...]
    value: int


class PartPlayed(NamedTuple):
    naturals: Packed  # in hand
    jokers: int  # below 0 while a joker is borrowed ahead of the swap that frees it
    tally: Tally


class OpeningStep(NamedTuple):
    option: Option
    after: PartPlayed
    place: int  # among the later options; those before it are worth more


class NextMelds(NamedTuple):
    steps: list[OpeningStep]
    later: list[Option]  # all that might be laid after one of the steps


def leanest(options: Sequence[Option]) -> list[Option]:
    """Leave out each option that takes more cards than another to make the same tally."""
    kept: dict[Tally, list[Option]] = {}
    for option in sorted(options, key=lambda each: (each.jokers, each.naturals)):
        rivals = kept.setdefault(option.tally, [])
        if not any(holds(option.naturals, rival.naturals) for rival in rivals):
            rivals.append(option)
    chosen = {id(option) for rivals in kept.values() for option in rivals}
    return [option for option in options if id(option) in chosen]


def taken_filter(took: Card | None) -> Packed:
    return every_copy([ONE[took]]) if took and took != JOKER else 0


def tally_of_way(duties: TurnRequirements, piece: Piece, way: Way, took: Card | None) -> Tally:
    may_hold_taken = took and (took == JOKER or holds(piece.naturals, ONE[took]))
    return duties.tally(way.laid, took if may_hold_taken else None)


class _Family:
    """A family's options under some duties. A near miss asks about the same ones many times."""

    def __init__(self, pieces: Family, duties: TurnRequirements, took: Card | None) -> None:
        self.pieces, options = pieces, dict[object, Option]()
        for piece in pieces:
            for way in piece.ways:
                tally = tally_of_way(duties, piece, way, took)
                key = way.moves if duties.minds_the_table else (piece.naturals, piece.jokers, tally)
                if key not in options:
                    options[key] = Option(piece.naturals, piece.jokers, tally, way.moves, way.value)
        self.options = list(options.values())

    @cached_property
    def tallies(self) -> set[Tally]:
        return {option.tally for option in self.options}

    @cached_property
    def cheapest(self) -> list[Option]:
        most_jokers_first = sorted(self.options, key=lambda option: -option.jokers)
        by_tally = {option.tally: option for option in most_jokers_first}
        return [option._replace(naturals=0) for option in by_tally.values()]

    @cached_property
    def leanest(self) -> list[Option]:
        return leanest(self.options)


_FAMILIES: dict[object, _Family] = {}


def _family(pieces: Family, duties: TurnRequirements, took: Card | None) -> _Family:
    key = id(pieces), duties.tallies.signature, duties.minds_the_table, took
    if key not in _FAMILIES:
        if len(_FAMILIES) >= _MOST_FAMILIES_KEPT:
            _FAMILIES.clear()
        _FAMILIES[key] = _Family(pieces, duties, took)  # it keeps the pieces, and so their id
    return _FAMILIES[key]


def _by_value(options: Iterable[Option]) -> list[Option]:
    return sorted(options, key=lambda option: -option.value)


class Openings:
    """Melds are taken in falling order of value, so the first is an opening's best."""

    def __init__(self, supply: Supply, may_borrow: bool, spend: Callable[[int], None]) -> None:
        turn = supply.turn
        self._turn, self._duties, self._spend = turn, turn.duties, spend
        self._can_swap, self._taken = bool(supply.borrowable), taken_filter(turn.took)
        self._borrowable = supply.borrowable if may_borrow else 0
        jokers = min(supply.most_jokers, supply.jokers + self._borrowable)
        families = turn.rules.part(NewMelds).families(supply.naturals, jokers)
        by_place = {
            i: _family(each, self._duties, turn.took) for i, each in enumerate(families) if each
        }
        self._families = list(by_place.values())
        # A family that has been cut down to the jokers in hand says nothing of the whole.
        is_whole = jokers == supply.most_jokers
        self._large = {
            i: f for i, f in by_place.items() if is_whole and len(f.options) > _LARGE_FAMILY
        }
        self._can_open: dict[PartPlayed, bool] = {}
        self._out_of_reach: set[PartPlayed] = set()

    @cached_property
    def options(self) -> list[Option]:
        return _by_value(option for family in self._families for option in family.options)

    @cached_property
    def _fewest_options(self) -> list[Option]:
        # Where values count, few options share a tally, and sifting costs more than it saves.
        if self._duties.counts_points:
            return self.options
        return _by_value(option for family in self._families for option in family.leanest)

    def next_melds(self, played: PartPlayed, options: Sequence[Option]) -> NextMelds:
        """The options that can be laid next, and after which no clause is bound to fail."""
        self._spend(1 + len(options) // 8)
        naturals, jokers, tally = played
        early, joker_taken = self._turn.early, self._turn.took == JOKER
        toward, most_jokers = self._duties.toward_opening, jokers + self._borrowable
        with_taken = Prospects(opens=True, holds_taken=True, can_swap=self._can_swap)
        without = with_taken._replace(holds_taken=joker_taken)
        steps, later = [], list[Option]()
        for option in options:
            if option.jokers <= most_jokers and holds(naturals, option.naturals):
                rest = naturals - option.naturals
                prospects = with_taken if among(rest, self._taken) else without
                after = toward(tally, option.tally, early, prospects)
                if after is not None:
                    steps.append(
                        OpeningStep(
                            option, PartPlayed(rest, jokers - option.jokers, after), len(later)
                        )
                    )
                # A meld that is too low to lead an opening may still follow a better one.
                if after is not None or self._duties.minds_the_best:
                    later.append(option)
        return NextMelds(steps, later)

    def can_open(self, played: PartPlayed) -> bool:
        if played not in self._can_open:
            self._can_open[played] = self._might_open(played) and self._opens_with(
                played, self._fewest_options, tried=set()
            )
        return self._can_open[played]

    def _might_open(self, played: PartPlayed) -> bool:
        """If melds could share natural cards. That soon shows a contract to be out of reach."""
        if self._duties.counts_points:
            return True
        start = played._replace(naturals=among(played.naturals, self._taken))
        options = [option for family in self._families for option in family.cheapest]
        queue, seen = [(start, options)], {start}
        for part, options in queue:
            # Without the cards to limit them, melds could be added for ever.
            if self._duties.opens(part.tally) or len(seen) > _MOST_LOOSE_OPENINGS:
                return True
            if part in self._out_of_reach:
                continue
            steps, later = self.next_melds(part, options)
            for step in steps:
                if step.after not in seen:
                    seen.add(step.after)
                    queue.append((step.after, later))
        self._out_of_reach |= seen
        return False

    def _opens_with(
        self, played: PartPlayed, options: Sequence[Option], tried: set[PartPlayed]
    ) -> bool:
        if self._duties.opens(played.tally):
            return True
        if played in tried:
            return False
        tried.add(played)
        steps, later = self.next_melds(played, options)
        return any(self._opens_with(step.after, later[step.place :], tried) for step in steps)

    def ruled_out(self, tally: Tally) -> frozenset[int]:
        """The places of the large families that have no meld to add to this tally.

        Under a contract, that is the suit of a run already laid. It is not asked where values
        count, as there each meld has a tally of its own.
        """
        if self._duties.counts_points:
            return frozenset()
        plus, hopeless, early = self._duties.tallies.plus, self._duties.hopeless, self._turn.early
        return frozenset(
            place
            for place, family in self._large.items()
            if all(
                hopeless(plus(tally, each), early, Prospects(opens=True)) for each in family.tallies
            )
        )
