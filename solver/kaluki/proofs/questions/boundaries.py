"""Find a case on each side of every boundary of a scope's clauses, their tests and its facts."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple, TypedDict

from kaluki.errors import Disputed, Undecided
from kaluki.formulas.nodes import FALSE, SELF, TRUE, Node, replaced, walk
from kaluki.formulas.types import BOOL, INT
from kaluki.operations.fields import Json
from kaluki.operations.rummy.moment import last_deal
from kaluki.proofs.encoding.bits import Bits, Number, equal, less
from kaluki.proofs.encoding.logic import Test, all_of, both, iff, negation
from kaluki.proofs.questions.inquiry import Inquiry, Witness
from kaluki.proofs.store.cache import remembered
from kaluki.proofs.store.goals import Goal
from kaluki.proofs.store.keys import bearing_on
from kaluki.rulesets.graph import clause_vertex, fact_vertex
from kaluki.rulesets.ruleset import RuleSet

PACK = "pack"  # This is the topic of the clauses on what the pack holds.
BROKEN = "broken"  # On this side, one clause is broken and no other.
_DEALS_WITHOUT_CONTRACTS = 3
_STEPS_PER_QUERY = 6_000_000


class Boundary(TypedDict):
    request: Json | None  # It is None for the sides that Z3 gave up on.
    sides: list[tuple[str, str]]  # Each is the vertex of a clause or fact, and a side's name.


class _Side(NamedTuple):
    subject: str
    name: str
    test: Test
    gap: Number = 0  # The search makes this distance from the boundary as small as it can.
    varies_by_deal: bool = False


def boundaries(rules: RuleSet, scope: str) -> list[Boundary]:
    """Return a scope's boundary cases, leaving out any side that no case can be on."""
    goal = boundary_goal(rules, scope)
    return remembered(goal) if goal else []


def boundary_goal(rules: RuleSet, scope: str) -> Goal[list[Boundary]] | None:
    """Return the search for a scope's boundaries, if it has any clause."""
    if not rules.scope(scope).active:
        return None
    variations = _variations(rules, scope)
    return Goal(
        "boundaries",
        f"{rules.name} {scope}",
        lambda: (scope, variations, bearing_on(rules, scope, variations)),
        partial(_search, rules, scope),
        [rules],
    )


def _variations(rules: RuleSet, scope: str) -> list[str]:
    variations: list[str] = rules.game.read("edges.toml").get("variations", {}).get(scope, ["true"])
    return variations


def _search(rules: RuleSet, scope: str) -> list[Boundary]:
    inquiry = Inquiry(scope, [rules.for_players(rules.usual_players)])
    solver, found = inquiry.solver, list[tuple[Witness, list[tuple[str, str]]]]()
    solver.limit_effort(_STEPS_PER_QUERY)
    # No case that breaks a clause on the pack can be dealt.
    solver.add(*(test for id, test in inquiry.holds[0].items() if _is_of_the_pack(inquiry, id)))
    variations = [solver.define(inquiry.formula(text)) for text in _variations(rules, scope)]
    given_up = []
    for side in (*_of_clauses(inquiry), *_of_facts(inquiry)):
        deals = _deals(inquiry) if side.varies_by_deal else [True]
        for variation, deal in product(variations, deals):
            test = both(side.test, variation, deal)
            nearest = both(test, equal(side.gap, 0))
            # A case that is known already will do, if it is as near to the boundary as can be.
            if not (known := next((each for each in found if each[0].model[nearest]), None)):
                try:
                    witness = inquiry.try_witness(nearest) or inquiry.try_witness(test, [side.gap])
                except Disputed:
                    raise
                except Undecided:
                    given_up.append((side.subject, side.name))
                    break
                if not witness:
                    continue
                found.append(known := (witness, []))
            known[1].append((side.subject, side.name))
    shown: list[Boundary] = [{"request": each.request, "sides": sides} for each, sides in found]
    return [*shown, {"request": None, "sides": given_up}]


def _is_of_the_pack(inquiry: Inquiry, id: str) -> bool:
    return inquiry.rule_sets[0].clauses[id].topic == PACK


def _deals(inquiry: Inquiry) -> list[Test]:
    rules = inquiry.rule_sets[0]
    last = last_deal(rules) if rules["opening.count"] == "contract" else _DEALS_WITHOUT_CONTRACTS
    return [inquiry.formula(f"deal_number == {deal}") for deal in range(1, last + 1)]


def _of_clauses(inquiry: Inquiry) -> Iterator[_Side]:
    rules, holds = inquiry.rule_sets[0], inquiry.holds[0]
    for id in (id for id in holds if not _is_of_the_pack(inquiry, id)):
        tree, subject = rules.scope(inquiry.scope).nodes[id], clause_vertex(inquiry.scope, id)
        others_hold = all_of(test for each, test in holds.items() if each != id)
        reads_the_deal = any(p.op == "given" and p.args[1] == "deal_number" for p in walk(tree))
        by_deal = reads_the_deal and inquiry.scope == "opening"
        yield _Side(subject, BROKEN, both(others_hold, negation(holds[id])), 0, by_deal)
        for number, test in enumerate(dict.fromkeys(_tests_in(tree))):
            if_true, if_false = (
                inquiry.value(replaced(tree, {test: value}.get)) for value in (TRUE, FALSE)
            )
            decides = inquiry.solver.define(both(others_hold, negation(iff(if_true, if_false))))
            for name, holds_here, gap in _sides_of(inquiry, test):
                yield _Side(subject, f"{number} {name}", both(decides, holds_here), gap, by_deal)


def _tests_in(tree: Node) -> Iterator[Node]:
    """Yield the smallest parts of a formula that are true or false of the case itself."""
    if tree.op in ("and", "or", "not", "if"):
        for part in tree.args:
            yield from _tests_in(part)
    elif tree.op == "fact" and tree.args[0] is SELF:
        yield from _tests_in(tree.args[1])
    elif tree.op != "const":
        yield tree


def _sides_of(inquiry: Inquiry, test: Node) -> list[tuple[str, Test, Number]]:
    operands = [*map(inquiry.value, test.args)] if test.op in ("<", "<=", "==") else []
    if not any(isinstance(each, Bits) for each in operands):
        return [("yes", inquiry.value(test), 0), ("no", negation(inquiry.value(test)), 0)]
    left, right = operands
    below = ("below", less(left, right), right - left - 1)
    above = ("above", less(right, left), left - right - 1)
    if test.op == "==":
        return [below, ("at", equal(left, right), 0), above]
    if test.op == "<":
        return [below, ("at", negation(below[1]), left - right)]
    return [("at", negation(above[1]), right - left), above]


def _of_facts(inquiry: Inquiry) -> Iterator[_Side]:
    """Yield both sides of each fact that a ruling reads: false and true, or none and some."""
    rules, scope = inquiry.rule_sets[0], inquiry.scope
    linked = rules.scope(scope)
    read = set(walk(linked.legal, *map(linked.fact, rules.game.scope(scope).results)))
    for name in rules.game.scope(scope).facts:
        fact, tree = rules.definitions.fact(scope, name), linked.fact(name)
        if fact and fact.type.kind in (BOOL, INT) and tree in read and not tree.is_constant:
            value, subject = inquiry.value(tree), fact_vertex(scope, name)
            is_some = value if fact.type.kind == BOOL else less(0, value)
            yield _Side(subject, "yes", is_some, inquiry.breaches())
            yield _Side(subject, "no", negation(is_some), inquiry.breaches())
