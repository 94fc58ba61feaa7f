"""The `rules` operation lists the rule sets, or gives all that one of them says."""

from dataclasses import dataclass
from typing import Annotated, Any, TypedDict

from kaluki.operations.context import Context
from kaluki.operations.fields import Flag
from kaluki.operations.operation import Service
from kaluki.operations.requests import Changes, RulesName
from kaluki.rulesets import provenance
from kaluki.rulesets.catalogue import NamedRule, catalogue
from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.game import GameDefinition, game_named, index
from kaluki.rulesets.library import relative_names
from kaluki.rulesets.revisions import revision_of
from kaluki.rulesets.ruleset import RuleSet

_HOUSE = Flag().as_option("List the named house rules, or show the one named.")


@dataclass
class RulesRequest:
    house: Annotated[bool, _HOUSE] = False
    rules: RulesName = None
    with_: Changes = None


class Heading(TypedDict):
    name: str
    title: str
    about: str
    game: str
    extends: str | None


class ListReply(TypedDict):
    rule_sets: list[Heading]


class ClauseDescription(provenance.ClauseCredit):
    scope: str
    topic: str
    requires: str


class RulesReply(Heading):
    settings: list[provenance.SettingCredit]
    clauses: list[ClauseDescription]
    facts: list[provenance.FactDescription]
    unchecked: list[str]  # These rules are in words only.
    revision: int


class NamedRuleJson(TypedDict):
    name: str
    game: str
    part: str
    says: str
    takes: int | str | None  # It is the usual number or rank, if the rule takes one.
    sets: dict[str, Any]
    checked: bool


class CatalogueReply(TypedDict):
    house_rules: list[NamedRuleJson]


def heading(rules: RuleSet) -> Heading:
    return {
        "name": rules.name,
        "title": rules.title,
        "about": rules.about,
        "game": rules.game.name,
        "extends": rules.parent.name if rules.parent else None,
    }


def list_rule_sets(context: Context) -> ListReply:
    names = dict.fromkeys(context.names() + relative_names())
    return {"rule_sets": [heading(context.find(name)) for name in names]}


def describe_named(rule: NamedRule, given: int | str | None = None) -> NamedRuleJson:
    return {
        "name": rule.name,
        "game": rule.game.name,
        "part": rule.part,
        "says": rule.says(given),
        "takes": rule.usual if given is None else given,
        "sets": rule.changes(given),
        "checked": rule.is_checked,
    }


def list_named_rules(game: GameDefinition | None = None) -> CatalogueReply:
    games = [game] if game else map(game_named, index())
    return {"house_rules": [describe_named(r) for each in games for r in catalogue(each).values()]}


def _describe_clause(rules: RuleSet, clause: Clause) -> ClauseDescription:
    credit = provenance.describe_clause(rules, clause)
    return {**credit, "scope": clause.scope, "topic": clause.topic, "requires": clause.text}


def describe(rules: RuleSet) -> RulesReply:
    keys = filter(rules.is_worth_showing, rules.choices)
    return {
        **heading(rules),
        "settings": [provenance.describe_setting(rules, key) for key in keys],
        "clauses": [_describe_clause(rules, clause) for clause in rules.clauses.values()],
        "facts": [*map(provenance.describe_fact, rules.definitions.house_facts.values())],
        "unchecked": rules.unchecked,
        "revision": revision_of(rules),
    }


def _serve(context: Context, request: RulesRequest) -> ListReply | RulesReply | CatalogueReply:
    if request.house:
        return list_named_rules(context.find(request.rules).game if request.rules else None)
    if request.rules is None:
        return list_rule_sets(context)
    return describe(context.rules_for(request.rules, request.with_))


SERVICE = Service(RulesRequest, (ListReply, RulesReply, CatalogueReply), _serve)
