"""Words about a position, for the terminal and the site alike."""

from collections.abc import Sequence

from kaluki.cards import NAMES, UNSEEN
from kaluki.records.games import View
from kaluki.wording import count


def seat_in_words(view: View, seat: int) -> str:
    if seat in view["away"]:
        return "not at the table"
    if view["game"] == "stops":
        coins = count(view["coins"][seat], "coin")
        return f"{coins}, folded" if seat in view["folded"] else coins
    score = f"score {view['scores'][seat]}"
    if seat in view["out"]:
        return f"{score}, out"
    return f"{score}, opened" if seat in view["opened"] else f"{score}, not opened"


def seen_cards(hand: Sequence[str]) -> list[str]:
    return [name for name in hand if name != NAMES[UNSEEN]]


def money_in_words(view: View) -> str:
    """Of a Kaluki match, once any has changed hands."""
    if view["game"] != "rummy" or not any(debt["to"] is not None for debt in view["debts"]):
        return ""
    balances = ", ".join(
        f"{name} {money:+}" for name, money in zip(view["players"], view["money"], strict=True)
    )
    return f"Money: {balances}." + (f" The pool holds {view['pool']}." if view["pool"] else "")
