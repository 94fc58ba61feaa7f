"""A practice hand."""

from typing import TypedDict

from kaluki.oracle import Oracle
from kaluki.oracle.fields import Json
from kaluki.oracle.replies import refusal_in_words
from kaluki.oracle.services.play import SERVICE, Played, hint, played
from kaluki.records.table import Table
from kaluki.site.live import tables
from kaluki.site.live.markup import Html, button, join, prose, tag
from kaluki.site.live.rulings import Renderer

_LABELS = {
    "draw": "Draw from the stock",
    "take": "Take the discard",
    "deal": "Deal the next hand",
    "allow": "Allow the call",
}
_LOG_LINES = 14
_AMOUNTS_OFFERED = 4


class Drawn(TypedDict):
    html: Html
    notes: Html
    record: str
    rules: str


def answer(oracle: Oracle, render: Renderer, message: Json) -> Drawn:
    request = SERVICE.reader.read({"op": "play", **message})
    result = played(oracle, request)
    rules = result.table.state.rules
    html = join([tables.position(rules, result.view, result.you), _actions(result)])
    notes = _hint(result) if request.hint and result.is_your_move else _notes(render, result)
    return {"html": html, "notes": notes, "record": result.record, "rules": rules.name}


def _offered(table: Table) -> list[str]:
    """No two that do the same, and only the smallest amounts."""
    moves = table.legal_moves()
    amounts = [move for move in moves if move.number][:_AMOUNTS_OFFERED]
    plain = [move for move in moves if not move.number]
    results = [table.engine.apply(table.state, move) for move in plain]
    distinct = [move for i, move in enumerate(plain) if results[i] not in results[:i]]
    offered = [*map(table.write, distinct + amounts)]
    # Taking is offered even when it is illegal, so that the refusal can be explained.
    return ["draw", "take"] if "draw" in offered else offered


def _actions(result: Played) -> Html:
    view = result.view
    if view["winners"]:
        winners = ", ".join(view["players"][seat] for seat in view["winners"])
        return tag("p.verdict", f"The match is over. Winner: {winners}.")
    if view["phase"] == "meld":
        buttons = [button("Lay as a meld", "meld"), button("Discard", "discard")]
    else:
        labels = {m: _LABELS.get(m) or m[0].upper() + m[1:] for m in _offered(result.table)}
        buttons = [button(prose(label), "move", move) for move, label in labels.items()]
    return tag("p.actions", buttons, button("Hint", "hint", classes="quiet"))


def _hint(result: Played) -> Html:
    advice = hint(result.table)
    obey = button("Do that", "move", advice["move"], "small")
    return tag("p.doubt", tag("strong", "Hint. "), prose(" ".join(advice["words"])), " ", obey)


def _notes(render: Renderer, result: Played) -> Html:
    rules = result.table.state.rules
    if result.breaches:
        return render.explanation(rules.name, refusal_in_words(rules, result.breaches))
    lines = [tag("li", prose(line)) for line in result.log[-_LOG_LINES:]]
    return tag("ul.log", lines) if lines else Html()
