"""Put one scope to several rule sets at once, and say in Z3's terms how any two of them differ.

A case need not be able to arise under all of them. It counts for a pair if it can under both, and
if both take alike whatever it rests on, such as an opening's melds. A difference there is an
earlier scope's.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import permutations

from kaluki.errors import InputError
from kaluki.formulas.nodes import node
from kaluki.proofs.atlas.causes import Cause, Pair, Sides, building_settings
from kaluki.proofs.atlas.words import atlas_scopes
from kaluki.proofs.encoding.bits import Number, count
from kaluki.proofs.encoding.formulas import alike
from kaluki.proofs.encoding.logic import Test, all_of, any_of, both, either, iff, negation
from kaluki.proofs.encoding.solver import Model
from kaluki.proofs.questions.inquiry import Encoding, Inquiry
from kaluki.proofs.spaces import quick_space_for
from kaluki.proofs.spaces.base import BeyondBounds
from kaluki.proofs.spaces.packs import as_written, shared_sizes
from kaluki.protocol.examples import example_reply
from kaluki.rulesets.ruleset import RuleSet


def _meet_at(first: RuleSet, second: RuleSet, players: int) -> bool:
    """Tell whether two rule sets are compared with this many players.

    Two that share no number of players are compared with any number.
    """
    shared = shared_sizes(first, second)
    return players in shared or not shared


class Panel(Inquiry):
    def __init__(
        self, scope: str, rule_sets: Sequence[RuleSet], players: int, is_quick: bool = False
    ) -> None:
        with_packs = [rules.for_players(players) for rules in rule_sets]
        part = quick_space_for(scope, with_packs) if is_quick else None
        super().__init__(scope, with_packs, part)
        self.is_partial = part is not None  # The scope's usual space is larger than this one.
        self.pairs = {
            Pair(first, second): Sides(scope, Pair(first, second), ours, theirs, players)
            for (first, ours), (second, theirs) in permutations(enumerate(with_packs), 2)
            if _meet_at(ours, theirs, players)
        }
        self._resting_alike: dict[frozenset[int], Test] = {}
        self._beyond_under: dict[RuleSet, Encoding] = {}

    def _require_possible(self) -> None:
        self._possible = {r: self.solver.define(self.possible(r)) for r in self.rule_sets}
        self.solver.add(self._is_in_play(self))

    def _is_in_play(self, encoding: Encoding) -> Test:
        """Test that play could reach the case. The oracle also rules on some that it could not."""
        rules = encoding.rule_sets[0]
        in_play = atlas_scopes(rules.game)[self.scope].in_play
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
        """Yield a test that the pair agrees on each clause that both write alike.

        Only a difference in an earlier scope can make them disagree on such a clause.
        """
        sides = self.pairs[pair]
        for id, tree in sides.shared_clauses.items():
            yield iff(self.holds[pair.second][id], self.value(tree, sides.ours))

    def is_a_clause(self, cause: Cause) -> bool:
        is_a_setting = cause.name in building_settings(self.rule_sets[0], self.scope)
        return not (cause.result or is_a_setting)

    def _differs(self, pair: Pair, result: str, granted: Collection[Cause]) -> Test:
        """Test that a result still differs when the first side gives way on these causes."""
        sides = self.pairs[pair]
        ours, theirs = sides.our_result(result, granted), sides.their_result(result)
        if ours is theirs:
            return False
        return negation(alike(self.value(ours, sides.ours), self.value(theirs, sides.ours)))

    def unexplained(self, pair: Pair, known: Collection[Cause]) -> Test:
        """Test that the pair disagrees on the case, and that none of these causes explains it."""
        sides, theirs = self.pairs[pair], self.holds[pair.second]
        keeps_the_known = all_of(theirs[cause.name] for cause in filter(self.is_a_clause, known))
        refused = both(negation(self.legal[pair.second]), keeps_the_known)
        results = dict.fromkeys(cause.result for cause in sides.causes if cause.result)
        values = (self._differs(pair, result, known) for result in results)
        valued_otherwise = both(self.legal[pair.second], any_of(values))
        ruled_otherwise = both(self._counts_for(pair), either(refused, valued_otherwise))
        built_otherwise = (self.shows_alone(pair, c) for c in sides.built_apart if c not in known)
        return any_of([both(self.legal[pair.first], ruled_otherwise), *built_otherwise])

    def shows_alone(self, pair: Pair, cause: Cause) -> Test:
        """Test that the pair disagrees on the case for this cause, and for no other."""
        if self.is_a_clause(cause):
            return both(self.legal[pair.first], self._is_the_only_breach(pair, cause.name))
        if not cause.result:
            for_us, for_them = (self._possible[self.rule_sets[side]] for side in pair)
            return both(self.legal[pair.first], for_us, negation(for_them))
        others = [each for each in self.pairs[pair].causes if each != cause]
        as_it_is, with_it, with_the_others = (
            self._differs(pair, cause.result, granted) for granted in ((), [cause], others)
        )
        allowed = both(self._counts_for(pair), *(self.legal[side] for side in pair))
        return both(allowed, as_it_is, negation(with_it), with_the_others)

    def _is_the_only_breach(self, pair: Pair, id: str) -> Test:
        """Test that the second side breaks this clause alone, whatever the earlier scopes say."""
        sides = self.pairs[pair]
        breaks_it = (
            negation(t) if each == id else t for each, t in self.holds[pair.second].items()
        )
        even_as_seen = negation(self.value(sides.their_clauses[id], sides.ours))
        is_its_own = either(self._counts_for(pair), even_as_seen)
        return all_of([self._arises_for(pair), is_its_own, *breaks_it])

    def causes_in(self, model: Model, pair: Pair, known: Collection[Cause]) -> list[Cause]:
        """Name what parts a pair on an unexplained case: one clause, or all that sets a value."""
        unknown = [cause for cause in self.pairs[pair].causes if cause not in known]
        holds = self.holds[pair.second]
        broken = [c for c in filter(self.is_a_clause, unknown) if not model[holds[c.name]]]
        return broken[:1] or [cause for cause in unknown if cause.result]

    def may_differ_beyond(self, pair: Pair, known: Collection[Cause]) -> bool:
        """Tell whether a case beyond the bounds could be left unexplained."""
        unknown = [cause for cause in self.pairs[pair].causes if cause not in known]
        if not (unknown and self.space.left_out):
            return False
        sides, ours = self.pairs[pair], self.rule_sets[pair.first]
        if ours not in self._beyond_under:
            space = BeyondBounds(self.scope, [ours], self.space.left_out)
            self._beyond_under[ours] = Encoding(space, [ours])
        beyond = self._beyond_under[ours]
        holds = {id: beyond.value(tree) for id, tree in sides.their_clauses.items()}
        keeps_the_known = all_of(holds[cause.name] for cause in filter(self.is_a_clause, known))
        values = [
            node("==", sides.our_result(name, known), sides.their_result(name))
            for name in dict.fromkeys(cause.result for cause in unknown if cause.result)
        ]
        agrees = all_of([*holds.values(), *map(beyond.value, values)])
        counts = both(beyond.possible(sides.theirs), self._is_in_play(beyond), beyond.legal[0])
        return bool(beyond.solver.find(counts, keeps_the_known, negation(agrees)))

    def other_breaches(self, cause: Cause) -> Number:
        """Count the rule sets under which the case cannot arise, or breaks some other clause."""

        def is_otherwise_legal(rules: RuleSet, holds: Mapping[str, Test]) -> Test:
            others = (test for id, test in holds.items() if id != cause.name)
            return both(self._possible[rules], *others)

        return count(map(negation, map(is_otherwise_legal, self.rule_sets, self.holds)))

    def plainest(self, first: Number, cause: Cause, *tests: Test) -> Model | None:
        """Return a case that meets the tests, and a plain one if there is any.

        The search minimises `first`, then the case's size, and then its unrelated differences.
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
