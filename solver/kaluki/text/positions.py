"""Words about a position, for the terminal and the site alike."""

from collections.abc import Sequence

from kaluki.cards import NAMES, UNSEEN, in_hand_order, is_wild, names, rank_after, rank_of
from kaluki.games.stops import state as stops
from kaluki.games.stops.sequences import places
from kaluki.play.games import State, View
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


def hand_in_words(cards: Sequence[str]) -> str:
    seen = seen_cards(cards)
    parts = [" ".join(seen)] if seen else []
    if len(seen) < len(cards):
        parts.append(count(len(cards) - len(seen), "unseen card"))
    return " and ".join(parts) or "no cards"


def seat_lines(view: View) -> list[str]:
    return [
        f"{view['players'][seat]} ({seat_in_words(view, seat)}): {hand_in_words(cards)}"
        for seat, cards in enumerate(view["hands"])
    ]


def meld_lines(view: View) -> list[str]:
    return [
        f"Meld {number} ({view['players'][meld['owner']]}): {' '.join(meld['cards'])}"
        for number, meld in enumerate(view["table"] if view["game"] == "rummy" else (), 1)
    ]


def middle_line(view: View) -> str:
    """The piles, or the board."""
    if view["game"] == "stops":
        return "Board: " + ", ".join(f"{name} {coins}" for name, coins in view["board"].items())
    contract = f" Contract: {view['contract']}." if view["contract"] else ""
    discard = {None: "none", "?": "not known"}.get(view["discard"], view["discard"])
    return f"Top discard: {discard}. Stock: {count(view['stock'], 'card')}.{contract}"


def position_in_lines(view: View) -> list[str]:
    lines = [*seat_lines(view), *meld_lines(view), middle_line(view), money_in_words(view)]
    return [line for line in lines if line]


def standing_lines(view: View) -> list[str]:
    """The score, and what has changed hands."""
    totals = view["scores"] if view["game"] == "rummy" else view["coins"]
    each = ", ".join(f"{name} {total}" for name, total in zip(view["players"], totals, strict=True))
    if view["game"] == "stops":
        return [f"Coins: {each}.", middle_line(view)]
    pool = f"The pool holds {view['pool']}." if view["pool"] else ""
    return [line for line in (f"Score: {each}.", money_in_words(view) or pool) if line]


def by_rank(state: State, seat: int) -> list[str]:
    """A hand from low to high, jokers last."""
    cards = in_hand_order(state.hands[seat])
    if isinstance(state, stops.State):
        return names(sorted(cards, key=lambda card: state.rules.part(places)[rank_of(card)]))
    return names(sorted(cards, key=lambda card: (is_wild(card), rank_after(rank_of(card), -1))))
