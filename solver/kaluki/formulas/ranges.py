"""Work out the least and the most that a linked formula can be. False is 0, and true is 1."""

from collections.abc import Mapping

from kaluki.formulas.nodes import AGGREGATES, OPERATORS, Node

Range = tuple[int, int]
EITHER = (0, 1)


def range_of(tree: Node, known: Mapping[Node, Range] | None = None) -> Range:
    """Return a tree's range, given the `known` ranges of parts. Words and records give EITHER."""
    return range_within(tree, dict(known or {}))


def range_within(tree: Node, known: dict[Node, Range]) -> Range:
    """Return a tree's range, and add the ranges of its parts to `known` for the next call."""
    found = known.get(tree)
    if found is None:
        found = known[tree] = _range(tree, known)
    return found


def _range(tree: Node, known: dict[Node, Range]) -> Range:
    op, args = tree.op, tree.args
    if op == "const":
        return EITHER if isinstance(args[0], str) else (args[0], args[0])
    if op == "given":
        return args[2].low, args[2].high
    if op == "fact":
        return range_within(args[1], known)
    if op == "table":
        return len(args[0]), len(args[0])
    if op in ("same", "has", "self", "item", "set"):
        return EITHER
    if op in AGGREGATES:
        length, term, condition = (range_within(args[i], known) for i in (0, 2, 3))
        return aggregate_range(op, (length[0] if condition[0] else 0, length[1]), term)
    ranges = [range_within(arg, known) for arg in args]
    if op == "not":
        return 1 - ranges[0][1], 1 - ranges[0][0]
    if op == "and":
        return min(low for low, _ in ranges), min(high for _, high in ranges)
    if op == "or":
        return max(low for low, _ in ranges), max(high for _, high in ranges)
    if op == "if":
        (always, ever), then, otherwise = ranges
        if always or not ever:
            return then if always else otherwise
        return min(then[0], otherwise[0]), max(then[1], otherwise[1])
    return operator_range(op, *ranges)


def operator_range(op: str, left: Range, right: Range) -> Range:
    if op == "==":
        overlap = max(left[0], right[0]) <= min(left[1], right[1])
        return int(left[0] == left[1] == right[0] == right[1]), int(overlap)
    if op == "%":
        return 0, max(0, right[1] - 1)
    corners = [OPERATORS[op](a, b) for a in left for b in right]
    return int(min(corners)), int(max(corners))


def aggregate_range(op: str, items: Range, term: Range) -> Range:
    """Return an aggregate's range, from the ranges of its number of items and of its term."""
    if op in ("count", "sum"):
        return operator_range("*", items, term)
    if op == "commonest":
        return min(1, items[0]), items[1]
    empty = 1 if op == "all" else 0
    if not items[1]:
        return empty, empty
    return term if items[0] else (min(empty, term[0]), max(empty, term[1]))
