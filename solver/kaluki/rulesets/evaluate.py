"""The plain-Python back end of formulas, and what can be known of one before it runs."""

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from kaluki.rulesets.formula import Node, const

Range = tuple[int, int]
TRUE, FALSE = const(True), const(False)
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
}


def fold(node: Node, known: Mapping[str, Any]) -> Node:
    """Put in the values that are known, and simplify."""
    op, args = node
    if op == "const":
        return node
    if op in ("name", "is", "has"):
        if args[0] not in known:
            return node
        value = known[args[0]]
        return const(
            value if op == "name" else value == args[1] if op == "is" else args[1] in value
        )
    if op in ("and", "or"):
        decisive, neutral = (FALSE, TRUE) if op == "and" else (TRUE, FALSE)
        kept = []
        for arg in args:
            part = fold(arg, known)
            if part == decisive:
                return decisive
            if part != neutral:
                kept.append(part)
        return Node(op, tuple(kept)) if len(kept) > 1 else kept[0] if kept else neutral
    parts = tuple(fold(arg, known) for arg in args)
    if op == "if" and parts[0].op == "const":
        return parts[1] if parts[0] == TRUE else parts[2]
    if all(part.op == "const" for part in parts):
        values = [part.args[0] for part in parts]
        return const(not values[0] if op == "not" else OPERATORS[op](*values))
    return Node(op, parts)


def bounds(node: Node, ranges: Mapping[str, Range]) -> Range:
    """The least and most that a formula can be. False is 0; a test with no range may be either."""
    op, args = node
    if op == "const":
        return args[0], args[0]
    if op == "name":
        return ranges.get(args[0], (0, 1))
    if op in ("is", "has"):
        return 0, 1
    lows, highs = zip(*(bounds(arg, ranges) for arg in args), strict=True)
    if op == "not":
        return 1 - highs[0], 1 - lows[0]
    if op in ("and", "or"):
        pick = min if op == "and" else max
        return pick(lows), pick(highs)
    if op == "if":
        reachable = [1] * highs[0] + [2] * (1 - lows[0])
        return min(lows[i] for i in reachable), max(highs[i] for i in reachable)
    if op == "==":
        return int(len({*lows, *highs}) == 1), int(max(lows) <= min(highs))
    corners = [OPERATORS[op](a, b) for a in (lows[0], highs[0]) for b in (lows[1], highs[1])]
    return int(min(corners)), int(max(corners))


def as_function(node: Node) -> Callable[[Any], Any]:
    """A function of an object whose attributes are the facts."""
    return _compile(_source(node))


def as_checklist(nodes: Sequence[Node]) -> Callable[[Any], tuple[int, ...]]:
    """One function for many tests, giving the positions of those that fail."""
    failures = [f"(() if {_source(node)} else ({i},))" for i, node in enumerate(nodes)]
    return _compile(" + ".join(failures) or "()")


@lru_cache(maxsize=1024)
def _compile(source: str) -> Callable[[Any], Any]:
    # The source is written from a checked tree, whose names and words are the vocabulary's own.
    function: Callable[[Any], Any] = eval(f"lambda facts: {source}", {"__builtins__": {}})
    return function


def _source(node: Node) -> str:
    op, args = node
    if op == "const":
        return f"({args[0]!r})"
    if op == "name":
        return f"facts.{args[0]}"
    if op == "is":
        return f"(facts.{args[0]} == {args[1]!r})"
    if op == "has":
        return f"({args[1]!r} in facts.{args[0]})"
    parts = [_source(arg) for arg in args]
    if op == "not":
        return f"(not {parts[0]})"
    if op == "if":
        return f"({parts[1]} if {parts[0]} else {parts[2]})"
    return "(" + f" {op} ".join(parts) + ")"
