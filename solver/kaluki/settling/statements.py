"""Find the sentences in which a rule set's settings and shipped clauses answer an argument."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.mistakes import PARTS, Mistake, in_short, moments
from kaluki.rulesets.ruleset import RuleSet
from kaluki.settling.arguments import Argument
from kaluki.text.teaching import Passage, Teaching


class Statement(NamedTuple):
    says: str
    rests_on: tuple[str, ...] = ()  # These are settings' keys and clauses' ids.


def statements_on(argument: Argument, rules: RuleSet) -> list[Statement]:
    """Return the sentences that have a bearing. There are none if the argument cannot arise."""
    if not rules.holds(argument.only_if or "true"):
        return []
    found = list(_named(argument, argument.says, rules))
    is_all_prose = not any(
        name in rules.choices or name in argument.about for name in argument.says
    )
    if not found and is_all_prose and not argument.if_moot:
        found = list(
            _named(argument, argument.about, rules)
        )  # A house file has outdated the prose.
    said = {name for each in found for name in each.rests_on}
    deciding = rules.settings_in(argument.yes_if) + rules.settings_in(argument.no_if)
    changed = (key for key in deciding if rules.choices[key].status == "house" and key not in said)
    return found and [*found, *(_of_setting(rules, key) for key in changed if rules.matters(key))]


def _named(argument: Argument, names: Sequence[str], rules: RuleSet) -> Iterator[Statement]:
    passages, told = rules.part(Teaching).passages, set[str]()
    keys = _keys_to_say(names, rules)
    for name in names:
        if name in rules.game.mistakes:
            yield _of_mistake(rules, rules.game.mistakes[name])
        elif name in keys and name not in told:
            yield _of_setting(rules, name)
        elif name in rules.clauses:
            yield of_clause(rules, rules.clauses[name])
        elif name in passages:
            told.update(passages[name].keys)
            yield _of_passage(argument, rules, passages[name])


def _keys_to_say(names: Sequence[str], rules: RuleSet) -> list[str]:
    """Return the settings that are set, and the first in any case unless a rare rule follows."""
    bearing = [name for name in names if name not in rules.choices or rules.matters(name)]
    keys = [name for name in bearing if name in rules.choices and _is_set(rules, name)]
    has_a_rare_rule = any(rules.game.settings[key].is_optional for key in keys)
    return keys if has_a_rare_rule else [*(n for n in bearing[:1] if n in rules.choices), *keys]


def _is_set(rules: RuleSet, key: str) -> bool:
    choice, unused = rules.choices[key], rules.game.settings[key].unused
    return not choice.is_unset and not (choice.status == "stated" and choice.value is unused)


def _of_setting(rules: RuleSet, key: str) -> Statement:
    return Statement(rules.sentence(key), (key,))


def of_clause(rules: RuleSet, clause: Clause) -> Statement:
    keys = (key for key in clause.basis if key in rules.choices and rules.is_worth_showing(key))
    return Statement(rules.says(clause), (clause.id, *keys))


def _of_passage(argument: Argument, rules: RuleSet, passage: Passage) -> Statement:
    clauses = tuple(each for each in argument.about if each in rules.clauses)
    keys = (key for key in argument.about if key in rules.choices and _is_set(rules, key))
    return Statement(passage.says.replace("**", ""), passage.keys + clauses or tuple(keys))


def _of_mistake(rules: RuleSet, mistake: Mistake) -> Statement:
    until, remedy, late, fine = keys = tuple(map(mistake.key, PARTS))
    cure = mistake.remedies[rules[remedy]]
    in_time = f"If {moments()[rules[until]].in_time}, {cure[0].lower()}{cure[1:]}"
    cost = f" {rules.sentence(fine)}" if rules[fine] else ""
    return Statement(f"{in_time} Noticed later, the mistake {in_short(rules[late])}.{cost}", keys)


def why_moot(argument: Argument, rules: RuleSet) -> list[Statement]:
    """Say why an argument cannot arise, by the settings that switch its own off."""
    setting = rules.game.settings.get(argument.about[0])
    gates = rules.settings_in(argument.only_if or (setting.only_if if setting else ""))
    if argument.if_moot:
        changed = (key for key in gates if rules.choices[key].status == "house")
        return [Statement(argument.if_moot, tuple(changed))]
    return [_of_setting(rules, key) for key in gates if rules.is_worth_showing(key)]
