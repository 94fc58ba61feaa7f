"""Test what formulas mean in both back ends, and their errors and limits."""

import ast
from random import Random

import pytest

from in_z3 import slots_hold
from kaluki.cards import DECK, WILD
from kaluki.errors import InputError
from kaluki.formulas import parse
from kaluki.formulas.ranges import range_of
from kaluki.games.rummy.melds.shapes import RUN, Meld
from kaluki.games.rummy.rows import meld_case
from kaluki.proofs.encoding.formulas import alike
from kaluki.proofs.questions.inquiry import Encoding, Inquiry
from kaluki.proofs.spaces.base import BeyondBounds
from kaluki.rulesets.library import load

CLASSIC = load("classic")
# The run is 5H JK=6H 7H.
RUN_WITH_A_JOKER = meld_case(Meld(RUN, (DECK[18], DECK[22] | WILD, DECK[26])))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("count(c.wild for c in cards)", 1),
        ("count(c.red for c in cards if c.number > 5)", 2),
        ("sum(c.number - 6 for c in cards if not c.wild)", 0),
        ("max(-c.number for c in cards)", -5),
        ("min(c.penalty for c in cards if c.wild)", 15),
        ("max(c.number for c in cards if c.suit == 'S')", 0),
        ("min(c.number for c in cards if c.suit == 'S')", 0),
        ("any(c.rank == 6 and c.wild and c.face == 'JK' for c in cards)", True),
        ("all(false for c in cards if c.place > 2)", True),
        ("count(any(d.number == c.number + 1 for d in cards) for c in cards)", 2),
        ("commonest(c.suit for c in cards)", 3),
        ("'6' in {c.rank for c in cards if c.wild}", True),
        ("(size - 5) % 13 + max(size, 7) - min(size, 1)", 17),
    ],
)
def test_what_a_formula_means(text, value):
    assert RUN_WITH_A_JOKER[CLASSIC.formula(text, "meld", "int", "bool")] == value


class RandomFormulas:
    def __init__(self, seed):
        self.pick = Random(seed).choice

    def number(self, depth, cards=()):
        names = ["size", "jokers", "first.number", "last.value", "3", "-2", "1000"]
        names += 3 * [f"{c}.{field}" for c in cards for field in ("number", "place", "value")]
        if not depth:
            return self.pick(names)
        left, right, test = (f(depth - 1, cards) for f in (self.number, self.number, self.test))
        forms = [f"({left} + {right})", f"({left} - {right})", f"({left} if {test} else {right})"]
        forms += [f"({left} * -7)", f"({left} % {self.pick('245')})", f"min({left}, {right})"]
        if len(cards) < 2 and self.pick((True, False)):
            op = self.pick(["count", "sum", "max", "min", "commonest"])
            return self.aggregate(op, self.test if op == "count" else self.number, depth, cards)
        return self.pick(forms)

    def test(self, depth, cards=()):
        names = ["joker_last", "kind == 'run'", "'5' in natural_ranks"]
        fields = ("wild", "red", "rank == first.rank", "face == '5H'", "suit != last.suit")
        names += [f"{c}.{field}" for c in cards for field in fields]
        if not depth:
            return f"({self.pick(names)})"
        if len(cards) < 2 and self.pick((True, False, False)):
            return self.aggregate(self.pick(["any", "all"]), self.test, depth, cards)
        left, right = (self.number(depth - 1, cards) for _ in range(2))
        one, two = (self.test(depth - 1, cards) for _ in range(2))
        forms = [f"{left} {op} {right}" for op in ("<", "<=", "==")]
        return (
            f"({self.pick([*forms, f'{one} and not {two}', f'{one} or {two}', f'{one} == {two}'])})"
        )

    def aggregate(self, op, term, depth, cards):
        inner = (*cards, "cd"[len(cards)])
        only = self.pick(["", f" if {self.test(0, inner)}"])
        return f"{op}({term(depth - 1, inner)} for {inner[-1]} in cards{only})"


@pytest.mark.parametrize("seed", range(12))
def test_both_back_ends_and_the_ranges_agree_on_random_formulas(seed):
    maker, chance = RandomFormulas(seed), Random(seed)
    texts = [maker.number(3), maker.number(2), maker.number(2), maker.test(3), maker.test(2)]
    trees = {text: CLASSIC.formula(text, "meld", "int", "bool") for text in texts}
    inquiry = Inquiry("meld", [CLASSIC])
    unlisted = Encoding(BeyondBounds("meld", [CLASSIC], "true"), [CLASSIC])
    values = {text: inquiry.value(tree) for text, tree in trees.items()}
    for size in (1, 3, 6, 15):
        cards = tuple(chance.choice(DECK[12:24]) | chance.choice((0, 0, WILD)) for _ in range(size))
        real = meld_case(meld := Meld(RUN, cards))
        model = inquiry.solver.find(slots_hold(inquiry.space.meld, meld))
        for text, tree in trees.items():
            low, high = range_of(tree)
            assert low <= real[tree] == model[values[text]] <= high, (text, real)
        assert unlisted.solver.find(*(alike(unlisted.value(t), real[t]) for t in trees.values()))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("any(c.wlid for c in cards)", r"`c.wlid` \(column 5\).*Did you mean `wild`"),
        ("any(c.wild for c in crads)", r"column 21.*Did you mean `cards`"),
        ("cuont(c.wild for c in cards) > 1", "Did you mean `count`"),
        ("len(cards) > 1", r"count\(true for c in cards\)"),
        ("any(c.rank == 'k' for c in cards)", "Did you mean `K`"),
        ("any(c.number for c in cards)", "a number, where a yes-or-no test is needed"),
        ("sum(c.wild for c in cards) > 1", "a yes-or-no test, where a number is needed"),
        ("cards", "is a row.*Look at its items"),
        ("any(c.wild for c in size)", "a number, where a row is needed"),
        ("any(c.wild for c in cards for d in cards)", "one `for`"),
        ("any(any(c.wild for c in cards) for c in cards)", "in use already"),
        ("c.wild", r"which card is meant.*`any\(c.wild for c in cards\)`"),
        ("c.rank == 'K'", r"`any\(c.rank == ... for c in cards\)`"),
        ("any(wild for x in cards)", "Write `x.wild`"),
        ("c.wild for c in cards", "A `for` goes inside"),
        ("size % 0 == 0", "divides by 0"),
        ("all(c.red for c in hand)", "These scopes have it: turn, score"),
        ("all(c.face != 'TH' for c in cards)", "Did you mean `10H`"),
        ("count(c for c in cards) > 1", "Name one of its fields"),
        ("size % jokers == 0", "divides by a fact"),
        (
            "any(any(any(any(true for a in cards) for b in cards) for c in cards) for d in cards)",
            "deeper than the limit of 3",
        ),
        (
            "any(any(any(" + "a.red or b.red or c.red or " * 5 + "true for a in cards)"
            " for b in cards) for c in cards)",
            "limit of 50,000",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_names_its_cause_and_place(text, message):
    with pytest.raises(InputError, match=message):
        CLASSIC.formula(text, "meld")


@pytest.mark.parametrize(
    "around", ["({} if ace_low else 1)", "(1 if ace_low else {})", "(1 if 0 < {} < 9 else 2)"]
)
def test_each_part_of_a_formula_is_read_once(monkeypatch, around):
    text = "size"
    for _ in range(10 if "<" in around else 20):
        text = around.format(text)
    checked, check = [], parse._Checker.check
    monkeypatch.setattr(parse._Checker, "check", lambda *call: checked.append(1) or check(*call))
    assert RUN_WITH_A_JOKER[CLASSIC.formula(f"{text} > 0", "meld")]
    assert 20 < len(checked) <= len(list(ast.walk(ast.parse(text))))
