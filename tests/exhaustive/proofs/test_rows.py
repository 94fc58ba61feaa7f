"""Rows are built twice, from real cards and in Z3. Here the two are compared, in every scope."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from helpers import CASES
from kaluki.cards import DECK, JOKER, RANKS, WILD, card, unpinned
from kaluki.formulas.types import BOOL, INT, RECORD, ROW, TEXT, WORD
from kaluki.games.rummy import rows as rummy
from kaluki.games.rummy.melds.shapes import RUN, SET, Meld
from kaluki.games.rummy.search.best_play import best_plan
from kaluki.games.rummy.turns.turn import step, whole_turn
from kaluki.games.stops import rows as stops
from kaluki.proofs.encoding.bits import at_most, count, equal, span
from kaluki.proofs.encoding.formulas import alike
from kaluki.proofs.encoding.logic import all_of, both, iff, negation
from kaluki.proofs.encoding.rows import rummy as rummy_in_z3, stops as stops_in_z3
from kaluki.proofs.questions.inquiry import Encoding
from kaluki.proofs.spaces import space_for
from kaluki.proofs.spaces.base import BeyondBounds
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.game import game_named, index
from kaluki.rulesets.library import load
from positions import position
from real_cases import all_broken, real_cases, watching

RULES = {"rummy": "bicycle", "stops": "caliente"}
SCOPES = [(game, scope) for game in index() for scope in game_named(game).scopes]
FROM_EACH = 12


def givens(game, scope, depth=0):
    """List a scope's givens. A score's `others` have others in turn, so nesting is cut short."""
    declared = game_named(game).scope(scope).givens.items()
    return [
        (name, given.type)
        for name, given in declared
        if given.type.kind != TEXT
        and not (given.claims_only and depth)
        and not (given.type.of == scope and depth)
    ]


def frozen(game, scope, record, depth=0):
    """Return a record's givens with rows unordered, as a formula sees only each item's `place`."""

    def value(declared, found):
        if declared.kind == ROW:
            return frozenset(
                Counter(frozen(game, declared.of, i, depth + 1) for i in found).items()
            )
        return frozen(game, declared.of, found, depth + 1) if declared.kind == RECORD else found

    known = (each for each in givens(game, scope, depth) if each[0] in record)
    return tuple((name, value(declared, record[name])) for name, declared in known)


def matches(case, wanted):
    """Test that a case in Z3 has just these givens."""

    def same(built, value):
        if not isinstance(value, frozenset):
            return matches(built, value) if isinstance(value, tuple) else alike(built, value)
        copies = [
            equal(count(both(there, matches(item, each)) for there, item in built.entries), number)
            for each, number in value
        ]
        size = sum(number for _, number in value)
        listed = count(there for there, _ in built.entries)
        return all_of([*copies, equal(built.size, size), equal(listed, size)])

    return all_of(same(case[name], value) for name, value in wanted)


def test_every_card_is_built_the_same_in_every_place():
    """With nothing unknown, the builders for Z3 give plain values."""
    for each in (None, *DECK):
        built = stops_in_z3.loose_card(each or 0)
        assert matches(built, frozen("stops", "card", stops.loose_card(each))) is True
    for each in (None, *DECK, JOKER):
        built = rummy_in_z3.loose_card((each or 0) % WILD, wild=each == JOKER)
        assert matches(built, frozen("rummy", "card", rummy.loose_card(each))) is True
    any_suit = [card(rank, 0) | JOKER for rank in range(1, len(RANKS) + 1)]
    for each in (*DECK, *(natural | WILD for natural in DECK), *any_suit):
        slot = rummy_in_z3.Slot(True, each % WILD, each >= WILD, each >= JOKER)
        for kind in (SET, RUN):
            real = frozen("rummy", "meld", rummy.meld_case(Meld(kind, (each,) * 21)))
            assert matches(rummy_in_z3.meld_case(kind == RUN, [slot] * 21), real) is True


def varied_models(encoding, space, flags, chance):
    """Yield Z3's own cases, pushed away from the smallest by seeded flags and lower bounds."""
    smallest = encoding.solver.find()
    encoding.solver._z3.set("phase", "caching")  # These cases are not small.
    for _ in range(FROM_EACH // 2 if space.scope == "turn" else FROM_EACH):
        kept, numbers = [], [*space.order, *space.details()]
        model = smallest
        bounds = [iff(flag, chance.random() < 0.5) for flag in chance.sample(flags, len(flags))]
        for number in chance.sample(numbers, min(6, len(numbers))):
            low, high = span(number)
            bounds.append(at_most(chance.randint(low, min(high, low + 12)) // 2 + 1, number))
        for bound in bounds:
            if found := encoding.solver.find(*kept, bound):
                model, kept = found, [*kept, bound]
        yield model


@pytest.mark.parametrize(("game", "scope"), SCOPES)
def test_each_case_of_z3_is_the_engines_too(game, scope):
    rules = load(RULES[game])
    space = space_for(scope, [rules])
    encoding, case = Encoding(space, [rules]), space.case(rules)
    force_all(game, scope, case)
    facts = [rules.linker.fact(scope, name) for name in plain_facts(game, scope)]
    values = [*map(encoding.value, facts)]
    if scope != "meld":  # For melds this is a pigeonhole argument, which is too hard for Z3.
        assert encoding.solver.find(negation(case[rules.possible(scope)])) is None
    flags = [case[name] for name, declared in givens(game, scope) if declared.kind == BOOL]
    for model in varied_models(encoding, space, flags, Random(scope)):
        real = space.real_case(rules, model)
        assert real[rules.possible(scope)], real
        assert model[matches(case, frozen(game, scope, real))], real
        assert [model[value] for value in values] == [real[fact] for fact in facts], real


def force_all(game, scope, case, depth=0):
    """Build the givens that are built only when read, which must come before the search."""
    for name, declared in givens(game, scope, depth):
        built = case[name]
        inner = [item for _, item in built.entries] if declared.kind == ROW else [built]
        for each in inner if declared.of else ():
            force_all(game, declared.of, each, depth + 1)


def plain_facts(game, scope):
    facts = game_named(game).scope(scope).facts.items()
    return [
        "legal",
        *(n for n, f in facts if f.type.kind in (BOOL, INT, WORD) and not f.claims_only),
    ]


@cache
def engine_cases():
    """Collect by game and scope what the engine judges in the case file, play and best plays."""
    seen = defaultdict(list)
    for case in CASES:
        request, judged = case["request"], defaultdict(dict)
        rules = replace(load(request["rules"], {"players.min": 2, **request.get("with", {})}))
        with watching(rules, judged):
            asked = {**request, "rules": "fresh", "with": {}, "explain": False}
            Oracle({"fresh": rules}).answer(asked)
        for scope, cases in judged.items():
            seen[rules.game.name, scope] += cases.values()
    for name, sizes in (("british", [2, 5]), ("jamaican", [3, 7]), ("caliente", [3, 8])):
        for scope, cases in real_cases(load(name), sizes, sheets=6).items():
            seen[load(name).game.name, scope] += cases
    chance, rules = Random(0), load("bicycle", {"opening.points": 20})
    for number in range(60):
        turn = position(rules, chance, 8, number % 3)
        for move in ((plan := best_plan(turn)) and plan.moves) or ():
            turn = step(turn, move)
        discard = unpinned(chance.choice(turn.hand)) if turn.hand else None
        seen["rummy", "turn"].append((rules, whole_turn(turn, discard)))
    return seen


@pytest.mark.xdist_group("rows")
@pytest.mark.parametrize(("game", "scope"), SCOPES)
def test_each_case_of_the_engine_is_one_that_z3_allows(game, scope):
    """If Z3 lacked one of the engine's cases, it could prove what is false of that case."""
    cases = engine_cases()[game, scope]
    assert cases
    assert all_broken({scope: cases}) == set()
    different = {frozen(game, scope, real): (rules, real) for rules, real in cases}
    by_rules = defaultdict(list)
    for rules, real in different.values():
        by_rules[rules].append(real)
    chance = Random(scope)
    for rules in sorted(by_rules, key=lambda each: -len(by_rules[each]))[:3]:
        space = space_for(scope, [rules])
        within = Encoding(space, [rules])
        unbounded = (
            Encoding(BeyondBounds(scope, [rules], "true"), [rules]) if space.beyond else None
        )
        facts = [rules.linker.fact(scope, name) for name in plain_facts(game, scope)]
        for real in chance.sample(by_rules[rules], min(FROM_EACH, len(by_rules[rules]))):
            if unbounded:
                assert unbounded.solver.find(*(alike(unbounded.value(f), real[f]) for f in facts))
            if not real[rules.shipped_formula(space.left_out or "false", scope)]:
                wanted = matches(space.case(rules), frozen(game, scope, real))
                assert within.solver.find(wanted), real
