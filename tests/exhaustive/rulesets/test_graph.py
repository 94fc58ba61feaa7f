"""`compare` misses no change of a setting."""

from functools import cache

import pytest

from helpers import CASES
from kaluki.proofs.questions.compare import RuleSetComparison
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.game import game_named, index
from kaluki.rulesets.library import load, shipped_names
from selfplay import play

OTHER_LISTS = {
    "contract.deals": [[10, 2, 0]],
    "cards.order": ["K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2", "A"],
    "pack.by_players": [[3, 3, 6]],
    "value.ranks": ["2-9: 5"],
    "set.sizes": [4],
    "run.sizes": [3, 5],
    "discard.barred": ["K"],
    "board.compartments": ["AS", "poker", "kitty"],
}


def other_values(rules, key):
    """Return every other choice, or a number's next value, the ends of its range and its words."""
    setting, own = rules.game.settings[key], rules.choices[key].value
    if setting.structure:
        return [OTHER_LISTS[key]]
    values = [*setting.neighbours(own), *(setting.range or ()), *setting.sentences]
    return [value for value in dict.fromkeys(values) if value != own]


def changes():
    """Pair each setting with its game's first rule set, and with the first in which it matters."""
    for game in index():
        rule_sets = [load(name) for name in shipped_names(game)]
        for key, setting in game_named(game).settings.items():
            bearing = next((rules for rules in rule_sets if rules.matters(key)), rule_sets[0])
            is_read = not (setting.is_assumption or setting.is_unchecked)
            if key.startswith("mistake.") and not key.startswith("mistake.misdeal."):
                continue  # The same code makes and reads the other mistakes' settings.
            for rules in dict.fromkeys([rule_sets[0], bearing] if is_read else []):
                yield pytest.param(rules, key, id=f"{rules.name}-{key}")


@cache
def rulings(rules):
    """Put every case of the game to these rules, and let bots play two hands."""
    oracle, names = Oracle({rules.name: rules}), shipped_names(rules.game.name)
    requests = [case["request"] for case in CASES if case["request"]["rules"] in names]
    replies = [
        oracle.answer({**request, "rules": rules.name, "with": {}, "explain": False})
        for request in requests
    ]
    for reply in replies:
        reply.pop("broken", None)  # A clause may add a second reason, and decide nothing.
    table = play(rules, 3, seed=1, hands=2, wild=0)
    return replies, table.record.partition("\ndeal\n")[2]


@pytest.mark.parametrize(("rules", "key"), list(changes()))
def test_any_change_of_a_setting_shows_in_compare_or_changes_nothing(rules, key):
    for value in other_values(rules, key):
        changed = rules.changed({key: value})
        differences = RuleSetComparison(rules, changed).differences()
        if not any(key in difference["settings"] for difference in differences):
            assert list(RuleSetComparison(rules, changed).differences()) == [], value
            assert rulings(changed) == rulings(rules), value
