"""Sort the lines at the top of a record or a sheet: its title, its kind and its headings."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kaluki.formats import labels, roster
from kaluki.formats.lines import Line, first_word
from kaluki.formats.names import HEADING_KEYS, NEWER_KEYS, POSITION_KEYS

FORMAT = 1
MOST_TITLE_LINES = 10
KEY_SEPARATOR = " ?[:=,;]| -"
_HEADING = re.compile(rf"(?i)({'|'.join(HEADING_KEYS)})(?:{KEY_SEPARATOR})[ ,;]*(.*)")
_FIRST_LINE = re.compile(r"kaluki (record|scores) (\d{1,2})")
_READERS = {"record": "referee", "scores": "score"}


class Top(NamedTuple):
    titles: list[Line]
    first_line: Line | None  # It gives the kind of file, and the format's version.
    headings: list[Line]
    body: list[Line]


def sort_top(lines: Sequence[Line], kind: str, game: str, is_over_a_grid: bool) -> Top:
    """Return the lines by role. Over a grid they are all part of the top, and there is no body."""
    lines = _without_numbered_comments(lines, kind, game)
    near_the_top = lines[: MOST_TITLE_LINES + 1]
    first_line = next((line for line in near_the_top if _is_first_line(line, kind)), None)
    titles: list[Line] = []
    headings: list[Line] = []
    end = 0
    for at, line in enumerate(lines):
        heading = _as_heading(line, headings)
        is_above = first_line is not None and line.number < first_line.number
        if heading and not is_above:
            headings.append(heading)
        elif line is not first_line:
            is_play = not (is_above or is_over_a_grid) and _is_play(game, kind, line)
            if is_play or (len(titles) == MOST_TITLE_LINES and not is_over_a_grid):
                end = at if is_play and not (headings or first_line) else end
                break
            titles.append(line)
            continue
        end = at + 1
    body = [] if is_over_a_grid else list(lines[end:])
    return Top(
        [line for line in titles if line not in body[: len(titles)]], first_line, headings, body
    )


def _without_numbered_comments(lines: Sequence[Line], kind: str, game: str) -> Sequence[Line]:
    """Keep the lines that start like `#1` only if that is how the play is numbered."""
    numbered = [line for line in lines if line.text.startswith("#")]
    others = [line for line in lines if not line.text.startswith("#")]
    if any(_is_play(game, kind, line) for line in numbered if line.text[1] != " "):
        return lines
    if numbered and not any(_is_play(game, kind, line) for line in others):
        return lines if any(_is_play(game, kind, line) for line in numbered) else others
    return others


def _is_first_line(line: Line, kind: str) -> bool:
    if not (found := _FIRST_LINE.fullmatch(line.text.lower())):
        return False
    if found[1] != kind:
        raise line.error(f"this file is for `kaluki {_READERS[found[1]]}`")
    if int(found[2]) != FORMAT:
        raise line.error(f"this version of kaluki reads format {FORMAT}, not {found[2]}")
    return True


def _as_heading(line: Line, earlier: Sequence[Line]) -> Line | None:
    if not (found := _HEADING.fullmatch(line.without_bullet().text)):
        return None
    key = found[1].casefold()
    named = (re.split("[,; ]", each.rest.casefold()) for each in earlier if each.head == "players")
    is_a_player = key in NEWER_KEYS and any(key in names for names in named)
    return None if is_a_player else line.with_text(f"{found[1]}: {found[2]}")


def _is_play(game: str, kind: str, line: Line) -> bool:
    bare = line.without_bullet()
    if labels.HAND_HEAD.fullmatch(bare.head):
        return True
    if kind == "record":
        is_a_position = ":" in bare.text and first_word(bare.head) in POSITION_KEYS
        return is_a_position or bool(roster.speaker(game, line))
    has_a_winner = re.search(r"(?i)\w:? (?:out|kaluki|kalooki|0|calls up|wins)\b.", bare.text + " ")
    return bool(has_a_winner) and len(roster.players_of_a_hand(bare.text)) > 1
