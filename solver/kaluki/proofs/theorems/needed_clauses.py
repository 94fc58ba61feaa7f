"""Find which clauses a proof needs.

A claim leans on a clause where it takes something to be legal. So each clause gets a switch in
those places, and stays off if the proof still goes through. Where the claim itself says that
something is legal, every clause stays on, or switching one off would make the claim say less.
"""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import compress

from kaluki.formulas.nodes import Node, node, simplified
from kaluki.proofs.encoding.logic import negation
from kaluki.proofs.encoding.solver import Unknowns
from kaluki.proofs.questions.inquiry import Encoding
from kaluki.proofs.questions.query import Query
from kaluki.proofs.spaces import space_for
from kaluki.rulesets.ruleset import Scope

SAME, OPPOSITE, EITHER = 1, -1, 0
# These say which way each operand moves a formula. "More" of a test is "true more often".
_LEANINGS = {
    "not": (OPPOSITE,),
    "if": (EITHER, SAME, SAME),
    "fact": (EITHER, SAME),
    "+": (SAME, SAME),
    "-": (SAME, OPPOSITE),
    "<": (OPPOSITE, SAME),
    "<=": (OPPOSITE, SAME),
    "any": (EITHER, EITHER, SAME, SAME),
    "count": (EITHER, EITHER, SAME, SAME),
    "sum": (EITHER, EITHER, SAME, EITHER),
    "all": (EITHER, EITHER, SAME, OPPOSITE),
}


class _Switch:
    def __init__(self, id: str) -> None:
        self.is_on = Unknowns().flag(id)


class _SwitchedQuery:
    """A switched query has a switch on each clause, wherever `legal` leans in `direction`."""

    def __init__(self, query: Query, direction: int, switches: dict[str, _Switch]) -> None:
        scopes = map(query.rules.scope, query.rules.game.scopes)
        self._verdicts = {scope.legal: scope for scope in scopes if scope.active}
        self._direction, self._rewritten = direction, cache(self._rewrite)
        self._switches = switches  # The queries of one proof share these.
        given, sought = (self._rewritten(tree, SAME) for tree in (query.given, query.sought))
        self.query = query._replace(given=given, sought=sought)

    def _rewrite(self, tree: Node, leaning: int) -> Node:
        if leaning == self._direction and tree in self._verdicts:
            return self._verdict(self._verdicts[tree], leaning)
        return self._with_parts_rewritten(tree, leaning)

    def _verdict(self, scope: Scope, leaning: int) -> Node:
        tests = []
        for clause in scope.active:
            switch = node("switch", self._switches.setdefault(clause.id, _Switch(clause.id)))
            test = self._with_parts_rewritten(scope.nodes[clause.id], leaning)
            tests.append(node("or", node("not", switch), test))
        return simplified("and", *tests)

    def _with_parts_rewritten(self, tree: Node, leaning: int) -> Node:
        ways = (SAME,) * len(tree.args) if tree.op in ("and", "or") else _LEANINGS.get(tree.op)
        if ways is None:
            return tree
        parts = zip(tree.args, ways, strict=True)
        args = [self._rewritten(part, leaning * way) if way else part for part, way in parts]
        return simplified(tree.op, *args)


def clauses_needed(queries: Sequence[Query], *, exists: bool) -> list[str]:
    """List the clauses that a proof needs, with none to spare.

    With these alone the queries have no case. With `exists`, they are what gives the queries one.
    """
    made, solvers = dict[str, _Switch](), []
    for query in queries:
        switched = _SwitchedQuery(query, OPPOSITE if exists else SAME, made)
        concrete = space_for(query.scope, query.rule_sets)
        for space in [concrete, concrete.beyond] if concrete.beyond and not exists else [concrete]:
            encoding = Encoding(space, query.rule_sets)
            encoding.solver.add(switched.query.is_met(encoding))
            solvers.append(encoding.solver)
    switches = {id: switch.is_on for id, switch in made.items()}

    def enough_of(kept: list[str]) -> Collection[str] | None:
        """Return a part of these clauses that is enough for the proof, or None if none is."""
        if exists:
            tests = [is_on if id in kept else negation(is_on) for id, is_on in switches.items()]
            return kept if any(solver.find(*tests) for solver in solvers) else None
        on, used = [switches[id] for id in kept], set[str]()
        for solver in solvers:
            if solver.find(*on):
                return None
            used.update(compress(kept, solver.needed(on)))
        return used

    in_force = dict.fromkeys(id for query in queries for id in query.rules.clauses)
    needed = [id for id in in_force if id in switches]
    enough = enough_of(needed)
    assert enough is not None
    # Each is tried in turn. Z3's own choice only spares queries, since it can vary between runs.
    for id in reversed(needed):
        others = [each for each in needed if each != id]
        if id not in enough:
            needed = others
        elif (fewer := enough_of(others)) is not None:
            needed, enough = others, fewer
    return needed
