"""Draw a game in progress, and a score sheet."""

from collections.abc import Iterator, Mapping

from kaluki.cards import RANKS, names, rank_of
from kaluki.games.stops.sequences import board
from kaluki.oracle.operation import Reply
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Html, button, card, prose, row, table, tag
from kaluki.wording import count


def board_of(rules: RuleSet, coins: Mapping[str, int] | None = None) -> Html:
    def face(winners: tuple[tuple[int, ...], ...]) -> Html | None:
        if len(winners) > 1:
            return tag(
                "span.any-suit",
                " ".join(RANKS[rank_of(c) - 1] for c in winners[0]),
                tag("small", "of one suit"),
            )
        return row(names(winners[0])) if winners else None

    wells = (
        tag(
            "div.well",
            face(winners),
            None if winners else tag("span.well-name", name),
            tag("span.coins", count(coins[name], "coin")) if coins else None,
        )
        for name, winners in board(rules)
    )
    return tag("div.board", wells)


def _seat(view: Reply, seat: int, yours: bool) -> Html:
    cards = view["hands"][seat] if view["hands"] else []
    if "coins" in view:
        notes = count(view["coins"][seat], "coin") + ", folded" * (seat in view["folded"])
    else:
        notes = f"score {view['scores'][seat]}, " + (
            "out" if seat in view["out"] else "opened" if seat in view["opened"] else "not opened"
        )
    seen = [name for name in cards if name != "?"]
    if yours:
        hand = tag(
            "span.cards.picks",
            (
                tag(
                    "button.pick",
                    card(n),
                    type="button",
                    data_action="pick",
                    data_value=n,
                    aria_pressed="false",
                    disabled=view["phase"] != "meld",
                )
                for n in seen
            ),
        )
    else:
        hand = row(seen)
    unseen = (
        tag("span.unseen", card("?"), f" {count(cards.count('?'), 'card')}")
        if "?" in cards
        else None
    )
    name = tag("p.seat-name", tag("strong", view["players"][seat] + " (you)" * yours), f" {notes}")
    return tag(f"div.seat.{'to-act' * (view['to_act'] == seat)}", name, hand, unseen)


def _melds(view: Reply, melding: bool) -> Iterator[Html]:
    for number, meld in enumerate(view["table"], 1):
        actions = [button("Add here", "add", str(number), "small")] * melding
        actions += [button("Swap for joker", "swap", str(number), "small")] * (
            melding and any("=" in c for c in meld["cards"])
        )
        yield tag(
            "div.meld",
            tag("small", f"{number}. {view['players'][meld['owner']]}"),
            row(meld["cards"]),
            tag("span", actions),
        )


def position(rules: RuleSet, view: Reply, you: int | None = None) -> Html:
    melding = you is not None and view["phase"] == "meld"
    if "board" in view:
        middle = [board_of(rules, view["board"])]
    else:
        top = card(view["discard"]) if view["discard"] else "none"
        contract = tag("span", f"Contract: {view['contract']}") if view["contract"] else None
        piles = tag(
            "p.piles",
            tag("span", card("?"), f" Stock: {view['stock']}"),
            tag("span", top, " Discards"),
            contract,
        )
        middle = [piles, tag("div.melds", _melds(view, melding))]
    others = (_seat(view, seat, False) for seat in range(len(view["players"])) if seat != you)
    return tag("div.felt", others, middle, None if you is None else _seat(view, you, True))


def frames(rules: RuleSet, refereed: Reply) -> list[Html]:
    return [
        tag(
            "div",
            tag("p.move", tag("strong", prose(frame["text"])), " ", prose(frame["view"]["news"])),
            position(rules, frame["view"]),
        )
        for frame in refereed["frames"]
    ]


def scores(reply: Reply) -> Html:
    return table(
        ["After", *reply["players"]],
        ([each["label"], *each["totals"]] for each in reply["rows"]),
        "Running totals",
    )
