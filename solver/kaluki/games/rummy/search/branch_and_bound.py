"""The best way to finish a turn: branch and bound, with the clauses as the only judge.

`docs/about/search.md` explains it with a worked hand.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from operator import itemgetter
from typing import NamedTuple, TypeVar

from kaluki.cards import JOKER, ONE, Card, Cards, Packed, among, holds, lowest
from kaluki.errors import Undecided
from kaluki.games.rummy.moves import Add, Lay, Swap, TableMove
from kaluki.games.rummy.rows import Laid
from kaluki.games.rummy.search.bound import MANY_PIECES, NO_WAY, ONLY_JOKERS, LowerBound
from kaluki.games.rummy.search.pieces import NEW_MELD, Piece
from kaluki.games.rummy.search.supply import Choices, Supply
from kaluki.games.rummy.search.table_changes import Target
from kaluki.games.rummy.search.ways_to_open import (
    Openings,
    OpeningStep,
    Option,
    PartPlayed,
    taken_filter,
    tally_of_way,
)
from kaluki.games.rummy.turns.requirements import OpenRows, Prospects
from kaluki.games.rummy.turns.tally import Tally
from kaluki.games.rummy.turns.turn import Turn, can_end, played

T = TypeVar("T")
MOST_STEPS = 1_000_000
_STEPS_IN_A_SEARCH = 200
_LEVELS_AMONG_MANY = 4
_HAND_IN_VECTORS = 14
_TAKEN_IS_KEPT = Prospects(opens=True, holds_taken=False)
_EVERY_ROW = OpenRows(new_melds=True, additions=True, swaps=True)


class Plan(NamedTuple):
    moves: tuple[TableMove, ...]
    left: Cards
    opens: bool


class _Node(NamedTuple):
    naturals: Packed  # not yet laid or kept
    jokers: int  # below 0 while a joker is borrowed ahead of the swap that frees it
    tally: Tally
    moves: tuple[TableMove, ...] = ()
    kept: Cards = ()
    changed: frozenset[int] = frozenset()  # table melds, each of which takes one piece at most

    @property
    def part_played(self) -> PartPlayed:
        return PartPlayed(self.naturals, self.jokers, self.tally)


class PlanSearch:
    """Looks for a plan that leaves fewer than `to_beat` cards, and stops at one `good_enough`.

    With `any_order`, it does not mind that a swap comes before the opening.
    """

    def __init__(
        self, supply: Supply, good_enough: int, to_beat: int = NO_WAY, any_order: bool = False
    ) -> None:
        self.supply, self.turn, self.duties = supply, supply.turn, supply.turn.duties
        self.good_enough, self.fewest = good_enough, to_beat
        self.best: Plan | None = None
        self.steps_left = MOST_STEPS
        self._swaps_are_late = any_order or self.turn.is_open
        self._taken = taken_filter(self.turn.took)
        self._seen: set[object] = set()
        self._choices: dict[tuple[OpenRows, frozenset[int]], Choices] = {}
        self._bounds: dict[Tally, LowerBound] = {}

    def run(self) -> Plan | None:
        for start in self._starts():
            if not self.turn.opened and self.can_open(start):
                for opening in self._openings_from(start, self._openings.options):
                    self._finish(opening, opens=True)
                    if self._is_done:
                        return self.best
            self._finish(start, opens=False)
            if self._is_done:
                break
        return self.best

    def run_opening_last(self) -> Plan | None:
        """Among the plans that open. It asks only at the end of each whether its melds do."""
        self._finish(next(self._starts()), opens=True)
        return self.best

    def can_open(self, start: _Node | None = None) -> bool:
        start = start or next(self._starts())
        return self._can_meet_duty_of_taken(start) and self._openings.can_open(start.part_played)

    def openings(self) -> Iterator[tuple[tuple[TableMove, ...], Turn]]:
        """Each way to open with no freed joker, and the turn as it then stands."""
        for start in self._starts():
            for opening in self._openings_from(start, self._openings.options):
                if after := played(self.turn, opening.moves):
                    self._spend(_STEPS_IN_A_SEARCH)
                    yield opening.moves, after

    @property
    def _is_done(self) -> bool:
        return self.fewest <= self.good_enough

    def _spend(self, steps: int = 1) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise Undecided(
                f"the search for the best play passed its limit of {MOST_STEPS:,} steps"
            )

    def _starts(self) -> Iterator[_Node]:
        """Each way to extend the melds already laid in this turn, beginning with none."""
        turn, supply = self.turn, self.supply
        yield _Node(supply.naturals, supply.jokers, turn.tally)
        if not turn.new_melds:
            return
        extensions = [
            supply.changes.additions(
                Target(meld, i, is_own=False), supply.naturals, supply.most_jokers
            )
            for i, meld in enumerate(turn.new_melds, len(turn.own))
        ]
        for choice in islice(product(*(each.items() for each in extensions)), 1, None):
            self._spend()
            node = _Node(supply.naturals, supply.jokers, self.duties.tally(turn.changes, turn.took))
            for meld, piece in choice:
                if not self._fitting([piece], node):
                    break
                tally = self.duties.tally(Laid((meld,)), turn.took)
                node = self._after(node, piece, tally, piece.ways[0].moves)
            else:
                yield node

    @cached_property
    def _openings(self) -> Openings:
        swapped = self.turn.early._replace(swapped_first=True)
        forbids_it = self.duties.hopeless(self.turn.tally, swapped, Prospects(opens=True))
        return Openings(self.supply, self._swaps_are_late or not forbids_it, self._spend)

    def _openings_from(self, node: _Node, options: Sequence[Option]) -> Iterator[_Node]:
        """Melds that make an opening and hold no shorter one, the most promising first."""
        if self.duties.opens(node.tally):
            yield node
            return
        floor = self._least_left(node.part_played, self.fewest)
        if floor >= self.fewest:
            return
        steps, later = self._openings.next_melds(node.part_played, options)

        def bound_of(step: OpeningStep, limit: int) -> int:
            return self._least_left(step.after, limit)

        for _, (option, after, place) in self._best_first(steps, bound_of, floor):
            if self._openings.can_open(after):
                child = _Node(after.naturals, after.jokers, after.tally, node.moves + option.moves)
                yield from self._openings_from(child, later[place:])

    def _best_first(
        self, choices: Sequence[T], bound_of: Callable[[T, int], int], floor: int
    ) -> Iterator[tuple[int, T]]:
        """Choices with their bounds, the lowest first, for as long as one could beat the best.

        None is below the floor. A bound costs less under a low limit, and the lowest usually end
        the search, so the first few levels are looked for one at a time.
        """
        levels = _LEVELS_AMONG_MANY if len(choices) > MANY_PIECES else 1
        for level in range(floor, floor + levels):
            later = []
            for choice in choices:
                if level >= self.fewest or self._is_done:
                    return
                if bound_of(choice, level + 1) <= level:
                    yield level, choice
                else:
                    later.append(choice)
            choices = later
        if floor + levels >= self.fewest or self._is_done:
            return
        bounded = [(bound_of(choice, self.fewest), choice) for choice in choices]
        for bound, choice in sorted(bounded, key=itemgetter(0)):
            if bound >= self.fewest or self._is_done:
                return
            yield bound, choice

    def _least_left(self, part: PartPlayed, limit: int) -> int:
        """If this turn opens."""
        if part.tally not in self._bounds:
            rows = self.duties.open_rows(part.tally, self.turn.early, opens=True)
            ruled_out = self._openings.ruled_out(part.tally) if rows.new_melds else frozenset()
            self._bounds[part.tally] = self._choices_in(rows, ruled_out).least_left
        return self._bounds[part.tally](part.naturals, part.jokers, limit)

    def _choices_in(self, rows: OpenRows, ruled_out: frozenset[int] = frozenset()) -> Choices:
        if (rows, ruled_out) not in self._choices:
            melds = self.supply.new_melds(ruled_out) if rows.new_melds else []
            pieces = melds + self.supply.table_pieces(rows)
            self._choices[rows, ruled_out] = self.supply.choices(pieces, self._spend)
        return self._choices[rows, ruled_out]

    def _can_meet_duty_of_taken(self, node: _Node) -> bool:
        """In a turn that opens. This is quick to ask, and saves trying every opening in vain."""
        early, card = self.turn.early, self.turn.took
        if card == JOKER or not self.duties.hopeless(node.tally, early, _TAKEN_IS_KEPT):
            return True
        if not among(node.naturals, self._taken):
            return False
        pieces = self.supply.new_melds() + self.supply.table_pieces(_EVERY_ROW)
        for piece in self._fitting([p for p in pieces if among(p.naturals, self._taken)], node):
            for way in piece.ways:
                after = self._after(node, piece, tally_of_way(self.duties, piece, way, card), ())
                if self._can_meet_duty_of_taken(after):
                    return True
        return False

    def _finish(self, start: _Node, opens: bool) -> None:
        """Decide on the rest of the hand, now that it is settled whether this turn opens."""
        self._start, self._opens, self._early = start, opens, self.turn.early
        if opens and start.jokers < 0 and not self._swaps_are_late:
            self._early = self._early._replace(swapped_first=True)
        self._prospects = Prospects(
            opens, holds_taken=bool(self.turn.took), can_swap=bool(self.supply.borrowable)
        )
        if not self._is_hopeless(start):
            rows = self.duties.open_rows(start.tally, self._early, opens)
            if not rows.new_melds and self.turn.opened and len(self.turn.hand) <= _HAND_IN_VECTORS:
                # A tighter bound could pick another of two equal plans, and change a vector's id.
                rows = rows._replace(new_melds=not self.supply.has_long_suit())
            self._by_lowest, self._bound = self._choices_in(rows)
            floor = self._bound(start.naturals, start.jokers, self.fewest)
            if floor < self.fewest and not self.turn.took:
                self._follow_the_bound(start, floor)
            if floor < self.fewest and not self._is_done:
                self._explore(start, floor)

    def _follow_the_bound(self, node: _Node, floor: int) -> None:
        """The plan that `_explore` would come to first, with no thought of going back.

        Usually the duties allow it, and then nothing is better.
        """
        naturals, jokers, kept = node.naturals, node.jokers, list[Card]()
        while naturals:
            card, allowed = lowest(naturals), floor - len(kept)
            if allowed and self._bound(naturals - ONE[card], jokers, allowed) < allowed:
                naturals -= ONE[card]
                kept.append(card)
                continue
            for piece in self._fitting(self._by_lowest.get(card, []), node, naturals):
                if (
                    self._bound(naturals - piece.naturals, jokers - piece.jokers, allowed + 1)
                    <= allowed
                ):
                    break
            else:
                return
            way = piece.ways[0]
            node = self._after(node, piece, tally_of_way(self.duties, piece, way, None), way.moves)
            naturals, jokers = naturals - piece.naturals, node.jokers
        if len(kept) + jokers == floor:
            self._consider(node._replace(naturals=0, kept=tuple(kept)))

    def _explore(self, node: _Node, floor: int) -> None:
        """Take one card, and try keeping it and each piece that has it.

        No plan from here leaves fewer cards than `floor`, counting those already kept.
        """
        self._spend()
        node, card, pieces = self._next_choice(node)
        if (self._seen and self._key(node) in self._seen) or self._is_hopeless(node):
            return
        naturals, jokers, _, _, kept, _ = node

        def bound_of(piece: Piece | None, limit: int) -> int:
            if piece is None:
                return (
                    len(kept) + 1 + self._bound(naturals - ONE[card], jokers, limit - len(kept) - 1)
                )
            rest = naturals - piece.naturals
            return len(kept) + self._bound(rest, jokers - piece.jokers, limit - len(kept))

        choices: list[Piece | None] = [*pieces]
        if card == ONLY_JOKERS:
            self._consider(node)
        else:
            choices.insert(0, None)  # to keep the card
        for bound, piece in self._best_first(choices, bound_of, floor):
            if piece is None:
                self._explore(
                    node._replace(naturals=naturals - ONE[card], kept=(*kept, card)), bound
                )
                continue
            for way in piece.ways:
                if bound < self.fewest and not self._is_done:
                    laid = tally_of_way(self.duties, piece, way, self.turn.took)
                    self._explore(self._after(node, piece, laid, way.moves), bound)
        if floor < self.fewest:
            self._seen.add(self._key(node))

    def _next_choice(self, node: _Node) -> tuple[_Node, Card, list[Piece]]:
        """The next card that some piece can take, and those pieces. Any before it are kept."""
        naturals, kept = node.naturals, node.kept
        while True:
            if among(naturals, self._taken):  # its duty is the likeliest to fail
                card, groups = lowest(self._taken), self._by_lowest.values()
                pieces = [p for group in groups for p in group if among(p.naturals, self._taken)]
            else:
                card = lowest(naturals) if naturals else ONLY_JOKERS
                pieces = self._by_lowest.get(card, [])
            self.steps_left -= len(pieces) // 16
            fitting = self._fitting(pieces, node, naturals) if pieces else pieces
            if fitting or card == ONLY_JOKERS:
                break
            naturals, kept = naturals - ONE[card], (*kept, card)
        if naturals != node.naturals:
            node = _Node(naturals, node.jokers, node.tally, node.moves, kept, node.changed)
        return node, card, fitting

    def _fitting(
        self, pieces: list[Piece], node: _Node, naturals: Packed | None = None
    ) -> list[Piece]:
        held = node.naturals if naturals is None else naturals
        jokers, changed = node.jokers + self.supply.borrowable, node.changed
        return [
            piece
            for piece in pieces
            if piece.jokers <= jokers
            and holds(held, piece.naturals)
            and piece.target not in changed
        ]

    def _after(
        self, node: _Node, piece: Piece, tally: Tally, moves: tuple[TableMove, ...]
    ) -> _Node:
        return _Node(
            node.naturals - piece.naturals,
            node.jokers - piece.jokers,
            self.duties.tallies.plus(node.tally, tally),
            node.moves + moves,
            node.kept,
            node.changed if piece.target == NEW_MELD else node.changed.union([piece.target]),
        )

    def _key(self, node: _Node) -> object:
        """All that can still matter of a node, and of how it was reached."""
        if self.duties.minds_the_table:
            past: object = frozenset(Counter(node.moves).items()), node.kept
        else:
            past = tuple(sorted([self.duties.kind_of(card, self.turn.took) for card in node.kept]))
        return node.naturals, node.jokers, node.tally, node.changed, self._opens, self._early, past

    def _is_hopeless(self, node: _Node) -> bool:
        prospects = self._prospects
        if self.turn.took not in (None, JOKER) and not among(node.naturals, self._taken):
            prospects = prospects._replace(holds_taken=False)
        return self.duties.hopeless(node.tally, self._early, prospects)

    def _consider(self, node: _Node) -> None:
        """Every natural card is laid or kept. Keep the plan if it is legal and the best so far."""
        left = node.kept + (JOKER,) * node.jokers
        if node.jokers < 0 or len(left) >= self.fewest:
            return
        if self.duties.opens(node.tally) != self._opens:
            return
        opening, rest = self._start.moves, node.moves[len(self._start.moves) :]
        swaps, adds, melds = (
            tuple([move for move in rest if isinstance(move, kind)]) for kind in (Swap, Add, Lay)
        )
        first = swaps + opening if self._start.jokers < 0 else opening + swaps
        still_to_open = self._opens and not self.duties.opens(self._start.tally)
        plan = Plan(first + (melds + adds if still_to_open else adds + melds), left, self._opens)
        if self._can_end(plan, node.tally):
            self.best, self.fewest = plan, len(left)

    def _can_end(self, plan: Plan, tally: Tally) -> bool:
        duties, took = self.duties, self.turn.took
        discards = duties.discard_choices(plan.left, took)
        if not duties.minds_the_table:
            endings = (duties.ending(plan.left, card, took, fits=False) for card in discards)
            return any(duties.allows(tally, self._early, end) for end in endings)
        self._spend(len(plan.moves))
        after = played(self.turn, plan.moves)
        return after is not None and any(
            can_end(after._replace(early=self._early), card) for card in discards
        )
