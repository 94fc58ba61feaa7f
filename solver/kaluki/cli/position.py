"""Print a position."""

from kaluki.cli.output import say
from kaluki.play.games import View
from kaluki.text.positions import position_in_lines


def show_position(view: View) -> None:
    for line in position_in_lines(view):
        say(line, 1)
