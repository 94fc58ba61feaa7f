"""Turn a linked formula on a symbolic case into a Z3 term."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from kaluki.formulas.nodes import AGGREGATES, TRUE, Node
from kaluki.proofs.encoding import bits, logic
from kaluki.proofs.encoding.bits import Bits, Number, choose, count, span
from kaluki.proofs.encoding.logic import Test, all_of, any_of, both
from kaluki.proofs.encoding.symbolic_words import SymbolicWord, choices, choose_word, same


class SymbolicRecord(dict[Any, Any]):
    """A symbolic record holds Z3 terms. Index it with a given's name, or with a linked formula."""

    def __init__(self, givens: Mapping[str, Any] | None = None, **more: Any) -> None:
        super().__init__({k: v for k, v in (givens or {}).items() if isinstance(k, str)}, **more)
        self.later: dict[str, Callable[[], Any]] = {}  # These givens are built only if read.

    def __hash__(self) -> int:  # type: ignore[override]
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other

    def __missing__(self, key: str | Node) -> Any:
        value = self[key] = self.later[key]() if isinstance(key, str) else _encoded(key, self, {})
        return value


RowEntry = tuple[Test, SymbolicRecord]  # The test says whether the item is there.
# A look returns whether an aggregate counts an item, and the item's term.
Look = Callable[[SymbolicRecord], tuple[Test, Any]]


class SymbolicRow:
    """A symbolic row lists its items one by one, and any of them may be missing."""

    def __init__(self, entries: Callable[[], Iterable[RowEntry]], size: Number | None = None):
        self._entries, self._size = entries, size
        self.known: dict[tuple[Any, ...], Any] = {}

    @cached_property
    def entries(self) -> list[RowEntry]:
        return [entry for entry in self._entries() if entry[0] is not False]

    @cached_property
    def size(self) -> Number:
        return count(there for there, _ in self.entries) if self._size is None else self._size

    def aggregate(self, op: str, look: Look, is_nested: bool) -> Any:
        looked = ((there, *look(item)) for there, item in self.entries)
        counted = [(both(there, ok), term) for there, ok, term in looked if ok is not False]
        return _AGGREGATES[op](counted)

    def only_if(self, test: Test) -> "SymbolicRow":
        size = choose(test, self.size, 0)
        return SymbolicRow(
            lambda: ((both(test, there), item) for there, item in self.entries), size
        )


def joined(rows: Sequence[SymbolicRow]) -> SymbolicRow:
    size = bits.total(row.size for row in rows)
    return SymbolicRow(lambda: (entry for row in rows for entry in row.entries), size)


class RowSum(Bits):
    """A row sum is a sum over an unbounded row. Only that row can relate it to another sum."""

    __slots__ = ("of_item", "row")
    of_item: Callable[[SymbolicRecord], Number]
    row: Any


CountedTerms = list[tuple[Test, Any]]


def _extreme(pick: Callable[[Number, Number], Number], counted: CountedTerms) -> Number:
    ends = [end for _, term in counted for end in span(term)] or [0]
    if pick is bits.larger and min(ends) >= 0:
        return bits.in_pairs(pick, (choose(ok, term, 0) for ok, term in counted))
    worst = min(ends) if pick is bits.larger else max(ends)
    found = bits.in_pairs(pick, (choose(ok, term, worst) for ok, term in counted))
    return choose(any_of(ok for ok, _ in counted), found, 0)


def commonest(counted: CountedTerms) -> Number:
    are_words = all(isinstance(term, str | SymbolicWord) for _, term in counted)
    words = dict.fromkeys(word for _, term in counted if are_words for word in choices(term))
    if are_words and len(words) <= len(counted):
        tallies = (count(both(ok, same(term, word)) for ok, term in counted) for word in words)
        return bits.in_pairs(bits.larger, tallies)
    return _longest_chain(counted)


def _longest_chain(counted: CountedTerms) -> Number:
    """Return the length of the longest chain of terms, each alike to an earlier one.

    This needs no sums, through which Z3 is slow to see that a term cannot come so often.
    """
    links = [
        [both(ok, alike(term, earlier)) for _, earlier in counted[:place]]
        for place, (ok, term) in enumerate(counted)
    ]
    longest: Number = 0
    ends_a_chain = [ok for ok, _ in counted]
    for length in range(1, len(counted) + 1):
        longest = choose(any_of(ends_a_chain), length, longest)
        ends_a_chain = [any_of(map(both, ends_a_chain, to_earlier)) for to_earlier in links]
    return longest


_AGGREGATES: dict[str, Callable[[CountedTerms], Any]] = {
    "count": lambda counted: count(both(ok, test) for ok, test in counted),
    "sum": lambda counted: bits.total(choose(ok, term, 0) for ok, term in counted),
    "max": lambda counted: _extreme(bits.larger, counted),
    "min": lambda counted: _extreme(bits.smaller, counted),
    "any": lambda counted: any_of(both(ok, test) for ok, test in counted),
    "all": lambda counted: all_of(logic.implies(ok, test) for ok, test in counted),
    "commonest": commonest,
}


def _is_number(value: Any) -> bool:
    return type(value) is int or isinstance(value, Bits)


def alike(left: Any, right: Any) -> Test:
    """Test whether two tests, two numbers or two words are the same."""
    if isinstance(left, str | SymbolicWord):
        return same(left, right)
    return bits.equal(left, right) if _is_number(left) else logic.iff(left, right)


def _chosen(test: Test, then: Any, otherwise: Any) -> Any:
    if isinstance(then, str | SymbolicWord):
        return choose_word(test, then, otherwise)
    return (choose if _is_number(then) else logic.choose_test)(test, then, otherwise)


OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "%": lambda number, divisor: number % divisor if divisor > 1 else 0,
    "larger": bits.larger,
    "smaller": bits.smaller,
    "==": alike,
    "<": bits.less,
    "<=": bits.at_most,
    "same": same,
    "has": lambda has, word: has(word),  # A set is a function that tests for a member.
}


def _value(tree: Node, case: SymbolicRecord, items: dict[int, SymbolicRecord]) -> Any:
    return _encoded(tree, case, items) if tree.levels else case[tree]


def _encoded(tree: Node, case: SymbolicRecord, items: dict[int, SymbolicRecord]) -> Any:
    op, args = tree.op, tree.args
    if op == "const":
        return args[0]
    if op == "switch":  # Only `theorems.needed_clauses` makes these.
        return args[0].is_on
    if op == "self":
        return case
    if op == "item":
        return items[args[0]]
    if op in ("given", "fact"):
        return _value(args[0], case, items)[args[1]]
    if op == "table":
        return SymbolicRow(lambda: [(True, SymbolicRecord(dict(entry))) for entry in args[0]])
    if op in AGGREGATES:
        return _aggregate(tree, case, items)
    if op in ("and", "or"):
        return (all_of if op == "and" else any_of)(_value(arg, case, items) for arg in args)
    first = _value(args[0], case, items)
    if op == "not":
        return logic.negation(first)
    if op == "if":
        if type(first) is bool:
            return _value(args[1] if first else args[2], case, items)
        return _chosen(first, _value(args[1], case, items), _value(args[2], case, items))
    second = _value(args[1], case, items)
    result = OPERATORS[op](first, second)
    for operand in (first, second):
        if isinstance(operand, RowSum):
            return operand.row.relate(op, first, second, result)
    return result


def _aggregate(tree: Node, case: SymbolicRecord, items: dict[int, SymbolicRecord]) -> Any:
    rows, level, term, condition = tree.args
    row: SymbolicRow = _value(rows, case, items)
    if tree.op == "count" and term is condition is TRUE:
        return row.size

    def look(item: SymbolicRecord) -> tuple[Test, Any]:
        inner = {**items, level: item}
        is_counted = _value(condition, case, inner)
        return is_counted, None if is_counted is False else _value(term, case, inner)

    def has(word: Any) -> Test:
        def matches(item: SymbolicRecord) -> tuple[Test, Any]:
            is_counted, found = look(item)
            return is_counted, is_counted is not False and same(found, word)

        return row.aggregate("any", matches, is_nested=True)

    if tree.op == "set":
        return has
    # Two records may share a row, and then they share what is found over it.
    outer = [items[each] for each in sorted((term.levels | condition.levels) - {level})]
    owner = case if term.reads_case or condition.reads_case else None
    key = (tree.op, level, term, condition, owner, *outer)
    if key not in row.known:
        row.known[key] = row.aggregate(tree.op, look, is_nested=bool(outer))
    return row.known[key]
