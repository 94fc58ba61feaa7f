"""Make one failure as small as it will go."""

from collections.abc import Iterator

from kaluki.card_reading import as_printed
from kaluki.cards import JOKER, NAMES, SUITS, as_natural, has_suit, is_wild, suit_of
from kaluki.crosscheck.adapter.examiner import Examiner
from kaluki.crosscheck.adapter.outcomes import ERRORED, CaseOutcome
from kaluki.crosscheck.cases.case import GAME, without_pins
from kaluki.crosscheck.diagnosis.shorter_games import cut_after, shorter_games
from kaluki.operations.fields import Json

_LISTS = ("melds", "hands", "cards", "meld", "hand", "leads")


def size_of(outcome: CaseOutcome) -> tuple[int, int]:
    if outcome.case.op == GAME:
        return outcome.step, 0
    text = repr(outcome.case.request)
    return text.count(","), text.count("JK")


def shrunk(examiner: Examiner, outcome: CaseOutcome) -> CaseOutcome:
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


def _fails_alike(examiner: Examiner, new: CaseOutcome, old: CaseOutcome) -> bool:
    """Tell whether a smaller case shows the same bug. Any fixed clause of a meld counts as one."""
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


def _smaller(outcome: CaseOutcome) -> Iterator[Json]:
    request = outcome.case.request
    for key in ("took", "own", "deal", "round", "deal_number", "highest_opening"):
        if request.get(key):
            yield {each: value for each, value in request.items() if each != key}
    if request.get("opened") is False and "hand" in request:
        yield {**request, "opened": True}
    yield from _without_a_table_meld(request)
    for at, move in enumerate(request.get("moves", [])[:-1]):
        hand = list(request["hand"])
        for name in without_pins(move["cards"]):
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


def _with_a_joker_less(outcome: CaseOutcome) -> Iterator[Json]:
    """Yield the meld with each joker in turn replaced by a card that it stands for."""
    request, truth = outcome.case.request, outcome.case.truth
    for reading in truth.get("readings", ())[:1]:
        cards = as_printed(reading["cards"])
        for joker in filter(is_wild, cards):
            real = as_natural(joker)
            while not has_suit(joker) and real in cards and suit_of(real) < len(SUITS) - 1:
                real += 1
            name = NAMES[joker] if NAMES[joker] in request["cards"] else NAMES[JOKER]
            at = cards.index(joker) if request["ordered"] else request["cards"].index(name)
            yield {
                **request,
                "cards": [*request["cards"][:at], NAMES[real], *request["cards"][at + 1 :]],
            }
