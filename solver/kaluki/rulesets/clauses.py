"""Clauses and formulas as data: reading one, and filling in its sentences."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from kaluki.errors import InputError, at, quote, suggest
from kaluki.rulesets.formula import Node, Term, names_in, parse
from kaluki.wording import count

_BLANK = re.compile(r"\{([\w.]+)(?: (\w+))?\}")
CLAUSE_KEYS = ("says", "requires", "scope", "topic", "refusal")


class Clause(NamedTuple):
    """A condition on moves, or a formula that the engine reckons with."""

    id: str
    scope: str
    topic: str
    says: str
    refusal: str
    text: str
    node: Node
    settings: tuple[str, ...]
    fixed: bool = False  # the engine's shapes depend on it, so no rule file may replace it
    basis: str = ""  # "source", "ours" or a setting, where its formula does not show its standing
    is_house: bool = False
    is_test: bool = True  # it gives yes or no, as every clause does; a formula may give a number


def read_clause(id: str, table: Mapping[str, Any], terms: Mapping[str, Term]) -> Clause:
    key = "equals" if "equals" in table else "requires"
    expect = table.get("type", "int") if key == "equals" else "bool"
    with at(key):
        node = parse(table[key], terms, expect)
    for part in ("says", "refusal"):
        for name, _ in _BLANK.findall(table.get(part, "")):
            if name not in terms or (part == "says" and not terms[name].is_setting):
                known = [n for n, term in terms.items() if term.is_setting or part == "refusal"]
                raise InputError(f"{part}: {quote(name)} cannot be filled in", suggest(name, known))
    return Clause(
        id=id,
        scope=table["scope"],
        topic=table.get("topic", "house"),
        says=table["says"],
        refusal=table.get("refusal", ""),
        text=" ".join(table[key].split()),
        node=node,
        settings=tuple(sorted(name for name in names_in(node) if terms[name].is_setting)),
        fixed=table.get("fixed", False),
        basis=table.get("basis", ""),
        is_test=expect == "bool",
    )


def fill(sentence: str, look_up: Callable[[str], Any]) -> str:
    """Fill in blanks; a noun after the name is counted.

    >>> fill("{size card} worth {value}", {"size": 1, "value": 7}.get)
    '1 card worth 7'
    """

    def filled(blank: re.Match[str]) -> str:
        value = look_up(blank[1])
        if isinstance(value, set | frozenset):
            return " ".join(sorted(value))
        return count(value, blank[2]) if blank[2] and isinstance(value, int) else str(value)

    return _BLANK.sub(filled, sentence)
