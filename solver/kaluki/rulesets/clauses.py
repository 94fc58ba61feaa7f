"""A clause is a sentence, and a formula that every legal case meets."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from kaluki.errors import InputError, at, quote, suggest
from kaluki.formulas.nodes import SELF, Node, node, walk
from kaluki.formulas.parse import Names, parse
from kaluki.formulas.types import BOOL, RECORD
from kaluki.wording import count, listed

_BLANK = re.compile(r"\{([\w.]+)(?: (\w[^{}]*))?\}")
CLAUSE_KEYS = ("says", "requires", "scope", "topic", "refusal")


class Clause(NamedTuple):
    id: str
    scope: str
    topic: str
    says: str
    refusal: str
    text: str
    node: Node
    # The engine relies on a fixed clause, so it cannot be replaced and reads only shipped facts.
    fixed: bool = False
    # A clause is credited through these settings, "source" (a rule file's [credit]) or "ours".
    basis: tuple[str, ...] = ()
    is_house: bool = False

    @property
    def settings(self) -> list[str]:
        """Return the keys of the settings that the clause's own formula names."""
        return sorted(part.args[0] for part in walk(self.node) if part.op == "setting")


def read_clause(id: str, table: Mapping[str, Any], scope: str, names: Names) -> Clause:
    with at("requires"):
        tree = parse(table["requires"], names, scope, BOOL).node
    return Clause(
        id=id,
        scope=scope,
        topic=table.get("topic", "house"),
        says=table["says"],
        refusal=table.get("refusal", ""),
        text=" ".join(table["requires"].split()),
        node=tree,
        fixed=table.get("fixed", False),
        basis=tuple(table.get("basis", ())),
    )


def blank_node(path: str, scope: str, names: Names) -> Node | None:
    """Return the formula for a blank such as `{before.size}`, or None if it names no fact."""
    found = SELF
    for name in path.split("."):
        field = names.field_type(scope, name) if scope else None
        if field is None or names.is_for_claims(scope, name):
            return None
        found = node("field", found, scope, name)
        scope = field.of if field.kind == RECORD else ""
    return found


def check_blanks(clause: Clause, names: Names) -> None:
    """Refuse unknown blanks. A clause's sentence may name settings, and its refusal facts too."""
    settings = list(names.setting_keys())
    for path, _ in _BLANK.findall(clause.says):
        if path not in settings:
            raise InputError(f"says: {quote(path)} cannot be filled in", suggest(path, settings))
    for path, _ in _BLANK.findall(clause.refusal):
        if path not in settings and not blank_node(path, clause.scope, names):
            hint = suggest(path, [*names.field_names(clause.scope), *settings])
            raise InputError(f"refusal: {quote(path)} cannot be filled in", hint)


def fill(sentence: str, look_up: Callable[[str], Any]) -> str:
    """Fill in the blanks of a sentence. A noun after the name is counted.

    >>> fill("{size card} worth {value}", {"size": 1, "value": 7}.get)
    '1 card worth 7'
    """

    def filled(blank: re.Match[str]) -> str:
        value = look_up(blank[1])
        if isinstance(value, frozenset):
            return " ".join(sorted(value))
        if isinstance(value, tuple):
            return listed(map(str, value))
        if isinstance(value, list):
            return " ".join(map(str, value))
        return count(value, blank[2]) if blank[2] and isinstance(value, int) else str(value)

    return _BLANK.sub(filled, sentence)
