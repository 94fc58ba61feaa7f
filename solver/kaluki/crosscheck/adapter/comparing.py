"""Tell whether the fields of a ruling are right. More than one answer may be."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

from kaluki.card_reading import read_card_list
from kaluki.cards import JOKER, unpinned
from kaluki.crosscheck.adapter import problems
from kaluki.crosscheck.adapter.outcomes import UNSUPPORTED, CaseOutcome
from kaluki.crosscheck.adapter.problems import ALLOWS, REFUSES
from kaluki.crosscheck.cases.case import CheckCase, discard_move, with_pack_of
from kaluki.games.rummy.melds.judge import TableJudge
from kaluki.operations.explaining.answers import bare_reply
from kaluki.operations.fields import CardList, Json
from kaluki.operations.replies import broken
from kaluki.rulesets.ruleset import RuleSet


def compare(rules: RuleSet, agreed: CaseOutcome, given: Json) -> CaseOutcome:
    """Return the `agreed` outcome if the given fields are right, or else put the problem in it."""
    case, truth = agreed.case, agreed.case.truth
    if case.op == "best":
        return _best(rules, agreed, given)
    legal, clauses = truth.get("legal", True), truth.get("broken", ())
    # A value with no verdict beside it implies one.
    said = given.get("legal", given["value"] is not None if "value" in given else legal)
    # An opening that is added up wrongly is the cause of its wrong verdict.
    has_points = None not in (given.get("points"), truth.get("points"))
    must_be_the_most = has_points and said != legal and given["points"] != truth["points"]
    if must_be_the_most or (has_points and not _matches(rules, case, "points", given["points"])):
        return agreed.with_problem(problems.wrong("points"))
    if not (legal or has_points or given.keys() & {"legal", "value"}):
        return agreed._replace(status=UNSUPPORTED)  # An illegal case has only a verdict to compare.
    if not said and truth.get("freed", 0) > 1:  # That is two swaps, which need not be one action.
        return agreed._replace(status=UNSUPPORTED)
    if said != legal:
        return agreed.with_problem(ALLOWS if said else REFUSES, clauses)
    if legal and "claims" in given and "shared" in truth:
        given = {"shared": {}, **given}  # To name one winner alone is to pay that one alone.
    for field, value in given.items() if legal or truth.get("points") is not None else ():
        if field == "result":
            freed = given.get("freed", truth.get("freed", 0))
            if value is not None and (wrong := _changed_meld(rules, agreed, value, freed)):
                return wrong
        elif not _matches(rules, case, field, value):
            return agreed.with_problem(problems.wrong(field))
    return agreed


def _matches(rules: RuleSet, case: CheckCase, field: str, value: Any) -> bool:
    request, truth = case.request, case.truth
    if field == "value":
        return value in [reading["value"] for reading in truth["readings"]]
    if field == "points" and value != truth["points"] and request["op"] == "opening":
        return value in _ways_to_count(rules, request)
    if field == "best":
        right = [each["category"] for each in truth[field]]
        return len(value) == len(right) and all(map(_is_of_category, value, right))
    if field == "claims":
        shared = truth.get("shared", {})
        seats = {name: shared.get(name, [seat]) for name, seat in truth[field].items()}
        return value.keys() == seats.keys() and all(value[name] in seats[name] for name in seats)
    if field == "shared":
        tied = [name for name, each in value.items() if isinstance(each, list) and each[1:]]
        return bool({name: sorted(value[name], key=repr) for name in tied} == truth.get(field, {}))
    if field in ("winners", "out", "may_buy_in") and isinstance(value, list):
        return sorted(value, key=repr) == truth.get(field)
    return bool(value == truth.get(field))


def _is_of_category(hand: Any, category: str) -> bool:
    """A hand is given as its category, or as an object that may leave the category out."""
    return bool((hand.get("category", category) if isinstance(hand, dict) else hand) == category)


def _ways_to_count(rules: RuleSet, opening: Json) -> Iterator[int | None]:
    """Yield an opening's points under each way to read its melds."""
    choices, terms = [], {key: opening[key] for key in ("ordered", "players") if key in opening}
    for cards in opening["melds"]:
        reply = bare_reply(rules, {"op": "meld", "cards": cards, **terms})
        choices.append({each["value"]: each["cards"] for each in reply["readings"]}.values())
    for melds in product(*choices):
        yield bare_reply(rules, {**opening, "melds": list(melds)})["points"]


def _changed_meld(
    rules: RuleSet, agreed: CaseOutcome, result: list[Any], freed: Any
) -> CaseOutcome | None:
    request, cards = agreed.case.request, CardList().read("result", result)
    judge = with_pack_of(rules, request).part(TableJudge)
    if breaches := judge.judge(cards, ordered=False).breaches:
        return agreed.with_problem(problems.ILLEGAL_RESULT, broken(breaches))
    offered = Counter(map(unpinned, read_card_list(request["meld"] + request["cards"])))
    if Counter(map(unpinned, cards)) != offered - Counter({JOKER: freed or 0}):
        return agreed.with_problem(problems.CARD_ASTRAY)
    return None


def _best(rules: RuleSet, agreed: CaseOutcome, given: Json) -> CaseOutcome:
    case = agreed.case
    laid: Any = given.get("laid")
    if "moves" in given:
        turn, hand = {**case.request, "op": "turn"}, dict.fromkeys([*case.request["hand"], "JK"])
        refusals = []
        for ending in ([], *([discard_move(name)] for name in hand)):
            moves = given["moves"] + ending
            if (played := bare_reply(rules, {**turn, "moves": moves}))["legal"]:
                break
            refusals.append(played["broken"])
        else:
            telling = min(refusals, key=lambda ids: "move" in (rules.clauses[i].scope for i in ids))
            return agreed.with_problem(problems.ILLEGAL_PLAY, telling)
        discards = sum(isinstance(m, dict) and m.get("move") == "discard" for m in moves)
        shown = len(case.request["hand"]) - len(played["hand"]) - discards
        if laid not in (None, shown):
            return agreed.with_problem(problems.MISCOUNTED_PLAY)
        laid = shown
    if laid == case.truth["laid"]:
        return agreed
    if laid > case.truth["laid"] or laid < 0:
        return agreed.with_problem(problems.IMPOSSIBLE_PLAY)
    return agreed.with_problem(problems.LESSER_PLAY)
