"""A practice hand."""

from collections.abc import Iterator
from typing import TypedDict

from kaluki.cards import NAMES
from kaluki.games.rummy import state as rummy
from kaluki.operations.fields import Json
from kaluki.operations.replies import refusal_in_words
from kaluki.operations.services.play import SERVICE, Played, hint, played
from kaluki.play.games import totals
from kaluki.play.match import Match
from kaluki.protocol.oracle import Oracle
from kaluki.site.live import tables
from kaluki.site.live.markup import Html, button, join, prose, table, tag
from kaluki.site.live.moves import move_in_words, mover
from kaluki.site.live.rulings import Renderer
from kaluki.wording import listed, sentence

_LABELS = {
    "draw": "Draw from the stock",
    "take": "Take the discard",
    "deal": "Deal the next hand",
    "allow": "Allow the call",
    "call": "Call",
    "buy-in": "Buy in",
}
_SHOW_NOTHING_NEW = ("take", "meld", "add", "swap")  # so they can fairly be taken back
_DEALT = "The cards are dealt."
_LOG_LINES = 16
_AMOUNTS_OFFERED = 4


class Drawn(TypedDict):
    table: Html
    actions: Html
    notes: Html
    record: str
    rules: str
    title: str
    can_take_back: bool  # the last move


def answer(oracle: Oracle, render: Renderer, message: Json) -> Drawn:
    request = SERVICE.reader.read({"op": "play", **message})
    result = played(oracle, request)
    rules, last = result.table.state.rules, result.table.events[-1].move
    notes = _hint(result) if request.hint and result.is_your_move else _notes(render, result)
    is_in_your_turn = result.view["phase"] == "meld" and last.seat == result.you
    return {
        "table": tables.position(rules, result.view, result.you, drawn=_card_drawn(result.table)),
        "actions": join([tag("p.prompt", prose(_prompt(result))), _actions(result)]),
        "notes": notes,
        "record": result.record,
        "rules": rules.name,
        "title": rules.title,
        "can_take_back": is_in_your_turn and last.verb in _SHOW_NOTHING_NEW,
    }


def _card_drawn(latest: Match) -> str:
    """In the turn that is under way."""
    for step in latest.going_back():
        if not (isinstance(step.state, rummy.State) and step.state.turn):
            break
        if step.events and step.events[-1].move.verb in ("draw", "take"):
            return NAMES[step.state.turn.hand[-1]]
    return ""


def _prompt(result: Played) -> str:
    state, view = result.table.state, result.view
    if view["winners"]:
        return f"The match is over. Won by {listed(view['players'][s] for s in view['winners'])}."
    if state.hand_is_over:
        may_buy_in = view["game"] == "rummy" and result.you in view["may_buy_in"]
        return "You are over the limit. Buy in, or retire?" if may_buy_in else "The hand is over."
    if not isinstance(state, rummy.State):
        return sentence(view["expected"])
    top = NAMES[state.discards[-1]] if state.discards else ""
    if state.phase == "called":
        return (
            f"{state.players[state.callers[0]]} calls {top}. Allow it, or take the card yourself."
        )
    if state.phase == "draw" and state.callers:
        return f"It is not your turn, but you may call the discard, {top}. Do you want it?"
    if state.phase == "draw":
        return f"Your turn. The top discard is {top}." if top else "Your turn."
    drawn = _card_drawn(result.table)
    return f"{f'You got {drawn}. ' if drawn else ''}Tap cards to lay them, or one to discard it."


def _offered(table: Match) -> list[str]:
    """No two that do the same, and only the smallest amounts."""
    moves = table.legal_moves()
    amounts = [move for move in moves if move.number][:_AMOUNTS_OFFERED]
    plain = [move for move in moves if not move.number]
    results = [table.engine.apply(table.state, move) for move in plain]
    distinct = [move for i, move in enumerate(plain) if results[i] not in results[:i]]
    offered = [*map(table.write, distinct + amounts)]
    # Taking is offered even when it is illegal, so that the refusal can be explained.
    return ["draw", "take"] if "draw" in offered else offered


def _actions(result: Played) -> Html | None:
    if result.view["winners"]:
        return None
    if result.view["phase"] == "meld":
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
    steps = list(_since_your_last_turn(result))[::-1]
    lines = [line for step in steps for line in _told(step, result.you)][-_LOG_LINES:]
    log = tag("ul.log", (tag("li", prose(line)) for line in lines))
    return join([_hand_points(result) if result.table.state.hand_is_over else None, log])


def _told(step: Match, you: int) -> Iterator[str]:
    verb = step.events[-1].move.verb
    if verb != "pass":
        yield _DEALT if verb == "deal" else f"{mover(step, you)} {move_in_words(step, you)}."
    if step.state.news:
        yield step.state.news


def _since_your_last_turn(result: Played) -> Iterator[Match]:
    """Latest first."""
    for step in result.table.going_back():
        if not step.events:
            return
        yield step
        move = step.events[-1].move
        is_yours = move.seat == result.you and move.verb not in ("draw", "pass", *_SHOW_NOTHING_NEW)
        if is_yours or move.verb == "deal":
            return


def _hand_points(result: Played) -> Html:
    now = result.table
    columns = zip(now.state.players, now.totals_around_the_hand(), totals(now.state), strict=True)
    rows = [
        [name, f"{after - before:+}", total if total == after else f"{after}, back in at {total}"]
        for name, (before, after), total in columns
    ]
    return table(["Player", "This hand", "Total"], rows, "The score")
