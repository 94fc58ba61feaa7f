"""Pick out the parts of a rule set that go into a goal's key.

A key holds the formulas and the settings that are linked into them. It holds no rule set's name,
so a family's file shares each finding that it does not bear on.
"""

from collections.abc import Container, Iterable
from functools import lru_cache

from kaluki.digests import digest
from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.definitions import shipped_definitions
from kaluki.rulesets.facts import Fact
from kaluki.rulesets.graph import SETTING, clause_vertex, fact_vertex
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.scopes import ScopeFile

# Each scope has an operation that shows its cases. No request poses those of any other scope.
OPERATION_OF_SCOPE = {
    **{scope: scope for scope in ("meld", "opening", "layoff", "swap", "turn", "score")},
    "draw": "turn",
    **dict.fromkeys(("standing", "buyin", "settlement"), "score"),
    **dict.fromkeys(("lead", "follow", "claim"), "stops"),
    **dict.fromkeys(("call", "move", "spare", "bet"), "referee"),
}


def bearing_on(rules: RuleSet, scope: str, formulas: Iterable[str]) -> object:
    """Return all of the rules that a search of this scope, for these formulas, can depend on."""
    reached = _reached(rules, scope, formulas)
    scopes = {vertex.split(".")[1] for vertex in reached if vertex.startswith(("fact.", "scope."))}
    keys = (key for key in rules.game.settings if SETTING + key in reached)
    written = _formulas_of(rules, scopes), _house_formulas(rules, reached)
    return *written, _values_of(rules, keys), _tables_of(rules)


def whole_game(rules: RuleSet) -> object:
    """Return all of the rules that can change a ruling or the course of a game."""
    formulas = _formulas_of(rules, rules.game.scopes + rules.game.items)
    return formulas, _house_formulas(rules), _values_of(rules, rules.game.settings)


def _tables_of(rules: RuleSet) -> object:
    """Return the usual number of players, and the pack of each table if not all have the same."""
    packs = {players: rules.table_pack(players) for players in rules.table_sizes}
    return rules.usual_players, list(packs.items()) if any(packs.values()) else []


def _values_of(rules: RuleSet, keys: Iterable[str]) -> dict[str, object]:
    """Return each value as it is written and as it is used, and what can switch it off."""
    values: dict[str, object] = {}
    for key in keys:
        choice, setting = rules.choices[key], rules.game.settings[key]
        gives_way_to = setting.gives_way_to if choice.may_give_way else []
        values[key] = choice.value, rules[key], setting.only_if, gives_way_to
    return values


def _reached(rules: RuleSet, scope: str, formulas: Iterable[str]) -> set[str]:
    starts = [f"scope.{scope}"]
    starts += [vertex for text in formulas for vertex in rules.named_in(text, scope)]
    starts += rules.named_in(rules.game.scope(scope).possible, scope)
    # A case that no request poses is described by all its facts.
    facts = rules.definitions.facts(scope).items()
    starts += [fact_vertex(scope, name) for name, fact in facts if not fact.claims_only]
    if op := OPERATION_OF_SCOPE.get(scope):
        starts += [f"operation.{op}", *(SETTING + key for key in rules.graph.limits(op))]
    # The engine and Z3 also read the shipped facts that a rule file has replaced.
    return {*rules.graph.reach(starts), *shipped_definitions(rules.game).graph.reach(starts)}


def _formulas_of(rules: RuleSet, scopes: Iterable[str]) -> dict[str, object]:
    """Return each scope's shipped formulas, with the ids of the clauses that these rules have."""
    definitions = rules.definitions
    return {
        scope: (_of_file(definitions.game.scope(scope)), list(definitions.clauses(scope)))
        for scope in sorted(scopes)
    }


@lru_cache(maxsize=64)
def _of_file(file: ScopeFile) -> str:
    """Digest a scope's file, leaving out its prose."""
    givens = {name: given.type for name, given in file.givens.items()}
    facts = {name: _of_fact(fact) for name, fact in file.facts.items()}
    clauses = {id: _of_clause(clause) for id, clause in file.clauses.items()}
    return digest([givens, facts, clauses, file.possible.split(), file.results])


def _house_formulas(rules: RuleSet, reached: Container[str] | None = None) -> dict[str, object]:
    facts, clauses = rules.definitions.house_facts, rules.house_clauses.values()
    written = {fact_vertex(*key): _of_fact(fact) for key, fact in facts.items()}
    written |= {clause_vertex(each.scope, each.id): _of_clause(each) for each in clauses}
    return {key: each for key, each in written.items() if reached is None or key in reached}


def _of_fact(fact: Fact) -> object:
    return fact.text, fact.table.get("except"), fact.range, fact.claims_only


def _of_clause(clause: Clause) -> object:
    return clause.text, clause.fixed, clause.topic
