"""Parse and type-check a formula: a whitelisted part of Python's expression syntax.

The result is a small tree in which words and sets are reduced to yes-or-no tests, so that
the back ends meet only booleans and integers.
"""

import ast
import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

from kaluki.errors import InputError, quote, suggest

LONGEST_FORMULA = 1000
DEEPEST_FORMULA = 24
LARGEST_NUMBER = 1_000_000


class Term(NamedTuple):
    """A name that formulas may use. `text` terms appear in sentences only."""

    type: str  # bool, int, word, set or text
    means: str = ""
    high: int = 1
    words: tuple[str, ...] = ()
    is_setting: bool = False
    is_reserved: bool = False  # play takes it for granted, so no house clause may rest on it


class Node(NamedTuple):
    op: str  # const, name, is, has, not, and, or, if, +, -, *, ==, <, <=
    args: tuple[Any, ...]


def const(value: object) -> Node:
    return Node("const", (value,))


def names_in(node: Node) -> frozenset[str]:
    if node.op in ("name", "is", "has"):
        return frozenset(node.args[:1])
    return frozenset() if node.op == "const" else frozenset().union(*map(names_in, node.args))


def parse(text: str, terms: Mapping[str, Term], expect: str = "bool") -> Node:
    if len(text) > LONGEST_FORMULA:
        raise InputError(f"the formula is over the limit of {LONGEST_FORMULA} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(" ".join(text.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        column = getattr(error, "offset", None)
        place = f" at column {column}" if column else ""
        hint = "Compare with ==, as in `size >= 3 and kind == 'run'`."
        raise InputError(f"the formula {quote(text)} cannot be read{place}", hint) from None
    level: list[ast.AST] = [tree]
    for _ in range(DEEPEST_FORMULA):
        level = [child for parent in level for child in ast.iter_child_nodes(parent)]
    if level:
        raise InputError(f"the formula is nested deeper than the limit of {DEEPEST_FORMULA}")
    return _Checker(terms).typed(tree, expect)


_TYPE_WORDS = {"bool": "a yes-or-no test", "int": "a number", "word": "a word", "set": "a set"}
_ARITHMETIC: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}


class _Checker:
    def __init__(self, terms: Mapping[str, Term]) -> None:
        self.terms = terms

    def typed(self, tree: ast.expr, expect: str) -> Node:
        node, found = self.check(tree)
        if found != expect:
            wanted = f"{_TYPE_WORDS[found]}, where {_TYPE_WORDS[expect]} is needed"
            raise InputError(f"{quote(ast.unparse(tree))} is {wanted}")
        return node

    def check(self, tree: ast.expr) -> tuple[Node, str]:
        match tree:
            case ast.Constant(bool(value)):
                return const(value), "bool"
            case ast.Constant(int(value)):
                if value > LARGEST_NUMBER:
                    raise InputError(f"a number is over the limit of {LARGEST_NUMBER:,}")
                return const(value), "int"
            case ast.Constant(str(value)):
                return const(value), "word"
            case ast.Name("true" | "false" as word):
                return const(word == "true"), "bool"
            case ast.Name() | ast.Attribute():
                return self.name(tree)
            case ast.BoolOp(op, values):
                parts = tuple(self.typed(value, "bool") for value in values)
                return Node("and" if isinstance(op, ast.And) else "or", parts), "bool"
            case ast.UnaryOp(ast.Not(), operand):
                return Node("not", (self.typed(operand, "bool"),)), "bool"
            case ast.UnaryOp(ast.USub(), operand):
                return Node("-", (const(0), self.typed(operand, "int"))), "int"
            case ast.IfExp(test, body, orelse):
                kind = "bool" if self.check(body)[1] == "bool" else "int"
                parts = (self.typed(test, "bool"), self.typed(body, kind), self.typed(orelse, kind))
                return Node("if", parts), kind
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                parts = (self.typed(left, "int"), self.typed(right, "int"))
                if isinstance(op, ast.Mult) and all(map(self.has_facts, parts)):
                    raise InputError(f"{quote(ast.unparse(tree))} multiplies two facts")
                return Node(_ARITHMETIC[type(op)], parts), "int"
            case ast.Compare(left, ops, rest):
                return Node("and", tuple(map(self.compare, [left, *rest], ops, rest))), "bool"
        hint = (
            "Formulas have and, or, not, if-else, comparisons, in, "
            "+, - and *; no calls or division."
        )
        raise InputError(f"{quote(ast.unparse(tree))} is not allowed in a formula", hint)

    def name(self, tree: ast.expr) -> tuple[Node, str]:
        name = tree.id if isinstance(tree, ast.Name) else ast.unparse(tree)
        term = self.terms.get(name)
        if term is None or term.type == "text":
            if any(name in each.words for each in self.terms.values()):
                raise InputError(f"{quote(name)} is a word, so it needs quotes: '{name}'")
            usable = (name for name, term in self.terms.items() if term.type != "text")
            raise InputError(f"{quote(name)} is no fact or setting here", suggest(name, usable))
        return Node("name", (name,)), term.type

    def has_facts(self, node: Node) -> bool:
        return any(not self.terms[name].is_setting for name in names_in(node))

    def compare(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> Node:
        if isinstance(op, ast.Eq | ast.NotEq | ast.In | ast.NotIn):
            test = (self.equal if isinstance(op, ast.Eq | ast.NotEq) else self.member)(left, right)
            return Node("not", (test,)) if isinstance(op, ast.NotEq | ast.NotIn) else test
        if isinstance(op, ast.Is | ast.IsNot):
            raise InputError("`is` is not allowed in a formula", "Use == or !=.")
        sides = (self.typed(left, "int"), self.typed(right, "int"))
        sign = "<" if isinstance(op, ast.Lt | ast.Gt) else "<="
        return Node(sign, sides[::-1] if isinstance(op, ast.Gt | ast.GtE) else sides)

    def equal(self, left: ast.expr, right: ast.expr) -> Node:
        if isinstance(left, ast.Constant):
            left, right = right, left
        node, kind = self.check(left)
        if kind == "word" and node.op == "name":
            return self.lookup("is", node.args[0], right)
        kind = "bool" if kind == "bool" else "int"
        return Node(
            "==", (node if kind == "bool" else self.typed(left, kind), self.typed(right, kind))
        )

    def member(self, item: ast.expr, group: ast.expr) -> Node:
        if isinstance(group, ast.Tuple | ast.List | ast.Set):
            return Node("or", tuple(self.equal(item, choice) for choice in group.elts))
        return self.lookup("has", self.typed(group, "set").args[0], item)

    def lookup(self, op: str, name: str, wanted: ast.expr) -> Node:
        words = self.terms[name].words
        if isinstance(wanted, ast.Constant):
            self.check(wanted)
            word = str(wanted.value)
            if word not in words:
                raise InputError(f"{quote(name)} never has {quote(word)}", suggest(word, words))
            return Node(op, (name, word))
        other = self.typed(wanted, "word").args[0]
        shared = (word for word in words if word in self.terms[other].words)
        pairs = ((Node(op, (name, word)), Node("is", (other, word))) for word in shared)
        return Node("or", tuple(Node("and", pair) for pair in pairs))
