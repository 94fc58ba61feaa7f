"""Find shorter games that end as a given one does."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kaluki.crosscheck.adapter.outcomes import CaseOutcome
from kaluki.crosscheck.cases.case import GAME, CheckCase, card_names, without_pins
from kaluki.operations.fields import Json

_FROM_THE_STOCK, _FROM_THE_HAND = ("draw", "allow"), ("meld", "add", "swap", "discard")


def cut_short(outcome: CaseOutcome) -> CaseOutcome:
    """Return a game's outcome without the moves after the one that fails, or any other as it is."""
    if outcome.op != GAME:
        return outcome
    (name, request, truth), step = outcome.case, outcome.step
    request = {**request, "moves": request["moves"][:step]}
    case = CheckCase(name, request, {"replies": truth["replies"][: step + 1]})
    return outcome._replace(case=case)


def shorter_games(case: CheckCase) -> Iterator[Json]:
    request, replies = case.request, case.truth["replies"]
    moves, last = request["moves"], len(request["moves"]) - 1
    made = [at for at in range(last) if replies[at + 1]["legal"]]
    if len(made) < last:
        yield {**request, "moves": [moves[at] for at in (*made, last)]}
        return
    if "stock" not in request["start"]:
        for at in reversed(made):
            yield {**request, "moves": moves[:at] + moves[at + 1 :]}
        return
    turns: list[list[int]] = [[]]
    for at in made:
        turns[-1].append(at)
        if moves[at]["move"] == "discard":
            turns.append([])
    for dropped, early in _parts_to_drop(moves, turns, len(request["start"]["hands"])):
        kept = [at for at in (*made, last) if at not in dropped]
        if start := _dealt_for(request, kept, replies[-1]["legal"], early):
            yield {**request, "start": start, "moves": [moves[at] for at in kept]}


def _parts_to_drop(
    moves: Sequence[Json], turns: list[list[int]], players: int
) -> Iterator[tuple[set[int], int]]:
    """Yield sets of moves to drop, each with the number of seats that the deal must pass on."""
    whole = turns[:-1]
    for first in range(len(whole), 0, -1):
        yield {at for turn in whole[:first] for at in turn}, first
    for length in range(len(whole) // players * players, 0, -players):
        for first in range(len(whole) - length + 1) if length == players else [len(whole) - length]:
            yield {at for turn in whole[first : first + length] for at in turn}, 0
    for turn in turns:
        lays = [at for at in turn if moves[at]["move"] in ("meld", "add", "swap")]
        yield from (({at}, 0) for at in reversed(lays))
        if len(lays) > 1:
            yield set(lays), 0


def _dealt_for(request: Json, kept: Sequence[int], ends_legally: bool, early: int) -> Json | None:
    """Return a deal from the same pack in which the kept moves have their cards, if any."""
    start, moves = request["start"], request["moves"]
    needed, gained = ([Counter[str]() for _ in start["hands"]] for _ in range(2))
    before_reshuffle, after_it, top = list[str](), list[str](), start["discards"][-1:]
    drawn = 0
    for at, move in enumerate(moves):
        cards = without_pins(move.get("cards", ()))
        drawn += len(cards) if move["move"] in _FROM_THE_STOCK else 0
        is_refused = at == kept[-1] and not ends_legally
        if at not in kept or (is_refused and move["move"] not in _FROM_THE_HAND):
            continue
        seat = move["seat"]
        if move["move"] in _FROM_THE_HAND:
            needed[seat] += Counter(cards) - gained[seat]
            gained[seat] -= Counter(cards)
            gained[seat]["JK"] += move["move"] == "swap"
        elif move["move"] in ("draw", "take"):
            gained[seat] += Counter(cards)
        if move["move"] in _FROM_THE_STOCK:
            (before_reshuffle if drawn <= len(start["stock"]) else after_it).extend(cards)
        top = cards if move["move"] == "take" and at == kept[0] else top
    pack = Counter([*card_names(start["hands"]), *start["stock"], *start["discards"]])
    placed = sum(needed, Counter(before_reshuffle + after_it + top))
    needs_too_many = any(n.total() > len(h) for n, h in zip(needed, start["hands"], strict=True))
    if needs_too_many or not placed <= pack:
        return None
    rest, hands = pack - placed, []
    for own, old in zip(needed, start["hands"], strict=True):
        hand = list(own.elements())
        for name in (*(Counter(old) - own).elements(), *rest.elements()):
            if len(hand) < len(old) and rest[name]:
                hand.append(name)
                rest[name] -= 1
        hands.append(hand)
    (after_it if drawn > len(start["stock"]) else before_reshuffle).extend(rest.elements())
    dealer = (start["dealer"] + early) % len(hands)
    piles = {"stock": before_reshuffle, "discards": after_it + top}
    return {**start, "hands": hands, "dealer": dealer, **piles}
