"""Read the cards that a player is left with. On a sheet they may be counted, and need no suit."""

import re
from typing import NamedTuple

from kaluki.card_reading import read_card, read_cards, within_limit
from kaluki.card_words import (
    END_OF_A_PHRASE,
    RANK_SIGN,
    RANK_WORD,
    Token,
    read_rank,
    read_ranks,
    the_one_reading,
    tokens_in,
    wordings,
)
from kaluki.cards import RANK_WORDS, SUITS, Cards, card, spoken
from kaluki.errors import InputError, Question, quote
from kaluki.formats.lines import read_number
from kaluki.games.rummy.melds.judge import penalty
from kaluki.rulesets.limits import MOST_POINTS
from kaluki.rulesets.ruleset import RuleSet

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_COUNT = rf"(?<![\w=])(?P<count>[1-8]|(?i:{'|'.join(_COUNTS)}))"
_PLURAL = rf"{RANK_WORD}(?i:e?s)|{RANK_SIGN}'(?i:s)|(?i:jokers|jks)"
_SHORT_PLURAL = rf"{RANK_SIGN}s"  # It is also a spade.
# In each of these, the first word can only be a count.
_COUNTED = (
    rf"{_COUNT} ?[xX×] ?(?P<card>[\w']+)",
    rf"{_COUNT} (?P<card>{_PLURAL})\b",
    rf"(?=[A-Za-z]){_COUNT} (?P<card>{_SHORT_PLURAL})\b",
    rf"(?=1|(?i:one)){_COUNT} (?P<card>{RANK_WORD}|(?i:joker|jk|[akq]))\b",
)
# In each of these, it may be a count or a card.
_PERHAPS_COUNTED = (
    rf"{_COUNT} (?P<card>{_SHORT_PLURAL})\b",
    rf"(?:^|[,+&] ?| (?i:and) )(?=[2-4] |(?i:two|three|four)){_COUNT} "
    rf"(?P<card>{RANK_WORD}|(?i:jokers?|jk|[akq]|{RANK_SIGN}[cdhs])){END_OF_A_PHRASE}",
)


class CardsLeft(NamedTuple):
    left: Cards | int  # It is their points, if any card has no suit.
    named: Cards = ()  # These cards have suits, among others that have none.


def read_cards_left(rules: RuleSet, text: str) -> CardsLeft:
    in_full = text
    for pattern in _COUNTED:
        in_full = re.sub(pattern, _repeated, in_full)
    if any(word.isdigit() and not read_rank(word) for word in re.split(r"[\s,+&-]+", in_full)):
        hint = "Write the points as one number or a sum, such as 23+25, or write every card."
        raise InputError(f"is {quote(text)} points, or cards?", hint)
    for pattern in _PERHAPS_COUNTED:
        if found := re.search(pattern, in_full):
            raise _count_or_card(found["count"], found["card"])
    return the_one_reading(
        text, wordings(in_full), lambda each: _read(rules, each), lambda each: _points(rules, each)
    )


def _singular(word: str) -> str:
    if re.fullmatch("(?i)jokers?|jks?", word):
        return "joker"
    rank = read_ranks(word) or (read_rank(word[:-1]) if word.endswith("s") else None)
    return RANK_WORDS[rank - 1] if rank else word


def _times(count: str) -> int:
    return int(count) if count.isdigit() else _COUNTS.index(count.lower()) + 1


def _repeated(counted: re.Match[str]) -> str:
    return ", ".join([_singular(counted["card"])] * _times(counted["count"]))


def _count_or_card(count: str, word: str) -> Question:
    rank, times = read_rank(word), _times(count)
    other = RANK_WORDS[rank - 1] if rank else spoken(read_card(word))
    counted = RANK_WORDS[rank - 1] if rank else _singular(word)
    problem = (
        f"is `{count} {word}` {times} x {counted}, or the {_COUNTS[times - 1]} and the {other}?"
    )
    return Question(problem, f"Write `{times} x {counted}`, or `{count} + {word}`.")


def _read(rules: RuleSet, wording: str) -> CardsLeft:
    tokens = [token for token in tokens_in(wording) if token.role not in ("gap", "-")]
    roles = {token.role for token in tokens}
    if "rank" not in roles or roles - {"rank", "card"}:
        return CardsLeft(read_cards(wording))
    points = sum(_points_of(rules, token) for token in within_limit(tokens))
    named = tuple(token.value for token in tokens if token.role == "card")
    return CardsLeft(read_number(str(points), MOST_POINTS), named)


def _points_of(rules: RuleSet, token: Token) -> int:
    if token.role == "card":
        return penalty(rules, token.value)
    if token.typed.lower() == "j":
        read_card(token.typed)  # This asks whether it is a jack or a joker.
    points, *others = {penalty(rules, card(token.value, suit)) for suit in range(len(SUITS))}
    if others:
        raise InputError(f"{quote(token.typed)} needs its suit, since the suits count differently")
    return points


def _points(rules: RuleSet, cards: CardsLeft) -> str:
    left = cards.left
    points = left if isinstance(left, int) else sum(penalty(rules, each) for each in left)
    return f"{points} points"
