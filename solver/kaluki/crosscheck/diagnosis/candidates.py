"""List the house rules that a program might be playing by."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from kaluki.operations.interview.questions import question_bank
from kaluki.rulesets.catalogue import catalogue
from kaluki.rulesets.library import shipped, shipped_names
from kaluki.rulesets.ruleset import RuleSet

Changes = dict[str, Any]


@lru_cache(maxsize=32)
def candidates(rules: RuleSet) -> list[Changes]:
    """Return the changes that somebody plays by. An opening of one point more is just a bug."""
    found: list[Changes] = []
    for changes in (*_other_readings(rules), *_named_rules(rules), *_other_values(rules)):
        is_new = any(value != rules.choices[key].value for key, value in changes.items())
        if is_new and changes not in found:
            found.append(changes)
    return found


def _other_readings(rules: RuleSet) -> Iterator[Changes]:
    for key, choice in rules.choices.items():
        yield from ({key: value} for value in choice.others)


def _named_rules(rules: RuleSet) -> Iterator[Changes]:
    for rule in catalogue(rules.game).values():
        yield from map(rule.changes, (None, *rule.also_played))


def _other_values(rules: RuleSet) -> Iterator[Changes]:
    others = [*map(shipped, shipped_names(rules.game.name))]
    house = question_bank(rules.game).choices
    for key, setting in rules.game.settings.items():
        known = [
            value
            for each in (rules, *others)
            if each.matters(key)
            for value in (each.choices[key].value, *each.choices[key].others)
        ]
        words = () if setting.is_optional else setting.sentences
        yield from ({key: value} for value in dict.fromkeys([*known, *words, *house.get(key, ())]))


def is_playable(rules: RuleSet) -> bool:
    """Tell whether no needed list is empty, as the contracts of an opening by contract may be."""
    needed = (key for key, setting in rules.game.settings.items() if not setting.is_optional)
    return not any(rules[key] == () and rules.matters(key) for key in needed)
