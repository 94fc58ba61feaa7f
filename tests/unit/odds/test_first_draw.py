"""Check the one figure of `kaluki odds` that rests on the deal alone against a brute force."""

from collections import Counter
from itertools import combinations

import pytest

from classic_again import JOKER, MELDS
from kaluki.games.moves import Deal
from kaluki.games.rummy.moves import Draw
from kaluki.odds.measures import _opens_on_first_draw
from kaluki.play.match import new_match
from kaluki.rulesets.library import load

POINTS, DEALS = 40, 600


def melds_in(hand):
    for cards, value in MELDS:
        held = [card for card in cards if hand[card]]
        for jokers in range(hand[JOKER] + 1):
            for naturals in combinations(held, len(cards) - jokers):
                yield Counter([*naturals, *[JOKER] * jokers]), value


def add_up(hand, melds, wanted):
    return wanted <= 0 or any(
        meld <= hand and add_up(hand - meld, melds[i:], wanted - value)
        for i, (meld, value) in enumerate(melds)
    )


@pytest.mark.parametrize(("count", "about"), [("single", 0.13), ("sum", 0.3)])
def test_each_deal_opens_just_when_a_brute_force_says_so(count, about):
    rules, opens = load("classic").changed({"opening.count": count}), 0
    for seed in range(DEALS):
        dealt = new_match(rules, rules.name, ["A", "B"], seed, dealer=0).after(Deal())
        seat = dealt.state.in_turn
        hand = Counter(dealt.after(Draw()).position(seat)["hands"][seat])
        melds = list(melds_in(hand))
        by_one_meld = any(value >= POINTS for _, value in melds)
        expected = add_up(hand, melds, POINTS) if count == "sum" else by_one_meld
        assert _opens_on_first_draw(dealt.state) == expected, hand
        opens += expected
    assert opens / DEALS == pytest.approx(about, abs=0.04)
