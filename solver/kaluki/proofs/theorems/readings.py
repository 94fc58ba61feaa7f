"""List the ways in which a source can be read, as far as they bear on some formulas."""

from collections.abc import Iterable
from itertools import product

from kaluki.rulesets.ruleset import RuleSet


def open_choices(rules: RuleSet, scope: str, formulas: Iterable[str]) -> dict[str, list[object]]:
    """Return the values of each open question and stated option, with the default first."""
    named = (vertex for text in formulas for vertex in rules.named_in(text, scope))
    reached = {key for vertex in named for key in rules.graph.settings(vertex)}
    return {
        key: [choice.value, *choice.others]
        for key, choice in rules.choices.items()
        if key in reached and choice.others
    }


def readings(rules: RuleSet, scope: str, formulas: Iterable[str]) -> list[RuleSet]:
    """Return the rules under each combination of `open_choices`, starting with the defaults."""
    choices = open_choices(rules, scope, formulas)
    combinations = (zip(choices, values, strict=True) for values in product(*choices.values()))
    return [
        rules.changed({key: value for key, value in each if value != rules.choices[key].value})
        for each in combinations
    ]
