"""Sum up a turn in as little as its clauses can tell apart.

A tally has one entry for each aggregate that the clauses take over the turn's rows, so turns with
equal tallies get equal verdicts, and the tally of two plays is found from theirs. Under "the melds
must add up to 40", `KS KH KD` and `9C 10C JC` are the tallies (1 meld, 30) and (1 meld, 29), and
together they are (2 melds, 59). An aggregate that cannot be built up in this way, such as one
that compares two melds, puts the melds themselves in the tally: slower, but still right.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from operator import add, call
from typing import Any, NamedTuple

from kaluki.formulas.evaluate import Record, as_function, commonest
from kaluki.formulas.nodes import AGGREGATES, SELF, TRUE, Node, const, node, rebuilt, simplified
from kaluki.formulas.ranges import Range, range_of
from kaluki.formulas.types import INT, ROW, Type

Tally = tuple[Any, ...]
HAND = "hand"
_OF_THE_DISCARD = frozenset({"discarded", "taken", "discard_fits"})


def _merged(first: tuple[Any, ...], second: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(sorted(first + second)) if first and second else first or second


class TallyEntry(NamedTuple):
    name: str
    row: str
    formula: Node  # The formula works the entry out from real rows.
    stand_in: Node  # The stand-in reads the entry in the rewritten formulas.
    join: Callable[[Any, Any], Any]
    each: Range  # One item gives a value in this range.
    whole: Range

    def range_from(self, value: Any) -> Range:
        """Return what the aggregate can come to, as more items join those that gave this value."""
        low, high = self.whole
        if self.join is add:
            return value + min(0, low), value + max(0, high)
        if self.join is max:
            return value, high
        return (commonest(value), high) if self.stand_in.op == "commonest" else self.whole


class Tallies:
    """`Tallies` makes and adds up the tallies that share one list of entries."""

    def __init__(self, entries: Iterable[TallyEntry]) -> None:
        self.entries = list(entries)
        self.names = [entry.name for entry in self.entries]
        self.signature = tuple(entry.formula for entry in self.entries)
        self._joins = [entry.join for entry in self.entries]
        self._functions = [as_function(entry.formula) for entry in self.entries]
        self.nothing: Tally = tuple(() if join is _merged else 0 for join in self._joins)

    def of(self, rows: Record) -> Tally:
        return tuple([function(rows) for function in self._functions])

    def plus(self, first: Tally, second: Tally) -> Tally:
        return tuple(map(call, self._joins, first, second))

    def least_with_one(self, row: str) -> Tally:
        """Return a tally that is no more than that of any one item in this row."""
        return tuple(
            max(0, entry.each[0]) if entry.row == row and entry.join is add else nothing
            for entry, nothing in zip(self.entries, self.nothing, strict=True)
        )

    def ranges(
        self, tally: Tally, full_rows: Collection[str] = (), final: Node | None = None
    ) -> dict[Node, Range]:
        """Return each entry's range as this tally grows. `full_rows` and `final` cannot grow."""
        ranges = {}
        for entry, value in zip(self.entries, tally, strict=True):
            is_final = entry.row in full_rows or entry.formula is final
            is_number = entry.join is not _merged
            ranges[entry.stand_in] = (
                (value, value) if is_final and is_number else entry.range_from(value)
            )
        return ranges

    def ranges_for_length(self, items: int) -> dict[Node, Range]:
        return {
            entry.stand_in: (items * entry.each[0], items * entry.each[1])
            if entry.join is add
            else entry.whole
            for entry in self.entries
        }


class Rewriter:
    """A rewriter turns formulas about a turn, or about its opening, into formulas about tallies.

    `known` gives parts whose value is settled for the whole search.
    """

    def __init__(self, known: Mapping[Node, Node]) -> None:
        self._known = known
        self._entries: dict[Node, TallyEntry] = {}
        self._settled: dict[Node, Node] = {}
        self._rewritten: dict[Node, Node] = {}
        self._givens: dict[Node, frozenset[str]] = {}

    def rewrite(self, tree: Node) -> Node:
        return self._lifted(self.settle(tree))

    def laid(self) -> Tallies:
        return Tallies(e for e in self._entries.values() if e.row and e.row != HAND)

    def hand(self) -> Tallies:
        return Tallies(e for e in self._entries.values() if e.row == HAND)

    def discard(self) -> Tallies:
        return Tallies(e for e in self._entries.values() if not e.row)

    def settle(self, tree: Node) -> Node:
        """Put in what is known, and merge the opening's record with the turn's."""
        if tree not in self._settled:
            if tree in self._known:
                found = self.settle(self._known[tree])
            elif tree.op == "given" and tree.args[:2] == (SELF, "laid"):
                found = SELF
            else:
                found = _within_the_turn(tree, self.settle)
                found = self._known.get(found, found)
            if found.op in AGGREGATES and found.op != "set" and found.is_constant:
                found = const(Record()[found])
            self._settled[tree] = found
        return self._settled[tree]

    def _lifted(self, tree: Node) -> Node:
        if tree not in self._rewritten:
            self._rewritten[tree] = self._lift(tree) or _within_the_turn(tree, self._lifted)
        return self._rewritten[tree]

    def _lift(self, tree: Node) -> Node | None:
        givens = self._givens_of(tree)
        if givens and givens <= _OF_THE_DISCARD and not tree.levels:
            return self._entry(tree, "", max, range_of(tree), range_of(tree))
        if row := _row_name(tree):
            items = node("bag", tree, 0, node("item", 0), TRUE)
            return self._entry(items, row, _merged, (0, 0), (0, tree.args[2].high))
        if tree.op not in AGGREGATES or tree.levels or not (row := _row_name(tree.args[0])):
            return None
        items, level, term, condition = tree.args
        if term.reads_case or condition.reads_case:
            return None
        each, whole = range_of(term), (min(0, range_of(tree)[0]), range_of(tree)[1])
        if condition is not TRUE:
            each = min(0, each[0]), max(0, each[1])
        if tree.op in ("count", "sum"):
            return self._entry(tree, row, add, each, whole)
        if tree.op == "all":
            some_fail = node("any", items, level, simplified("not", term), condition)
            return simplified("not", self._lifted(some_fail))
        if tree.op == "any" or (tree.op == "max" and each[0] >= 0):
            return self._entry(tree, row, max, each, whole)
        terms = node("bag", *tree.args)
        return self._entry(terms, row, _merged, each, whole, over=tree)

    def _entry(
        self,
        formula: Node,
        row: str,
        join: Callable[[Any, Any], Any],
        each: Range,
        whole: Range,
        over: Node | None = None,
    ) -> Node:
        name = f"entry {len(self._entries)}"
        kind = ROW if join is _merged else INT
        stand_in = node("given", SELF, name, Type(kind, low=whole[0], high=whole[1]))
        if over:
            level = over.args[1]
            stand_in = node(over.op, stand_in, level, node("item", level), TRUE)
        entry = TallyEntry(name, row, formula, stand_in, join, each, whole)
        return self._entries.setdefault(over or formula, entry).stand_in

    def _givens_of(self, tree: Node) -> frozenset[str]:
        """Return the givens of the turn itself that a formula reads."""
        if tree not in self._givens:
            if tree.op == "given" and tree.args[0] is SELF:
                found = frozenset({tree.args[1]})
            elif tree.op == "fact" and tree.args[0] is SELF:
                found = self._givens_of(tree.args[1])
            else:
                found = frozenset[str]().union(*map(self._givens_of, tree.parts))
            self._givens[tree] = found
        return self._givens[tree]


def _row_name(tree: Node) -> str:
    is_row = tree.op == "given" and tree.args[0] is SELF and tree.args[2].kind == ROW
    return tree.args[1] if is_row else ""


def _within_the_turn(tree: Node, change: Callable[[Node], Node]) -> Node:
    """Change each operand as `rebuilt` does, but leave the facts of melds and cards alone."""
    if tree.op != "fact":
        return rebuilt(tree, change)
    record, formula = change(tree.args[0]), tree.args[1]
    if record is not SELF:
        return node("fact", record, formula)
    formula = change(formula)
    return formula if formula.op in ("const", "given") else node("fact", SELF, formula)
