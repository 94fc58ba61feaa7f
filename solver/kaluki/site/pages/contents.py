"""Gather the rule sets of one book, and what Z3 and the bots have to say about them."""

import json
from functools import cache, cached_property
from typing import Any

from kaluki.proofs.atlas.goals import chart_goals
from kaluki.proofs.atlas.thresholds import thresholds_goal
from kaluki.proofs.atlas.words import atlas_file
from kaluki.proofs.questions.edges import edge_goals, edges
from kaluki.proofs.questions.named_rules import example_goal
from kaluki.proofs.store.cache import remembered
from kaluki.proofs.store.goals import Goal
from kaluki.proofs.theorems.prover import ProofJson, Prover
from kaluki.proofs.theorems.theorem import theorems_for
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.catalogue import catalogue
from kaluki.rulesets.game import GameDefinition, game_named, index
from kaluki.rulesets.library import relative_names, restore, shipped
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.pages.demo import demo_goal

HOUSE = "house"  # This is the slug of the rules that the book was built for.


class Contents:
    def __init__(self, house_json: str) -> None:
        self.house = restore(json.loads(house_json)) if house_json else None
        self.oracle = Oracle({self.house.name: self.house} if self.house else {}, loader=shipped)
        rule_sets = map(self.oracle.find, self.oracle.names())
        self.by_slug = {HOUSE if rules is self.house else rules.name: rules for rules in rule_sets}
        self.relatives = {name: shipped(name) for name in relative_names()}
        self.every_rule_set = [*self.by_slug.values(), *self.relatives.values()]
        self.edges = cache(edges)

    def named(self, slug: str) -> RuleSet:
        return self.by_slug.get(slug) or self.relatives[slug]

    def of_game(self, game: GameDefinition) -> list[RuleSet]:
        """Return the book's rule sets of one game, with any house rules last."""
        rule_sets = [rules for rules in self.by_slug.values() if rules.game is game]
        return sorted(rule_sets, key=lambda rules: rules is self.house)

    def theorems(self, rules: RuleSet) -> list[ProofJson]:
        return [_prover().prove(theorem, rules) for theorem in theorems_for(rules)]

    @cached_property
    def goals(self) -> list[Goal[Any]]:
        """List the searches behind the pages, apart from the questions that a page asks itself."""
        goals: list[Goal[Any] | None] = []
        for rules in self.by_slug.values():
            goals += [demo_goal(rules), *edge_goals(rules)]
            goals += [_prover().goal(theorem, rules) for theorem in theorems_for(rules)]
        for game in map(game_named, index()):
            goals += map(example_goal, catalogue(game).values())
            goals += chart_goals(self.of_game(game)).values()
            goals += map(
                thresholds_goal, self.of_game(game) if atlas_file(game)["threshold"] else ()
            )
        return [goal for goal in goals if goal]


def _prover() -> Prover:
    """Make a prover for one theorem alone, so that no example depends on what was asked before."""
    return Prover(with_reasons=True, solve=remembered)


contents_for = cache(Contents)
