"""Print a position."""

from kaluki.cli.output import say
from kaluki.oracle.operation import Reply
from kaluki.wording import count


def _hand(cards: list[str]) -> str:
    seen, unseen = [card for card in cards if card != "?"], cards.count("?")
    return (
        " and ".join(filter(None, [" ".join(seen), count(unseen, "unseen card") * bool(unseen)]))
        or "no cards"
    )


def show_position(view: Reply, depth: int = 1) -> None:
    players, rummy = view["players"], "table" in view
    for seat, (name, cards) in enumerate(zip(players, view["hands"], strict=False)):
        if rummy:
            standing = (
                "out"
                if seat in view["out"]
                else "opened"
                if seat in view["opened"]
                else "not opened"
            )
            notes = f"score {view['scores'][seat]}, {standing}"
        else:
            notes = count(view["coins"][seat], "coin") + ", folded" * (seat in view["folded"])
        say(f"{name} ({notes}): {_hand(cards)}", depth)
    if not rummy:
        say(
            "Board: " + ", ".join(f"{name} {coins}" for name, coins in view["board"].items()), depth
        )
        return
    for number, meld in enumerate(view["table"], 1):
        say(f"Meld {number} ({players[meld['owner']]}): {' '.join(meld['cards'])}", depth)
    contract = f" Contract: {view['contract']}." if view["contract"] else ""
    discard = {None: "none", "?": "not known"}.get(view["discard"], view["discard"])
    say(f"Top discard: {discard}. Stock: {count(view['stock'], 'card')}.{contract}", depth)
