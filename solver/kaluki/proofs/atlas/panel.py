"""Put one scope to several rule sets at once, and say in Z3's terms how any two of them differ.

A case need not be able to arise under all of them. It counts for a pair if it can under both, and
if both take alike whatever it rests on, such as an opening's melds. A difference there is an
earlier scope's.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import permutations, starmap
from typing import NamedTuple

from kaluki.errors import InputError
from kaluki.formulas.nodes import TRUE, Node, node
from kaluki.proofs.atlas.words import atlas_scopes
from kaluki.proofs.encoding.bits import Number, count
from kaluki.proofs.encoding.formulas import alike
from kaluki.proofs.encoding.logic import Test, all_of, any_of, both, either, iff, negation
from kaluki.proofs.encoding.solver import Model
from kaluki.proofs.questions.agreement import (
    as_seen,
    fact_as_seen,
    with_facts_of,
    with_setting_from,
)
from kaluki.proofs.questions.inquiry import Encoding, Inquiry
from kaluki.proofs.spaces import quick_space_for
from kaluki.proofs.spaces.base import BeyondBounds
from kaluki.proofs.spaces.packs import as_written
from kaluki.protocol.examples import example_reply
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


def _meet_at(first: RuleSet, second: RuleSet, players: int) -> bool:
    """Tell whether two rule sets are compared at this table. Those that share none are at any."""
    shared = set(first.table_sizes) & set(second.table_sizes)
    return players in shared or not shared


class Panel(Inquiry):
    def __init__(
        self, scope: str, rule_sets: Sequence[RuleSet], players: int, is_quick: bool = False
    ) -> None:
        with_packs = [rules.for_players(players) for rules in rule_sets]
        part = quick_space_for(scope, with_packs) if is_quick else None
        super().__init__(scope, with_packs, part)
        self.is_partial = part is not None  # The scope's usual space is larger than this one.
        self._players, self._results = players, rule_sets[0].game.scope(scope).results
        every_pair = starmap(Pair, permutations(range(len(rule_sets)), 2))
        self.pairs = [
            p for p in every_pair if _meet_at(rule_sets[p.first], rule_sets[p.second], players)
        ]
        engine = rule_sets[0].game.engine
        # Python reads these settings to build the cases, as it does the order of the ranks.
        self._building: list[str] = engine.get("scope", {}).get(scope, {}).get("settings", [])
        self._resting_alike: dict[frozenset[int], Test] = {}
        self._beyond_under: dict[RuleSet, Encoding] = {}

    def _require_possible(self) -> None:
        self._possible = {r: self.solver.define(self.possible(r)) for r in self.rule_sets}
        self.solver.add(self._is_in_play(self))

    def _is_in_play(self, encoding: Encoding) -> Test:
        """Test that play could reach the case. The oracle also rules on some that it could not."""
        rules = encoding.rule_sets[0]
        in_play = next(each.in_play for each in atlas_scopes(rules.game) if each.name == self.scope)
        return encoding.value(rules.shipped_formula(in_play, self.scope))

    def _arises(self, model: Model, rules: RuleSet) -> bool:
        return bool(model[self._possible[rules]])

    def _arises_for(self, pair: Pair) -> Test:
        return all_of(self._possible[self.rule_sets[side]] for side in pair)

    def _counts_for(self, pair: Pair) -> Test:
        if (sides := frozenset(pair)) not in self._resting_alike:
            two = (self.rule_sets[side] for side in sorted(pair))
            tests = [self.space.rests_alike(*two), *self._shared_clauses_agree(pair)]
            tests += self._shared_clauses_agree(Pair(pair.second, pair.first))
            self._resting_alike[sides] = self.solver.define(all_of(tests))
        return both(self._arises_for(pair), self._resting_alike[sides])

    def _shared_clauses_agree(self, pair: Pair) -> Iterator[Test]:
        """Test each clause that both write alike. Only an earlier scope can part them on it."""
        ours, theirs = (self.rule_sets[side] for side in pair)
        shared = {TRUE, *ours.scope(self.scope).nodes.values()}
        for id, tree in self._their_clauses(ours, theirs).items():
            if tree in shared:
                yield iff(self.holds[pair.second][id], self.value(tree, ours))

    @cached_property
    def causes(self) -> dict[Pair, list[Cause]]:
        """Map each pair to all that could part it. What both write alike cannot."""
        kinds = (self._clauses_apart, self._built_apart, self._values_apart)
        return {pair: [cause for kind in kinds for cause in kind(pair)] for pair in self.pairs}

    def is_a_clause(self, cause: Cause) -> bool:
        return not cause.result and cause.name not in self._building

    def _built_apart(self, pair: Pair) -> Iterator[Cause]:
        ours, theirs = (self.rule_sets[side] for side in pair)
        return (Cause(key) for key in self._building if ours[key] != theirs[key])

    def _clauses_apart(self, pair: Pair) -> Iterator[Cause]:
        ours, theirs = (self.rule_sets[side] for side in pair)
        shared = {TRUE, *ours.scope(self.scope).nodes.values()}
        for id, tree in self._their_clauses(ours, theirs).items():
            if tree not in shared:
                yield Cause(id)

    def _their_clauses(self, ours: RuleSet, theirs: RuleSet) -> dict[str, Node]:
        scope, verdict = theirs.scope(self.scope), (self.scope, LEGAL)
        return {c.id: as_seen(ours, theirs, scope.nodes[c.id], verdict) for c in scope.active}

    def _values_apart(self, pair: Pair) -> Iterator[Cause]:
        ours, theirs = (self.rule_sets[side] for side in pair)
        for result in self._results if pair.first < pair.second else ():
            output, vertex = (self.scope, result), fact_vertex(self.scope, result)
            if fact_as_seen(ours, theirs, output) is ours.linker.fact(*output):
                continue
            keys = {*ours.graph.settings(vertex), *theirs.graph.settings(vertex)}
            for key in filter(keys.__contains__, ours.game.settings):
                if ours.choices[key].value != theirs.choices[key].value:
                    yield Cause(key, result)
            facts = self._house_facts(pair, result)
            yield from dict.fromkeys(Cause(fact.label, result) for fact in facts)

    def settings_behind(self, model: Model, pair: Pair, id: str) -> Iterator[str]:
        """Yield the differing settings that a broken clause names, or that would mend the case."""
        ours, theirs = (self.rule_sets[side] for side in pair)
        named = deciding_settings(theirs, theirs.clauses[id])
        case = self.space.real_case(theirs, model)

        def mends_it(key: str) -> bool:
            mixed = with_setting_from(theirs, ours, key).for_players(self._players)
            return bool(case[mixed.scope(self.scope).nodes[id]])

        for key in theirs.graph.settings(clause_vertex(self.scope, id)):
            if ours[key] != theirs[key] and (key in named or mends_it(key)):
                yield key

    def _our_result(self, pair: Pair, result: str, granted: Collection[Cause]) -> Node:
        """Return the first side's formula for a result, with the second's way on these causes."""
        ours, theirs = (self.rule_sets[side] for side in pair)
        names = [cause.name for cause in granted if cause.result == result]
        if {*names} >= {cause.name for cause in self.causes[pair] if cause.result == result}:
            return self._their_result(pair, result)
        mixed = ours
        for key in filter(ours.game.settings.__contains__, names):
            mixed = with_setting_from(mixed, theirs, key).for_players(self._players)
        facts = {(fact.scope, fact.name): fact.label for fact in self._house_facts(pair, result)}
        taken, output = (
            [key for key, label in facts.items() if label in names],
            (self.scope, result),
        )
        tree = (theirs if output in taken else mixed).linker.fact(*output)
        tree = with_facts_of(theirs, mixed, tree, taken)
        tree = with_facts_of(mixed, theirs, tree, (key for key in facts if key not in taken))
        return as_seen(ours, mixed, tree, output)

    def _house_facts(self, pair: Pair, result: str) -> list[Fact]:
        vertex = fact_vertex(self.scope, result)
        return [fact for side in pair for fact in house_facts_under(self.rule_sets[side], vertex)]

    def _their_result(self, pair: Pair, result: str) -> Node:
        ours, theirs = (self.rule_sets[side] for side in pair)
        return fact_as_seen(ours, theirs, (self.scope, result))

    def _differ(self, pair: Pair, first: Node, second: Node) -> Test:
        rules = self.rule_sets[pair.first]
        if first is second:
            return False
        return negation(alike(self.value(first, rules), self.value(second, rules)))

    def unexplained(self, pair: Pair, known: Collection[Cause]) -> Test:
        """Test that the pair disagrees on the case, and that none of these causes explains it."""
        theirs = self.holds[pair.second]
        keeps_the_known = all_of(theirs[cause.name] for cause in filter(self.is_a_clause, known))
        refused = both(negation(self.legal[pair.second]), keeps_the_known)
        values = (
            self._differ(pair, self._our_result(pair, name, known), self._their_result(pair, name))
            for name in dict.fromkeys(cause.result for cause in self.causes[pair] if cause.result)
        )
        valued_otherwise = both(self.legal[pair.second], any_of(values))
        ruled_otherwise = both(self._counts_for(pair), either(refused, valued_otherwise))
        built_otherwise = (
            self.shows_alone(pair, c) for c in self._built_apart(pair) if c not in known
        )
        return any_of([both(self.legal[pair.first], ruled_otherwise), *built_otherwise])

    def shows_alone(self, pair: Pair, cause: Cause) -> Test:
        """Test that the pair disagrees on the case for this cause, and for no other."""
        if self.is_a_clause(cause):
            return both(self.legal[pair.first], self._is_the_only_breach(pair, cause.name))
        if not cause.result:
            for_us, for_them = (self._possible[self.rule_sets[side]] for side in pair)
            return both(self.legal[pair.first], for_us, negation(for_them))
        allowed = both(self._counts_for(pair), self.legal[pair.first])
        theirs, others = self._their_result(pair, cause.result), {*self.causes[pair]} - {cause}
        as_it_is, with_it, with_the_others = (
            self._differ(pair, self._our_result(pair, cause.result, granted), theirs)
            for granted in ((), [cause], sorted(others))
        )
        return all_of(
            [allowed, self.legal[pair.second], as_it_is, negation(with_it), with_the_others]
        )

    def _is_the_only_breach(self, pair: Pair, id: str) -> Test:
        """Test that the second side breaks this clause alone, whatever the earlier scopes say."""
        ours, theirs = (self.rule_sets[side] for side in pair)
        breaks_it = (
            negation(t) if each == id else t for each, t in self.holds[pair.second].items()
        )
        even_as_seen = negation(self.value(self._their_clauses(ours, theirs)[id], ours))
        is_its_own = either(self._counts_for(pair), even_as_seen)
        return all_of([self._arises_for(pair), is_its_own, *breaks_it])

    def causes_in(self, model: Model, pair: Pair, known: Collection[Cause]) -> list[Cause]:
        """Name what parts a pair on an unexplained case: one clause, or all that sets a value."""
        unknown = [cause for cause in self.causes[pair] if cause not in known]
        holds = self.holds[pair.second]
        broken = [c for c in filter(self.is_a_clause, unknown) if not model[holds[c.name]]]
        return broken[:1] or [cause for cause in unknown if cause.result]

    def may_differ_beyond(self, pair: Pair, known: Collection[Cause]) -> bool:
        """Tell whether a case beyond the bounds could be left unexplained."""
        unknown = [cause for cause in self.causes[pair] if cause not in known]
        if not (unknown and self.space.left_out):
            return False
        ours, theirs = self.rule_sets[pair.first], self.rule_sets[pair.second]
        if ours not in self._beyond_under:
            space = BeyondBounds(self.scope, [ours], self.space.left_out)
            self._beyond_under[ours] = Encoding(space, [ours])
        beyond = self._beyond_under[ours]
        holds = {id: beyond.value(tree) for id, tree in self._their_clauses(ours, theirs).items()}
        keeps_the_known = all_of(holds[cause.name] for cause in filter(self.is_a_clause, known))
        values = [
            node("==", self._our_result(pair, name, known), self._their_result(pair, name))
            for name in dict.fromkeys(cause.result for cause in unknown if cause.result)
        ]
        agrees = all_of([*holds.values(), *map(beyond.value, values)])
        counts = both(beyond.possible(theirs), self._is_in_play(beyond), beyond.legal[0])
        return bool(beyond.solver.find(counts, keeps_the_known, negation(agrees)))

    def other_breaches(self, cause: Cause) -> Number:
        """Count the rule sets under which the case cannot arise, or breaks some other clause."""
        return count(
            negation(
                all_of([self._possible[rules], *(t for id, t in holds.items() if id != cause.name)])
            )
            for rules, holds in zip(self.rule_sets, self.holds, strict=True)
        )

    def plainest(self, first: Number, cause: Cause, *tests: Test) -> Model | None:
        """Return a case that meets the tests, a plain one if it can.

        The number `first` is made small, then its size, and then all else that is at issue.
        """
        unlike = count(negation(self._counts_for(pair)) for pair in self.pairs if not pair.first)
        order = [first, self.space.order[0], unlike, self.other_breaches(cause)]
        return self._smallest(order, self._showable, *tests) or self._smallest(order, *tests)

    def engine_agrees(self, model: Model, side: int) -> bool:
        """Tell whether the oracle, asked about the case, refuses or allows it as Z3 does."""
        request = self.space.request(model)
        if request and not self._arises(model, rules := self.rule_sets[side]):
            with suppress(InputError):
                return bool(example_reply(as_written(rules), request).get(self.space.broken_field))
            return False
        reply = self._ruling(side, model, request) if request else {}
        # A rule of another scope may refuse the request, which then shows nothing of this one.
        return bool(reply) and (reply.get("legal", True) or not model[self.legal[side]])
