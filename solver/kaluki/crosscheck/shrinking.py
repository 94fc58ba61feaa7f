"""Make one failure as small as it will go, and find any simpler question that is behind it."""

from collections.abc import Iterator
from itertools import combinations

from kaluki.card_reading import as_printed
from kaluki.cards import JOKER, NAMES, as_natural, has_suit, is_wild
from kaluki.crosscheck.case import GAME
from kaluki.crosscheck.examiner import Examiner
from kaluki.crosscheck.shorter_games import cut_after, shorter_games
from kaluki.crosscheck.verdicts import ERRORED, Outcome
from kaluki.games.rummy.shapes import may_be_meld
from kaluki.oracle.fields import Json

_LISTS = ("melds", "hands", "cards", "meld", "hand", "leads")
_LARGEST_HAND_TAKEN_APART = 8


def size_of(outcome: Outcome) -> tuple[int, int]:
    if outcome.case.op == GAME:
        return outcome.step, 0
    text = repr(outcome.case.request)
    return text.count(","), text.count("JK")


def shrunk(examiner: Examiner, outcome: Outcome) -> Outcome:
    if outcome.case.op == GAME:
        outcome = outcome._replace(case=cut_after(outcome.case, outcome.step))
    # A crash costs a restart, and there are few of those to spend.
    while outcome.status != ERRORED:
        smaller = shorter_games(outcome.case) if outcome.case.op == GAME else _smaller(outcome)
        tried = (examiner.tried(request) for request in smaller)
        same = next(
            (each for each in tried if each and _fails_alike(examiner, each, outcome)), None
        )
        if not same:
            break
        outcome = (
            same._replace(case=cut_after(same.case, same.step)) if same.case.op == GAME else same
        )
    return outcome


def _fails_alike(examiner: Examiner, new: Outcome, old: Outcome) -> bool:
    """Or one bug would slip into another. For cards that are no meld, our blame is a guess."""
    if new.problem != old.problem or not new.differs:
        return False
    if new.case.op == GAME:
        verbs = [
            [move["move"] for move in each.case.request["moves"][: each.step][-1:]]
            for each in (new, old)
        ]
        return verbs[0] == verbs[1] and new.broken == old.broken
    clauses = [examiner.rules.clauses[id] for id in (*new.broken, *old.broken)]
    return set(new.broken) <= set(old.broken) or all(c.fixed and c.scope == "meld" for c in clauses)


def _smaller(outcome: Outcome) -> Iterator[Json]:
    request = outcome.case.request
    for key in ("took", "own", "deal", "round", "deal_number", "highest_opening"):
        if request.get(key):
            yield {each: value for each, value in request.items() if each != key}
    if request.get("opened") is False and "hand" in request:
        yield {**request, "opened": True}
    yield from _without_a_table_meld(request)
    for at, move in enumerate(request.get("moves", [])[:-1]):
        hand = list(request["hand"])
        for name in (name.partition("=")[0] for name in move["cards"]):
            if name in hand:
                hand.remove(name)
        yield {**request, "hand": hand, "moves": request["moves"][:at] + request["moves"][at + 1 :]}
    for key in _LISTS:
        items = request.get(key, [])
        for i, item in reversed(list(enumerate(items))):
            yield {**request, key: items[:i] + items[i + 1 :]}
            for j in range(len(item)) if isinstance(item, list) else ():
                yield {**request, key: [*items[:i], item[:j] + item[j + 1 :], *items[i + 1 :]]}
    yield from _with_a_joker_less(outcome)


def _without_a_table_meld(request: Json) -> Iterator[Json]:
    for at in range(len(request.get("table", ())) if not request.get("own") else 0):
        moves = request.get("moves", ())
        if all(move.get("meld", -1) < at for move in moves):
            yield {
                **request,
                **{key: request[key][:at] + request[key][at + 1 :] for key in ("table", "kinds")},
            }


def _with_a_joker_less(outcome: Outcome) -> Iterator[Json]:
    """In its place comes a card that it stands for."""
    request, truth = outcome.case.request, outcome.case.truth
    for reading in truth.get("readings", ())[:1]:
        cards = as_printed(reading["cards"])
        for joker in filter(is_wild, cards):
            real = as_natural(joker)
            while not has_suit(joker) and real in cards and real % 4 < 3:
                real += 1
            name = NAMES[joker] if NAMES[joker] in request["cards"] else NAMES[JOKER]
            at = cards.index(joker) if request["ordered"] else request["cards"].index(name)
            yield {
                **request,
                "cards": [*request["cards"][:at], NAMES[real], *request["cards"][at + 1 :]],
            }


def traced(examiner: Examiner, outcome: Outcome, thoroughly: bool = False) -> Outcome:
    """Where a failure holds a simpler question that the adapter gets wrong, that is the failure."""
    parts = (*_parts(outcome), *(_pieces_of_a_hand(outcome.case.request) if thoroughly else ()))
    for part in parts if outcome.differs else ():
        arranged = examiner.style.arrange(part)
        if arranged and (found := examiner.tried(arranged)) and found.differs:
            return traced(examiner, found)
    return outcome


def _parts(outcome: Outcome) -> Iterator[Json]:
    request, truth, op = outcome.case.request, outcome.case.truth, outcome.case.op
    if op == GAME:
        yield from _parts_of_a_step(outcome)
    elif op == "opening":
        yield from ({"op": "meld", "cards": cards} for cards in request["melds"])
        if request["melds"][1:] and truth["points"] is None:
            yield from ({**request, "melds": [cards]} for cards in request["melds"])
    elif op in ("layoff", "swap"):
        yield from _melds_of_a_change(outcome)
    elif op in ("turn", "best"):
        given = outcome.answer.get("moves") if isinstance(outcome.answer, dict) else None
        for moves in (request.get("moves"), truth.get("moves"), given if op == "best" else None):
            yield from _parts_of_a_turn(
                request, [each for each in moves or () if isinstance(each, dict)]
            )
        if op == "best" and truth.get("left"):
            discards = [{"move": "discard", "cards": [name]} for name in truth["left"][:3]]
            yield from (
                {**request, "op": "turn", "moves": [*truth["moves"], each]} for each in discards
            )


def _melds_of_a_change(outcome: Outcome) -> Iterator[Json]:
    request, truth = outcome.case.request, outcome.case.truth
    grown = [truth["result"]] if truth["result"] else []
    if not grown and outcome.case.op == "layoff":
        grown = [truth["reading"] + request["cards"], request["cards"] + truth["reading"]]
    yield from ({"op": "meld", "cards": cards} for cards in (*grown, truth["reading"]))


def _parts_of_a_turn(position: Json, moves: list[Json]) -> Iterator[Json]:
    moves = [
        move for move in moves if isinstance(move.get("cards"), list) and as_printed(move["cards"])
    ]
    laid, table = (
        [move["cards"] for move in moves if move.get("move") == "meld"],
        position.get("table", []),
    )
    yield from ({"op": "meld", "cards": cards} for cards in (*laid, *table))
    for move in moves:
        if move.get("move") in ("add", "swap") and move.get("meld") in range(len(table)):
            yield _change(
                position, "layoff" if move["move"] == "add" else "swap", move["meld"], move["cards"]
            )
    if laid and not position.get("opened"):
        moment = {key: value for key, value in position.items() if key in _MOMENT}
        yield {"op": "opening", "melds": laid, **moment}


_MOMENT = ("deal", "deal_number", "round", "highest_opening", "players")


def _change(position: Json, op: str, at: int, cards: list[str]) -> Json:
    own = {"own": True} if at in position.get("own", ()) else {}
    kind = {"kind": position["kinds"][at]} if "kinds" in position else {}
    return {"op": op, "meld": position["table"][at], "cards": cards, **own, **kind}


def _parts_of_a_step(outcome: Outcome) -> Iterator[Json]:
    request, replies = outcome.case.request, outcome.case.truth["replies"]
    if outcome.step and "table" in replies[0]:
        position = {"table": replies[outcome.step - 1]["table"], "opened": True}
        yield from _parts_of_a_turn(position, [request["moves"][outcome.step - 1]])
        hands = replies[outcome.step]["hands"] if "`scores`" in outcome.problem else ()
        yield from ({"op": "penalty", "cards": hand} for hand in hands if hand)


def _pieces_of_a_hand(request: Json) -> Iterator[Json]:
    """For a program that says only how many cards it lays."""
    hand = request["hand"] if request["op"] == "best" else []
    if len(hand) > _LARGEST_HAND_TAKEN_APART:
        return
    for size in range(1, len(hand) + 1):
        for cards in map(list, dict.fromkeys(combinations(sorted(hand), size))):
            for at in range(len(request.get("table", ())) if size <= 2 else 0):
                yield from (_change(request, op, at, cards) for op in ("layoff", "swap"))
            if size > 1 and (may_be_meld(as_printed(cards)) or size >= len(hand) - 1):
                yield from _parts_of_a_turn(
                    {**request, "table": []}, [{"move": "meld", "cards": cards}]
                )
