"""Shorthand for declaring facts. A number runs from 0 to its `high`."""

from collections.abc import Mapping

from kaluki.rulesets.formula import Term

Scope = Mapping[str, Term]


def flag(means: str) -> Term:
    return Term("bool", means)


def number(high: int, means: str) -> Term:
    return Term("int", means, high)


def word(words: tuple[str, ...], means: str) -> Term:
    return Term("word", means, words=words)


def group(words: tuple[str, ...], means: str) -> Term:
    return Term("set", means, words=words)


def text(means: str) -> Term:
    return Term("text", means)


def nested(prefix: str, scope: Scope) -> Scope:
    return {f"{prefix}.{name}": term for name, term in scope.items()}
