"""List all that could part two rule sets in one scope, from their formulas alone."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from kaluki.formulas.evaluate import Record
from kaluki.formulas.nodes import TRUE, Node
from kaluki.proofs.questions.agreement import (
    as_seen,
    fact_as_seen,
    with_facts_of,
    with_setting_from,
)
from kaluki.rulesets.facts import LEGAL, Fact
from kaluki.rulesets.graph import clause_vertex, fact_vertex
from kaluki.rulesets.provenance import deciding_settings, house_facts_under
from kaluki.rulesets.ruleset import RuleSet


class Pair(NamedTuple):
    """A pair is two rule sets by index. Where a clause parts them, the second refuses."""

    first: int
    second: int


class Cause(NamedTuple):
    """A cause is a clause that one side breaks, or a setting or house fact that differs."""

    name: str
    result: str = ""  # A setting or a fact changes this result, or else which cases can arise.


def building_settings(rules: RuleSet, scope: str) -> list[str]:
    """Return the settings that Python reads to build a scope's cases, such as the rank order."""
    return list(rules.game.engine.get("scope", {}).get(scope, {}).get("settings", ()))


class Sides:
    """The sides are a pair's two rule sets, whose formulas are read as if earlier scopes agree."""

    def __init__(self, scope: str, pair: Pair, ours: RuleSet, theirs: RuleSet, players: int):
        self.ours, self.theirs, self._scope, self._players = ours, theirs, scope, players
        # A difference in value has no direction, so only one order of the pair looks for it.
        self._results = ours.game.scope(scope).results if pair.first < pair.second else ()

    @cached_property
    def their_clauses(self) -> dict[str, Node]:
        scope, verdict = self.theirs.scope(self._scope), (self._scope, LEGAL)
        return {
            c.id: as_seen(self.ours, self.theirs, scope.nodes[c.id], verdict) for c in scope.active
        }

    @cached_property
    def shared_clauses(self) -> dict[str, Node]:
        """Return the clauses of `theirs` that `ours` writes alike."""
        ours = {TRUE, *self.ours.scope(self._scope).nodes.values()}
        return {id: tree for id, tree in self.their_clauses.items() if tree in ours}

    @cached_property
    def built_apart(self) -> list[Cause]:
        keys = building_settings(self.ours, self._scope)
        return [Cause(key) for key in keys if self.ours[key] != self.theirs[key]]

    @cached_property
    def causes(self) -> list[Cause]:
        clauses = (Cause(id) for id in self.their_clauses if id not in self.shared_clauses)
        values = (cause for result in self._results for cause in self._valued_apart(result))
        return [*clauses, *self.built_apart, *values]

    def _valued_apart(self, result: str) -> Iterator[Cause]:
        ours, theirs, vertex = self.ours, self.theirs, fact_vertex(self._scope, result)
        if self.their_result(result) is ours.linker.fact(self._scope, result):
            return
        keys = {*ours.graph.settings(vertex), *theirs.graph.settings(vertex)}
        for key in filter(keys.__contains__, ours.game.settings):
            if ours.choices[key].value != theirs.choices[key].value:
                yield Cause(key, result)
        yield from dict.fromkeys(Cause(fact.label, result) for fact in self._house_facts(result))

    def _house_facts(self, result: str) -> list[Fact]:
        vertex = fact_vertex(self._scope, result)
        return [*house_facts_under(self.ours, vertex), *house_facts_under(self.theirs, vertex)]

    def their_result(self, result: str) -> Node:
        return fact_as_seen(self.ours, self.theirs, (self._scope, result))

    def our_result(self, result: str, granted: Collection[Cause]) -> Node:
        """Return the formula of `ours` for a result, following `theirs` on the granted causes."""
        names = [cause.name for cause in granted if cause.result == result]
        if {*names} >= {cause.name for cause in self.causes if cause.result == result}:
            return self.their_result(result)
        mixed, theirs, output = self.ours, self.theirs, (self._scope, result)
        for key in filter(mixed.game.settings.__contains__, names):
            mixed = with_setting_from(mixed, theirs, key).for_players(self._players)
        facts = {(fact.scope, fact.name): fact.label for fact in self._house_facts(result)}
        taken = [key for key, label in facts.items() if label in names]
        tree = (theirs if output in taken else mixed).linker.fact(*output)
        tree = with_facts_of(theirs, mixed, tree, taken)
        tree = with_facts_of(mixed, theirs, tree, (key for key in facts if key not in taken))
        return as_seen(self.ours, mixed, tree, output)

    def settings_behind(self, id: str, case: Record) -> Iterator[str]:
        """Yield the differing settings that a broken clause names, or that would mend the case."""
        ours, theirs = self.ours, self.theirs
        named = deciding_settings(theirs, theirs.clauses[id])

        def mends_it(key: str) -> bool:
            mixed = with_setting_from(theirs, ours, key).for_players(self._players)
            return bool(case[mixed.scope(self._scope).nodes[id]])

        for key in theirs.graph.settings(clause_vertex(self._scope, id)):
            if ours[key] != theirs[key] and (key in named or mends_it(key)):
                yield key
