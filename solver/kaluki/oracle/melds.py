"""`meld`, `opening` and `penalty`."""

from kaluki.cards import MOST_CARDS, NAMES, WILD, names, spell, unpinned, within_limit
from kaluki.errors import InputError
from kaluki.games.rummy.facts import MeldFacts
from kaluki.games.rummy.melds import MeldJudge, penalty
from kaluki.games.rummy.opening import contract_for, judge_opening
from kaluki.oracle.operation import (
    Operation,
    Reply,
    Request,
    as_number,
    cards_of,
    flag_of,
    groups_of,
    verdict,
)
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.structures import LONGEST_LIST, Contract
from kaluki.wording import count, listed

MELD_SECTIONS = ("pack", "value", "meld", "set", "run")
_READINGS_SHOWN = 4


def contract_in(rules: RuleSet, request: Request) -> Contract:
    deals = len(rules["contract.deals"]) or LONGEST_LIST
    return contract_for(rules, as_number("deal", request.get("deal", 1), 1, deals) - 1)


def _reading(facts: MeldFacts) -> Reply:
    return {"kind": facts.kind, "cards": names(facts.meld.cards), "value": facts.value}


def _sum(facts: MeldFacts) -> str:
    return f"{facts.cards}: {' + '.join(map(str, facts.card_values))} = {facts.value}"


def _meld(rules: RuleSet, request: Request, explain: bool) -> Reply:
    cards, ordered = cards_of(request, "cards"), flag_of(request, "ordered")
    readings, breaches = rules.part(MeldJudge).judge(cards, ordered)
    reply = verdict(rules, breaches, explain)
    described = [_reading(facts) for facts in readings]
    reply["value"], reply["readings"] = described[0]["value"] if described else None, described
    if explain:
        reply["details"] = _meld_details(readings)
    return reply


def _meld_details(readings: list[MeldFacts]) -> list[str]:
    details = [f"As a {facts.kind}, {_sum(facts)}." for facts in readings[:_READINGS_SHOWN]]
    if len(readings) > _READINGS_SHOWN:
        details.append(f"There are {len(readings)} readings in all.")
    jokers = (NAMES[card] for facts in readings for card in facts.meld.cards if card & WILD)
    stands = [
        pin if pin[-1] in "CDHS" else f"any {pin}"
        for pin in (name[3:] for name in dict.fromkeys(jokers))
    ]
    if len(stands) > 2 * _READINGS_SHOWN:
        stands[2 * _READINGS_SHOWN :] = ["others"]
    if len(readings) == 1 and stands:
        details.append(
            f"The {'joker stands' if readings[0].jokers == 1 else 'jokers stand'} "
            f"for {listed(stands)}."
        )
    elif stands:
        details.append(f"A joker can stand for {listed(stands, 'or')}. The highest reading counts.")
    return details


def _meld_summary(reply: Reply) -> str:
    return (
        f"A {reply['readings'][0]['kind']} worth {reply['value']}."
        if reply["legal"]
        else "Not a meld."
    )


def _opening(rules: RuleSet, request: Request, explain: bool) -> Reply:
    melds, contract = groups_of(request, "melds", MOST_CARDS // 2), contract_in(rules, request)
    if not melds:
        raise InputError("`melds` needs at least one meld", code="bad-request")
    within_limit(sum(melds, ()))
    found = judge_opening(rules, melds, flag_of(request, "ordered"), contract)
    reply = {**verdict(rules, found.breaches, explain), "points": found.points}
    reply["melds"] = [_reading(facts) for facts in found.chosen]
    if contract.sets + contract.runs:
        reply["contract"] = str(contract)
    if explain:
        reply["details"] = [f"{_sum(facts)}." for facts in found.chosen]
        two_melds = 2 * min(rules["set.min_size"], rules["run.min_size"])
        if any(v.breaches and len(m) >= two_melds for v, m in zip(found.melds, melds, strict=True)):
            reply["details"].append("If you meant several melds, put / between them.")
    return reply


def _opening_summary(reply: Reply) -> str:
    if reply["points"] is None:
        return "Does not open."
    if "contract" in reply:
        return (
            f"{'Opens' if reply['legal'] else 'Does not open'}: "
            f"the contract is {reply['contract']}."
        )
    points = count(reply["points"], "point")
    return f"Opens, with {points}." if reply["legal"] else f"Does not open, with {points}."


def _penalty(rules: RuleSet, request: Request, explain: bool) -> Reply:
    cards = cards_of(request, "cards", at_least=0)
    points = [penalty(rules, card) for card in cards]
    reply: Reply = {"points": sum(points)}
    if explain and len(cards) > 1:
        reply["details"] = [
            f"{spell(map(unpinned, cards))}: {' + '.join(map(str, points))} = {sum(points)}."
        ]
    return reply


OPERATIONS = {
    "meld": Operation(
        _meld, ("cards", "ordered"), ("legal", "value"), _meld_summary, MELD_SECTIONS
    ),
    "opening": Operation(
        _opening,
        ("melds", "ordered", "deal"),
        ("legal", "points"),
        _opening_summary,
        (*MELD_SECTIONS, "opening", "contract"),
    ),
    "penalty": Operation(
        _penalty,
        ("cards",),
        ("points",),
        lambda reply: f"{count(reply['points'], 'point')} left in hand.",
        ("penalty", "value"),
    ),
}
