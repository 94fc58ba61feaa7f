"""Tell a title or a comment from a line of play that is mistyped or out of place."""

import re
from collections.abc import Sequence

from kaluki.errors import nearest
from kaluki.formats import labels
from kaluki.formats.lines import Line, first_word, plainer
from kaluki.formats.names import HEADING_KEYS, POSITION_KEYS, any_name, leading_name
from kaluki.formats.remarks import ABOUT_PLAYERS
from kaluki.formats.verbs import move_verbs, read_verb

_KEYS_OF_A_SHEET = ("hand", "round", "closing", "calls", "total", "fine", "bonus", "join", "leave")
_A_SCORE = r"[ :=]+(?:-?\d{1,3}|out|kaluki)(?=$|[,;.]| [/|]| points)"


def could_be_an_entry(game: str, players: Sequence[str], line: Line) -> bool:
    """Tell whether a line of a sheet gives somebody a score, a fine or the like."""
    line = line.without_bullet()
    named = leading_name(players, line.text)
    said = read_verb(game, named[1].lstrip(" :") if named else line.text.replace(":", ": ", 1))
    is_about_players = said and said.meaning in (*ABOUT_PLAYERS, "buy-in", "retire")
    if is_about_players and (named or ":" in line.text or _mentions(players, line.text)):
        return True
    has_a_score = any(re.match(_A_SCORE, rest, re.I) for rest in _mentions(players, line.text))
    is_a_row = re.search(r"(?<![\w/.:-])-?\d{1,3}(?:[ ,;|]+-?\d{1,3}(?![\w/.:-]))+", line.text)
    is_keyed = _has_a_key(line, _KEYS_OF_A_SHEET) and _mentions(players, line.rest)
    is_void = labels.VOID.fullmatch(line.rest)
    return bool(has_a_score or is_a_row or is_keyed or is_void) or could_be_a_heading(line)


def could_be_a_move(game: str, players: Sequence[str], line: Line) -> bool:
    """Tell whether a line of a record gives a move or a part of the position."""
    line = line.without_bullet()
    named = leading_name(players, line.text)
    word = first_word((named[1].lstrip(" :-") if named else line.text).lower())
    is_a_verb = nearest(word, move_verbs(game)) if named else word in move_verbs(game)
    has_a_speaker = named and named[1].startswith(":")
    is_keyed = _has_a_key(line, POSITION_KEYS)
    return bool(is_a_verb or has_a_speaker or is_keyed) or could_be_a_heading(line)


def could_be_a_heading(line: Line) -> bool:
    key, *rest = line.text.lower().split()
    return _has_a_key(line, HEADING_KEYS) or (key in HEADING_KEYS and len(rest) == 1)


def _has_a_key(line: Line, keys: Sequence[str]) -> bool:
    return (
        bool(line.rest)
        and len(line.head.split()) <= 2
        and bool(nearest(first_word(line.head), keys))
    )


def _mentions(players: Sequence[str], text: str) -> list[str]:
    """Return the text that follows each player's name."""
    found = re.finditer(rf"(?i)(?<!\w)(?:{any_name(players)})(?!\w)", plainer(text))
    return [text[each.end() :] for each in found] if players else []
