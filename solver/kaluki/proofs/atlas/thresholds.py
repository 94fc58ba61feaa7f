"""Find the smallest openings under one rule set, and how many melds there are of each value."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import TypedDict

from kaluki.formulas.types import INT
from kaluki.games.rummy.melds.census import melds_meeting
from kaluki.operations.fields import Json
from kaluki.proofs.atlas.words import atlas_file
from kaluki.proofs.encoding.bits import less
from kaluki.proofs.encoding.logic import Test, both
from kaluki.proofs.questions.inquiry import BOUNDED, PROVED, Encoding, Inquiry
from kaluki.proofs.spaces.openings import OpeningSpace
from kaluki.proofs.store.goals import Goal
from kaluki.proofs.store.keys import bearing_on
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.ruleset import RuleSet

_THE_FIRST_DEAL = "deal_number == 1 and players.min <= players <= players.max"
_NEARBY = 10
_LENGTHS = (8, 4, 3)  # A case with longer melds is left to the search beyond the bounds.


class Threshold(TypedDict):
    value: int | None  # It is None if no opening within the bounds fits.
    status: str  # It is `proved` if no opening of any size goes further, and else `bounded`.
    request: Json | None


class Thresholds(TypedDict):
    extremes: list[Threshold]  # There is one for each threshold of `atlas.toml`.
    melds: int
    opening_alone: int
    spread: list[list[int]]  # Each entry is a value, its melds, and those of them that open alone.


def thresholds_goal(rules: RuleSet) -> Goal[Thresholds]:
    asked = [
        {k: v for k, v in each.items() if k != "title"}
        for each in atlas_file(rules.game)["threshold"]
    ]
    formulas = [_THE_FIRST_DEAL, *(text for each in asked for text in each.values())]
    return Goal(
        "atlas",
        f"{rules.name} thresholds",
        lambda: (
            asked,
            bearing_on(rules, "opening", formulas),
            bearing_on(rules, "meld", ["opens"]),
        ),
        lambda: _thresholds(rules.for_players(rules.usual_players), asked),
        [rules],
    )


def _thresholds(rules: RuleSet, asked: list[dict[str, str]]) -> Thresholds:
    space = OpeningSpace("opening", [rules], lengths=_LENGTHS)
    inquiry = Inquiry("opening", [rules], space)
    legal, *measures = (rules.linker.fact("meld", name) for name in (LEGAL, "value", "opens"))
    melds = melds_meeting(rules, legal, measures=measures).values()
    by_value = Counter(value for value, _ in melds)
    opening = Counter(value for value, opens in melds if opens)
    return Thresholds(
        extremes=[_extreme(inquiry, space, each, by_value) for each in asked],
        melds=len(melds),
        opening_alone=opening.total(),
        spread=[[value, count, opening[value]] for value, count in sorted(by_value.items())],
    )


def _extreme(
    inquiry: Inquiry, space: OpeningSpace, asked: Mapping[str, str], values: Collection[int]
) -> Threshold:
    where, sign = f"{_THE_FIRST_DEAL} and ({asked['where']})", 1 if "least" in asked else -1
    fact = asked.get("least") or asked["most"]
    witness = inquiry.witness(inquiry.formula(where), first=[inquiry.formula(fact, INT) * sign])
    if not witness:
        outcome = inquiry.search(lambda each: each.formula(where))
        return Threshold(value=None, status=PROVED if outcome == PROVED else BOUNDED, request=None)
    value = int(witness.model[inquiry.formula(fact, INT)])

    def goes_further(encoding: Encoding) -> Test:
        return both(encoding.formula(where), less(encoding.formula(fact, INT) * sign, value * sign))

    def may_go_further(known: str) -> bool:
        outside = inquiry.rule_sets[0].shipped_formula(f"not ({space.surely_within})", space.scope)
        return inquiry.may_lie_beyond(
            lambda each: both(goes_further(each), each.value(outside), each.formula(known))
        )

    is_bounded = inquiry.find(goes_further(inquiry)) or (
        may_go_further("true")
        and may_go_further(_about_values(inquiry.rule_sets[0], values, value))
    )
    return Threshold(value=value, status=BOUNDED if is_bounded else PROVED, request=witness.request)


def _about_values(rules: RuleSet, values: Collection[int], near: int) -> str:
    """Return a proved formula of openings: no legal meld has a value that the count of melds skips.

    So if no meld is worth 51, the cheapest opening under a threshold of 51 can be proved to be 52.
    """
    gaps = [
        each for each in range(near - _NEARBY, near + _NEARBY) if each not in values and each > 0
    ]
    is_skipped = " or ".join(["false", *(f"{{0}}value == {gap}" for gap in gaps)])
    outcome = Inquiry("meld", [rules]).search(
        lambda e: e.formula(f"legal and ({is_skipped.format('')})")
    )
    if outcome != PROVED:
        return "true"
    return f"not any(m.legal and ({is_skipped.format('m.')}) for m in new_melds)"
