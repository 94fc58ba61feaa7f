"""Say what stands out in a case. These traits tell apart failures that break no clause."""

from collections.abc import Iterator
from itertools import islice

from kaluki.crosscheck.adapter.outcomes import CaseOutcome
from kaluki.crosscheck.cases.case import GAME, card_names
from kaluki.operations.fields import Json

IN_WORDS = {
    "joker": "a joker",
    "jokers": "two jokers",
    "doubled": "both copies of a card",
    "ace": "an ace",
    "set": "a set",
    "run": "a run",
    "long": "a long meld",
    "several": "several at once",
    "own": "the player's own meld",
    "took": "a discard taken",
    "table": "a meld on the table",
    "unopened": "a player who has not opened",
    "later-deal": "a later deal",
    "buy-in": "a buy-in",
    "kaluki": "a kaluki",
    "tie": "a tie",
    "claim": "a compartment won",
    "pass": "a lead that passes",
    "swapped": "a joker taken in that turn",
    "reshuffle": "a reshuffle",
    "end": "the end of the hand",
    "wrong-move": "an illegal move",
}
_LONG = 5


def traits_of(outcome: CaseOutcome) -> frozenset[str]:
    request, truth = outcome.case.request, outcome.case.truth
    if outcome.op == GAME:
        step = outcome.step
        return frozenset(_of_a_step(request["moves"][:step], truth["replies"][: step + 1]))
    found = {
        "own": request.get("own"),
        "took": request.get("took"),
        "table": request.get("table"),
        "unopened": request.get("opened") is False,
        "later-deal": request.get("deal", 1) > 1,
        "tie": truth.get("shared") or truth.get("winners", [])[1:],
        "claim": truth.get("claims"),
        "pass": truth.get("passed"),
    }
    if outcome.op == "score":
        found["buy-in"] = any("buy_in" in entry for entry in request["hands"])
        found["kaluki"] = any(entry.get("kaluki") for entry in request["hands"])
        found["end"] = truth["winners"] or truth.get("out")
    elif "hands" not in request:
        found |= _of_the_cards(request, truth)
    return frozenset(trait for trait, holds in found.items() if holds)


def _of_the_cards(request: Json, truth: Json) -> Json:
    cards = card_names(request)
    naturals = [name for name in cards if not name.startswith("JK")]
    melds = [*truth.get("readings", ())[:1], *truth.get("melds", ())]
    read = [name for meld in melds for name in meld["cards"]] or naturals
    kinds = {request.get("kind"), *(meld["kind"] for meld in melds)}
    return {
        "joker": len(cards) > len(naturals),
        "jokers": len(cards) > len(naturals) + 1,
        "doubled": len(set(naturals)) < len(naturals),
        "ace": any(name.removeprefix("JK=")[0] == "A" for name in read),
        "set": "set" in kinds,
        "run": "run" in kinds,
        "long": any(len(meld["cards"]) >= _LONG for meld in melds)
        or len(request.get("meld", ())) >= _LONG,
        "several": request.get("melds", [])[1:] or ("meld" in request and request["cards"][1:]),
    }


def _of_a_step(moves: list[Json], replies: list[Json]) -> Iterator[str]:
    """Yield the traits of the last move, and of what came before it in its turn."""
    if not moves:
        return
    if not replies[-1]["legal"]:
        yield "wrong-move"
    if replies[-1]["over"]:
        yield "end"
    if replies[-1].get("stock", 0) > replies[-2].get("stock", 0):
        yield "reshuffle"
    for move, reply in zip(moves[-2::-1], replies[-2:0:-1], strict=True):
        if reply["legal"] and move["move"] == "discard":
            return
        if reply["legal"] and move["move"] in ("swap", "take"):
            yield "swapped" if move["move"] == "swap" else "took"


def is_in_an_opening(outcome: CaseOutcome) -> bool:
    """Tell whether a game fails in the turn of a player's first meld, with no joker taken."""
    steps = zip(outcome.case.request["moves"], outcome.case.truth["replies"][1:], strict=False)
    made = [move for move, reply in islice(steps, outcome.step) if reply["legal"]]
    verbs = [move["move"] for move in made if move["seat"] == made[-1]["seat"]]
    since = verbs[verbs.index("meld") :] if "meld" in verbs else []
    return bool(since) and "discard" not in since[:-1] and "swap" not in since
