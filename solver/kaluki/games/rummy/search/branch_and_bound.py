"""Search for the best way to finish a turn by branch and bound, with the clauses as the judge."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from operator import itemgetter
from typing import NamedTuple, TypeVar

from kaluki.cards import JOKER, ONE, Card, Cards, Packed, among, holds, lowest
from kaluki.errors import Undecided
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.melds.shapes import Meld
from kaluki.games.rummy.moves import Add, Lay, Swap, TableMove
from kaluki.games.rummy.search.bound import NO_WAY, ONLY_JOKERS, LowerBound
from kaluki.games.rummy.search.pieces import NEW_MELD, Piece, Way, taken_filter
from kaluki.games.rummy.search.supply import Choices, Supply
from kaluki.games.rummy.search.table_changes import Target
from kaluki.games.rummy.search.ways_to_open import Candidate, Openings, OpeningStep, PartPlayed
from kaluki.games.rummy.turns.requirements import MoveKinds, Prospects, tally_of_way
from kaluki.games.rummy.turns.tally import Tally
from kaluki.games.rummy.turns.turn import Turn, can_end, played

T = TypeVar("T")
MOST_STEPS = 1_000_000
_STEPS_IN_A_SEARCH = 200
_TAKEN_IS_KEPT = Prospects(opens=True, holds_taken=False)
_EVERY_KIND = MoveKinds(new_melds=True, additions=True, swaps=True)


class Plan(NamedTuple):
    moves: tuple[TableMove, ...]
    left: Cards
    opens: bool


class _Node(NamedTuple):
    naturals: Packed  # These cards are not yet laid or kept.
    jokers: int  # The count is below 0 while a joker is borrowed ahead of the swap that frees it.
    tally: Tally
    moves: tuple[TableMove, ...] = ()
    kept: Cards = ()
    changed_melds: frozenset[int] = frozenset()  # A table meld takes one piece at most.

    @property
    def part_played(self) -> PartPlayed:
        return PartPlayed(self.naturals, self.jokers, self.tally)


class PlanSearch:
    """A search looks for a plan that leaves fewer than `to_beat` cards, down to `good_enough`.

    With `any_order`, it lets a swap come before the opening, whatever the clauses say.
    """

    def __init__(
        self, supply: Supply, good_enough: int, to_beat: int = NO_WAY, any_order: bool = False
    ) -> None:
        self.supply, self.turn, self.requirements = supply, supply.turn, supply.turn.requirements
        self.good_enough, self.fewest = good_enough, to_beat
        self.best: Plan | None = None
        self.steps_left = MOST_STEPS
        self._swaps_are_late = any_order or self.turn.is_open
        self._taken = taken_filter(self.turn.took)
        self._seen: set[object] = set()
        self._choices: dict[tuple[MoveKinds, frozenset[int]], Choices] = {}
        self._bounds: dict[Tally, LowerBound] = {}

    def run(self) -> Plan | None:
        for start in self._starts():
            if not self.turn.opened and self.can_open(start):
                for opening in self._openings_from(start, self._openings.candidates):
                    self._finish(opening, opens=True)
                    if not self._is_worth_trying(0):
                        return self.best
            self._finish(start, opens=False)
            if not self._is_worth_trying(0):
                break
        return self.best

    def can_open(self, start: _Node | None = None) -> bool:
        start = start or next(self._starts())
        return (
            self._can_use_taken_card(start)
            and not self._openings.is_out_of_reach(start.part_played)
            and self._openings.can_open(start.part_played)
        )

    def openings(self) -> Iterator[tuple[tuple[TableMove, ...], Turn]]:
        """Yield each way to open with no freed joker, and the turn as it then stands."""
        for start in self._starts():
            for opening in self._openings_from(start, self._openings.candidates):
                if after := played(self.turn, opening.moves):
                    self.spend(_STEPS_IN_A_SEARCH)
                    yield opening.moves, after

    def spend(self, steps: int = 1) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            problem = f"the search for the best play passed its limit of {MOST_STEPS:,} steps"
            raise Undecided(problem)

    def _is_worth_trying(self, bound: int) -> bool:
        """Say whether a choice with this bound could beat a best plan that is not good enough."""
        return bound < self.fewest and self.good_enough < self.fewest

    def _best_first(
        self, choices: Sequence[T], bound_of: Callable[[T, int], int], floor: int
    ) -> Iterator[tuple[int, T]]:
        """Yield choices with their bounds, the lowest first, while they are worth trying.

        No bound is below `floor`. The choices at the floor are cheap to find and usually end the
        search, so they are tried before any other bound is worked out in full.
        """
        later = []
        for choice in choices:
            if not self._is_worth_trying(floor):
                return
            if bound_of(choice, floor + 1) <= floor:
                yield floor, choice
            else:
                later.append(choice)
        if self._is_worth_trying(floor + 1):
            bounded = [(bound_of(choice, self.fewest), choice) for choice in later]
            for bound, choice in sorted(bounded, key=itemgetter(0)):
                if not self._is_worth_trying(bound):
                    return
                yield bound, choice

    def _starts(self) -> Iterator[_Node]:
        """Yield each way to extend the melds already laid in this turn, beginning with none."""
        turn, supply, tally = self.turn, self.supply, self.requirements.tally
        yield _Node(supply.naturals, supply.jokers, turn.tally)
        if not turn.new_melds:
            return
        extensions = [
            self._extensions(Target(meld, i, is_own=True, is_just_laid=True))
            for i, meld in enumerate(turn.new_melds, len(turn.own))
        ]
        for choice in islice(product(*extensions), 1, None):
            self.spend()
            node = _Node(supply.naturals, supply.jokers, tally(turn.changes, turn.took))
            for meld, piece in choice:
                if not self._fitting([piece], node):
                    break
                grown = piece.ways[0].laid._replace(melds=(meld,))
                node = self._after(node, piece, piece.ways[0], tally(grown, turn.took))
            else:
                yield node

    def _extensions(self, target: Target) -> Iterable[tuple[Meld, Piece]]:
        """Return what a meld of this turn may grow into. It is still judged as a new meld."""
        supply, judge = self.supply, self.turn.rules.part(MeldJudge)
        grown = supply.changes.additions(target, supply.naturals, supply.most_jokers).items()
        if not judge.limits_new_melds:
            return grown
        return [(meld, piece) for meld, piece in grown if judge.is_legal(meld)]

    @cached_property
    def _openings(self) -> Openings:
        swapped = self.turn.early._replace(swapped_first=True)
        forbids_it = self.requirements.hopeless(self.turn.tally, swapped, Prospects(opens=True))
        return Openings(self.supply, self._swaps_are_late or not forbids_it, self.spend)

    def _openings_from(self, node: _Node, candidates: Sequence[Candidate]) -> Iterator[_Node]:
        """Yield the openings that hold no shorter one, the most promising first."""
        if self.requirements.opens(node.tally):
            yield node
            return
        floor = self._bound_if_it_opens(node.part_played, self.fewest)
        if floor >= self.fewest:
            return
        steps, later = self._openings.next_melds(node.part_played, candidates)

        def bound_of(step: OpeningStep, limit: int) -> int:
            return self._bound_if_it_opens(step.after, limit)

        for _, (meld, after, first_later) in self._best_first(steps, bound_of, floor):
            if self._openings.can_open(after):
                child = _Node(*after, node.moves + meld.way.moves)
                yield from self._openings_from(child, later[first_later:])

    def _bound_if_it_opens(self, part: PartPlayed, limit: int) -> int:
        if part.tally not in self._bounds:
            kinds = self.requirements.possible_moves(part.tally, self.turn.early, opens=True)
            ruled_out = self._openings.ruled_out(part.tally) if kinds.new_melds else frozenset()
            self._bounds[part.tally] = self._choices_of(kinds, ruled_out).least_left
        return self._bounds[part.tally](part.naturals, part.jokers, limit)

    def _choices_of(self, kinds: MoveKinds, ruled_out: frozenset[int] = frozenset()) -> Choices:
        if (kinds, ruled_out) not in self._choices:
            melds = self.supply.new_melds(ruled_out) if kinds.new_melds else []
            pieces = melds + self.supply.table_pieces(kinds)
            self._choices[kinds, ruled_out] = self.supply.choices(pieces, self.spend)
        return self._choices[kinds, ruled_out]

    def _can_use_taken_card(self, node: _Node) -> bool:
        """Say whether a turn that opens could do what it must with the card that it took.

        This is quick to ask, and saves trying every opening in vain.
        """
        early, card = self.turn.early, self.turn.took
        if card == JOKER or not self.requirements.hopeless(node.tally, early, _TAKEN_IS_KEPT):
            return True
        if not among(node.naturals, self._taken):
            return False
        pieces = self.supply.new_melds() + self.supply.table_pieces(_EVERY_KIND)
        for piece in self._fitting([p for p in pieces if among(p.naturals, self._taken)], node):
            for way in piece.ways:
                if self._can_use_taken_card(self._after(node, piece, way)):
                    return True
        return False

    def _finish(self, start: _Node, opens: bool) -> None:
        """Decide on the rest of the hand, now that it is settled whether this turn opens."""
        self._start, self._opens, self._early = start, opens, self.turn.early
        if opens and start.jokers < 0 and not self._swaps_are_late:
            self._early = self._early._replace(swapped_first=True)
        self._prospects = Prospects(opens, bool(self.turn.took), bool(self.supply.borrowable))
        if self._is_hopeless(start):
            return
        kinds = self.requirements.possible_moves(start.tally, self._early, opens)
        self._by_lowest, self._bound = self._choices_of(kinds)
        floor = self._bound(start.naturals, start.jokers, self.fewest)
        if floor < self.fewest and not self.turn.took:
            self._first_pass(start, floor)
        if self._is_worth_trying(floor):
            self._explore(start, floor)

    def _first_pass(self, node: _Node, floor: int) -> None:
        """Try the plan that `_explore` would come to first, without preparing to backtrack.

        Usually the clauses allow it, and then nothing is better.
        """
        naturals, jokers, kept, bound = node.naturals, node.jokers, list[Card](), self._bound
        while naturals:
            card, allowed = lowest(naturals), floor - len(kept)
            if allowed and bound(naturals - ONE[card], jokers, allowed) < allowed:
                naturals -= ONE[card]
                kept.append(card)
                continue
            for piece in self._fitting(self._by_lowest.get(card, []), node, naturals):
                if bound(naturals - piece.naturals, jokers - piece.jokers, allowed + 1) <= allowed:
                    break
            else:
                return
            node = self._after(node, piece, piece.ways[0])
            naturals, jokers = naturals - piece.naturals, node.jokers
        if len(kept) + jokers == floor:
            self._consider(node._replace(naturals=0, kept=tuple(kept)))

    def _explore(self, node: _Node, floor: int) -> None:
        """Take one card, and try keeping it and each piece that has it.

        No plan from here leaves fewer cards than `floor`, counting those already kept.
        """
        self.spend()
        node, card, pieces = self._next_choice(node)
        if (self._seen and self._key(node) in self._seen) or self._is_hopeless(node):
            return
        naturals, jokers, _, _, kept, _ = node

        def bound_of(piece: Piece | None, limit: int) -> int:
            if piece is None:
                held = len(kept) + 1
                return held + self._bound(naturals - ONE[card], jokers, limit - held)
            rest = naturals - piece.naturals
            return len(kept) + self._bound(rest, jokers - piece.jokers, limit - len(kept))

        choices: list[Piece | None] = [*pieces]
        if card == ONLY_JOKERS:
            self._consider(node)
        else:
            choices.insert(0, None)  # None stands for keeping the card.
        for bound, piece in self._best_first(choices, bound_of, floor):
            if piece is None:
                keeping = node._replace(naturals=naturals - ONE[card], kept=(*kept, card))
                self._explore(keeping, bound)
                continue
            for way in piece.ways:
                if self._is_worth_trying(bound):
                    self._explore(self._after(node, piece, way), bound)
        if floor < self.fewest:
            self._seen.add(self._key(node))

    def _next_choice(self, node: _Node) -> tuple[_Node, Card, list[Piece]]:
        """Keep cards until some piece can take one. Return the node, that card and its pieces."""
        naturals, kept = node.naturals, node.kept
        while True:
            if among(naturals, self._taken):  # A clause about this card is the likeliest to fail.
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
            node = _Node(naturals, node.jokers, node.tally, node.moves, kept, node.changed_melds)
        return node, card, fitting

    def _fitting(
        self, pieces: list[Piece], node: _Node, naturals: Packed | None = None
    ) -> list[Piece]:
        held = node.naturals if naturals is None else naturals
        jokers, changed = node.jokers + self.supply.borrowable, node.changed_melds
        return [
            p
            for p in pieces
            if p.jokers <= jokers and holds(held, p.naturals) and p.target not in changed
        ]

    def _after(self, node: _Node, piece: Piece, way: Way, tally: Tally | None = None) -> _Node:
        if tally is None:
            tally = tally_of_way(self.requirements, piece, way, self.turn.took)
        return _Node(
            node.naturals - piece.naturals,
            node.jokers - piece.jokers,
            self.requirements.tallies.plus(node.tally, tally),
            node.moves + way.moves,
            node.kept,
            node.changed_melds if piece.target == NEW_MELD else node.changed_melds | {piece.target},
        )

    def _key(self, node: _Node) -> object:
        """Return all that can still matter about a node, so that no equal one is explored."""
        if self.requirements.reads_the_table:
            past: object = frozenset(Counter(node.moves).items()), node.kept
        else:
            kind_of, took = self.requirements.kind_of, self.turn.took
            past = tuple(sorted([kind_of(card, took) for card in node.kept]))
        return node.part_played, node.changed_melds, self._opens, self._early, past

    def _is_hopeless(self, node: _Node) -> bool:
        prospects = self._prospects
        if self._taken and not among(node.naturals, self._taken):
            prospects = prospects._replace(holds_taken=False)
        return self.requirements.hopeless(node.tally, self._early, prospects)

    def _consider(self, node: _Node) -> None:
        """Keep a finished node's plan, if it is legal and the best so far."""
        left = node.kept + (JOKER,) * node.jokers
        if node.jokers < 0 or len(left) >= self.fewest:
            return
        if self.requirements.opens(node.tally) != self._opens:
            return
        opening, rest = self._start.moves, node.moves[len(self._start.moves) :]
        swaps, adds, melds = (
            tuple([move for move in rest if isinstance(move, kind)]) for kind in (Swap, Add, Lay)
        )
        first = swaps + opening if self._start.jokers < 0 else opening + swaps
        plan = Plan(first + adds + melds, left, self._opens)
        if self._can_end(plan, node.tally):
            self.best, self.fewest = plan, len(left)

    def _can_end(self, plan: Plan, tally: Tally) -> bool:
        requirements, took = self.requirements, self.turn.took
        discards = requirements.discard_choices(plan.left, took)
        if not requirements.reads_the_table:
            endings = (requirements.ending(plan.left, card, took, fits=False) for card in discards)
            return any(requirements.allows(tally, self._early, end) for end in endings)
        self.spend(len(plan.moves))
        after = played(self.turn, plan.moves)
        return after is not None and any(
            can_end(after._replace(early=self._early), card) for card in discards
        )
