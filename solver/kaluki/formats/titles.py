"""Tell a title or a comment from a line of play that is mistyped or out of place."""

import re
from collections.abc import Sequence

from kaluki.errors import nearest
from kaluki.formats import labels
from kaluki.formats.lines import Line, first_word, plainer
from kaluki.formats.names import HEADING_KEYS, POSITION_KEYS, any_name, leading_name
from kaluki.formats.remarks import ABOUT_PLAYERS
from kaluki.formats.verbs import VerbPhrase, move_verbs, read_verb

_KEYS_OF_A_SHEET = ("hand", "round", "closing", "calls", "total", "fine", "bonus", "join", "leave")
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_A_SCORE = rf"(?<![\w/.:-])[-+]?\d{{1,3}}(?![\w/:-]|\.\d| {_MONTH}|, \d{{4}})"  # It is no date.
_A_CARD = r"\b(?:10|[2-9AJQK])(?:[CDHS]\b|[♣♦♥♠])"


def remark_in(game: str, players: Sequence[str], text: str) -> VerbPhrase | None:
    """Return the verb of a fine, a buy-in or the like, before or after a player's name."""
    named = leading_name(players, text)
    said = read_verb(game, named[1].lstrip(" :") if named else text.replace(":", ": ", 1))
    return said if said and said.meaning in (*ABOUT_PLAYERS, "buy-in", "retire") else None


def could_be_an_entry(game: str, players: Sequence[str], line: Line) -> bool:
    """Tell whether a line of a sheet gives somebody a score, a fine or the like."""
    line = line.without_bullet()
    if could_be_a_heading(line):
        return True
    if after_names := _mentions(players, line.text):
        is_keyed = _has_a_key(line, _KEYS_OF_A_SHEET) or remark_in(game, players, line.text)
        has_a_score = any(
            re.match(rf"[ :=]*(?:\w+ )?(?:{_A_SCORE}|(?i:out)\b)", each) for each in after_names
        )
        return bool(is_keyed or has_a_score)
    is_a_row = re.findall(_A_SCORE, line.text)[1:] and not re.search(r"[^\W\d]{2}", line.text)
    is_a_remark = line.rest and (labels.VOID.fullmatch(line.rest) or remark_in(game, (), line.text))
    return bool(is_a_row or is_a_remark)


def tells_of_play(players: Sequence[str], line: Line) -> bool:
    """Tell whether a line names a card, or starts with one player as the subject of a sentence."""
    named = leading_name(players, line.without_bullet().text)
    is_about_one = named and "'s" not in plainer(line.text) and not _mentions(players, named[1])
    return bool(is_about_one or re.search(_A_CARD, line.text))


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
