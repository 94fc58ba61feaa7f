"""Hold one answer against the oracle's."""

from collections import Counter
from itertools import product
from typing import Any, NamedTuple

from kaluki.card_reading import read_card_list
from kaluki.cards import JOKER, unpinned
from kaluki.crosscheck.adapter import Fault
from kaluki.crosscheck.case import GAME, TURN_SCOPES, Case, case_for
from kaluki.errors import InputError, quote
from kaluki.games.rummy.melds import TableJudge
from kaluki.oracle.fields import CardList, Json, as_whole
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
        "may_buy_in": (list,),
        "board": (dict,),
    },
    "poker": {"winners": (list,), "best": (list,)},
    "stops": {
        "legal": (bool,),
        "played": (list,),
        "claims": (dict,),
        "out": (int, _NONE),
        "leader": (int, _NONE),
        "shared": (dict,),
        "pass_fee": (int,),
    },
    GAME: {
        "legal": (bool,),
        "hands": (list,),
        "table": (list,),
        "stock": (int, list),
        "discards": (int, list),
        "discard": (str, _NONE),
        "coins": (list,),
        "board": (dict,),
        "over": (bool,),
        "turn": (int, _NONE),
        "scores": (list,),
    },
}
ALLOWS, REFUSES = "Allows what the rules refuse", "Refuses what the rules allow"


class Outcome(NamedTuple):
    case: Case
    answer: Json | Fault
    status: str
    problem: str = ""
    broken: tuple[str, ...] = ()
    step: int = 0  # of a game: the one that fails, where the start is 0

    @property
    def differs(self) -> bool:
        return self.status in (DISAGREED, NOT_BEST)

    @property
    def is_compared(self) -> bool:
        return self.differs or self.status == AGREED

    @property
    def fails(self) -> bool:
        return self.differs or self.status == ERRORED

    @property
    def distance(self) -> int:
        """A right verdict with a wrong number is half way there."""
        return self.differs * (2 if self.problem in (ALLOWS, REFUSES) else 1)


def judge(rules: RuleSet, case: Case, answer: Json | Fault) -> Outcome:
    if case.op == GAME and not isinstance(answer, Fault):
        return _judge_game(rules, case, answer)
    given = _read(case, answer)
    if isinstance(given, Outcome):
        return given
    try:
        return Outcome(case, answer, *_compare(rules, case, given))
    except InputError as error:
        return Outcome(case, answer, ERRORED, f"The reply cannot be read: {error.message}")


def _read(case: Case, answer: Json | Fault, may_be_empty: bool = False) -> Json | Outcome:
    """The fields to compare, or else why there are none."""
    if isinstance(answer, Fault):
        return Outcome(case, answer, ERRORED, f"The adapter {answer.message}")
    if answer.get("unsupported") is True:
        return Outcome(case, answer, UNSUPPORTED)
    if answer.get("error"):
        return Outcome(case, answer, ERRORED, "The adapter answered with an error")
    types = FIELDS[case.op]
    given = {field: as_whole(answer[field]) for field in types if field in answer}
    if not (given or may_be_empty):
        return Outcome(
            case, answer, ERRORED, f"The reply has none of {', '.join(map(quote, types))}"
        )
    for field, value in given.items():
        if type(value) not in types[field]:
            return Outcome(case, answer, ERRORED, f"The reply's `{field}` has the wrong type")
    return given


def _judge_game(rules: RuleSet, case: Case, answer: Json) -> Outcome:
    """Up to the first step that differs, since nothing after it can be trusted."""
    for step, (reply, truth) in enumerate(
        zip(answer["replies"], case.truth["replies"], strict=False)
    ):
        given = _read(case, reply, may_be_empty=not step)
        if isinstance(given, Outcome):
            is_cut_short = given.status == UNSUPPORTED and step > 1
            return given._replace(
                answer=answer, step=step, status=AGREED if is_cut_short else given.status
            )
        if given.get("legal", truth["legal"]) != truth["legal"]:
            later = [each for each in answer["replies"][step + 1 :] if not isinstance(each, Fault)]
            if may_wait(rules, case, step) and later and later[0].get("legal") is False:
                break
            problem = REFUSES if truth["legal"] else ALLOWS
            return Outcome(case, answer, DISAGREED, problem, tuple(truth.get("broken", ())), step)
        for field, value in given.items():
            if field in truth and not _is_same_state(field, value, truth):
                return Outcome(case, answer, DISAGREED, f"Gives the wrong `{field}`", (), step)
    return Outcome(case, answer, AGREED)


def may_wait(rules: RuleSet, case: Case, step: int) -> bool:
    """We refuse a move that dooms its turn. A program may refuse the discard that follows."""
    broken = [rules.clauses[id] for id in case.truth["replies"][step].get("broken", ())]
    verbs = [move["move"] for move in case.request["moves"][step - 1 : step + 1]]
    is_of_the_turn = bool(broken) and all(each.scope in TURN_SCOPES for each in broken)
    return is_of_the_turn and verbs[1:] == ["discard"] and verbs[0] != "discard"


def _is_same_state(field: str, value: Any, truth: Json) -> bool:
    """Cards may be given in any order, or only counted."""
    if field in ("hands", "table"):
        return len(value) == len(truth[field]) and all(map(_is_same_pile, value, truth[field]))
    if field in ("stock", "discards") and isinstance(value, list):
        return bool(len(value) == truth[field])
    return bool(value == truth[field] or (field == "turn" and truth["over"]))


def _is_same_pile(given: Any, cards: list[str]) -> bool:
    if not isinstance(given, list):
        return bool(given == len(cards))
    plain = (
        sorted(str(name).upper().partition("=")[0] for name in each) for each in (given, cards)
    )
    return next(plain) == next(plain)


def _compare(rules: RuleSet, case: Case, given: Json) -> tuple[str, str, tuple[str, ...]]:
    request, truth = case.request, case.truth
    if request["op"] == "best":
        return _best(rules, case, given)
    legal, broken = truth.get("legal", True), tuple(truth.get("broken", ()))
    # A value with no verdict beside it implies one.
    said = given.get("legal", given["value"] is not None if "value" in given else legal)
    # An opening that is added up wrongly is the cause of its wrong verdict.
    has_points = None not in (given.get("points"), truth.get("points"))
    must_be_the_most = has_points and said != legal and given["points"] != truth["points"]
    if must_be_the_most or (has_points and not _matches(rules, case, "points", given["points"])):
        return DISAGREED, "Gives the wrong `points`", ()
    if said != legal:
        return DISAGREED, ALLOWS if said else REFUSES, broken
    if legal and "claims" in given and "shared" in truth:
        given = {"shared": {}, **given}  # to name one winner alone is to pay that one alone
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
