"""Describe a case by its facts, for when no request can show it."""

from typing import Any

from kaluki.formulas.evaluate import Record
from kaluki.formulas.types import BOOL, INT, RECORD, ROW, WORD, Type
from kaluki.games.items import Item
from kaluki.operations.fields import Json
from kaluki.proofs.spaces.packs import table_in_words
from kaluki.rulesets.ruleset import RuleSet

_PLAIN = (BOOL, INT, WORD)


def facts_in_words(facts: Json) -> str:
    """Write facts on one line.

    >>> facts_in_words({"kaluki": True, "losers": 2})
    'kaluki = True, losers = 2'
    """
    return ", ".join(f"{name} = {value}" for name, value in facts.items())


def describe_case(rules: RuleSet, scope: str, case: Record) -> Json:
    """Return a case's givens and then its facts, as plain values."""
    names, shown = rules.definitions, {}
    if rules.larger_pack:
        shown["pack"] = f"that of {table_in_words([rules])} (it stays when some go out or leave)"
    for name in [*rules.game.scope(scope).givens, *names.facts(scope)]:
        declared = names.field_type(scope, name)
        is_shown = declared and declared.kind in (*_PLAIN, RECORD, ROW)
        if declared and is_shown and not names.is_for_claims(scope, name):
            shown[name] = _shown(rules, declared, case[rules.linker.fact(scope, name)])
    return shown


def _shown(rules: RuleSet, declared: Type, value: Any) -> Any:
    if declared.kind == ROW:
        items = [_record(rules, declared.of, item) for item in value]
        return (" " if declared.of == "card" else " / ").join(items) or "none"
    return _record(rules, declared.of, value) if declared.kind == RECORD else value


def _record(rules: RuleSet, scope: str, record: Record) -> str:
    if scope == "card":
        return str(record) if isinstance(record, Item) and record["exists"] else str(record["face"])
    if isinstance(record, Item):
        return str(record)
    givens = rules.game.scope(scope).givens.items()
    own = {
        name: _shown(rules, given.type, record[name])
        for name, given in givens
        if given.type.kind in _PLAIN or given.type.of == "card"
    }
    return f"({facts_in_words(own)})"
