"""Make one failure as small and as plain as it will go."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from kaluki.card_reading import as_printed
from kaluki.cards import (
    JOKER,
    NAMES,
    RANKS,
    SUITS,
    as_natural,
    card,
    has_suit,
    is_wild,
    names,
    rank_after,
    rank_of,
)
from kaluki.crosscheck.adapter.outcomes import ERRORED, CaseOutcome
from kaluki.crosscheck.cases.case import GAME, card_names, without_pins
from kaluki.crosscheck.cases.rummy import row
from kaluki.crosscheck.diagnosis.follow_up import FollowUp
from kaluki.crosscheck.diagnosis.shorter_games import cut_short, shorter_games
from kaluki.operations.fields import Json

_LISTS = ("melds", "hands", "cards", "meld", "hand", "leads")
_WITH_CARDS = (*_LISTS, "table", "moves", "took")
_FLAGS = ("took", "own", "deal", "round", "deal_number", "highest_opening")


def shrunk(follow_up: FollowUp, outcome: CaseOutcome) -> CaseOutcome:
    outcome = cut_short(outcome)
    # A crash costs a restart, and there are few of those to spend.
    while outcome.status != ERRORED:
        tried = filter(None, map(follow_up.tried, _simpler(outcome)))
        same = next((each for each in tried if _fails_alike(follow_up, each, outcome)), None)
        if not same:
            break
        outcome = cut_short(same)
    return outcome


def _fails_alike(follow_up: FollowUp, new: CaseOutcome, old: CaseOutcome) -> bool:
    """Tell whether a smaller case shows the same bug. A meld's fixed clauses all count as one."""
    if new.problem != old.problem or not new.differs:
        return False
    if new.op == GAME:
        return new.verb == old.verb and new.broken == old.broken
    clauses = [follow_up.rules.clauses[id] for id in (*new.broken, *old.broken)]
    return set(new.broken) <= set(old.broken) or all(c.fixed and c.scope == "meld" for c in clauses)


def _simpler(outcome: CaseOutcome) -> Iterator[Json]:
    """Yield requests with less in them, or fewer jokers, or no ace."""
    if outcome.op == GAME:
        yield from shorter_games(outcome.case)
        return
    yield from _smaller(request := outcome.case.request)
    if "hands" in request:  # A match, the poker and the leads have no melds to make plainer.
        return
    if "moves" not in request:
        yield from _with_a_joker_less(request, outcome.case.truth)
    if _has_an_ace(request):
        yield from _without_an_ace(request)


def _without(items: list[Any], at: int) -> list[Any]:
    return items[:at] + items[at + 1 :]


def _smaller(request: Json) -> Iterator[Json]:
    for key in filter(request.get, _FLAGS):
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


def _with_cards(value: Any, change: Callable[[str], str]) -> Any:
    """Return a request, or a part of one, with each card's name changed."""
    if isinstance(value, dict):
        return {k: _with_cards(v, change) if k in _WITH_CARDS else v for k, v in value.items()}
    if isinstance(value, list):
        return [_with_cards(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def _with_a_joker_less(request: Json, truth: Json) -> Iterator[Json]:
    """Yield the request with each joker in turn replaced by a card that some joker stands for."""
    held = card_names(request)
    given = [request["cards"]] if request["op"] == "meld" else request.get("melds", [])
    nearest = [names(row(as_printed(cards))) for cards in given]
    read = [nearest, truth.get("reading"), *truth.get("readings", ())[:1], *truth.get("melds", ())]
    pins = as_printed(card_names([held, *read, *truth.get("moves", ())]))
    stood_for = [
        NAMES[as_natural(pin) if has_suit(pin) else card(rank_of(pin), suit)]
        for pin in pins
        if is_wild(pin) and pin != JOKER
        for suit in range(len(SUITS))
    ]
    jokers = [at for at, name in enumerate(without_pins(held)) if name == NAMES[JOKER]]
    for natural in (name for name in dict.fromkeys(stood_for) if name not in held):
        for joker in range(len(jokers)):
            yield _with_one_joker_as(request, joker, natural)


def _with_one_joker_as(request: Json, which: int, natural: str) -> Json:
    seen = -1

    def change(name: str) -> str:
        nonlocal seen
        is_a_joker = name.startswith(NAMES[JOKER])
        seen += is_a_joker
        return natural if is_a_joker and seen == which else name

    changed: Json = _with_cards(request, change)
    return changed


def _without_an_ace(request: Json) -> Iterator[Json]:
    """Yield the request with all its ranks moved up or down, so that no card is an ace."""

    def moved(steps: int, name: str) -> str:
        joker, pin, face = name.rpartition("=")
        rank = face.rstrip("".join(SUITS))
        if rank not in RANKS:
            return name
        new = RANKS[rank_after(RANKS.index(rank) + 1, steps) - 1]
        return f"{joker}{pin}{new}{face.removeprefix(rank)}"

    for steps in (1, -1, 2, -2):
        other = _with_cards(request, partial(moved, steps))
        if not _has_an_ace(other):
            yield other


def _has_an_ace(request: Json) -> bool:
    return any(RANKS[0] in name for name in card_names(request))
