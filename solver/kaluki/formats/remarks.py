"""Read remarks on the play: fines, arrivals, and what was done about a mistake."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from kaluki.card_reading import read_cards
from kaluki.cards import Cards
from kaluki.errors import InputError, Question, quote
from kaluki.formats.lines import plainer, read_number
from kaluki.formats.names import by_name, leading_name
from kaluki.formats.verbs import read_verb
from kaluki.rulesets.limits import HIGHEST_SCORE

SETTLING = ("taken-back", "stands", "put-right", "redeal", "fined")
ABOUT_PLAYERS = ("fined", "bonus", "join", "leave")
REMARKS = frozenset((*SETTLING, *ABOUT_PLAYERS))
_AMOUNT = re.compile(
    r"(?i)(?:(?:of|at|on|with) )?(?P<number>[-+]?\d+)(?: ?(?:points?|pts|coins?|chips?))?"
    r"(?:,? (?P<reason>(?:for|because|\(|-).*)|,(?P<words>.*))?"
)
_COMMENT_OR_LINE = "Put # in front of a comment, and give anything else a line of its own."
_REASON = re.compile(r"(?i)(?:^| )(?:(?:for|because|as|since|after)\b|[(-]).*")


class Remark(NamedTuple):
    meaning: str
    seat: int | None
    amount: int | None = None
    cards: Cards = ()  # A remark may name the cards that are taken back.


def read_remark(meaning: str, seat: int | None, text: str) -> Remark:
    """Read the text after a remark's verb. It may end in a reason, or in words with no number."""
    text = plainer(text).strip(" .")
    if meaning == "taken-back":
        with suppress(InputError):
            return Remark(meaning, seat, cards=read_cards(text))
    if meaning not in ABOUT_PLAYERS:
        _require_only_words(_REASON.sub("", text))
        return Remark(meaning, seat)
    if re.fullmatch(r"(?i)|late|early|for .*", text):
        _require_a_reason(text)
        return Remark(meaning, seat)
    found = _AMOUNT.fullmatch(text)
    if not found or meaning == "leave":
        wanted = "nothing more" if meaning == "leave" else "a number"
        raise InputError(f"{quote(text)} cannot be read: {wanted} is wanted there")
    _require_a_reason(found["reason"] or "")
    _require_only_words(found["words"] or "")
    number = found["number"]
    if number[0] == "-" and meaning != "join":
        hint = "Write it with no sign. A fine counts against the player, and a bonus for them."
        raise InputError(f"is {quote(number)} a fine, or a bonus?", hint)
    amount = read_number(number.lstrip("+-"), HIGHEST_SCORE)
    return Remark(meaning, seat, -amount if number[0] == "-" else amount)


def _require_only_words(text: str) -> None:
    if re.search(r"(?<!\w)\d+\b(?! cards| of )|\b(?i:fined)\b", text):
        raise Question(
            f"is {quote(text.strip())} a comment, or part of the play?", _COMMENT_OR_LINE
        )


def _require_a_reason(text: str) -> None:
    """Ask about a reason that ends in a number, or goes on to another fine."""
    if found := re.search(r"(?:[,;]| and) (?:\w+:? )?\d+(?: for .*)?$| \d+$", text):
        _require_only_words(found[0].lstrip(",;"))


def remarks_in(game: str, players: Sequence[str], text: str) -> list[Remark] | None:
    """Read a line such as `fine: Bo 50` or `Dan joins`. Return None if it holds no remark."""
    if leading_name(players, text):
        return _by_player(game, players, text)
    text = re.sub(r"(?i)^(?:we|they) ", "", text)
    said = read_verb(game, text.replace(":", ": ", 1).replace("  ", " ").strip(" .!"))
    if not said or said.meaning not in REMARKS:
        return None
    if said.meaning not in ABOUT_PLAYERS:
        named = leading_name(players, said.rest)
        return [read_remark(said.meaning, *named or (None, said.rest))]
    entries = by_name(players, said.rest.lstrip(" :-"))
    if not entries:
        raise InputError(f"{quote(text)} names no player")
    return [read_remark(said.meaning, seat, words) for seat, words in entries.items()]


def _by_player(game: str, players: Sequence[str], text: str) -> list[Remark] | None:
    """Read remarks that start with a name. In `Bo is fined 25, Cy 10` the verb holds for both."""
    gaps = re.finditer(r"(?:[,;]| and)+ ", text)
    stops = [gap for gap in gaps if leading_name(players, text[gap.end() :])]
    starts, ends = [0, *(stop.end() for stop in stops)], [*(stop.start() for stop in stops), None]
    remarks: list[Remark] = []
    for start, end in zip(starts, ends, strict=True):
        seat, words = leading_name(players, text[start:end]) or (None, "")
        said = read_verb(game, words := words.strip(" :,-"))
        if said and said.meaning in REMARKS:
            remarks.append(read_remark(said.meaning, seat, said.rest))
        elif remarks:
            remarks.append(read_remark(remarks[-1].meaning, seat, words))
        else:
            return None
    return remarks
