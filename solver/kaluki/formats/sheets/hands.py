"""Read what a score sheet says of each player in one Kaluki hand."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from kaluki.card_reading import read_card, read_cards, read_rank, within_limit
from kaluki.cards import RANK_WORDS, SUITS, Cards, card, spoken
from kaluki.errors import InputError, at, quote
from kaluki.formats.header import Header
from kaluki.formats.lines import read_number
from kaluki.formats.sheets.entries import AsWritten, Hand
from kaluki.games.rummy.melds.judge import penalty
from kaluki.rulesets.limits import MOST_POINTS
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import listed

_GOES_OUT = r"(?:(?:goes|went|gone|is|was) )?out|call(?:s|ed)?[ -]up|wins?|won|winner"
_KALUKI = r"(?:(?:with|by|got|gets|has|had) )?(?:a )?kal(?:u|oo)kie?|down and out"
_WENT_OUT = re.compile(
    r"(?i)(?:(?P<before>-?\d+),? )?"
    rf"\(?(?:(?:{_GOES_OUT})(?:,? \(?(?P<too>{_KALUKI}))?|(?P<kaluki>{_KALUKI}))\)?"
    r"(?: (?:in )?round (?P<round>\d+))?"
    r"(?:,? \(?(?P<after>-?\d+)\)?)?!?"
)
_UNOPENED = re.compile(r"(?i)\(?\b(?:unopened|(?:never|not|didn't|did not) open(?:ed)?)\b\)?")
_IDLE = re.compile(
    r"(?i)^(?:(?:has|had|is|was|left|with|holds|holding|score[sd]?|gets|got) )+| left$"
)
_POINTS = re.compile(r"(?i)(?<=\d) ?(?:points?|pts?)\b\.?")
_LOOSE_SUIT = re.compile(r"(?i) of |(?:^| )(?:[♣♦♥♠♧♢♡♤]|(?:club|diamond|heart|spade)s?\b)")
_SEVERAL = re.compile(rf"(?i)\b(\d|two|three|four) ?x? (joker|{'|'.join(RANK_WORDS)})e?s\b")


class PlayerEntry(NamedTuple):
    left: Cards | int | None = None
    went_out: bool = False
    kaluki: bool = False
    round: int | None = None
    unopened: bool = False
    cards: Cards = ()  # These cards were named among points.
    stated_sum: int | None = None
    note: str = ""


def read_hand(header: Header, entries: Mapping[int, str]) -> tuple[Hand, list[str]]:
    """Return the hand, and notes on how it was read."""
    said = {seat: read_player(header, seat, text) for seat, text in entries.items()}
    winner = the_winner(header, [seat for seat, each in said.items() if each.went_out])
    won = PlayerEntry() if winner is None else said[winner]
    written = AsWritten(
        cards={seat: each.cards for seat, each in said.items()},
        sums={seat: each.stated_sum for seat, each in said.items() if each.stated_sum is not None},
    )
    left = [said.get(seat, PlayerEntry()).left for seat in range(len(header.players))]
    unopened = [seat for seat, each in said.items() if each.unopened]
    hand = Hand(winner, left, won.kaluki, unopened, round=won.round, written=written)
    return hand, [each.note for each in said.values() if each.note]


def the_winner(header: Header, seats: list[int]) -> int | None:
    if seats[1:]:
        names = listed(header.players[seat] for seat in seats)
        raise InputError(f"only one player goes out, and {names} are marked so")
    return seats[0] if seats else None


def read_player(header: Header, seat: int, written: str) -> PlayerEntry:
    name = header.players[seat]
    text, marks = _UNOPENED.subn("", written)
    text = _IDLE.sub("", _POINTS.sub("", " ".join(text.split()).strip(" ,")))
    if not (text or marks):
        raise InputError(f"{name} needs points, cards, `out` or `kaluki`")
    if re.search(r"(?i)\b(?:fined?|bonus|penalty)\b", text):
        hint = f"Give it a line of its own, as in `fine: {name} 25`."
        raise InputError(f"{name} has a fine or a bonus inside a hand", hint)
    with at(name):
        said = _went_out(written) or _went_out(text) or _left(header.rules, text)
    return said._replace(unopened=bool(marks), note=said.note and f"{name}'s {said.note}")


def _went_out(text: str) -> PlayerEntry | None:
    if not (found := _WENT_OUT.fullmatch(text)):
        return None
    number = found["before"] or found["after"]
    return PlayerEntry(
        left=signed(number) if number else None,
        went_out=True,
        kaluki=bool(found["kaluki"] or found["too"]),
        round=read_number(found["round"], MOST_POINTS) if found["round"] else None,
    )


def signed(text: str, most: int = MOST_POINTS) -> int:
    size = read_number(re.sub(r"^[-+]|\.0+$", "", text), most)
    return -size if text.startswith("-") else size


def _left(rules: RuleSet, text: str) -> PlayerEntry:
    if not text:
        return PlayerEntry()
    if re.fullmatch(r"[-+]?[\d.]+", text) or text.lower() in ("nil", "zero"):
        return PlayerEntry(0 if text.isalpha() else signed(text))
    if stated := re.fullmatch(r"(.*[^\s=(])(?: ?= ?| \()(\d+)\)?", text):
        is_a_pin = re.search(r"(?i)(?:jk|joker)$", stated[1]) and read_rank(stated[2])
        if not is_a_pin:
            return _left(rules, stated[1])._replace(stated_sum=read_number(stated[2], MOST_POINTS))
    if re.fullmatch(r"\d+(?: ?\+ ?\d+)+", text):
        parts = (read_number(part, MOST_POINTS) for part in text.split("+"))
        return PlayerEntry(read_number(str(sum(parts)), MOST_POINTS))
    in_full = _SEVERAL.sub(_repeated, text)
    words = [each for each in re.split(r"[\s,+&-]+", in_full) if each.lower() not in ("", "and")]
    if any(word.isdigit() and not read_rank(word) for word in words):
        hint = "Write the points as one number or a sum, such as 23+25, or write every card."
        raise InputError(f"is {quote(text)} points, or cards?", hint)
    if _LOOSE_SUIT.search(text) or not any(map(read_rank, words)):
        return PlayerEntry(read_cards(in_full))
    return _ranks_and_cards(rules, text, words)


def _repeated(several: re.Match[str]) -> str:
    times = int(several[1]) if several[1].isdigit() else read_rank(several[1]) or 0
    return " ".join([several[2]] * times)


def _ranks_and_cards(rules: RuleSet, text: str, words: list[str]) -> PlayerEntry:
    """Add up cards of which some are bare ranks, as is allowed where the suit does not count."""
    within_limit(words)
    points = read_number(str(sum(_points(rules, word) for word in words)), MOST_POINTS)
    cards = tuple(read_card(word) for word in words if not read_rank(word))
    could_be_a_count = words[0].lower() in ("2", "3", "4", "a") and len(words) == 2
    if not could_be_a_count or words[1].isdigit():
        return PlayerEntry(points, cards=cards)
    read = f"{quote(text)} is read as two cards, {listed(map(_in_words, words))}: {points} points."
    return PlayerEntry(points, cards=cards, note=f"{read} Else write every card.")


def _in_words(word: str) -> str:
    rank = read_rank(word)
    name = RANK_WORDS[rank - 1] if rank else spoken(read_card(word))
    return f"{'an' if name[0] in 'ae' else 'a'} {name}"


def _points(rules: RuleSet, word: str) -> int:
    rank = read_rank(word) if word.lower() != "j" else None
    cards = [card(rank, suit) for suit in range(len(SUITS))] if rank else [read_card(word)]
    points, *others = {penalty(rules, each) for each in cards}
    if others:
        raise InputError(f"{quote(word)} needs its suit, since the suits count differently")
    return points
