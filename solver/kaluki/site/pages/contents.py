"""The rule sets of one book, and what Z3 and the bots have to say about them."""

import json
from functools import cache

from kaluki.oracle import Oracle
from kaluki.proofs.cache import identity, remembered
from kaluki.proofs.compare import Compared, compare
from kaluki.proofs.edges import edges
from kaluki.proofs.prover import Proof, Prover
from kaluki.proofs.theorems import theorems_for
from kaluki.rulesets.library import relative_names, restore, shipped
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.pages.demo import demo_record

HOUSE = "house"  # the slug of the rules that the book was built for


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

    def baseline(self, rules: RuleSet) -> RuleSet | None:
        """What a rule set is compared with: what it extends, or else its game's first."""
        parent = rules.parent
        while parent and parent.text:
            parent = parent.parent
        shipped = (each for each in self.by_slug.values() if each is not self.house)
        first = next(each for each in shipped if each.game is rules.game)
        return parent or (None if first is rules else first)

    def theorems(self, rules: RuleSet) -> list[Proof]:
        def prove() -> list[Proof]:
            prover = Prover(with_reasons=True)
            return [prover.prove(theorem, rules) for theorem in theorems_for(rules)]

        return remembered(("theorems", identity(rules)), prove)

    def comparison(self, rules: RuleSet) -> Compared | None:
        base = self.baseline(rules)
        if not base:
            return None
        key = "compare", identity(base), identity(rules)
        return remembered(key, lambda: compare(base, rules))

    def demo_record(self, rules: RuleSet) -> str:
        return remembered(("demo", identity(rules)), lambda: demo_record(rules))


contents_for = cache(Contents)
