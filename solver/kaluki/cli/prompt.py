"""Show a match to the person in `kaluki play`, and read what they type."""

import shlex
from collections.abc import Callable
from itertools import groupby

from kaluki.cards import spell
from kaluki.cli.output import say, say_each, show_explanation
from kaluki.cli.typed import read_line
from kaluki.errors import InputError, quote
from kaluki.games.codec import form_of, move_text, parts_of
from kaluki.games.moves import Refusal
from kaluki.operations.replies import refusal_in_words
from kaluki.operations.services.play import hint
from kaluki.play.match import Match
from kaluki.text.teaching import in_brief

SORTS = ("suit", "rank")
_MOST_MOVES_LISTED = 60
_SECTIONS_ON_STAKES = ("match", "stakes", "coins", "round")
_COMMANDS = "hint, moves, undo, sort, table, score, quit"


class Prompt:
    def __init__(self, seat: int, sort: str) -> None:
        self.seat, self._sort = seat, sort
        self._shown: set[str] = set()  # These are the position's lines, as they last stood.

    def forget_what_was_shown(self) -> None:
        self._shown = set()

    def ask(self, match: Match) -> Match | None:
        """Return the match after the person's move or undo, or None if they leave."""
        say()
        self._show_what_changed(match)
        verbs = [*dict.fromkeys(move.verb for move in match.legal_moves())]
        commands: dict[str, Callable[[Match], Match | None]] = {
            "hint": _show_hint,
            "moves": _show_moves,
            "undo": self._undo,
            "table": self._show_position,
            "score": _show_score,
            **dict.fromkeys(("", "help", "?"), _show_help),
        }
        while True:
            try:
                typed = read_line(f"{', '.join(verbs)}, hint or help> ")
            except EOFError:
                return None
            word = typed.lower()
            if word in ("quit", "q", "exit"):
                return None
            if word.partition(" ")[0] == "sort":
                self._sort_hand(match, word.removeprefix("sort").strip().removeprefix("by "))
            elif command := commands.get("score" if word in ("scores", "stakes") else word):
                if after := command(match):
                    return after
            elif after := _make(match, typed):
                return after

    def _show_what_changed(self, match: Match) -> None:
        words, view = match.game.words, match.position(self.seat)
        others = [line for seat, line in enumerate(words.seat_lines(view)) if seat != self.seat]
        lines = [*others, *words.meld_lines(view)]
        if view["phase"] != "meld" or not self._shown:
            lines.append(words.middle_line(view))
        say_each((line for line in lines if line not in self._shown), 1)
        self._shown = set(lines)
        if not match.state.hand_is_over:
            self._show_hand(match)

    def _show_hand(self, match: Match) -> None:
        words, view = match.game.words, match.position(self.seat)
        by_rank = spell(words.by_rank(match.state, self.seat))
        hand = by_rank if self._sort == "rank" else " ".join(view["hands"][self.seat])
        say(f"Your hand ({words.seat(view, self.seat)}): {hand}", 1, bold=True)

    def _show_position(self, match: Match) -> None:
        self.forget_what_was_shown()
        self._show_what_changed(match)

    def _sort_hand(self, match: Match, by: str) -> None:
        if by and by not in SORTS:
            say(f"{quote(by)} is no way to sort. Type `sort rank` or `sort suit`.", 1, fg="red")
            return
        self._sort = by or next(other for other in SORTS if other != self._sort)
        self._show_hand(match)

    def _undo(self, match: Match) -> Match | None:
        """Take back the person's last move, and all that the bots have done since."""
        for step in match.going_back():
            own = [move for seat, move, _ in step.moves if seat == self.seat]
            if own and own[0].is_a_choice:
                say(f"Taken back: {step.text.strip().splitlines()[0]}", 1)
                self.forget_what_was_shown()
                return step.earlier
        say("You have made no move to take back.", 1)
        return None


def show_the_game(match: Match, source: str) -> None:
    rules = match.state.rules
    say(f"{rules.title}.", 1)
    for heading, passages in in_brief(rules).items():
        say(" ".join([f"{heading}.", *(each.says.replace("**", "") for each in passages)]), 1)
    say(f"For all its rules: kaluki rules {shlex.quote(source)}", 1, dim=True)


def show_stakes(match: Match) -> None:
    rules = match.state.rules
    keys = [key for key in rules.choices if key.partition(".")[0] in _SECTIONS_ON_STAKES]
    sentences = [rules.sentence(key) for key in keys if rules.is_worth_showing(key)]
    say(f"Stakes: {' '.join(sentences)}", 1, dim=True)


def _show_score(match: Match) -> None:
    say_each(match.game.words.standing_lines(match.position(None)), 1)
    show_stakes(match)


def _show_hint(match: Match) -> None:
    advice = hint(match)
    say(" ".join(advice["words"]), 1)
    say(f"Type: {advice['move']}", 1)


def _show_moves(match: Match) -> None:
    moves: list[str] = []
    for _, group in groupby(match.legal_moves(), type):
        first, *rest = same = list(group)
        if rest and (most := parts_of(rest[-1]).coins):
            moves.append(f"{move_text(first)}, or any number up to {most}")
        else:
            moves += map(move_text, same)
    say("\n".join(moves[:_MOST_MOVES_LISTED]), 1)
    if more := len(moves[_MOST_MOVES_LISTED:]):
        say(f"and {more} more", 1)


def _show_help(match: Match) -> None:
    legal, kinds = {*map(type, match.legal_moves())}, match.game.engine.codec.kinds.values()
    # A move with cards is worth knowing of, even if these cards do not allow it.
    fitting = (
        form_of(kind).usage
        for kind in kinds
        if kind in legal or (match.state.phase in kind.phases and form_of(kind).needs_cards)
    )
    say(f"{'; '.join(fitting)}. Also: {_COMMANDS}.", 1)


def _make(match: Match, typed: str) -> Match | None:
    rules = match.state.rules
    try:
        after = match.make(match.read(typed))
    except InputError as error:
        say(str(error), 1, fg="red")
        return None
    if isinstance(after, Refusal):
        show_explanation(rules.name, refusal_in_words(rules, after.breaches), 1)
        return None
    return after
