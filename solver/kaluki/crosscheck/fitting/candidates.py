"""List the house rules that a program might be playing by."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from kaluki.errors import InputError
from kaluki.games.stops.sequences import board
from kaluki.operations.interview.questions import question_bank
from kaluki.rulesets.catalogue import catalogue
from kaluki.rulesets.library import shipped, shipped_names
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.structures import KITTY, POKER, read_compartment

Changes = dict[str, Any]
BOARD = "board.compartments"
ROUND_NUMBERS = (1, *range(5, 101, 5))


def known_changes(rules: RuleSet) -> list[Changes]:
    """Return the changes of rules that somebody is known to play by.

    Other values are left out, since a program that needs one more point to open just has a bug.
    """
    found: list[Changes] = []
    for changes in (*readings(rules), *_named_rules(rules), *_other_values(rules)):
        if changes not in found:
            found.append(changes)
    return found


def readings(rules: RuleSet) -> Iterator[Changes]:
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
        yield from filter(None, (_with_what_it_brings(rules, each, key) for each in others))


def _with_what_it_brings(rules: RuleSet, other: RuleSet, key: str) -> Changes | None:
    """Return another rule set's value for a key, with the settings that it switches on.

    Opening by contract, for example, brings the list of contracts. Return None if it brings none.
    """
    settings = rules.game.settings
    turn_on_it = (each for each in settings if key in settings[each].only_if)
    brought = [each for each in turn_on_it if other.matters(each) and not rules.matters(each)]
    return {each: other.choices[each].value for each in (key, *brought)} if brought else None


def amounts(rules: RuleSet) -> dict[str, Sequence[int]]:
    """Return the range of each setting that counts points or money, and so takes round numbers."""
    ranges = {key: setting.range for key, setting in rules.game.settings.items() if setting.range}
    least, most = ROUND_NUMBERS[0], ROUND_NUMBERS[-1]
    return {key: ends for key, ends in ranges.items() if ends[0] <= least and most <= ends[1]}


def compartments_paid(answers: Iterable[object]) -> list[str]:
    claims = (each.get("claims") for each in answers if isinstance(each, dict))
    return sorted({name for each in claims if isinstance(each, dict) for name in each})


def board_of_names(rules: RuleSet, known: Iterable[Changes], paid: list[str]) -> Changes | None:
    """Return a board made of the names that a program paid, if no known board has them all."""
    if not paid or BOARD not in rules.game.settings:
        return None
    boards = (board(rules.changed(each)) for each in ({}, *known) if not each or BOARD in each)
    if any({*paid} <= {compartment.name for compartment in each} for each in boards):
        return None
    entries = [*filter(None, map(_compartment_named, paid)), POKER, KITTY]
    try:
        return {BOARD: rules.game.setting(BOARD).read(entries)}
    except InputError:
        return None


def _compartment_named(name: str) -> str | None:
    """Return the entry of a board that a name such as `JD`, `QKH` or `8910` stands for."""
    if not (found := re.fullmatch(r"((?:10|[2-9AJQK])+)([CDHS]?)", name)):
        return None
    cards = " ".join(rank + found[2] for rank in re.findall("10|.", found[1]))
    entry = name if cards == name else f"{name}: {cards}"
    try:
        return read_compartment(entry) and entry
    except InputError:
        return None


def is_playable(rules: RuleSet) -> bool:
    """Tell whether no needed list is empty, as the contracts of an opening by contract may be."""
    needed = (key for key, setting in rules.game.settings.items() if not setting.is_optional)
    return not any(rules[key] == () and rules.matters(key) for key in needed)
