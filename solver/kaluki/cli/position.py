"""Print a position."""

from kaluki.cli.output import say
from kaluki.oracle.views import position_in_lines
from kaluki.records.games import View


def show_position(view: View) -> None:
    for line in position_in_lines(view):
        say(line, 1)
