"""Every small change to a shipped formula is noticed by a case, or is the same rule."""

from dataclasses import replace
from functools import cache

import pytest

from helpers import CASES, FACT_CASES, fact_holds, needs_words, observed
from kaluki.proofs.theorems.prover import Prover
from kaluki.proofs.theorems.theorem import theorems_for
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.definitions import shipped_definitions
from kaluki.rulesets.game import game_named, index
from kaluki.rulesets.library import load, shipped_names
from kaluki.rulesets.ruleset import Scope
from mutants import AllSettings, Formula, Mutant, formulas

FORMULAS = [formula for game in index() for formula in formulas(game)]
all_settings = cache(AllSettings)


@cache
def cases_for(formula):
    """Return the cases that can reach a formula, the likeliest first."""
    graph, names = shipped_definitions(game_named(formula.game)).graph, shipped_names(formula.game)
    cases = [
        case
        for case in CASES
        if case["request"]["rules"] in names
        and formula.vertex in graph.reach([f"operation.{case['request']['op']}"])
    ]
    cases.sort(key=needs_words)
    return sorted(cases, key=lambda case: formula.name not in case["expect"].get("broken", ()))


def expected_breaches(case):
    """Return the breaches that a case expects, as the engine finds them under the real rules."""
    request, found = case["request"], []

    def watched(check):
        return lambda scope, record: found.extend(breaches := check(scope, record)) or breaches

    with pytest.MonkeyPatch.context() as patch:
        for name in ("check", "check_fixed"):
            patch.setattr(Scope, name, watched(getattr(Scope, name)))
        with_nothing_cached = replace(load(request["rules"]))
        Oracle({request["rules"]: with_nothing_cached}).ask({**request, "explain": False})
    ids = [*case["expect"].get("broken", ()), *case["expect"].get("stopped_by", ())]
    return [breach for breach in found if breach.clause.id in ids]


def gets_a_wrong_answer(oracle, case):
    """Tell whether a case notices a mutant. After a crash, it must lose an expected breach."""
    try:
        return observed(oracle, case) != case["expect"]
    except (IndexError, KeyError, ValueError, AssertionError):
        # The engine takes the fixed clauses for granted, and may not get as far as a reply.
        rules = oracle.rules_for(case["request"]["rules"], case["request"].get("with"))
        breaches = expected_breaches(case)
        return any(record[rules.scope(c.scope).nodes[c.id]] for c, record in breaches)


def a_ruling_notices(mutant):
    oracle = Oracle({name: mutant.rules(load(name)) for name in shipped_names(mutant.formula.game)})
    return any(gets_a_wrong_answer(oracle, case) for case in cases_for(mutant.formula))


def a_fact_notices(mutant):
    cases = [(load(case["request"]["rules"]), case) for case in FACT_CASES]
    own = [(rules, case) for rules, case in cases if rules.game.name == mutant.formula.game]
    return not all(fact_holds(mutant.rules(rules), case) for rules, case in own)


def a_theorem_notices(mutant):
    """Try the theorems on a fact that is for claims only, since nothing else reads it."""
    formula = mutant.formula
    if formula.is_clause or not mutant.definitions.is_for_claims(formula.scope, formula.name):
        return False
    rules, prover = mutant.rules(load(shipped_names(formula.game)[0])), Prover()
    theorems = (theorem for theorem in theorems_for(rules) if theorem.scope == formula.scope)
    return any(prover.prove(theorem, rules)["status"] != "proved" for theorem in theorems)


def survives(mutant):
    return not (a_ruling_notices(mutant) or a_fact_notices(mutant) or a_theorem_notices(mutant))


@pytest.mark.parametrize("formula", FORMULAS, ids=[f"{f.game}-{f.vertex}" for f in FORMULAS])
def test_each_mutant_is_noticed_or_is_the_same_rule(formula):
    mutants = formula.mutants()
    loaded = [mutant for mutant in mutants if mutant.is_a_formula()]
    assert 2 * len(loaded) >= len(mutants)
    survivors = filter(survives, loaded)
    unnoticed = [m for m in survivors if not all_settings(*formula[:2]).is_same_rule(m)]
    assert not unnoticed, "\n".join(map(repr, unnoticed))


def test_the_check_can_fail():
    """A change that no case reaches is not taken for the same rule."""
    formula = Formula("rummy", "call", ("clause", "call-limit"), "")
    mutant = Mutant(formula, "call.limit == 0 or calls_made < call.limit or calls_made == 999")
    assert survives(mutant)
    assert not all_settings("rummy", "call").is_same_rule(mutant)


@pytest.mark.parametrize("game", index())
def test_a_formula_that_is_left_as_it_is_goes_unnoticed(game):
    formula = next(formulas(game))
    assert survives(Mutant(formula, formula.text))


def test_a_crash_does_not_count_as_noticing(monkeypatch):
    monkeypatch.setitem(globals(), "observed", lambda oracle, case: [][0])
    formula = next(each for each in FORMULAS if each.name == "set-rank")
    assert not a_ruling_notices(Mutant(formula, formula.text))
    assert a_ruling_notices(Mutant(formula, "true"))
