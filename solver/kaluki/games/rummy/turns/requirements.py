"""Judge a whole turn from its tally, and tell when a part-played turn is past saving."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from operator import attrgetter
from typing import NamedTuple

from kaluki.cards import JOKER, MOST_CARDS, ONE, Card, Cards, holds
from kaluki.formulas.evaluate import Record, as_function
from kaluki.formulas.nodes import SELF, TRUE, Node, const, node, replaced, simplified, walk
from kaluki.formulas.ranges import Range, range_within
from kaluki.formulas.types import INT, TEST
from kaluki.games.rummy.rows import Early, Laid, Moment, ending_rows, laid_rows, shared_case
from kaluki.games.rummy.search.pieces import Piece, Way, shared
from kaluki.games.rummy.turns.tally import Rewriter, Tallies, Tally
from kaluki.rulesets.ruleset import RuleSet

EndTallies = tuple[Tally, Tally]  # The tallies sum up the hand that is left, and the discard.
_CACHED = 32_768
_MOST_KINDS_OF_TURN = 256
_MORE_THAN_ANY_HAND = 256
_OPENS = node("given", SELF, "the melds open", TEST)
_ROWS_WITH_TAKEN = ("melds_with_taken", "taken_to_table")
_ROWS_OF_SWAPS = ("swapped_in", "swapped_out")


class Prospects(NamedTuple):
    """Prospects are what is known of how a part-played turn will go on."""

    opens: bool
    holds_taken: bool = True  # The card taken from the discards may yet be laid.
    can_swap: bool = True
    best_is_laid: bool = False  # No more valuable meld is to come.


class MoveKinds(NamedTuple):
    """The flags of `MoveKinds` say which kinds of move might still be part of a legal turn."""

    new_melds: bool
    additions: bool
    swaps: bool


def known_in_play(rules: RuleSet, moment: Moment) -> dict[Node, Node]:
    """Return what a `Rewriter` may assume: the moment, and legal melds from one pack."""
    opening = rules.scope("opening")
    sure = {opening.shipped_fact("all_legal"): TRUE, opening.shipped_fact("most_copies"): const(1)}
    known = {opening.shipped_fact(name): const(value) for name, value in moment._asdict().items()}
    for clause in opening.active:
        tree = opening.nodes[clause.id]
        if clause.fixed and (simpler := replaced(tree, sure.get)) is not tree:
            known[tree] = simpler
    return known


def tally_of(tallies: Tallies, laid: Laid, taken: Card | None = None) -> Tally:
    if not tallies.entries:
        return ()
    rows = laid_rows(laid, [shared_case(meld) for meld in laid.melds], taken)
    rows["cards"] = [card for meld in rows["new_melds"] for card in meld["cards"]]
    return tallies.of(rows)


class TurnRequirements:
    """A kind of turn's requirements are its turn and opening clauses, as tests on tallies."""

    def __init__(self, rules: RuleSet, opened: bool, took: bool, moment: Moment) -> None:
        turn, opening = rules.scope("turn"), rules.scope("opening")
        known = known_in_play(rules, moment)
        known[turn.shipped_fact("opened")] = const(opened)
        known[turn.shipped_fact("took")] = const(took)
        if not opened and opening.legal.op != "const":
            known[simplified("fact", turn.shipped_fact("laid"), opening.legal)] = _OPENS
        rewriter = Rewriter(known)
        self.turn_test, self.opening_test = map(rewriter.settle, (turn.legal, opening.legal))
        self._turn_by_tally = rewriter.rewrite(turn.legal)
        self._opening_by_tally = const(False) if opened else rewriter.rewrite(opening.legal)
        self.tallies = rewriter.laid()
        self._hand, self._discard = rewriter.hand(), rewriter.discard()
        self._early = [turn.shipped_fact(name) for name in Early._fields]
        self._best = rules.formula("max(m.value for m in new_melds)", "opening", INT)

        read = set(walk(self._turn_by_tally, *(entry.formula for entry in self._discard.entries)))
        self.reads_swap_order = turn.shipped_fact("swapped_first") in read
        self.reads_the_table = turn.shipped_fact("discard_fits") in read
        self.reads_best_meld = self._best in self.tallies.signature
        values = rules.scope("meld").fact("value")
        self.counts_points = values in walk(*(entry.formula for entry in self.tallies.entries))

        self.tally = lru_cache(_CACHED)(lambda *play: tally_of(self.tallies, *play))
        self.opens = lru_cache(_CACHED)(self._opens)
        self.allows = lru_cache(_CACHED)(self._allows)
        self.hopeless = lru_cache(_CACHED)(self._hopeless)
        self.toward_opening = lru_cache(_CACHED)(self._toward_opening)
        self.possible_moves = lru_cache(_CACHED)(self._possible_moves)
        self._kinds: dict[EndTallies, int] = {}
        self.kind_of = lru_cache(4096)(self._kind_of)
        self._digits: defaultdict[Card | None, dict[Card, int]] = defaultdict(dict)
        self._refused_kinds: dict[object, set[int]] = {}
        self.fewest_left = next((n for n in range(MOST_CARDS) if self._may_leave(n)), 0)
        self.lays_all_or_nothing = not any(
            self._may_leave(cards, self.tallies.least_with_one(row))
            for cards in range(1, MOST_CARDS)
            for row in ("new_melds", "added_cards", "swapped_out")
        )

    def ending(
        self, left: Cards, discard: Card | None, taken: Card | None, fits: bool
    ) -> EndTallies:
        rows = ending_rows(left, discard, taken, fits)
        return self._hand.of(rows), self._discard.of(rows)

    def _kind_of(self, card: Card, taken: Card | None) -> int:
        """Number a card so that cards which no clause tells apart, kept or thrown, are equal."""
        if self.reads_the_table:
            return card
        end = self.ending((card,), card, taken, fits=False)
        return self._kinds.setdefault(end, len(self._kinds))

    def discard_choices(self, hand: Cards, taken: Card | None) -> Sequence[Card | None]:
        """Return one card of each kind, the plainest first. An empty hand gives only None."""
        kinds: dict[int, Card] = {}
        for card in sorted(hand, key=lambda each: (each == JOKER, each == taken)):
            kinds.setdefault(self.kind_of(card, taken), card)
        return list(kinds.values()) or [None]

    def discards(self, tally: Tally, early: Early, hand: Cards, taken: Card | None) -> Cards:
        """Return the cards that could end the turn now, provided that no clause reads the table."""
        # Each kind of card has its own digit, so that a hand's sum counts every kind.
        digits = self._digits[taken]
        try:
            key = tally, early, sum(map(digits.__getitem__, hand))
        except KeyError:
            digits |= {card: _MORE_THAN_ANY_HAND ** self.kind_of(card, taken) for card in hand}
            return self.discards(tally, early, hand, taken)
        refused = self._refused_kinds.get(key)
        if refused is None:
            if len(self._refused_kinds) >= _CACHED:
                self._refused_kinds.clear()
            refused = self._refused_kinds[key] = {
                digit
                for digit, card in {digits[card]: card for card in hand}.items()
                if not self.allows(tally, early, self.ending(hand, card, taken, fits=False))
            }
        return tuple([card for card in hand if digits[card] not in refused]) if refused else hand

    def _opens(self, tally: Tally) -> bool:
        case = Record(zip(self.tallies.names, tally, strict=True))
        return bool(as_function(self._opening_by_tally)(case))

    def _allows(self, tally: Tally, early: Early, end: EndTallies) -> bool:
        names = self.tallies.names + self._hand.names + self._discard.names
        case = Record(zip(names, tally + end[0] + end[1], strict=True), **early._asdict())
        case[_OPENS.args[1]] = self.opens(tally)
        return bool(as_function(self._turn_by_tally)(case))

    def _hopeless(self, tally: Tally, early: Early, prospects: Prospects) -> bool:
        """Say whether some clause fails on this tally, and on every tally that can grow from it."""
        full_rows: list[str] = []
        if not prospects.holds_taken:
            full_rows += _ROWS_WITH_TAKEN
        if not prospects.can_swap:
            full_rows += _ROWS_OF_SWAPS
        final = self._best if prospects.best_is_laid else None
        ranges = self.tallies.ranges(tally, full_rows, final)
        ranges |= self._hand.ranges(self._hand.nothing)
        ranges[_OPENS] = (prospects.opens, prospects.opens)
        for given, happened in zip(self._early, early, strict=True):
            ranges[given] = (happened, 1)
        if _fails(self._turn_by_tally, ranges):
            return True
        return prospects.opens and _fails(self._opening_by_tally, ranges)

    def _toward_opening(
        self, tally: Tally, meld: Tally, early: Early, prospects: Prospects
    ) -> Tally | None:
        """Add a meld to a tally, or return None if no lesser melds could then make an opening."""
        after = self.tallies.plus(tally, meld)
        return None if self.hopeless(after, early, prospects._replace(best_is_laid=True)) else after

    def _possible_moves(self, tally: Tally, early: Early, opens: bool) -> MoveKinds:
        def may_grow(row: str) -> bool:
            grown = self.tallies.plus(tally, self.tallies.least_with_one(row))
            return not self.hopeless(grown, early, Prospects(opens))

        return MoveKinds(
            new_melds=may_grow("new_melds"),
            additions=may_grow("added_cards"),
            swaps=may_grow("swapped_out"),
        )

    def lays_unopened(self, early: Early) -> bool:
        """Say whether a turn that does not open might still put a card on the table."""
        return any(self.possible_moves(self.tallies.nothing, early, opens=False))

    def _may_leave(self, cards: int, laid: Tally | None = None) -> bool:
        ranges = self.tallies.ranges(laid or self.tallies.nothing)
        ranges |= self._hand.ranges_for_length(cards)
        return not _fails(self._turn_by_tally, ranges)


def tally_of_way(
    requirements: TurnRequirements, piece: Piece, way: Way, took: Card | None
) -> Tally:
    may_hold_taken = took and (took == JOKER or holds(piece.naturals, ONE[took]))
    return requirements.tally(way.laid, took if may_hold_taken else None)


def _fails(test: Node, ranges: dict[Node, Range]) -> bool:
    return not range_within(test, ranges)[1]


class RequirementsByTurn:
    """Turns share their requirements unless a clause can tell their moments apart."""

    def __init__(self, rules: RuleSet) -> None:
        turn, opening = rules.scope("turn"), rules.scope("opening")
        read = set(walk(turn.legal, opening.legal))
        self._names = [name for name in Moment._fields if opening.shipped_fact(name) in read]
        self._what_is_read = attrgetter(*self._names) if self._names else lambda moment: None
        self._formulas = turn.legal, opening.legal, rules.scope("meld").fact("value")
        self._rules, self._known = rules, dict[object, TurnRequirements]()

    def of(self, opened: bool, took: bool, moment: Moment) -> TurnRequirements:
        if found := self._known.get(key := (opened, took, self._what_is_read(moment))):
            return found
        if len(self._known) >= _MOST_KINDS_OF_TURN:
            self._known.clear()
        kind = opened, took, Moment(**{name: getattr(moment, name) for name in self._names})
        build = partial(TurnRequirements, self._rules, *kind)
        found = self._known[key] = shared((TurnRequirements, *self._formulas, *kind), build)
        return found
