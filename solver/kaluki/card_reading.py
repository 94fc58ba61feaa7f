"""Read cards as people write them.

The text is cut into tokens: ranks, suits, whole cards and jokers. A suit then goes to the rank
beside it, or to a row of ranks where the writing leaves no doubt, as in `6, 7, 8 of hearts`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import pairwise
from typing import Any, Literal, NamedTuple, TypeVar

from kaluki.cards import (
    JOKER,
    MOST_CARDS,
    NAMES,
    RANK_WORDS,
    RANKS,
    SUIT_SYMBOLS,
    SUIT_WORDS,
    SUITS,
    UNSEEN,
    Card,
    Cards,
    as_joker,
    card,
    is_wild,
    rank_after,
    rank_joker,
    rank_of,
    suit_of,
)
from kaluki.errors import InputError, quote

_Many = TypeVar("_Many", bound=Sized)
_BY_NAME = {name: each for each, name in NAMES.items() if each != UNSEEN}
_RANK_SPELLINGS = {
    spelling.lower(): rank
    for rank, spellings in enumerate(zip(RANKS, RANK_WORDS, strict=True), 1)
    for spelling in spellings
} | {"t": 10, "deuce": 2, "knave": 11}
_SUIT_SPELLINGS = {
    spelling.lower(): suit
    for suit, word in enumerate(SUIT_WORDS)
    for spelling in (SUITS[suit], word, word[:-1], SUIT_SYMBOLS[suit], "♧♢♡♤"[suit])
}
_JOKERS = ("jk", "jkr", "joker")
_FILLERS = ("the", "and", "an", "plus")
_SYMBOL = "[♣♦♥♠♧♢♡♤]"
_RANK_FIRST = re.compile(rf"(10|[2-9atjqk])([cdhs]|{_SYMBOL})|jk")
_SUIT_FIRST = re.compile(r"([cdhs])(10|[2-9])")
_WORD = re.compile(rf"{_SYMBOL}|[-=]|[^\s,;+&=\-()\[\]♣♦♥♠♧♢♡♤]+")
_SPELLING = "Write a rank and a suit, such as 10H, QS or queen of spades; a joker is JK."


class _Token(NamedTuple):
    kind: Literal["rank", "suit", "card", "of", "-", "="]
    value: int
    typed: str


def read_cards(text: str) -> Cards:
    """Read a row of cards, in any of the ways that people write one.

    >>> from kaluki.cards import spell
    >>> spell(read_cards("t♥, the queen of spades joker JK=7h 🂡"))
    '10H QS JK JK=7H AS'
    >>> [spell(read_cards(text)) for text in ("7H-8H-9H", "♠5 ♠6", "4s5s6s", "6, 7, 8 of hearts")]
    ['7H 8H 9H', '5S 6S', '4S 5S 6S', '6H 7H 8H']
    """
    if len(text) > 50 * MOST_CARDS:
        raise InputError(f"{quote(text)} is too long to be cards", code="too-large")
    if cards := as_printed(text.split()):
        return cards
    tokens = _with_pins(_with_suits(_tokens(_words(text))))
    _refuse_spans(tokens)
    return within_limit(tuple(token.value for token in tokens if token.kind == "card"))


def read_card(text: str) -> Card:
    if text in _BY_NAME:
        return _BY_NAME[text]
    cards = read_cards(text)
    if len(cards) != 1:
        raise InputError(f"{quote(text)} is not one card", _SPELLING, "bad-card")
    return cards[0]


def read_card_list(texts: Iterable[str]) -> Cards:
    return within_limit(tuple(map(read_card, texts)))


def as_printed(items: Sequence[Any]) -> Cards:
    """Read a list quickly if it holds only names as we print them. Otherwise return no cards."""
    try:
        return tuple(map(_BY_NAME.__getitem__, items)) if len(items) <= MOST_CARDS else ()
    except (KeyError, TypeError):
        return ()


def read_rank(text: str) -> int | None:
    return _RANK_SPELLINGS.get(text.lower())


def is_card_word(word: str) -> bool:
    """Tell whether a word could be part of some cards, as the name Jack could."""
    return bool(_tokens_of(word)) or word.lower() in _FILLERS


def within_limit(cards: _Many) -> _Many:
    if len(cards) > MOST_CARDS:
        raise InputError(f"{len(cards)} cards are over the limit of {MOST_CARDS}", code="too-large")
    return cards


def _words(text: str) -> list[str]:
    text = re.sub("[\ufe0e\ufe0f]", "", re.sub("[–—−]", "-", text))
    text = re.sub("[\U0001f0a0-\U0001f0ff]", _from_glyph, text)
    text = re.sub(r"(?i)\b(jk|joker) ?\((?:as |for |=)?([^(),;]{1,20})\)", r"\1=\2 ", text)
    words = _WORD.findall(text.rstrip(" ."))
    return [
        word
        for i, word in enumerate(words)
        if word.lower() not in _FILLERS
        and (words[i - 1] == "=" or not _is_an_article(word, words[i + 1 : i + 3]))
    ]


def _is_an_article(word: str, following: Sequence[str]) -> bool:
    """Tell the `a` in `a king of spades` from the ace in `A 2 3 of spades`."""
    after = [each.lower() for each in following]
    if word.lower() != "a" or not after:
        return False
    is_one_card = after[0] in _RANK_SPELLINGS and after[1:] == ["of"]
    return after[0] == "joker" or (is_one_card and (word == "a" or len(after[0]) > 2))


def _tokens(words: Iterable[str]) -> list[_Token]:
    tokens = []
    for word in words:
        if not (found := _tokens_of(word)):
            raise _no_card(word)
        tokens += found
    return tokens


def _tokens_of(typed: str) -> list[_Token]:
    word = typed.lower()
    if word in ("of", "-", "="):
        return [_Token("of" if word == "of" else "-" if word == "-" else "=", 0, typed)]
    if word in _JOKERS:
        return [_Token("card", JOKER, typed)]
    if word in _RANK_SPELLINGS:
        return [_Token("rank", _RANK_SPELLINGS[word], typed)]
    if word in _SUIT_SPELLINGS:
        return [_Token("suit", _SUIT_SPELLINGS[word], typed)]
    if not _RANK_FIRST.sub("", word):
        pairs = _RANK_FIRST.findall(word)
    elif not _SUIT_FIRST.sub("", word):
        pairs = [(rank, suit) for suit, rank in _SUIT_FIRST.findall(word)]
    elif word[:-1] in _RANK_SPELLINGS and word[-1] in _SUIT_SPELLINGS:
        pairs = [(word[:-1], word[-1])]
    else:
        return []
    cards = (card(_RANK_SPELLINGS[r], _SUIT_SPELLINGS[s]) if r else JOKER for r, s in pairs)
    return [_Token("card", each, typed) for each in cards]


def _with_suits(tokens: list[_Token]) -> list[_Token]:
    """Turn ranks into cards by giving them suits. One that pins a joker may stay a rank."""
    first = next((token for token in tokens if token.kind in ("rank", "suit")), None)
    if first and first.kind == "suit" and re.fullmatch(_SYMBOL, first.typed):
        return list(_suits_in_front(tokens))
    done: list[_Token] = []
    for token in tokens:
        if token.kind == "suit":
            _give_suit(done, token)
        else:
            done.append(token)
    return done


def _suits_in_front(tokens: Sequence[_Token]) -> Iterator[_Token]:
    """Give each suit to the ranks after it, as in `♠5 6 7`."""
    suit = 0
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        if token.kind == "suit":
            if not following or following.kind != "rank":
                raise _no_card(token.typed)
            suit = token.value
        elif token.kind == "rank":
            yield _Token("card", card(token.value, suit), token.typed)
        else:
            yield token


def _give_suit(done: list[_Token], suit: _Token) -> None:
    """Give a suit to the last rank and, if it is spelled out, to the bare ranks before that."""
    if has_of := bool(done) and done[-1].kind == "of":
        done.pop()
    if not done or done[-1].kind != "rank":
        raise _no_card(suit.typed)
    is_spelled_out = has_of or len(suit.typed) > 1
    for i in reversed(range(len(done))):
        token, is_pin = done[i], i > 0 and done[i - 1].kind == "="
        if token.kind == "rank" and (i == len(done) - 1 or not is_pin):
            done[i] = _Token("card", card(token.value, suit.value), token.typed)
        elif token.kind == "card" and token.value != JOKER:
            return
        if not is_spelled_out:
            return


def _with_pins(tokens: Sequence[_Token]) -> list[_Token]:
    done: list[_Token] = []
    rest = iter(tokens)
    for token in rest:
        if token.kind == "=":
            joker, pin = done.pop() if done else None, next(rest, None)
            typed = f"{joker.typed if joker else ''}={pin.typed if pin else ''}"
            if not (joker and joker.value == JOKER and pin and pin.kind in ("rank", "card")):
                raise _no_card(typed)
            if is_wild(pin.value):
                raise _no_card(typed)
            pinned = rank_joker(pin.value) if pin.kind == "rank" else as_joker(pin.value)
            done.append(_Token("card", pinned, typed))
        elif token.kind == "rank":
            raise _no_suit(token)
        elif token.kind == "of":
            raise _no_card(token.typed)
        else:
            done.append(token)
    if done and all(token.kind == "-" for token in done):
        raise _no_card("-")
    return done


def _refuse_spans(tokens: Sequence[_Token]) -> None:
    """Refuse a span such as `5H-8H`, which may be two cards or four."""
    dashes = [i for i, token in enumerate(tokens[1:-1], 1) if token.kind == "-"]
    chained = {i for pair in pairwise(dashes) if pair[1] - pair[0] == 2 for i in pair}
    for i in (i for i in dashes if i not in chained):
        low, high = tokens[i - 1], tokens[i + 1]
        if low.kind != "card" or high.kind != "card" or is_wild(max(low.value, high.value)):
            continue
        is_next = rank_of(high.value) in (rank_of(low.value), rank_after(rank_of(low.value)))
        if suit_of(low.value) == suit_of(high.value) and not is_next:
            first, last = NAMES[low.value], NAMES[high.value]
            problem = f"is `{first}-{last}` those two cards, or every card from {first} to {last}?"
            raise InputError(problem, "Write each card, with spaces between.", "bad-card")


def _no_card(typed: str) -> InputError:
    return InputError(f"{quote(typed)} is not a card", _SPELLING, "bad-card")


def _no_suit(rank: _Token) -> InputError:
    if rank.typed.lower() == "j":
        hint = "A jack needs its suit, such as JH; a joker is JK."
        return InputError(f"{quote(rank.typed)} could be a jack or a joker", hint, "bad-card")
    problem = f"which suit is the {RANK_WORDS[rank.value - 1]}, written {quote(rank.typed)}?"
    return InputError(problem, _SPELLING, "bad-card")


def _from_glyph(match: re.Match[str]) -> str:
    row, place = divmod(ord(match[0]) - 0x1F0A0, 16)
    knight = 12  # Unicode's rows have a knight between the jack and the queen.
    if row > 3 or place in (0, knight) or (row, place) == (0, 15):
        return match[0]
    if place == 15:
        return " JK "
    rank = place - 1 if place > knight else place
    return f" {RANKS[rank - 1]}{'SHDC'[row]} "
