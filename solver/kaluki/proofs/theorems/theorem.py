"""Load the theorems in `rules/theorems`."""

import json
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from kaluki.files import bundled
from kaluki.rulesets.library import shipped_base
from kaluki.rulesets.ruleset import RuleSet


class Theorem(NamedTuple):
    id: str
    says: str
    claim: str = ""
    example: str = ""  # In place of a claim, a theorem may say that some case is like this.
    given: str = "legal"
    scope: str = "meld"
    rules: tuple[str, ...] = ()
    other: str = ""
    changes: Mapping[str, Any] = {}
    refuted_by: Mapping[str, Any] = {}  # The theorem fails under this rule file, if any.

    @property
    def statement(self) -> str:
        return self.example or self.claim

    @property
    def refutation(self) -> list[str]:
        """Return the lines of a rule file under which the theorem is false."""
        return list(_lines(self.refuted_by, ""))


def own_claim(claim: str, given: str, scope: str) -> Theorem:
    return Theorem("claim", " ".join(claim.split()), claim, given=given, scope=scope)


def _lines(table: Mapping[str, Any], path: str) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _lines(value, f"{path}{key}.")
        else:
            yield f"{path}{key} = {json.dumps(value)}"


@cache
def shipped(game: str) -> list[Theorem]:
    text = (bundled("rules") / "theorems" / f"{game}.toml").read_text(encoding="utf-8")
    theorems = []
    for id, table in tomllib.loads(text)["theorem"].items():
        rules, changes = tuple(table.pop("rules", ())), table.pop("with", {})
        theorems.append(Theorem(id, **table, rules=rules, changes=changes))
    return theorems


def theorems_for(rules: RuleSet) -> list[Theorem]:
    """List the theorems for these rules. A house file gets those of the rule set it extends."""
    base = shipped_base(rules)
    return [t for t in shipped(rules.game.name) if not t.rules or (base and base.name in t.rules)]
