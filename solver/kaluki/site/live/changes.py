"""Handle the readings that a reader has switched. Each holds only for the rule sets it names."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import as_typed, read_change
from kaluki.site.live.controls import chip
from kaluki.site.live.markup import Html
from kaluki.wording import listed


class SwitchedReading(NamedTuple):
    rule_sets: Sequence[str]  # If none is named, it holds for every rule set with the setting.
    key: str
    value: Any
    text: str

    def is_for(self, rules: RuleSet) -> bool:
        return rules.name in self.rule_sets if self.rule_sets else self.key in rules.game.settings


def change_text(rule_sets: Iterable[str], key: str, value: Any) -> str:
    return f"{'|'.join(rule_sets)}:{key}={as_typed(value)}"


def read_switched_reading(text: str) -> SwitchedReading:
    """Read a switched reading from the text that `change_text` writes.

    >>> read_switched_reading("a|b:run.ace=low")[:3]
    (['a', 'b'], 'run.ace', 'low')
    """
    names = text.partition("=")[0].rpartition(":")[0]
    key, value = read_change(text.removeprefix(f"{names}:"))
    return SwitchedReading(names.split("|") if names else [], key, value, text)


def changes_to(rules: RuleSet, changes: Iterable[SwitchedReading]) -> dict[str, Any]:
    return {each.key: each.value for each in changes if each.is_for(rules)}


def change_chips(rule_sets: Sequence[RuleSet], changes: Sequence[SwitchedReading]) -> list[Html]:
    """Draw a chip for each switched reading that is in force."""
    chips = []
    for change in changes:
        named = filter(change.is_for, rule_sets)
        changed = [each for each in named if changes_to(each, changes)[change.key] == change.value]
        if changed:
            says = changed[0].changed({change.key: change.value}).sentence(change.key)
            who = listed(rules.title for rules in changed)
            chips.append(chip(f"Changed in {who}: {says}", "unchange", change.text))
    return chips
