"""A practice hand."""

from kaluki.oracle import Oracle
from kaluki.oracle.operation import Reply
from kaluki.site.live import tables
from kaluki.site.live.markup import Html, button, join, prose, tag
from kaluki.site.live.rulings import Painter

_LABELS = {
    "draw": "Draw from the stock",
    "take": "Take the discard",
    "deal": "Deal the next hand",
    "allow": "Allow the call",
}
_LOG_LINES = 14


def answer(oracle: Oracle, paint: Painter, message: Reply) -> Reply:
    reply = oracle.ask({"op": "play", **message})
    table = tables.position(oracle.find(reply["rules"]), reply["view"], reply["you"])
    html, notes = join([table, _actions(reply)]), _notes(paint, reply)
    return {"html": html, "notes": notes, "record": reply["record"], "rules": reply["rules"]}


def _actions(reply: Reply) -> Html:
    view = reply["view"]
    if view["winners"]:
        winners = ", ".join(view["players"][seat] for seat in view["winners"])
        return tag("p.verdict", f"The match is over. Winner: {winners}.")
    # Taking is offered even when it is illegal, so that the refusal can be explained.
    moves = ["draw", "take"] if "draw" in reply["choices"] else reply["choices"]
    buttons = [button(prose(_LABELS.get(m) or m[0].upper() + m[1:]), "move", m) for m in moves]
    if view["phase"] == "meld":
        buttons = [button("Lay as a meld", "meld"), button("Discard", "discard")]
    return tag("p.actions", buttons, button("Hint", "hint", classes="quiet"))


def _notes(paint: Painter, reply: Reply) -> Html:
    if hint := reply.get("hint"):
        obey = button("Do that", "move", hint["move"], "small")
        return tag("p.doubt", tag("strong", "Hint. "), prose(" ".join(hint["words"])), " ", obey)
    if not reply["legal"]:
        return paint.reply(reply["rules"], {**reply, "summary": "Not allowed."})
    lines = [tag("li", prose(line)) for line in reply["log"][-_LOG_LINES:]]
    return tag("ul.log", lines) if lines else Html()
