"""A move in a player's words, and not as a record has it."""

from kaluki.cards import spell
from kaluki.operations.services.play import last_move_as_seen
from kaluki.play.match import Match

# As said of "you", and of somebody else.
_VERBS = {
    "draw": ("draw", "draws"),
    "take": ("take the discard", "takes the discard"),
    "meld": ("lay", "lays"),
    "add": ("lay off", "lays off"),
    "swap": ("win a joker with", "wins a joker with"),
    "allow": ("allow the call", "allows the call"),
    "buy-in": ("buy in", "buys in"),
    "pass": ("pass", "passes"),
}


def mover(step: Match, you: int) -> str:
    seat = step.events[-1].move.seat
    return "You" if seat == you else step.state.players[seat]


def move_in_words(step: Match, you: int) -> str:
    move = step.events[-1].move
    verb, _, rest = last_move_as_seen(step, you).rpartition(": ")[2].partition(" ")
    yours, theirs = _VERBS.get(verb, (verb, f"{verb}s"))
    what = spell(move.cards) if verb in ("add", "swap") and move.cards else rest
    if verb == "swap" and not move.cards:
        yours, theirs = "swap for the spare hand", "swaps for the spare hand"
    return f"{yours if move.seat == you else theirs} {what}".strip()
