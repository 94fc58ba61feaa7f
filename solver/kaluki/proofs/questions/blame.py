"""Find which rules are to blame for a problem that lint has found. The user's own come first."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from kaluki.proofs.encoding.logic import Test
from kaluki.proofs.questions.inquiry import Inquiry
from kaluki.proofs.spaces.packs import as_written, sizes_using
from kaluki.rulesets.catalogue import as_used
from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.definitions import shipped_definitions
from kaluki.rulesets.graph import SETTING, clause_vertex, fact_vertex
from kaluki.rulesets.library import shipped_base
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import Choice
from kaluki.wording import listed

_SMALL_GROUP = 3


class Culprit(NamedTuple):
    kind: str  # It is `clause`, `fact` or `setting`.
    name: str


def own_settings(rules: RuleSet) -> dict[str, Choice]:
    """Map each setting that differs from the shipped base rule set to the base's choice."""
    base = shipped_base(rules)
    theirs = base.choices if base else {}
    return {key: each for key, each in theirs.items() if each.value != rules.choices[key].value}


def own_named_rules(rules: RuleSet) -> dict[str, list[str]]:
    """Group the user's own settings under the names by which a rule file would use them."""
    return as_used(rules.game, {key: rules.choices[key].value for key in own_settings(rules)})


def own_clauses(rules: RuleSet, scope: str) -> list[Clause]:
    """List the clauses that the user wrote, and those that their named rules switched on."""
    settings = rules.game.settings
    rare = {key for key in own_settings(rules) if settings[key].is_optional}
    switched_on = [clause for clause in rules.scope(scope).active if rare & set(clause.basis)]
    return [c for c in rules.house_clauses.values() if c.scope == scope] + switched_on


def _suspects(rules: RuleSet, scope: str) -> list[Culprit]:
    reached, shipped = set(rules.graph.reach([f"scope.{scope}"])), shipped_definitions(rules.game)
    clauses = [c for c in rules.house_clauses.values() if clause_vertex(c.scope, c.id) in reached]
    facts = [
        fact
        for key, fact in rules.definitions.house_facts.items()
        if fact_vertex(*key) in reached and shipped.field_type(*key)
    ]
    return [
        *(Culprit("setting", key) for key in own_settings(rules) if SETTING + key in reached),
        *(Culprit("clause", clause.id) for clause in clauses),
        *(Culprit("fact", fact.label) for fact in facts),
    ]


def _without(rules: RuleSet, culprits: Sequence[Culprit]) -> RuleSet:
    before = own_settings(rules)
    undone = {name: before[name] for kind, name in culprits if kind == "setting"}
    definitions = rules.definitions.without(name for kind, name in culprits if kind != "setting")
    return replace(rules, choices={**rules.choices, **undone}, definitions=definitions)


def _fewest(
    rules: RuleSet, suspects: list[Culprit], is_met: Callable[[RuleSet], bool]
) -> list[Culprit]:
    """Return suspects that between them keep a need from being met, with none to spare."""

    def is_met_with_only(kept: Sequence[Culprit]) -> bool:
        return is_met(_without(rules, [each for each in suspects if each not in kept]))

    if not (suspects and is_met_with_only([])):
        return []
    needed = suspects
    for suspect in suspects:
        rest = [each for each in needed if each != suspect]
        if rest and not is_met_with_only(rest):
            needed = rest
    return needed


def settings_behind(rules: RuleSet, is_met: Callable[[RuleSet], bool]) -> list[Culprit]:
    """Return the user's settings that are to blame for a fault that is found without Z3."""
    return _fewest(rules, [Culprit("setting", key) for key in own_settings(rules)], is_met)


def own_culprits(
    rules: RuleSet,
    scope: str,
    is_met: Callable[[Inquiry], bool],
    asked_of: Callable[[RuleSet], object] = lambda rules: None,
) -> list[Culprit]:
    """Return the user's additions, in any scope, that between them keep a need from being met.

    A setting that changes what is `asked_of` the rules, as the size of a deal does, is suspect too.
    """
    players, rules = sizes_using([rules])[0], as_written(rules)
    settings = (Culprit("setting", key) for key in own_settings(rules))
    asking = [each for each in settings if asked_of(_without(rules, [each])) != asked_of(rules)]
    suspects = list(dict.fromkeys([*asking, *_suspects(rules, scope)]))
    return _fewest(
        rules, suspects, lambda fewer: is_met(Inquiry(scope, [fewer.for_players(players)]))
    )


def conflict(inquiry: Inquiry, sought: Test) -> list[str]:
    """Return a smallest group of clauses that leaves no case. Fixed clauses are always assumed."""
    clauses, holds = inquiry.rule_sets[0].scope(inquiry.scope).clauses, inquiry.holds[0]
    fixed = [test for id, test in holds.items() if clauses[id].fixed]
    suspects = [id for id in holds if not clauses[id].fixed]

    def clashes(group: Sequence[str]) -> bool:
        return not inquiry.solver.find(sought, *fixed, *(holds[id] for id in group))

    needed = list(suspects)
    for id in suspects:
        if clashes(rest := [each for each in needed if each != id]):
            needed = rest
    sizes = range(1, min(len(needed), _SMALL_GROUP + 1))
    smaller = (group for size in sizes for group in combinations(suspects, size))
    return list(next(filter(clashes, smaller), needed))


def naming(rules: RuleSet, blamed: Sequence[Culprit], verb: str) -> str:
    """End a sentence by naming the culprits. A setting goes by its named rule, if it has one."""
    called = {
        key: name for name, keys in own_named_rules(as_written(rules)).items() for key in keys
    }
    names: dict[str, str] = {}
    for kind, name in blamed:
        shown = called.get(name, name) if kind == "setting" else name
        names.setdefault(shown.partition("=")[0], f"`{shown}`")
    if len(names) > 1:
        return f": {listed(names.values())} conflict"
    return f": {listed(names.values())} {verb}s it" if names else ""
