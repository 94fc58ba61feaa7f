"""Hold one answer against the oracle's."""

from collections import Counter
from itertools import product
from typing import Any, NamedTuple

from kaluki.card_reading import read_card_list
from kaluki.cards import JOKER, unpinned
from kaluki.crosscheck.adapter import Fault
from kaluki.crosscheck.cases import Case, case_for
from kaluki.errors import InputError
from kaluki.games.rummy.melds import TableJudge
from kaluki.oracle.fields import CardList, Json
from kaluki.oracle.replies import broken as broken_ids
from kaluki.oracle.rulings import bare_reply
from kaluki.rulesets.ruleset import RuleSet

AGREED, DISAGREED, NOT_BEST, UNSUPPORTED, ERRORED = STATUSES = (
    "agreed",
    "disagreed",
    "not_best",
    "unsupported",
    "errored",
)
_NONE = type(None)
FIELDS: dict[str, dict[str, tuple[type, ...]]] = {
    "meld": {"legal": (bool,), "value": (int, _NONE)},
    "opening": {"legal": (bool,), "points": (int, _NONE)},
    "penalty": {"points": (int,)},
    "layoff": {"legal": (bool,), "result": (list, _NONE)},
    "swap": {"legal": (bool,), "freed": (int, _NONE), "result": (list, _NONE)},
    "best": {"moves": (list,), "laid": (int,)},
    "turn": {"legal": (bool,)},
    "score": {
        "legal": (bool,),
        "scores": (list,),
        "out": (list,),
        "money": (list,),
        "coins": (list,),
        "winners": (list,),
    },
    "poker": {"winners": (list,), "best": (list,)},
    "stops": {
        "legal": (bool,),
        "played": (list,),
        "claims": (dict,),
        "out": (int, _NONE),
        "leader": (int, _NONE),
    },
}


class Outcome(NamedTuple):
    case: Case
    answer: Json | Fault
    status: str
    problem: str = ""
    broken: tuple[str, ...] = ()

    @property
    def differs(self) -> bool:
        return self.status in (DISAGREED, NOT_BEST)

    @property
    def traits(self) -> frozenset[str]:
        """What stands out in a case for which no clause can be blamed."""
        if self.broken or self.case.request["op"] not in ("meld", "penalty"):
            return frozenset()
        cards = self.case.request["cards"]
        naturals = [card for card in cards if not card.startswith("JK")]
        jokers, doubled = len(cards) - len(naturals), len(set(naturals)) < len(naturals)
        traits = {"joker": jokers > 0, "jokers": jokers > 1, "doubled": doubled}
        for reading in self.case.truth.get("readings", ())[:1] if jokers < 2 else ():
            has_ace = any(card.removeprefix("JK=")[0] == "A" for card in reading["cards"])
            traits |= {reading["kind"]: True, "ace": has_ace}
        return frozenset(trait for trait, holds in traits.items() if holds)


def judge(rules: RuleSet, case: Case, answer: Json | Fault) -> Outcome:
    if isinstance(answer, Fault):
        return Outcome(case, answer, ERRORED, f"The adapter {answer.message}")
    if answer.get("unsupported") is True:
        return Outcome(case, answer, UNSUPPORTED)
    if answer.get("error"):
        return Outcome(case, answer, ERRORED, "The adapter answered with an error")
    types = FIELDS[case.request["op"]]
    given = {field: answer[field] for field in types if field in answer}
    given = {f: int(v) if type(v) is float and v.is_integer() else v for f, v in given.items()}
    if not given:
        return Outcome(
            case, answer, ERRORED, f"The reply has none of {', '.join(f'`{f}`' for f in types)}"
        )
    for field, value in given.items():
        if type(value) not in types[field]:
            return Outcome(case, answer, ERRORED, f"The reply's `{field}` has the wrong type")
    try:
        return Outcome(case, answer, *_compare(rules, case, given))
    except InputError as error:
        return Outcome(case, answer, ERRORED, f"The reply cannot be read: {error.message}")


def _compare(rules: RuleSet, case: Case, given: Json) -> tuple[str, str, tuple[str, ...]]:
    request, truth = case.request, case.truth
    if request["op"] == "best":
        return _best(rules, case, given)
    legal, broken = truth.get("legal", True), tuple(truth.get("broken", ()))
    # A value with no verdict beside it implies one.
    said = given.get("legal", given["value"] is not None if "value" in given else legal)
    if said != legal:
        return (
            DISAGREED,
            "Allows what the rules refuse" if said else "Refuses what the rules allow",
            broken,
        )
    for field, value in given.items() if legal or truth.get("points") is not None else ():
        if field == "result":
            if value is not None and (
                fault := _changed_meld(
                    rules, case, value, given.get("freed", truth.get("freed", 0))
                )
            ):
                return fault
        elif not _matches(rules, case, field, value):
            return DISAGREED, f"Gives the wrong `{field}`", ()
    return AGREED, "", ()


def _matches(rules: RuleSet, case: Case, field: str, value: Any) -> bool:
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
    if field in ("winners", "out") and isinstance(value, list):
        return sorted(value, key=repr) == truth.get(field)
    return bool(value == truth.get(field))


def _changed_meld(
    rules: RuleSet, case: Case, result: list[Any], freed: Any
) -> tuple[str, str, tuple[str, ...]] | None:
    request = case.request
    cards = CardList().read("result", result)
    if breaches := rules.part(TableJudge).judge(cards, ordered=False).breaches:
        return DISAGREED, "Leaves an illegal meld on the table", tuple(broken_ids(breaches))
    expected = Counter(map(unpinned, read_card_list(request["meld"] + request["cards"]))) - Counter(
        {JOKER: freed or 0}
    )
    if Counter(map(unpinned, cards)) != expected:
        return DISAGREED, "Loses or invents a card in the changed meld", ()
    return None


def _best(rules: RuleSet, case: Case, given: Json) -> tuple[str, str, tuple[str, ...]]:
    laid: Any = given.get("laid")
    if "moves" in given:
        turn, hand = {**case.request, "op": "turn"}, dict.fromkeys([*case.request["hand"], "JK"])
        endings: list[list[Json]] = [[]]
        endings += [[{"move": "discard", "cards": [card]}] for card in hand]
        tries = [
            (bare_reply(rules, {**turn, "moves": given["moves"] + end}), end) for end in endings
        ]
        played = next(((reply, end) for reply, end in tries if reply["legal"]), None)
        if not played:
            telling = min(
                (reply for reply, _ in tries),
                key=lambda reply: any(rules.clauses[id].scope == "move" for id in reply["broken"]),
            )
            return DISAGREED, "Returns an illegal play", tuple(telling["broken"])
        discards = sum(
            isinstance(m, dict) and m.get("move") == "discard" for m in given["moves"] + played[1]
        )
        shown = len(case.request["hand"]) - len(played[0]["hand"]) - discards
        if laid not in (None, shown):
            return DISAGREED, "Gives moves that do not lay `laid` cards", ()
        laid = shown
    if laid == case.truth["laid"]:
        return AGREED, "", ()
    if laid > case.truth["laid"] or laid < 0:
        return DISAGREED, "Claims a play that no legal turn makes", ()
    return NOT_BEST, "Legal, but not the best play", ()


def rejudge(rules: RuleSet, outcome: Outcome) -> Outcome:
    """The same answer, held against other rules."""
    case = case_for(rules, outcome.case.request, outcome.case.name)
    return judge(rules, case, outcome.answer) if case else outcome._replace(status=UNSUPPORTED)
