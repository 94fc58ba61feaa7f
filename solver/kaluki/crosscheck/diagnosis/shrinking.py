"""Make one failure as small as it will go."""

from collections.abc import Iterator
from typing import Any

from kaluki.card_reading import as_printed
from kaluki.cards import JOKER, NAMES, SUITS, as_natural, has_suit, is_wild, suit_of
from kaluki.crosscheck.adapter.examiner import Examiner
from kaluki.crosscheck.adapter.outcomes import ERRORED, CaseOutcome
from kaluki.crosscheck.cases.case import GAME, without_pins
from kaluki.crosscheck.diagnosis.shorter_games import cut_short, shorter_games
from kaluki.operations.fields import Json

_LISTS = ("melds", "hands", "cards", "meld", "hand", "leads")


def size_of(outcome: CaseOutcome) -> tuple[int, int]:
    if outcome.op == GAME:
        return outcome.step, 0
    text = repr(outcome.case.request)
    return text.count(","), text.count("JK")


def shrunk(examiner: Examiner, outcome: CaseOutcome) -> CaseOutcome:
    outcome = cut_short(outcome)
    # A crash costs a restart, and there are few of those to spend.
    while outcome.status != ERRORED:
        smaller = shorter_games(outcome.case) if outcome.op == GAME else _smaller(outcome)
        tried = filter(None, map(examiner.tried, smaller))
        same = next((each for each in tried if _fails_alike(examiner, each, outcome)), None)
        if not same:
            break
        outcome = cut_short(same)
    return outcome


def _fails_alike(examiner: Examiner, new: CaseOutcome, old: CaseOutcome) -> bool:
    """Tell whether a smaller case shows the same bug. Any fixed clause of a meld counts as one."""
    if new.problem != old.problem or not new.differs:
        return False
    if new.op == GAME:
        return new.verb == old.verb and new.broken == old.broken
    clauses = [examiner.rules.clauses[id] for id in (*new.broken, *old.broken)]
    return set(new.broken) <= set(old.broken) or all(c.fixed and c.scope == "meld" for c in clauses)


def _without(items: list[Any], at: int) -> list[Any]:
    return items[:at] + items[at + 1 :]


def _smaller(outcome: CaseOutcome) -> Iterator[Json]:
    request = outcome.case.request
    for key in ("took", "own", "deal", "round", "deal_number", "highest_opening"):
        if request.get(key):
            yield {each: value for each, value in request.items() if each != key}
    if request.get("opened") is False and "hand" in request:
        yield {**request, "opened": True}
    for at in range(len(request.get("table", ())) if not request.get("own") else 0):
        if all(move.get("meld", -1) < at for move in request.get("moves", ())):
            yield {**request, **{key: _without(request[key], at) for key in ("table", "kinds")}}
    for at, move in enumerate(request.get("moves", [])[:-1]):
        hand = list(request["hand"])
        for name in without_pins(move["cards"]):
            if name in hand:
                hand.remove(name)
        yield {**request, "hand": hand, "moves": _without(request["moves"], at)}
    for key in _LISTS:
        items = request.get(key, [])
        for i, item in reversed(list(enumerate(items))):
            yield {**request, key: _without(items, i)}
            for j in range(len(item)) if isinstance(item, list) else ():
                yield {**request, key: [*items[:i], _without(item, j), *items[i + 1 :]]}
    yield from _with_a_joker_less(outcome)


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
            before, after = request["cards"][:at], request["cards"][at + 1 :]
            yield {**request, "cards": [*before, NAMES[real], *after]}
