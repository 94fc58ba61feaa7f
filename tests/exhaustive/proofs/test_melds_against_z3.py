"""The engine and Z3 accept the same melds at the same values, over the whole space."""

from collections import defaultdict
from functools import cache

import pytest

from helpers import RUMMY
from in_z3 import slot_holds
from kaluki.cards import unpinned
from kaluki.games.rummy.melds.census import every_shape
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.melds.shapes import RUN
from kaluki.proofs.encoding.bits import equal
from kaluki.proofs.encoding.logic import any_of, both, choose_test, negation
from kaluki.proofs.questions.inquiry import Inquiry
from kaluki.rulesets.library import load


@cache
def accepted(rules):
    """Map each multiset of cards that the engine accepts to its readings."""
    multisets = {tuple(sorted(map(unpinned, meld.cards))) for meld in every_shape(rules, 20)}
    verdicts = {cards: rules.part(MeldJudge).judge(cards).readings for cards in multisets}
    return {cards: readings for cards, readings in verdicts.items() if readings}


@pytest.mark.xdist_group("melds")
@pytest.mark.parametrize(
    ("name", "figures"),
    [("classic", (6301, 318, 5215, 4, 95)), ("bicycle", (44974, 538, 38433, 4, 180))],
)
def test_the_check_figures(name, figures):
    rules = load(name)
    values = {cards: readings[0].value for cards, readings in accepted(rules).items()}
    opening = [cards for cards, value in values.items() if value >= rules["opening.points"]]
    threes = sum(len(cards) == 3 for cards in values)
    assert (
        len(values),
        threes,
        len(opening),
        min(map(len, opening)),
        max(values.values()),
    ) == figures


def engine_as_formulas(rules, meld, values):
    """Build a decision diagram that is true of each accepted meld that passes a value test."""
    shared = {}

    def node(readings, depth):
        ended = tuple(each.value for each in readings if len(each.meld.cards) == depth)
        branches = defaultdict(list)
        for each in readings:
            if len(each.meld.cards) > depth:
                branches[each.meld.cards[depth]].append(each)
        children = tuple((card, node(rest, depth + 1)) for card, rest in sorted(branches.items()))
        return shared.setdefault((depth, ended, children), len(shared))

    @cache
    def holds(depth, card):
        return slot_holds(meld.slots[depth], card)

    readings = [reading for each in accepted(rules).values() for reading in each]
    runs, sets = (
        node([each for each in readings if (each.meld.kind == RUN) == is_run], 0)
        for is_run in (True, False)
    )
    for value in values:
        terms = []
        for depth, ended, branches in shared:
            end = both(negation(meld.slots[depth].used), value(ended[0])) if ended else False
            steps = (both(holds(depth, card), terms[child]) for card, child in branches)
            terms.append(any_of([end, *steps]))
        yield choose_test(meld.is_run, terms[runs], terms[sets])


@pytest.mark.xdist_group("melds")
@pytest.mark.parametrize(
    ("name", "changes"),
    [
        *((name, {}) for name in RUMMY),
        ("classic", {"run.ace": "around", "meld.min_naturals": 0, "value.low_ace": 1}),
    ],
)
def test_z3_finds_no_meld_on_which_it_differs_from_the_engine(name, changes):
    rules = load(name, changes)
    inquiry = Inquiry("meld", [rules])
    meld, value = inquiry.space.meld, inquiry.formula("value", "int")
    # Legal means listed at this very value; and whatever is listed, at any value, is legal.
    tests = cache(lambda points: equal(value, points)), lambda points: True
    listed, listed_at_all = engine_as_formulas(rules, meld, tests)
    assert inquiry.find(inquiry.legal[0], meld.has_no_pins, negation(listed)) is None
    listed_at_all = inquiry.solver.define(listed_at_all)
    for id, holds in inquiry.holds[0].items():
        assert inquiry.find(negation(holds), listed_at_all) is None, id
