"""Write a query as an SMT-LIB file that a person can read, and that any solver can check."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import z3

from kaluki.formulas.nodes import Node
from kaluki.proofs.encoding.bits import Bits
from kaluki.proofs.encoding.formulas import SymbolicRecord, SymbolicRow
from kaluki.proofs.encoding.logic import Test
from kaluki.proofs.encoding.solver import Unknown
from kaluki.proofs.encoding.symbolic_words import SymbolicWord
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.ruleset import RuleSet

_WIDTH = 100
_MOST_WORDS_LISTED = 14


class Definition(NamedTuple):
    name: str
    value: Any
    means: str


Assertion = tuple[str, Sequence[Test]]  # The text becomes a comment above the tests.


def comment(text: str) -> str:
    """Write text as a comment. Its own line breaks are dropped, so none of it becomes a command."""
    lines = textwrap.wrap(" ".join(text.split()), _WIDTH - 2, break_on_hyphens=False)
    return "\n".join(f"; {line}" for line in lines)


def definitions(rule_sets: Sequence[RuleSet], scope: str, case: SymbolicRecord) -> list[Definition]:
    """List the givens, facts and clauses that have been encoded, with inner records first."""
    seen = set[SymbolicRecord]()

    def inside(scope: str, record: Any, name: str) -> Iterator[Definition]:
        if isinstance(record, SymbolicRow):
            for number, (_, item) in enumerate(record.entries, 1):
                yield from inside(scope, item, f"{name.removesuffix('s')}{number}")
        if not isinstance(record, SymbolicRecord) or record in seen:
            return
        seen.add(record)
        givens, named = rule_sets[0].game.scope(scope).givens, _named_formulas(rule_sets, scope)
        for key, value in list(record.items()):
            if key in named:
                yield Definition(f"{name}.{named[key][0]}", value, named[key][1])
            elif key in givens:
                yield from inside(givens[key].type.of, value, f"{name}.{key}")
                yield Definition(f"{name}.{key}", value, givens[key].means)

    return list(inside(scope, case, scope))


def _named_formulas(rule_sets: Sequence[RuleSet], scope: str) -> dict[Node, tuple[str, str]]:
    """Map each fact and clause to its name and its meaning."""
    named = {}
    for rules, prefix in reversed(list(zip(rule_sets, ("", "other."), strict=False))):
        for fact in rules.definitions.facts(scope).values():
            means = f"{fact.means or fact.name}: {fact.text}"
            named[rules.linker.fact(scope, fact.name)] = prefix + fact.name, means
        linked = rules.scope(scope)
        named[linked.legal] = prefix + LEGAL, "every clause is met"
        for clause in linked.active:
            means = f"{rules.says(clause)} As a formula: {clause.text}"
            named[linked.nodes[clause.id]] = f"{prefix}clause.{clause.id}", means
    return named


class _Command(NamedTuple):
    name: str
    text: str
    body: str = ""


class _ScriptWriter:
    """A script writer writes each named term once, and refers to it by name after that."""

    def __init__(self) -> None:
        self.commands: list[_Command] = []
        self._names: dict[int, tuple[Any, Any]] = {}  # A term's id leads to it and to its name.
        self._taken = Counter[str]()

    def written(self, term: Any) -> str:
        term = z3.BoolVal(term) if type(term) is bool else term
        return str(z3.substitute(term, *self._names.values()).sexpr())

    def add(self, each: Unknown | Definition) -> None:
        term, coding = _term_and_coding(each.value)
        if term is None or term.get_id() in self._names:
            return
        name, sort = self._unique(each.name), term.sort().sexpr()
        if isinstance(each, Unknown):
            body, command = "", f"(declare-const {name} {sort})"
        else:
            body = self.written(term)
            command = f"(define-fun {name} () {sort}\n{textwrap.indent(body, '  ')})"
        said = comment(" ".join(filter(None, (each.means, coding))))
        self.commands.append(_Command(name, f"{said}\n{command}".lstrip(), body))
        self._names[term.get_id()] = term, z3.Const(name, term.sort())

    def _unique(self, wanted: str) -> str:
        name = re.sub(r"[^A-Za-z0-9_.-]", "_", wanted)
        self._taken[name] += 1
        return name if self._taken[name] == 1 else f"{name}~{self._taken[name]}"

    def used_by(self, texts: Sequence[str]) -> list[str]:
        wanted, kept = set(_symbols(" ".join(texts))), []
        for command in reversed(self.commands):
            if command.name in wanted:
                wanted.update(_symbols(command.body))
                kept.append(command.text)
        return kept[::-1]


def _symbols(text: str) -> list[str]:
    return re.findall(r"[^\s()]+", text)


def _term_and_coding(value: Any) -> tuple[Any, str]:
    """Return a value's Z3 term and a note on how to read it. Constants and rows have no term."""
    if isinstance(value, SymbolicWord):
        words = ", ".join(value.words)
        is_short = len(value.words) <= _MOST_WORDS_LISTED
        return _term_and_coding(value.index)[0], f"(from 0: {words})" if is_short else ""
    if isinstance(value, Bits):
        return value.term, f"(the bits are this, less {value.low})" if value.low else ""
    return (value if z3.is_expr(value) else None), ""


def script(named: Sequence[Unknown | Definition], assertions: Sequence[Assertion]) -> list[str]:
    writer = _ScriptWriter()
    for each in named:
        writer.add(each)
    bodies, blocks = [], []
    for about, tests in assertions:
        written = [writer.written(test) for test in tests if test is not True]
        bodies += written
        if written:
            blocks.append("\n".join([comment(about), *(f"(assert {each})" for each in written)]))
    return [*writer.used_by(bodies), *blocks]


def file_text(about: Sequence[str], status: str, parts: Sequence[str]) -> str:
    top = ["(set-info :smt-lib-version 2.6)", "(set-logic QF_BV)", f"(set-info :status {status})"]
    heading = "\n".join(map(comment, about))
    return "\n\n".join([heading, "\n".join(top), *parts, "(check-sat)"]) + "\n"
