"""The `rules` operation lists the rule sets, or gives all that one of them says."""

from dataclasses import dataclass
from typing import Annotated, Any, TypedDict

from kaluki.operations.context import Context
from kaluki.operations.fields import Flag
from kaluki.operations.operation import Service
from kaluki.operations.requests import Changes, RulesName
from kaluki.rulesets.catalogue import NamedRule, catalogue
from kaluki.rulesets.game import GameDefinition, game_named, index
from kaluki.rulesets.library import relative_names
from kaluki.rulesets.provenance import (
    ClauseCredit,
    FactDescription,
    SettingCredit,
    describe_clause,
    describe_fact,
    describe_setting,
)
from kaluki.rulesets.revisions import revision_of
from kaluki.rulesets.ruleset import RuleSet


@dataclass
class RulesRequest:
    house: Annotated[bool, Flag()] = False  # Give the named house rules instead.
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


class ClauseDescription(ClauseCredit):
    scope: str
    topic: str
    requires: str


class RulesReply(Heading):
    settings: list[SettingCredit]
    clauses: list[ClauseDescription]
    facts: list[FactDescription]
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


def describe(rules: RuleSet) -> RulesReply:
    return {
        **heading(rules),
        "settings": [
            describe_setting(rules, key) for key in rules.choices if rules.is_worth_showing(key)
        ],
        "clauses": [
            {**describe_clause(rules, c), "scope": c.scope, "topic": c.topic, "requires": c.text}
            for c in rules.clauses.values()
        ],
        "facts": [describe_fact(fact) for fact in rules.definitions.house_facts.values()],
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
