"""Compile a linked formula into a Python function of a record."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

from kaluki.formulas.nodes import AGGREGATES, SELF, TRUE, Node, node, walk


class Record(dict[Any, Any]):
    """A record is one case, or one item of a row.

    It is made with its givens, under their names. Index it with a linked formula to get that
    formula's value, which is worked out once. A subclass may supply more givens as properties.
    """

    __slots__ = ()

    def __missing__(self, key: Any) -> Any:
        if type(key) is str:
            value = self[key] = getattr(self, key)
        else:
            value = self[key] = (key.function or as_function(key))(self)
        return value


def as_function(tree: Node) -> Callable[[Record], Any]:
    if tree.function is None:
        writer = _Writer()
        tree.function = writer.compile(f"return {writer.source(tree)}")
    return tree.function


@lru_cache(maxsize=256)
def as_checklist(tests: tuple[Node, ...]) -> Callable[[Record], list[int]]:
    """Compile many tests into one function, which returns the positions of those that fail."""
    uses = Counter(part for tree in walk(*tests) for part in tree.parts if part.op == "fact")
    writer = _Writer(
        inlined={fact for fact, n in uses.items() if n == 1 or _is_length(fact.args[1])}
    )
    checks = (f"if not {writer.source(test)}: failed.append({i})" for i, test in enumerate(tests))
    return writer.compile("failed = []", *checks, "return failed")


def _is_length(tree: Node) -> bool:
    return tree.op == "count" and tree.args[2] is tree.args[3] is TRUE


def commonest(values: Sequence[Any]) -> int:
    """Return how many times the commonest value occurs.

    >>> commonest("banana"), commonest("")
    (3, 0)
    """
    different = set(values)
    if len(different) == len(values):
        return 1 if values else 0
    return max(map(values.count, different))


_FUNCTIONS = {
    function.__name__: function
    for function in (sum, len, max, min, any, all, frozenset, tuple, sorted, map, commonest)
}
_AGGREGATE_SOURCE = {
    "count": "sum({})",
    "sum": "sum({})",
    "max": "max({} or (0,))",
    "min": "min({} or (0,))",
    "any": "any({})",
    "all": "all({})",
    "commonest": "commonest({})",
    "set": "frozenset({})",
    "bag": "tuple(sorted({}))",  # Only tallies use a bag. No formula can write one.
}


class _Writer:
    """A writer turns a checked tree into source. All the tree's strings go through `repr`."""

    def __init__(self, inlined: Container[Node] = ()) -> None:
        self.inlined = inlined  # These facts cost more to cache than to work out in place.
        self.globals: dict[str, Any] = {"__builtins__": {}, **_FUNCTIONS}

    def compile(self, *statements: str) -> Callable[[Record], Any]:
        exec("\n ".join(["def function(case):", *statements]), self.globals)
        function: Callable[[Record], Any] = self.globals.pop("function")
        return function

    def name(self, value: object) -> str:
        name = f"known{len(self.globals)}"
        self.globals[name] = value
        return name

    def source(self, tree: Node) -> str:
        op, args = tree.op, tree.args
        if op == "const":
            return f"({args[0]!r})"
        if op == "self":
            return "case"
        if op == "item":
            return f"item{args[0]}"
        if op == "given":
            return f"{self.source(args[0])}[{args[1]!r}]"
        if op == "fact" and args[0] is SELF and tree in self.inlined:
            return self.without_inlining(self.source, args[1])
        if op == "fact":
            return f"{self.source(args[0])}[{self.name(args[1])}]"
        if op == "table":
            return self.name([Record(entry) for entry in args[0]])
        if op in AGGREGATES:
            return self.without_inlining(self.aggregate, tree)
        parts = [self.source(arg) for arg in args]
        if op == "not":
            return f"(not {parts[0]})"
        if op == "if":
            return f"({parts[1]} if {parts[0]} else {parts[2]})"
        if op == "has":
            return f"({parts[1]} in {parts[0]})"
        if op in ("larger", "smaller"):
            return f"{'max' if op == 'larger' else 'min'}({parts[0]}, {parts[1]})"
        return "(" + f" {'==' if op == 'same' else op} ".join(parts) + ")"

    def without_inlining(self, write: Callable[[Node], str], tree: Node) -> str:
        """Write a tree with inlining off, so that it goes one fact deep and never into a loop."""
        inlined, self.inlined = self.inlined, ()
        source = write(tree)
        self.inlined = inlined
        return source

    def aggregate(self, tree: Node) -> str:
        row, level, term, condition = tree.args
        if _is_length(tree):
            return f"len({self.source(row)})"
        is_field = term.op in ("given", "fact") and term.args[0] is node("item", level)
        if tree.op in ("count", "sum") and is_field and condition is TRUE:
            return f"sum(map({self.name(itemgetter(term.args[1]))}, {self.source(row)}))"
        only = "" if condition is TRUE else f" if {self.source(condition)}"
        terms = f"[{self.source(term)} for item{level} in {self.source(row)}{only}]"
        return _AGGREGATE_SOURCE[tree.op].format(terms)
