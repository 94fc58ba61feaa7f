"""The public names are thin, typed faces on the operations and the engines."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from kaluki.operations.explaining.answers import rule_and_explain
from kaluki.operations.operation import Operation, RequestT, ResultT
from kaluki.operations.replies import Explanation
from kaluki.operations.requests import missing, request_from
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.catalogue import changes_for
from kaluki.rulesets.library import load, shipped_names
from kaluki.rulesets.ruleset import RuleSet

Rules = RuleSet | str | os.PathLike[str]
CardNames = str | Sequence[str]


def rule_sets() -> list[str]:
    """Return the names of the shipped rule sets.

    >>> rule_sets()[:3]
    ['classic', 'bicycle', 'british']
    """
    return shipped_names()


def rules(
    source: Rules, changes: Mapping[str, Any] | None = None, *, use: Sequence[str] = ()
) -> RuleSet:
    """Return a rule set by name or from a file, with any settings changed. Index it by key.

    >>> rules("classic", {"opening.count": "sum"})["opening.count"]
    'sum'
    >>> rules("classic", use=["hand-cap=80"])["score.cap"]
    80
    """
    base = source if isinstance(source, RuleSet) else load(os.fspath(source))
    return base.changed({**changes_for(use, base.game), **(changes or {})})


def ask(request: Mapping[str, Any]) -> dict[str, Any]:
    """Answer any request of the protocol. One that cannot be read raises `InputError`.

    >>> ask({"op": "best", "rules": "classic", "hand": "5H 6H 7H JK KS", "opened": True})["laid"]
    4
    """
    return dict(Oracle().ask(dict(request)))


def rule_on(
    operation: Operation[RequestT, ResultT], source: Rules, /, **arguments: object
) -> tuple[ResultT, Explanation]:
    """Check a caller's arguments as the operation's request, and rule on it."""
    request = request_from(operation.request_type, **arguments)
    if source is None:
        raise missing("rules")
    result, explanation, _ = rule_and_explain(operation, rules(source), request)
    return result, explanation
