"""Read a game's `atlas.toml`, and give a title to a case that Z3 has found."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from kaluki.formulas.evaluate import Record
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.ruleset import RuleSet


class AtlasScope(NamedTuple):
    name: str
    cases: str  # These words name what the scope judges, in the plural.
    near_misses: Sequence[str] = ()  # These clauses may have a case that every rule set refuses.
    in_play: str = "true"  # This formula holds of every case that play can reach.


class Section(NamedTuple):
    heading: str
    scopes: Sequence[str]
    topics: Sequence[str] = ()


@cache
def atlas_file(game: GameDefinition) -> dict[str, Any]:
    return game.read("atlas.toml")


def atlas_scopes(game: GameDefinition) -> dict[str, AtlasScope]:
    return {table["name"]: AtlasScope(**table) for table in atlas_file(game)["scope"]}


def sections(game: GameDefinition) -> list[Section]:
    return [Section(**table) for table in atlas_file(game)["section"]]


def heading_over(game: GameDefinition, scope: str, topic: str) -> str:
    by_topic = (each for each in sections(game) if topic in each.topics)
    return next(chain(by_topic, (each for each in sections(game) if scope in each.scopes))).heading


def _titles(rules: RuleSet, cause: str) -> list[dict[str, str]]:
    written = atlas_file(rules.game)["title"].get(cause, [])
    return [{"says": written}] if isinstance(written, str) else written


def kinds_of_case(rules: RuleSet, cause: str) -> list[str]:
    """Return a formula for each kind of case that has its own title, and then one for all."""
    return [*(each["where"] for each in _titles(rules, cause) if "where" in each), "true"]


def title_of(rules: RuleSet, scope: str, cause: str, case: Record) -> str:
    """Say what is done in a case whose cause is this clause, this setting or this house fact."""
    for each in _titles(rules, cause) if cause not in rules.house_clauses else ():
        if case[rules.formula(each.get("where", "true"), scope)]:
            return rules.about_case(each["says"], scope, case)
    if cause in rules.clauses:
        return f"Going against this rule: {rules.says(rules.clauses[cause]).rstrip('.')}"
    if cause in rules.game.settings:
        return rules.game.settings[cause].asks
    _heading, *owner, name = cause.replace("_", " ").replace("-", " ").split(".")
    return " ".join(["The house formula for", *(f"each {each}'s" for each in owner), name])
