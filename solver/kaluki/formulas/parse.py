"""Read and type-check a formula: a whitelisted part of Python's expression syntax.

Each part of the text is checked once, so reading takes time in step with its length.
"""

import ast
import re
import warnings
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from kaluki.errors import InputError, quote, suggest
from kaluki.formulas.nodes import SELF, TRUE, ZERO, Node, const, node
from kaluki.formulas.types import (
    BOOL,
    IN_WORDS,
    INT,
    NUMBER,
    RECORD,
    ROW,
    SET,
    TEST,
    TEXT,
    WORD,
    Type,
)

LONGEST_FORMULA = 1000
DEEPEST_FORMULA = 24
DEEPEST_AGGREGATES = 3
LARGEST_UNROLLED = 50_000
LARGEST_NUMBER = 1_000_000
OTHER = node("other")  # In a claim, this is the same case under a second rule set.

_ARITHMETIC: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Mod: "%"}
# Each aggregate takes these kinds of term, and gives this type.
_AGGREGATES: dict[str, tuple[tuple[str, ...], Type]] = {
    "count": ((BOOL,), NUMBER),
    "sum": ((INT,), NUMBER),
    "max": ((INT,), NUMBER),
    "min": ((INT,), NUMBER),
    "any": ((BOOL,), TEST),
    "all": ((BOOL,), TEST),
    "commonest": ((WORD, INT), NUMBER),
}
_AS_IN = "as in `count(c.wild for c in cards)`"
_HINTS = {  # The key is the kind of value that was found where it does not belong.
    ROW: f"Look at its items, {_AS_IN}.",
    RECORD: f"Name one of its fields, {_AS_IN}.",
    BOOL: f"To count where it holds, use `count`, {_AS_IN}.",
}


class Names(Protocol):
    """`Names` tells the parser what the names in a formula mean."""

    def setting_type(self, key: str) -> Type | None: ...

    def field_type(self, scope: str, name: str) -> Type | None: ...

    def is_for_claims(self, scope: str, name: str) -> bool: ...

    def setting_keys(self) -> Iterable[str]: ...

    def field_names(self, scope: str) -> Iterable[str]: ...

    def words(self, scope: str) -> Iterable[str]: ...

    def scopes_with(self, name: str) -> list[str]: ...


class Typed(NamedTuple):
    node: Node
    type: Type
    size: int = 1  # The size counts terms, with each aggregate written out over its row.


def parse(text: str, names: Names, scope: str, *kinds: str, is_claim: bool = False) -> Typed:
    """Parse a formula about a case of the scope. If kinds are given, it must be of one."""
    return _Checker(names, scope, is_claim).typed(_syntax(text), *kinds)


def _syntax(text: str) -> ast.expr:
    if len(text) > LONGEST_FORMULA:
        raise InputError(f"the formula is over the limit of {LONGEST_FORMULA} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(" ".join(text.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        column = getattr(error, "offset", None)
        place = f" at column {column}" if column else ""
        hint = (
            "Write it like `size >= 3 and kind == 'run'`: in small letters, and with == for “is”."
        )
        if " for " in text:
            hint += f" A `for` goes inside `any`, `all` or `count`, {_AS_IN}."
        raise InputError(f"the formula {quote(text)} cannot be read{place}", hint) from None


def _shown(tree: ast.expr) -> str:
    try:
        return f"{quote(ast.unparse(tree))} (column {tree.col_offset + 1})"
    except RecursionError:
        return f"the part at column {tree.col_offset + 1}"


def _combined(op: str, result: Type, *parts: Typed) -> Typed:
    size = 1 + sum([part.size for part in parts])
    return _within_limit(Typed(node(op, *[part.node for part in parts]), result, size))


def _within_limit(typed: Typed) -> Typed:
    if typed.size > LARGEST_UNROLLED:
        problem = f"written out over its rows, the formula passes the limit of {LARGEST_UNROLLED:,}"
        raise InputError(f"{problem} terms", "Move an inner aggregate into a fact of its own.")
    return typed


def _used_twice(operand: Typed) -> Typed:
    """Wrap a large operand in a nameless fact, so that it is worked out only once."""
    if operand.size > 2 and operand.node.reads_case and not operand.node.levels:
        return Typed(node("fact", SELF, operand.node), operand.type)
    return operand


class _Checker:
    def __init__(self, names: Names, scope: str, is_claim: bool) -> None:
        self.names, self.scope, self.is_claim = names, scope, is_claim
        self.items: list[tuple[str, str]] = []  # Each enclosing aggregate adds (variable, scope).
        self.depth = 0

    def typed(self, tree: ast.expr, *kinds: str) -> Typed:
        self.depth += 1
        if self.depth > DEEPEST_FORMULA:
            raise InputError(f"the formula is nested deeper than the limit of {DEEPEST_FORMULA}")
        found = self.check(tree)
        self.depth -= 1
        return self.require(found, tree, *kinds)

    def require(self, found: Typed, tree: ast.expr, *kinds: str) -> Typed:
        if kinds and found.type.kind not in kinds:
            wanted = " or ".join(IN_WORDS[kind] for kind in kinds)
            hint = _HINTS.get(found.type.kind, "")
            is_a = IN_WORDS[found.type.kind]
            raise InputError(f"{_shown(tree)} is {is_a}, where {wanted} is needed", hint)
        return found

    def check(self, tree: ast.expr) -> Typed:
        match tree:
            case ast.Name("true" | "false" as word):
                return Typed(const(word == "true"), TEST)
            case ast.Name() | ast.Attribute():
                return self.path(tree)
            case ast.Constant(bool(value)):
                return Typed(const(value), TEST)
            case ast.Constant(int(value)):
                if value > LARGEST_NUMBER:
                    raise InputError(f"a number is over the limit of {LARGEST_NUMBER:,}")
                return Typed(const(value), NUMBER)
            case ast.Constant(str(value)):
                return Typed(const(value), Type(WORD, (value,)))
            case ast.BoolOp(op, values):
                tests = [self.typed(value, BOOL) for value in values]
                return _combined("and" if isinstance(op, ast.And) else "or", TEST, *tests)
            case ast.Compare():
                return self.comparisons(tree)
            case ast.UnaryOp(ast.Not(), operand):
                return _combined("not", TEST, self.typed(operand, BOOL))
            case ast.UnaryOp(ast.USub(), operand):
                return _combined("-", NUMBER, Typed(ZERO, NUMBER), self.typed(operand, INT))
            case ast.IfExp():
                return self.choice(tree)
            case ast.BinOp(_, op, _) if type(op) in _ARITHMETIC:
                return self.arithmetic(tree)
            case ast.Call(ast.Name(name), arguments, []):
                return self.call(tree, name, arguments)
            case ast.SetComp():
                return self.aggregate("set", tree)
        hint = (
            "Formulas have and, or, not, if-else, comparisons, in, +, -, * and %, "
            f"and aggregates, {_AS_IN}. There is no division."
        )
        raise InputError(f"{_shown(tree)} is not allowed in a formula", hint)

    def path(self, tree: ast.expr) -> Typed:
        """Check a name and any fields after it, as in `size`, `run.ace` or `before.first.rank`."""
        steps: list[str] = []
        part = tree
        while isinstance(part, ast.Attribute):
            steps.insert(0, part.attr)
            part = part.value
        if not isinstance(part, ast.Name):
            raise InputError(f"{_shown(tree)} is not allowed in a formula", "Only names have dots.")
        steps.insert(0, part.id)
        found = Typed(SELF, Type(RECORD, of=self.scope))
        variables = [variable for variable, _ in self.items]
        if part.id in variables:
            level = variables.index(part.id)
            found = Typed(node("item", level), Type(RECORD, of=self.items[level][1]))
        elif (setting := self.names.setting_type(".".join(steps))) and setting.kind != TEXT:
            return Typed(node("setting", ".".join(steps)), setting)
        elif self.is_claim and part.id == "other" and len(steps) == 2:
            found = found._replace(node=OTHER)
        for taken in range(0 if found.node is SELF else 1, len(steps)):
            field_type = self.field_type(found, steps[taken])
            if field_type is None:
                raise self.unknown(tree, steps, taken, found)
            found = Typed(node("field", found.node, found.type.of, steps[taken]), field_type)
        return found

    def field_type(self, record: Typed, name: str) -> Type | None:
        found = self.names.field_type(record.type.of, name) if record.type.kind == RECORD else None
        if found is None or found.kind == TEXT:
            return None
        if not self.names.is_for_claims(record.type.of, name):
            return found
        is_offered = record.node in (SELF, OTHER) or found.kind == ROW
        return found if self.is_claim and is_offered else None

    def unknown(self, tree: ast.expr, steps: list[str], taken: int, record: Typed) -> InputError:
        if record.type.kind == RECORD and taken:
            problem = f"{_shown(tree)}: the {record.type.of} has no {quote(steps[taken])}"
            others = set(self.names.field_names(record.type.of)) - {steps[taken]}
            return InputError(problem, suggest(steps[taken], sorted(others)))
        name = ".".join(steps)
        problem = f"{_shown(tree)} is no fact or setting in the scope `{self.scope}`"
        if error := self.outside_its_row(tree, steps):
            return error
        if scopes := [each for each in self.names.scopes_with(name) if each != self.scope]:
            return InputError(problem, f"These scopes have it: {', '.join(scopes)}.")
        if name in self.names.words(self.scope):
            return InputError(f"{quote(name)} is a word, so it needs quotes: '{name}'")
        fields = [*self.names.field_names(self.scope), *self.names.setting_keys()]
        for variable, scope in self.items:
            fields += [f"{variable}.{field}" for field in self.names.field_names(scope)]
        return InputError(problem, suggest(name, [field for field in fields if field != name]))

    def outside_its_row(self, tree: ast.expr, steps: list[str]) -> InputError | None:
        """Explain a fact of each item of a row, such as `c.wild`, that no `for` has picked out."""
        *owner, field = steps
        if any(key.startswith(f"{steps[0]}.") for key in self.names.setting_keys()) or owner[1:]:
            return None
        for row in self.names.field_names(self.scope):
            try:
                items = self.names.field_type(self.scope, row)
            except InputError:
                continue  # This fact needs the very formula that is being read.
            if items and items.kind == ROW and (found := self.names.field_type(items.of, field)):
                problem = f"{_shown(tree)} does not say which {items.of} is meant"
                if picked := [variable for variable, scope in self.items if scope == items.of]:
                    return InputError(problem, f"Write `{picked[-1]}.{field}`.")
                variable = owner[0] if owner else items.of[0]
                test = f"{variable}.{field}{'' if found.kind == BOOL else ' == ...'}"
                ways = f"`any({test} for {variable} in {row})`, or use `all` or `count` likewise"
                return InputError(problem, f"To ask about each of them, write {ways}.")
        return None

    def choice(self, tree: ast.IfExp) -> Typed:
        test, then = self.typed(tree.test, BOOL), self.typed(tree.body, BOOL, INT, WORD)
        otherwise = self.typed(tree.orelse, then.type.kind)
        words = tuple(dict.fromkeys(then.type.words + otherwise.type.words))
        return _combined("if", Type(then.type.kind, words), test, then, otherwise)

    def arithmetic(self, tree: ast.BinOp) -> Typed:
        op = _ARITHMETIC[type(tree.op)]
        left, right = self.typed(tree.left, INT), self.typed(tree.right, INT)
        if op == "*" and not (left.node.is_constant or right.node.is_constant):
            raise InputError(
                f"{_shown(tree)} multiplies two facts", "Write it as `2 * a if b else a`."
            )
        if op == "%" and not right.node.is_constant:
            raise InputError(f"{_shown(tree)} divides by a fact", "Use a number or a setting.")
        if op == "%" and right.node is ZERO:
            raise InputError(f"{_shown(tree)} divides by 0")
        return _combined(op, NUMBER, left, right)

    def call(self, tree: ast.expr, name: str, arguments: list[ast.expr]) -> Typed:
        if name not in _AGGREGATES:
            hint = "Write `count(true for c in cards)`." if name == "len" else ""
            problem = f"{_shown(tree)} is not allowed in a formula: {quote(name)} is no aggregate"
            raise InputError(problem, hint or suggest(name, _AGGREGATES))
        if name in ("max", "min") and len(arguments) == 2:
            numbers = [self.typed(argument, INT) for argument in arguments]
            return _combined("larger" if name == "max" else "smaller", NUMBER, *numbers)
        if len(arguments) != 1 or not isinstance(arguments[0], ast.GeneratorExp):
            raise InputError(f"{_shown(tree)} needs one `for` over a row, {_AS_IN}")
        return self.aggregate(name, arguments[0])

    def aggregate(self, op: str, tree: ast.GeneratorExp | ast.SetComp) -> Typed:
        loop, level = tree.generators[0], len(self.items)
        if len(tree.generators) > 1 or loop.is_async or not isinstance(loop.target, ast.Name):
            hint = "To look at two rows, put one aggregate inside another."
            raise InputError(f"{_shown(tree)} needs one `for` with one plain name", hint)
        if level == DEEPEST_AGGREGATES:
            raise InputError(f"aggregates are nested deeper than the limit of {DEEPEST_AGGREGATES}")
        if loop.target.id in ("true", "false", *(variable for variable, _ in self.items)):
            raise InputError(f"{_shown(loop.target)} is in use already", "Pick another name.")
        row = self.typed(loop.iter, ROW)
        self.items.append((loop.target.id, row.type.of))
        term = self.typed(tree.elt, *((WORD,) if op == "set" else _AGGREGATES[op][0]))
        tests = [self.typed(test, BOOL) for test in loop.ifs]
        self.items.pop()
        condition = _combined("and", TEST, *tests) if tests else Typed(TRUE, TEST)
        # `commonest` may have to compare each item with every other.
        each = term.size + condition.size + (row.type.slots if op == "commonest" else 0)
        result = Type(SET, term.type.words) if op == "set" else _AGGREGATES[op][1]
        tree_node = node(op, row.node, level, term.node, condition.node)
        return _within_limit(Typed(tree_node, result, row.type.slots * each))

    def comparisons(self, tree: ast.Compare) -> Typed:
        tests, left_tree, left = [], tree.left, self.typed(tree.left)
        for op, right_tree in zip(tree.ops, tree.comparators, strict=True):
            if isinstance(op, ast.Is | ast.IsNot):
                raise InputError("`is` is not allowed in a formula", "Use == or !=.")
            is_last = right_tree is tree.comparators[-1]
            if isinstance(op, ast.In | ast.NotIn):
                if not is_last:
                    raise InputError(f"{_shown(tree)} goes on after `in`", "Join tests with `and`.")
                test = self.membership(left, left_tree, right_tree)
            else:
                right = self.typed(right_tree) if is_last else _used_twice(self.typed(right_tree))
                test = self.comparison(op, left, left_tree, right, right_tree)
                left_tree, left = right_tree, right
            is_negated = isinstance(op, ast.NotEq | ast.NotIn)
            tests.append(_combined("not", TEST, test) if is_negated else test)
        return _combined("and", TEST, *tests) if len(tests) > 1 else tests[0]

    def comparison(
        self, op: ast.cmpop, left: Typed, left_tree: ast.expr, right: Typed, right_tree: ast.expr
    ) -> Typed:
        if isinstance(op, ast.Eq | ast.NotEq):
            return self.equality(left, left_tree, right, right_tree)
        left, right = self.require(left, left_tree, INT), self.require(right, right_tree, INT)
        if isinstance(op, ast.Gt | ast.GtE):
            left, right = right, left
        return _combined("<" if isinstance(op, ast.Lt | ast.Gt) else "<=", TEST, left, right)

    def equality(
        self, left: Typed, left_tree: ast.expr, right: Typed, right_tree: ast.expr
    ) -> Typed:
        if left.node.op == "const":
            left, left_tree, right, right_tree = right, right_tree, left, left_tree
        if self.require(left, left_tree, BOOL, INT, WORD).type.kind == WORD:
            return _combined("same", TEST, left, self.word_of(left, left_tree, right, right_tree))
        return _combined("==", TEST, left, self.require(right, right_tree, left.type.kind))

    def membership(self, item: Typed, item_tree: ast.expr, tree: ast.expr) -> Typed:
        if isinstance(tree, ast.Tuple | ast.List | ast.Set):
            item = _used_twice(item)
            tests = [self.equality(item, item_tree, self.typed(each), each) for each in tree.elts]
            return _combined("or", TEST, *tests)
        group = self.typed(tree, SET)
        return _combined("has", TEST, group, self.word_of(group, tree, item, item_tree))

    def word_of(self, owner: Typed, owner_tree: ast.expr, word: Typed, tree: ast.expr) -> Typed:
        """Check a word that is compared with a word or a set. The rank '7' may be written as 7."""
        if word.node.op != "const":
            return self.require(word, tree, WORD)
        text, words = str(word.node.args[0]), owner.type.words
        if text not in words:
            spelled = re.sub("^T(?=.?$)", "10", text.upper())
            nearest = spelled if spelled in words else ""
            hint = f"Did you mean {quote(nearest)}?" if nearest else suggest(text, words)
            raise InputError(f"{_shown(owner_tree)} never has {quote(text)}", hint)
        return Typed(const(text), Type(WORD, (text,)))
