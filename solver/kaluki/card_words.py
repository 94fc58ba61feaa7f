"""Give each word in a row of cards its role, and ask about a word that could have two."""

import re
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeVar

from kaluki.cards import JOKER, RANK_WORDS, RANKS, SUIT_SYMBOLS, SUIT_WORDS, SUITS, card
from kaluki.errors import InputError, Question, quote

T = TypeVar("T")
SPELLING = "Write a rank and a suit, such as 10H, QS or queen of spades; a joker is JK."
SUIT_SYMBOL = "[♣♦♥♠♧♢♡♤]"
_RANKS = {
    spelling.lower(): rank
    for rank, spellings in enumerate(zip(RANKS, RANK_WORDS, strict=True), 1)
    for spelling in spellings
} | {"t": 10, "deuce": 2, "knave": 11}
_SUITS = {
    spelling.lower(): suit
    for suit, word in enumerate(SUIT_WORDS)
    for spelling in (SUITS[suit], word, word[:-1], SUIT_SYMBOLS[suit], "♧♢♡♤"[suit])
}
_JOKERS = ("jk", "jkr", "joker")
_GAPS = (*",;+&()[]", "and", "plus")
_ARTICLES = ("the", "an")

# These patterns are compiled only when they are used, since most cards come as we print them.
RANK_WORD = f"(?i:{'|'.join(RANK_WORDS)}|deuce|knave)"
RANK_SIGN = "(?i:10|[2-9atjqk])"
_SUIT_WORD = f"(?i:(?:{'|'.join(SUIT_WORDS).replace('s|', 's?|')}?)\\b)"
_A_JOKER = "(?i:jkr?|joker)"
_ONE_CARD = rf"(?:(?:{RANK_SIGN}|{RANK_WORD})(?: of \w+| {_SUIT_WORD}|(?i:[cdhs])|{SUIT_SYMBOL})?)"
END_OF_A_PHRASE = r"(?= ?(?:[,;+&()\[\].]|$)| (?i:and|plus|a) )"
_RANK_FIRST = rf"(10|[2-9atjqk])([cdhs]|{SUIT_SYMBOL})|jk"
_SUIT_FIRST = r"([cdhs])(10|[2-9])"
_WORD = rf"{SUIT_SYMBOL}|[-=,;+&()\[\]]|[^\s,;+&=\-()\[\]♣♦♥♠♧♢♡♤]+"

# An `a` may be an ace or an article, and an `as` the ace of spades or what a joker stands for.
# The words around it settle most cases.
_SETTLED = {
    rf"(?<![\w=])(?:a (?={RANK_WORD}\b|(?i:joker)|\w+ of )|A (?={RANK_WORD}\b))": "",
    rf"\b({_A_JOKER}) as (?=the |an? |{RANK_WORD}\b|\w+ of |(?:10|[2-9ATJQK])[CDHS]\b)": r"\1=",
    rf"\b({_A_JOKER}) ?\((?:as |for |=)?((?:the |an? )?{_ONE_CARD})\)": r"\1=\2 ",
}
_UNSETTLED = {
    rf"(?<![\w=])(?:a (?=(?:{_ONE_CARD}|{_A_JOKER}){END_OF_A_PHRASE})"
    rf"|A (?=(?:\w+ of \w+|(?i:joker)){END_OF_A_PHRASE}))": "",
    rf"\b({_A_JOKER}) as (?={_ONE_CARD}{END_OF_A_PHRASE})": r"\1=",
}
_AMONG_WORDS = {r"(?<![\w=])a\b": ""}  # Nobody who spells out the ranks writes an ace so.


class Token(NamedTuple):
    role: Literal["rank", "suit", "card", "gap", "of", "-", "="]
    value: int
    typed: str


def read_rank(text: str) -> int | None:
    return _RANKS.get(text.lower())


def read_ranks(plural: str) -> int | None:
    """Return the rank that a plural names, as `kings`, `sixes` and `7's` do."""
    found = re.fullmatch(rf"({RANK_WORD})(?i:e?s)|({RANK_SIGN})['’](?i:s)", plural)
    return read_rank(found[1] or found[2]) if found else None


def is_card_word(word: str) -> bool:
    """Tell whether a word could be part of some cards, as the name Jack could."""
    return bool(_tokens_of(word)) or word.lower() in _ARTICLES


def tokens_in(text: str) -> list[Token]:
    """Return the tokens of one wording. A word that has no role is refused."""
    tokens = []
    for word in re.findall(_WORD, text.rstrip(" .")):
        if word.lower() in _ARTICLES:
            continue
        if not (found := _tokens_of(word)):
            raise no_card(word)
        tokens += found
    return tokens


def wordings(text: str) -> list[str]:
    """Write the text once for each way to take its words.

    >>> wordings("a joker and a king"), wordings("a 5")
    (['joker and king'], ['a 5', '5'])
    """
    text = re.sub("[\ufe0e\ufe0f]", "", re.sub("[–—−]", "-", text))
    text = " ".join(re.sub("[\U0001f0a0-\U0001f0ff]", _from_glyph, text).split())
    is_spelled_out = re.search(rf"\b(?:{RANK_WORD}|a joker)\b", text)
    for pattern, meaning in _SETTLED.items():
        text = re.sub(pattern, meaning, text)
    if is_spelled_out and not re.search(_SUIT_WORD, text):
        text = re.sub(rf"(?<![\w=])a (?={RANK_SIGN}\b)", "", text)
    found = [text]
    for pattern, meaning in (_UNSETTLED | (_AMONG_WORDS if is_spelled_out else {})).items():
        found += [other for each in found if (other := re.sub(pattern, meaning, each)) != each]
    return found


def the_one_reading(
    typed: str, ways: Iterable[str], read: Callable[[str], T], in_words: Callable[[T], str]
) -> T:
    """Read each wording, and ask if those that make sense do not all come to the same."""
    readings: dict[str, T] = {}
    errors = []
    for wording in ways:
        try:
            reading = read(wording)
            readings.setdefault(in_words(reading), reading)
        except InputError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    first, *others = readings
    if others:
        raise Question(f"is {quote(typed)} {first}, or {others[0]}?", "Write the one you mean.")
    return readings[first]


def no_card(typed: str) -> InputError:
    return InputError(f"{quote(typed)} is not a card", SPELLING, "bad-card")


def _tokens_of(typed: str) -> list[Token]:
    word = typed.lower()
    if word in ("of", "-", "="):
        return [Token("of" if word == "of" else "-" if word == "-" else "=", 0, typed)]
    if word in _GAPS:
        return [Token("gap", 0, word)]
    if word in _JOKERS:
        return [Token("card", JOKER, typed)]
    if word in _RANKS:
        return [Token("rank", _RANKS[word], typed)]
    if word in _SUITS:
        return [Token("suit", _SUITS[word], typed)]
    if not re.sub(_RANK_FIRST, "", word):
        pairs = re.findall(_RANK_FIRST, word)
    elif not re.sub(_SUIT_FIRST, "", word):
        pairs = [(rank, suit) for suit, rank in re.findall(_SUIT_FIRST, word)]
    else:
        return []
    cards = (card(_RANKS[rank], _SUITS[suit]) if rank else JOKER for rank, suit in pairs)
    return [Token("card", each, typed) for each in cards]


def _from_glyph(match: re.Match[str]) -> str:
    row, place = divmod(ord(match[0]) - 0x1F0A0, 16)
    knight = 12  # Unicode's rows have a knight between the jack and the queen.
    if row > 3 or place in (0, knight) or (row, place) == (0, 15):
        return match[0]
    if place == 15:
        return " JK "
    rank = place - 1 if place > knight else place
    return f" {RANKS[rank - 1]}{'SHDC'[row]} "
