"""One person's side of `kaluki play`: what they are shown, and what they type."""

import shlex
from collections.abc import Callable
from itertools import groupby

from kaluki.cli.output import say, show_explanation
from kaluki.errors import InputError, quote
from kaluki.formats.records.notation import Takes, usage
from kaluki.games.moves import Refusal
from kaluki.operations.replies import refusal_in_words
from kaluki.operations.services.play import hint
from kaluki.play.match import Match
from kaluki.site.live.teaching import paragraph
from kaluki.text import positions as views

SORTS = ("suit", "rank")
_MOST_MOVES_LISTED = 60
_SECTIONS_ON_STAKES = ("match", "stakes", "coins", "round")
_COMMANDS = "hint, moves, undo, sort, table, score, quit"


class Prompt:
    def __init__(self, seat: int, sort: str) -> None:
        self.seat, self._sort = seat, sort
        self._shown: set[str] = set()  # the lines of the table, as they last stood

    def forget_the_table(self) -> None:
        self._shown = set()

    def ask(self, table: Match) -> Match | None:
        """The table after their move, or after an undo. None if they leave."""
        say()
        self._show_what_changed(table)
        verbs = [*dict.fromkeys(move.verb for move in table.legal_moves())]
        commands: dict[str, Callable[[Match], Match | None]] = {
            "hint": _show_hint,
            "moves": _show_moves,
            "undo": self._undo,
            "table": self._show_table,
            "score": _show_score,
            **dict.fromkeys(("", "help", "?"), _show_help),
        }
        while True:
            try:
                typed = input(f"{', '.join(verbs)}, hint or help> ").strip()
            except EOFError:
                return None
            word = typed.lower()
            if word in ("quit", "q", "exit"):
                return None
            if word.partition(" ")[0] == "sort":
                self._sort_hand(table, word.removeprefix("sort").strip().removeprefix("by "))
            elif command := commands.get("score" if word in ("scores", "stakes") else word):
                if after := command(table):
                    return after
            elif after := _make(table, typed):
                return after

    def _show_what_changed(self, table: Match) -> None:
        view = table.view(self.seat)
        others = [line for seat, line in enumerate(views.seat_lines(view)) if seat != self.seat]
        lines = [*others, *views.meld_lines(view)]
        if view["phase"] != "meld" or not self._shown:
            lines.append(views.middle_line(view))
        for line in lines:
            if line not in self._shown:
                say(line, 1)
        self._shown = set(lines)
        if not table.state.hand_is_over:
            self._show_hand(table)

    def _show_hand(self, table: Match) -> None:
        view = table.view(self.seat)
        by_rank = views.by_rank(table.state, self.seat)
        hand = " ".join(by_rank if self._sort == "rank" else view["hands"][self.seat])
        say(f"Your hand ({views.seat_in_words(view, self.seat)}): {hand}", 1, bold=True)

    def _show_table(self, table: Match) -> None:
        self.forget_the_table()
        self._show_what_changed(table)

    def _sort_hand(self, table: Match, by: str) -> None:
        if by and by not in SORTS:
            say(f"{quote(by)} is no way to sort. Type `sort rank` or `sort suit`.", 1, fg="red")
            return
        self._sort = by or next(other for other in SORTS if other != self._sort)
        self._show_hand(table)

    def _undo(self, table: Match) -> Match | None:
        """Their last move, and all that the bots have done since."""
        for step in table.going_back():
            own = [event.move for event in step.events if event.move.seat == self.seat]
            if own and own[0].verb not in ("deal", "showdown"):
                say(f"Taken back: {step.text.strip().splitlines()[0]}", 1)
                self.forget_the_table()
                return step.earlier
        say("You have made no move to take back.", 1)
        return None


def show_the_game(table: Match, source: str) -> None:
    rules = table.state.rules
    aim = " ".join(told.says.replace("**", "") for told in paragraph(rules, "aim"))
    say(f"{rules.title}. {aim}", 1)
    say(f"For all its rules: kaluki rules {shlex.quote(source)}", 1, dim=True)


def show_stakes(table: Match) -> None:
    rules = table.state.rules
    keys = [key for key in rules.choices if key.partition(".")[0] in _SECTIONS_ON_STAKES]
    sentences = [rules.sentence(key) for key in keys if rules.is_worth_showing(key)]
    say(f"Stakes: {' '.join(sentences)}", 1, dim=True)


def _show_score(table: Match) -> None:
    for line in views.standing_lines(table.view(None)):
        say(line, 1)
    show_stakes(table)


def _show_hint(table: Match) -> None:
    advice = hint(table)
    say(" ".join(advice["words"]), 1)
    say(f"Type: {advice['move']}", 1)


def _show_moves(table: Match) -> None:
    moves: list[str] = []
    for verb, group in groupby(table.legal_moves(), lambda move: move.verb):
        first, *rest = same = list(group)
        if rest and table.engine.forms[verb] is Takes.COINS:
            moves.append(f"{table.write(first)}, or any number up to {rest[-1].number}")
        else:
            moves += map(table.write, same)
    say("\n".join(moves[:_MOST_MOVES_LISTED]), 1)
    if more := len(moves[_MOST_MOVES_LISTED:]):
        say(f"and {more} more", 1)


def _show_help(table: Match) -> None:
    verbs, forms = {move.verb for move in table.legal_moves()}, table.engine.forms
    if "discard" in verbs:  # then melding is worth knowing of, even if none is legal now
        verbs |= {"meld", "add", "swap"}
    fitting = (usage(verb, forms) for verb in forms if verb in verbs)
    say(f"{'; '.join(fitting)}. Also: {_COMMANDS}.", 1)


def _make(table: Match, typed: str) -> Match | None:
    rules = table.state.rules
    try:
        after = table.make(table.read(typed))
    except InputError as error:
        say(str(error), 1, fg="red")
        return None
    if isinstance(after, Refusal):
        show_explanation(rules.name, refusal_in_words(rules, after.breaches), 1)
        return None
    return after
