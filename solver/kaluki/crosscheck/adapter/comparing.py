"""Tell whether the fields of a ruling are right. More than one answer may be."""

from collections import Counter
from itertools import product
from typing import Any, NamedTuple

from kaluki.card_reading import read_card_list
from kaluki.cards import JOKER, unpinned
from kaluki.crosscheck.adapter import problems
from kaluki.crosscheck.adapter.outcomes import AGREED, DISAGREED, NOT_BEST
from kaluki.crosscheck.adapter.problems import ALLOWS, NO_PROBLEM, REFUSES, AnswerProblem
from kaluki.crosscheck.cases.case import CheckCase
from kaluki.games.rummy.melds.judge import TableJudge
from kaluki.operations.explaining.answers import bare_reply
from kaluki.operations.fields import CardList, Json
from kaluki.operations.replies import broken
from kaluki.rulesets.ruleset import RuleSet


class FieldsCompared(NamedTuple):
    status: str
    problem: AnswerProblem = NO_PROBLEM
    broken: tuple[str, ...] = ()


def compare(rules: RuleSet, case: CheckCase, given: Json) -> FieldsCompared:
    request, truth = case.request, case.truth
    if request["op"] == "best":
        return _best(rules, case, given)
    legal, clauses = truth.get("legal", True), tuple(truth.get("broken", ()))
    # A value with no verdict beside it implies one.
    said = given.get("legal", given["value"] is not None if "value" in given else legal)
    # An opening that is added up wrongly is the cause of its wrong verdict.
    has_points = None not in (given.get("points"), truth.get("points"))
    must_be_the_most = has_points and said != legal and given["points"] != truth["points"]
    if must_be_the_most or (has_points and not _matches(rules, case, "points", given["points"])):
        return FieldsCompared(DISAGREED, problems.wrong("points"))
    if said != legal:
        return FieldsCompared(DISAGREED, ALLOWS if said else REFUSES, clauses)
    if legal and "claims" in given and "shared" in truth:
        given = {"shared": {}, **given}  # To name one winner alone is to pay that one alone.
    for field, value in given.items() if legal or truth.get("points") is not None else ():
        if field == "result":
            freed = given.get("freed", truth.get("freed", 0))
            if value is not None and (wrong := _changed_meld(rules, case, value, freed)):
                return wrong
        elif not _matches(rules, case, field, value):
            return FieldsCompared(DISAGREED, problems.wrong(field))
    return FieldsCompared(AGREED)


def _matches(rules: RuleSet, case: CheckCase, field: str, value: Any) -> bool:
    request, truth = case.request, case.truth
    if field == "value":
        return value in [reading["value"] for reading in truth["readings"]]
    if field == "points" and value != truth["points"] and request["op"] == "opening":
        melds = (
            {"op": "meld", "cards": cards, "ordered": request["ordered"]}
            for cards in request["melds"]
        )
        choices = [
            {r["value"]: r["cards"] for r in bare_reply(rules, meld)["readings"]}.values()
            for meld in melds
        ]
        return any(
            bare_reply(rules, {**request, "melds": list(m)})["points"] == value
            for m in product(*choices)
        )
    if field == "best":
        return [
            b.get("category", t["category"]) if isinstance(b, dict) else b
            for b, t in zip(value, truth[field], strict=False)
        ] == [t["category"] for t in truth[field]]
    if field == "claims":
        seats = {
            name: truth.get("shared", {}).get(name, [seat]) for name, seat in truth[field].items()
        }
        return value.keys() == seats.keys() and all(value[name] in seats[name] for name in seats)
    if field == "shared":
        tied = {
            name: sorted(each, key=repr)
            for name, each in value.items()
            if isinstance(each, list) and each[1:]
        }
        return bool(tied == truth.get(field, {}))
    if field in ("winners", "out", "may_buy_in") and isinstance(value, list):
        return sorted(value, key=repr) == truth.get(field)
    return bool(value == truth.get(field))


def _changed_meld(
    rules: RuleSet, case: CheckCase, result: list[Any], freed: Any
) -> FieldsCompared | None:
    request = case.request
    cards = CardList().read("result", result)
    if breaches := rules.part(TableJudge).judge(cards, ordered=False).breaches:
        return FieldsCompared(DISAGREED, problems.ILLEGAL_RESULT, tuple(broken(breaches)))
    expected = Counter(map(unpinned, read_card_list(request["meld"] + request["cards"]))) - Counter(
        {JOKER: freed or 0}
    )
    if Counter(map(unpinned, cards)) != expected:
        return FieldsCompared(DISAGREED, problems.CARD_ASTRAY)
    return None


def _best(rules: RuleSet, case: CheckCase, given: Json) -> FieldsCompared:
    laid: Any = given.get("laid")
    if "moves" in given:
        turn, hand = {**case.request, "op": "turn"}, dict.fromkeys([*case.request["hand"], "JK"])
        endings: list[list[Json]] = [[]]
        endings += [[{"move": "discard", "cards": [card]}] for card in hand]
        refusals = []
        for ending in endings:
            moves = given["moves"] + ending
            if (played := bare_reply(rules, {**turn, "moves": moves}))["legal"]:
                break
            refusals.append(played)
        else:
            telling = min(
                refusals,
                key=lambda reply: any(rules.clauses[id].scope == "move" for id in reply["broken"]),
            )
            return FieldsCompared(DISAGREED, problems.ILLEGAL_PLAY, tuple(telling["broken"]))
        discards = sum(isinstance(m, dict) and m.get("move") == "discard" for m in moves)
        shown = len(case.request["hand"]) - len(played["hand"]) - discards
        if laid not in (None, shown):
            return FieldsCompared(DISAGREED, problems.MISCOUNTED_PLAY)
        laid = shown
    if laid == case.truth["laid"]:
        return FieldsCompared(AGREED)
    if laid > case.truth["laid"] or laid < 0:
        return FieldsCompared(DISAGREED, problems.IMPOSSIBLE_PLAY)
    return FieldsCompared(NOT_BEST, problems.LESSER_PLAY)
