"""Find the unusual rules that make a ruling what it is, by trying it without each."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from kaluki.errors import InputError, Undecided
from kaluki.operations.explaining.grounds import ground_of_setting
from kaluki.operations.replies import Ground
from kaluki.rulesets.library import shipped_base
from kaluki.rulesets.ruleset import RuleSet


def _usual_values(rules: RuleSet) -> dict[str, Any]:
    """Return the usual value of each rare setting that is on, and each that the house changed."""
    base, usual = shipped_base(rules) or rules, {}
    for key, setting in rules.game.settings.items():
        value = rules.choices[key].value
        if value != base.choices[key].value:
            usual[key] = base.choices[key].value
        elif setting.is_optional and not rules.is_idle(key):
            usual[key] = setting.unused
    return {key: value for key, value in usual.items() if rules.matters(key)}


def unusual_grounds(
    rules: RuleSet, keys: Collection[str], rules_otherwise: Callable[[RuleSet], bool]
) -> Iterator[Ground]:
    """Yield the unusual settings without which the ruling differs, or the case cannot arise."""
    for key, value in rules.part(_usual_values).items():
        if key in keys:
            without = rules.changed({key: value})
            try:
                differs = rules_otherwise(without)
            except InputError:
                differs = True
            except Undecided:
                continue
            if differs:
                yield ground_of_setting(rules, key)
