"""Print a position."""

from collections.abc import Sequence

from kaluki.cli.output import say
from kaluki.games.rummy.state import View as RummyView
from kaluki.oracle.views import money_in_words, seat_in_words, seen_cards
from kaluki.records.games import View
from kaluki.wording import count


def _hand(cards: Sequence[str]) -> str:
    seen = seen_cards(cards)
    parts = [" ".join(seen)] if seen else []
    if len(seen) < len(cards):
        parts.append(count(len(cards) - len(seen), "unseen card"))
    return " and ".join(parts) or "no cards"


def show_position(view: View) -> None:
    for seat, cards in enumerate(view["hands"]):
        say(f"{view['players'][seat]} ({seat_in_words(view, seat)}): {_hand(cards)}", 1)
    if view["game"] == "rummy":
        _show_melds_and_piles(view)
        if money := money_in_words(view):
            say(money, 1)
    else:
        say("Board: " + ", ".join(f"{name} {coins}" for name, coins in view["board"].items()), 1)


def _show_melds_and_piles(view: RummyView) -> None:
    for number, meld in enumerate(view["table"], 1):
        say(f"Meld {number} ({view['players'][meld['owner']]}): {' '.join(meld['cards'])}", 1)
    contract = f" Contract: {view['contract']}." if view["contract"] else ""
    discard = {None: "none", "?": "not known"}.get(view["discard"], view["discard"])
    say(f"Top discard: {discard}. Stock: {count(view['stock'], 'card')}.{contract}", 1)
