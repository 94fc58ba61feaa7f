"""The engine and Z3 accept the same melds at the same values, over the whole space."""

from collections import defaultdict
from functools import cache
from itertools import product
from random import Random

import pytest
import z3

from helpers import RUMMY
from kaluki.cards import DECK, WILD, rank_of, suit_of, unpinned
from kaluki.crosscheck.rummy_cases import Dealer, every_shape
from kaluki.games.rummy.facts import RUN, Meld, MeldFacts, rank_values
from kaluki.games.rummy.melds import MeldJudge
from kaluki.games.rummy.shapes import as_set
from kaluki.proofs.inquiry import Inquiry
from kaluki.proofs.terms import FALSE, any_of, both, equal, to_z3
from kaluki.rulesets.evaluate import as_function, bounds
from kaluki.rulesets.formula import Term, parse
from kaluki.rulesets.library import load
from kaluki.rulesets.vocabulary.rummy import MELD


@cache
def accepted(rules):
    """Each multiset of cards that the engine accepts, with its readings."""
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


def engine_as_formulas(rules, slots, values):
    """A decision diagram of the engine's list: true of a listed meld that passes a value test."""
    shared = {}

    def node(rows, depth):
        ended = tuple(facts.value for facts in rows if facts.size == depth)
        branches = defaultdict(list)
        for facts in rows:
            if facts.size > depth:
                branches[facts.meld.cards[depth]].append(facts)
        key = (
            depth,
            ended,
            tuple((card, node(rest, depth + 1)) for card, rest in sorted(branches.items())),
        )
        return shared.setdefault(key, len(shared))

    @cache
    def holds(depth, card):
        face = 4 * rank_of(card) + suit_of(card)
        return both(
            slots.used[depth], slots.wild[depth] == (card >= WILD), slots.faces[depth] == face
        )

    readings = [facts for each in accepted(rules).values() for facts in each]
    roots = [
        node([facts for facts in readings if (facts.kind == RUN) == run], 0)
        for run in (True, False)
    ]
    for value in values:
        terms = []
        for depth, ended, branches in shared:
            end = both(z3.Not(slots.used[depth]), value(ended[0])) if ended else FALSE
            steps = (both(holds(depth, card), terms[child]) for card, child in branches)
            terms.append(any_of([end, *steps]))
        yield z3.If(slots.is_run, terms[roots[0]], terms[roots[1]])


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
    value = inquiry.space.facts(rules).value
    # Legal means listed at this very value; and whatever is listed, at any value, is legal.
    tests = cache(lambda points: equal(value, points)), lambda points: True
    listed, listed_at_all = engine_as_formulas(rules, inquiry.space.slots, tests)
    assert inquiry.solver.find(inquiry.legal[0], z3.Not(listed)) is None
    assert inquiry.solver.find(z3.Not(inquiry.legal[0]), listed_at_all) is None


def test_each_fact_is_the_same_in_both_vocabularies():
    rules, chance = load("kalooki-51"), Random(1)
    inquiry, dealer = Inquiry("meld", [rules]), Dealer(rules, chance)
    symbolic = inquiry.space.facts(rules)
    for _ in range(120):
        cards = dealer.near()
        meld = Meld(RUN, cards) if max(cards) < 2 * WILD else as_set(cards, rank_of(cards[0]))
        if chance.random() < 0.3:
            meld = as_set(tuple(chance.choices(DECK[:9], k=chance.randint(1, 8))), 1)
        model, real = (
            inquiry.solver.find(inquiry.space.slots.holds(meld)),
            MeldFacts(meld, rank_values(rules)),
        )
        for name, term in MELD.items():
            if term.words:
                found = {word for word, test in getattr(symbolic, name).items() if model[test]}
                assert found == (
                    {getattr(real, name)} if term.type == "word" else getattr(real, name)
                )
            elif term.type != "text":
                assert model[getattr(symbolic, name)] == getattr(real, name), (name, meld)


@pytest.mark.parametrize(
    "text",
    [
        "a - b * 1000000 < -5",
        "(a if a > b else b - 9) * 7 == a + a",
        "not 2 <= a - b < 6 or b in (1, 7)",
        "(a > 3) == (b != 2)",
        "-a * 300 * 300 < b - 100000",
    ],
)
def test_both_back_ends_and_the_bounds_agree_without_overflow(text):
    node = parse(text, dict.fromkeys("ab", Term("int")))
    for a, b in product(range(8), repeat=2):
        expected = as_function(node)(type("Facts", (), {"a": a, "b": b}))
        term = to_z3(node, {"a": z3.BitVecVal(a, 3), "b": z3.BitVecVal(b, 3)}.get)
        assert z3.is_true(z3.simplify(term)) == expected
        low, high = bounds(node, {"a": (a, 7), "b": (0, b)})
        assert low <= expected <= high
