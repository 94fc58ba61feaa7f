"""Play a move of a practice match against bots, and draw what comes of it."""

from collections.abc import Iterator
from typing import TypedDict

from kaluki.games.codec import move_text, parts_of
from kaluki.games.moves import Deal
from kaluki.lessons.first_hand import first_hand
from kaluki.operations.fields import Json
from kaluki.operations.replies import refusal_in_words
from kaluki.operations.services.play import SERVICE, Played, hint, played
from kaluki.play.match import Match
from kaluki.protocol.oracle import Oracle
from kaluki.site.live import playing, positions
from kaluki.site.live.links import link_with
from kaluki.site.live.markup import Html, join, prose, table, tag
from kaluki.site.live.own_rules import carried
from kaluki.site.live.rulings import Renderer
from kaluki.wording import listed

_AMOUNTS_OFFERED = 4


class DrawnMatch(TypedDict):
    table: Html
    actions: Html
    notes: Html
    record: str
    rules: str
    title: str
    players: int
    can_take_back: bool
    is_hand_over: bool


def answer(oracle: Oracle, render: Renderer, message: Json) -> DrawnMatch:
    request = SERVICE.reader.read({"op": "play", **message})
    result = played(oracle, request)
    match, you = result.match, result.you
    rules, last = match.state.rules, match.last
    verbs, drawn = playing.verbs_with_cards(match), playing.card_drawn(match, you)
    notes = _hint(result) if request.hint and result.is_your_move else _notes(render, result)
    is_your_step = match.state.phase == "meld" and last.seat == you and last.move.continues_the_turn
    view = playing.view_of(match, None if match.state.phase == "between" else you)
    buttons = None if result.view["winners"] else playing.buttons(verbs, _offered(match))
    return {
        "table": positions.position(rules, view, you, verbs, drawn),
        "actions": join(tag("p.prompt", prose(_prompt(result, drawn))), buttons),
        "notes": notes,
        "record": result.record,
        "rules": rules.name,
        "title": rules.title,
        "players": len(match.state.players),
        "can_take_back": is_your_step and not last.move.reveals_a_card,
        "is_hand_over": match.state.hand_is_over,
    }


def first(oracle: Oracle, render: Renderer, message: Json) -> DrawnMatch:
    """Deal the hand in which the lessons end."""
    match = first_hand(oracle.find(message["rules"]), message["seed"])
    return answer(oracle, render, {"record": match.record})


def _prompt(result: Played, drawn: str) -> str:
    view = result.view
    if view["winners"]:
        return f"The match is over. Won by {listed(view['players'][s] for s in view['winners'])}."
    prompt = result.match.game.words.prompt(result.match.state, result.you)
    return f"You got {drawn}. {prompt}" if drawn else prompt


def _offered(match: Match) -> list[str]:
    """Return the moves to offer: no two that do the same, and only the smallest amounts."""
    engine, state = match.game.engine, match.state
    if playing.verbs_with_cards(match):
        bare = engine.codec.bare_moves(state.phase)
        moves = [move for move in bare if engine.allows(state, state.to_act, move)]
    else:
        moves = match.legal_moves()
    amounts = [move for move in moves if parts_of(move).coins][:_AMOUNTS_OFFERED]
    plain = [move for move in moves if not parts_of(move).coins]
    results = [engine.apply(state, state.to_act, move) for move in plain]
    distinct = [move for i, move in enumerate(plain) if results[i] not in results[:i]]
    offered = [*map(move_text, distinct + amounts)]
    # Taking is offered even when it is illegal, so that the refusal can be explained.
    return [*dict.fromkeys(["draw", "take", *offered])] if "draw" in offered else offered


def _hint(result: Played) -> Html:
    advice = hint(result.match)
    return playing.hint_note(" ".join(advice["words"]), advice["move"])


def _notes(render: Renderer, result: Played) -> Html:
    rules = result.match.state.rules
    if result.breaches:
        return render.explanation(rules.name, refusal_in_words(rules, result.breaches))
    log = playing.log_of(list(_since_your_last_turn(result))[::-1], result.you)
    if result.match.state.hand_is_over:
        return join(_hand_points(result), log, _what_next(render, result))
    return log


def _what_next(render: Renderer, result: Played) -> Html:
    rules, tools = result.match.state.rules, f"{render.root}tools"
    sheet = tag("a", "the summary sheet", href=render.sheet(rules.name))
    keeper = tag("a", "the score keeper", href=f"{tools}/scores.html#rules={rules.name}")
    replay = f"{tools}/replay.html#{link_with(carried(rules), record=result.record)}"
    again = tag("a", "step through this game", href=replay)
    return tag("p", "For a real table, take ", sheet, " and ", keeper, ". Or ", again, ".")


def _since_your_last_turn(result: Played) -> Iterator[Match]:
    """Yield the steps back to the end of the learner's last turn or the deal, latest first."""
    for step in result.match.going_back():
        if not step.moves:
            return
        yield step
        seat, move, _ = step.last
        if isinstance(move, Deal) or (seat == result.you and not move.continues_the_turn):
            return


def _hand_points(result: Played) -> Html:
    now = result.match
    columns = zip(now.state.players, now.totals_around_the_hand(), now.state.totals, strict=True)
    rows = [
        [name, f"{after - before:+}", total if total == after else f"{after}, back in at {total}"]
        for name, (before, after), total in columns
    ]
    return table(["Player", "This hand", "Total"], rows, "The score")
