"""The score keeper."""

from kaluki.oracle import Oracle
from kaluki.oracle.operation import Reply
from kaluki.site.live import tables
from kaluki.site.live.markup import Html, button, join, tag
from kaluki.site.live.rulings import Painter


def answer(oracle: Oracle, paint: Painter, message: Reply) -> Reply:
    reply = oracle.ask({"op": "sheet", **message})
    players = reply["players"]
    offers = (
        [
            button(f"{name} buys in", "line", f"buy-in: {name}"),
            button(f"{name} stays out", "line", f"retire: {name}", "quiet"),
        ]
        for name in (players[seat] for seat in reply.get("may_buy_in", ()))
    )
    totals = tables.scores(reply) if reply["rows"] else None
    accounts = {
        **reply,
        "summary": "The accounts",
        "legal": reply["legal"] and None,
        "otherwise": [],
    }
    return {
        "html": join([totals, tag("p.verdict", reply["summary"]), tag("p.actions", offers)]),
        "entry": None if reply["winners"] else _entry_form(players, reply.get("out", ())),
        "accounts": paint.reply(reply["rules"], accounts),
        "sheet": reply["sheet"],
        "entries": len(reply["rows"]),
    }


def _entry_form(players: list[str], out: list[int]) -> Html:
    hint = "Mark who went out. For each of the others, enter the points or the cards left."
    lines = (_entry(seat, name) for seat, name in enumerate(players) if seat not in out)
    return join(
        [tag("p.rule", hint), lines, tag("p.actions", tag("button", "Add the hand", type="submit"))]
    )


def _entry(seat: int, name: str) -> Html:
    field = tag("input", name=f"seat-{seat}", autocomplete="off", autocapitalize="characters")
    marks = (
        button(
            word.capitalize(),
            "mark",
            word,
            "small.quiet",
            data_seat=seat,
            aria_label=f"{name}: {word}",
        )
        for word in ("out", "kaluki")
    )
    return tag("div.entry", tag("label", name, field), marks)
