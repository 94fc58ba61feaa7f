"""A formula is a tree. Equal trees are one object, so `is` compares them and caches share them.

| op                        | args                                                   |
|---------------------------|--------------------------------------------------------|
| const                     | a flag, a number or a word                             |
| self, item                | the case in hand; (level), the item of an aggregate    |
| setting, field            | (key); (record, scope, name). Linking replaces both.   |
| given, fact               | (record, name, type); (record, formula)                |
| table                     | (entries): a row that a setting holds                  |
| not, and, or, if          | operands                                               |
| the keys of OPERATORS     | two operands                                           |
| the members of AGGREGATES | (row, level, term, condition)                          |
"""

import operator
from collections.abc import Callable, Iterator
from typing import Any
from weakref import WeakValueDictionary


def _remainder(number: int, divisor: int) -> int:
    return number % divisor if divisor > 0 else 0


OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "%": _remainder,
    "larger": max,
    "smaller": min,
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    "same": operator.eq,  # This operator compares words.
    "has": operator.contains,
}
AGGREGATES = frozenset({"count", "sum", "max", "min", "any", "all", "commonest", "set", "bag"})
_NO_LEVELS = frozenset[int]()


class Node:
    __slots__ = ("__weakref__", "args", "function", "levels", "op", "parts", "reads_case")

    def __init__(self, op: str, args: tuple[Any, ...]) -> None:
        self.op, self.args = op, args
        # A fact's formula speaks of its own record, so it is no part of this one.
        self.parts: list[Node] = [args[0]] if op == "fact" else [a for a in args if type(a) is Node]
        self.reads_case = op == "self"
        # These are the levels of the enclosing aggregates whose items the tree reads.
        self.levels = frozenset(args) if op == "item" else _NO_LEVELS
        for part in self.parts:
            self.reads_case = self.reads_case or part.reads_case
            if part.levels:
                self.levels |= part.levels
        if op in AGGREGATES:
            self.levels -= {args[1]}
        # `as_function` keeps the compiled tree here.
        self.function: Callable[[Any], Any] | None = None

    def __repr__(self) -> str:
        return f"{self.op}({', '.join(map(repr, self.args))})"

    @property
    def is_constant(self) -> bool:
        """Tell whether the value is the same in every case, once the settings are known."""
        return not (self.reads_case or self.levels)


_NODES: WeakValueDictionary[tuple[Any, ...], Node] = WeakValueDictionary()


def node(op: str, *args: Any) -> Node:
    key = (op, args, type(args[0]) if op == "const" else None)  # In Python, True == 1.
    found = _NODES.get(key)
    if found is None:
        found = _NODES[key] = Node(op, args)
    return found


def const(value: object) -> Node:
    return node("const", value)


TRUE, FALSE, ZERO, SELF = const(True), const(False), const(0), node("self")


def simplified(op: str, *args: Any) -> Node:
    """Return a node as `node` does, but with its constant parts worked out."""
    if op in ("and", "or"):
        return _joined(op, iter(args))
    if op == "if" and (args[0].op == "const" or args[1] is args[2]):
        chosen: Node = args[1] if args[0] is TRUE else args[2]
        return chosen
    if op == "not" and args[0].op == "const":
        return FALSE if args[0] is TRUE else TRUE
    if op in OPERATORS and args[0].op == args[1].op == "const":
        return const(OPERATORS[op](args[0].args[0], args[1].args[0]))
    if op == "%" and args[1].op == "const" and args[1].args[0] <= 0:
        return ZERO
    if op == "fact" and args[1].op == "const":
        return const(args[1].args[0])
    return node(op, *args)


def _joined(op: str, parts: Iterator[Node]) -> Node:
    decisive, neutral = (FALSE, TRUE) if op == "and" else (TRUE, FALSE)
    kept = []
    for part in parts:
        if part is decisive:
            return decisive
        if part is not neutral:
            kept.append(part)
    if len(kept) > 1:
        return node(op, *kept)
    return kept[0] if kept else neutral


def rebuilt(tree: Node, change: Callable[[Node], Node]) -> Node:
    """Apply `change` to each operand and simplify, skipping branches that a constant rules out."""
    op, args = tree.op, tree.args
    if not tree.parts:
        return tree
    if op in ("and", "or"):
        return _joined(op, map(change, args))
    if op == "if" and (test := change(args[0])).op == "const":
        return change(args[1] if test is TRUE else args[2])
    return simplified(op, *[change(arg) if type(arg) is Node else arg for arg in args])


def replaced(tree: Node, replacement: Callable[[Node], Node | None]) -> Node:
    """Return the tree with each part swapped for its replacement, if any, even inside facts."""
    done: dict[Node, Node] = {}

    def change(part: Node) -> Node:
        if part not in done:
            done[part] = replacement(part) or rebuilt(part, change)
        return done[part]

    return change(tree)


def walk(*trees: Node) -> Iterator[Node]:
    """Yield each different part of the trees, and of the facts that they are linked to."""
    seen, pending = set(trees), list(reversed(trees))
    while pending:
        yield (tree := pending.pop())
        for arg in tree.args:
            if type(arg) is Node and arg not in seen:
                seen.add(arg)
                pending.append(arg)
