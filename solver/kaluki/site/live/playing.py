"""Draw the buttons and the notes around a table at which a learner plays."""

from collections.abc import Collection, Iterable, Iterator

from kaluki.cards import spell
from kaluki.games.codec import cards_of, form_of
from kaluki.games.moves import Deal, Passing
from kaluki.games.rummy.moves import Draw, Take
from kaluki.games.rummy.state import State as RummyState
from kaluki.play.games import PositionJson
from kaluki.play.match import Match
from kaluki.site.live.controls import button
from kaluki.site.live.markup import Html, bullets, prose, tag

# These verbs have a button that acts on the cards picked. Other moves are made on the table itself.
_WITH_PICKED_CARDS = {"meld": "Lay as a meld", "discard": "Discard", "show": "These cards"}
_LABELS = {
    "draw": "Draw from the stock",
    "take": "Take the discard",
    "deal": "Deal again",
    "allow": "Allow the call",
    "buy-in": "Buy in",
}
_DEALT = "The cards are dealt."
_LOG_LINES = 16


def verbs_with_cards(match: Match) -> list[str]:
    """Return the verbs of this phase that are made by tapping cards."""
    kinds = match.game.engine.codec.kinds
    phase = "" if match.state.to_act != match.state.in_turn else match.state.phase
    return [
        verb for verb, kind in kinds.items() if form_of(kind).needs_cards and phase in kind.phases
    ]


def view_of(match: Match, seat: int | None) -> PositionJson:
    """Return what a seat sees. A player has opened as soon as the melds are down, in mid-turn."""
    state = match.state
    if isinstance(state, RummyState) and state.turn and state.turn.is_open:
        state = state._replace(opened=state.opened | {state.in_turn})
    return match.game.words.position(state, seat)


def card_drawn(match: Match, you: int) -> str:
    """Name the card that the learner drew or took in the turn that is under way."""
    for step in match.going_back() if match.state.phase == "meld" else ():
        if not step.moves or isinstance(step.last.move, Deal):
            break
        if isinstance(step.last.move, Draw | Take):
            return spell(cards_of(step.last_move_as_seen_by(you)))
    return ""


def buttons(verbs: Collection[str], whole_moves: Iterable[str], *others: Html | None) -> Html:
    """Draw a button for each verb that takes picked cards, for each whole move, and for a hint."""
    picking = (button(label, verb) for verb, label in _WITH_PICKED_CARDS.items() if verb in verbs)
    labels = {move: _LABELS.get(move) or move[0].upper() + move[1:] for move in whole_moves}
    moves = (button(prose(label), "move", move) for move, label in labels.items())
    return tag("p.actions", picking, moves, button("Hint", "hint", look="quiet"), others)


def hint_note(words: str, move: str) -> Html:
    obey = button("Do that", "move", move, "small")
    return tag("p.doubt", tag("strong", "Hint. "), prose(words), " ", obey)


def log_of(steps: Iterable[Match], you: int) -> Html:
    lines = [line for step in steps for line in _told(step, you)]
    return bullets(map(prose, lines[-_LOG_LINES:]), "log")


def _told(step: Match, you: int) -> Iterator[str]:
    if not isinstance(step.last.move, Passing):
        yield _DEALT if isinstance(step.last.move, Deal) else f"{' '.join(step.told_to(you))}."
    if step.news:
        yield step.news
