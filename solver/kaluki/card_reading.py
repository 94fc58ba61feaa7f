"""Read cards as people write them.

The text is cut into tokens: ranks, suits, whole cards, jokers and gaps. A suit then goes to the
rank beside it, or to a row of ranks where the writing leaves no doubt, as in `6, 7, 8 of hearts`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from kaluki.card_words import (
    SPELLING,
    SUIT_SYMBOL,
    Token,
    no_card,
    the_one_reading,
    tokens_in,
    wordings,
)
from kaluki.cards import (
    JOKER,
    MOST_CARDS,
    NAMES,
    RANK_WORDS,
    UNSEEN,
    Card,
    Cards,
    as_joker,
    card,
    is_wild,
    rank_after,
    rank_joker,
    rank_of,
    spell,
    suit_of,
)
from kaluki.errors import InputError, quote

_Many = TypeVar("_Many", bound=Sized)
_BY_NAME = {name: each for each, name in NAMES.items() if each != UNSEEN}


class CardRow(NamedTuple):
    cards: Cards
    gaps: Mapping[int, str]  # Each is the comma or the like that comes before the card there.


def read_cards(text: str) -> Cards:
    """Read a row of cards, in any of the ways that people write one.

    >>> spell(read_cards("t♥, the queen of spades joker JK=7h 🂡"))
    '10H QS JK JK=7H AS'
    >>> [spell(read_cards(text)) for text in ("7H-8H-9H", "♠5 ♠6", "4s5s6s", "6, 7, 8 of hearts")]
    ['7H 8H 9H', '5S 6S', '4S 5S 6S', '6H 7H 8H']
    """
    return read_row(text).cards


def read_row(text: str) -> CardRow:
    """Read a row of cards, and keep the gaps that may part it into melds."""
    if len(text) > 50 * MOST_CARDS:
        raise InputError(f"{quote(text)} is too long to be cards", code="too-large")
    if (cards := as_printed(text.split())) or not text.strip():
        return CardRow(cards, {})
    return the_one_reading(text, wordings(text), _row_of, lambda row: quote(spell(row.cards)))


def _row_of(wording: str) -> CardRow:
    tokens = _with_pins(_with_suits(tokens_in(wording)))
    _refuse_spans(tokens)
    cards: list[Card] = []
    gaps = {}
    for token in tokens:
        if token.role == "card":
            cards.append(token.value)
        elif token.role == "gap" and cards:
            gaps[len(cards)] = token.typed
    gaps.pop(len(cards), None)
    return CardRow(within_limit(tuple(cards)), gaps)


def read_card(text: str) -> Card:
    if text in _BY_NAME:
        return _BY_NAME[text]
    cards = read_cards(text)
    if len(cards) != 1:
        raise InputError(f"{quote(text)} is not one card", SPELLING, "bad-card")
    return cards[0]


def read_card_list(texts: Iterable[str]) -> Cards:
    return within_limit(tuple(map(read_card, texts)))


def as_printed(items: Sequence[Any]) -> Cards:
    """Read a list quickly if it holds only names as we print them. Otherwise return no cards."""
    try:
        return tuple(map(_BY_NAME.__getitem__, items)) if len(items) <= MOST_CARDS else ()
    except (KeyError, TypeError):
        return ()


def within_limit(cards: _Many) -> _Many:
    if len(cards) > MOST_CARDS:
        raise InputError(f"{len(cards)} cards are over the limit of {MOST_CARDS}", code="too-large")
    return cards


def _with_suits(tokens: list[Token]) -> list[Token]:
    """Turn ranks into cards by giving them suits. One that pins a joker may stay a rank."""
    first = next((token for token in tokens if token.role in ("rank", "suit")), None)
    if first and first.role == "suit" and re.fullmatch(SUIT_SYMBOL, first.typed):
        return list(_suits_in_front(tokens))
    done: list[Token] = []
    for token in tokens:
        if token.role == "suit":
            _give_suit(done, token)
        else:
            done.append(token)
    return done


def _suits_in_front(tokens: Sequence[Token]) -> Iterator[Token]:
    """Give each suit to the ranks after it, as in `♠5 6 7`."""
    suit = 0
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        if token.role == "suit":
            if not following or following.role != "rank":
                raise no_card(token.typed)
            suit = token.value
        elif token.role == "rank":
            yield Token("card", card(token.value, suit), token.typed)
        else:
            yield token


def _give_suit(done: list[Token], suit: Token) -> None:
    """Give a suit to the last rank and, if it is spelled out, to the bare ranks before that.

    It goes to no rank twice, since the queens of "Q Q Q and 5 6 7 of spades" are not all spades.
    """
    if has_of := bool(done) and done[-1].role == "of":
        done.pop()
    if not done or done[-1].role != "rank":
        raise no_card(suit.typed)
    is_spelled_out = has_of or len(suit.typed) > 1
    given = set()
    for i in reversed(range(len(done))):
        token, is_pin = done[i], i > 0 and done[i - 1].role == "="
        if token.role == "rank" and (i == len(done) - 1 or not is_pin):
            if token.value in given:
                raise _no_suit(token)
            given.add(token.value)
            done[i] = Token("card", card(token.value, suit.value), token.typed)
        elif token.role == "card" and token.value != JOKER:
            return
        if not is_spelled_out:
            return


def _with_pins(tokens: Sequence[Token]) -> list[Token]:
    done: list[Token] = []
    rest = iter(tokens)
    for token in rest:
        if token.role == "=":
            joker, pin = done.pop() if done else None, next(rest, None)
            typed = f"{joker.typed if joker else ''}={pin.typed if pin else ''}"
            if not (joker and joker.value == JOKER and pin and pin.role in ("rank", "card")):
                raise no_card(typed)
            if is_wild(pin.value):
                raise no_card(typed)
            pinned = rank_joker(pin.value) if pin.role == "rank" else as_joker(pin.value)
            done.append(Token("card", pinned, typed))
        elif token.role == "rank":
            raise _no_suit(token)
        elif token.role == "of":
            raise no_card(token.typed)
        else:
            done.append(token)
    if done and all(token.role == "-" for token in done):
        raise no_card("-")
    return done


def _refuse_spans(tokens: Sequence[Token]) -> None:
    """Refuse a span such as `5H-8H`, which may be two cards or four."""
    dashes = [i for i, token in enumerate(tokens[1:-1], 1) if token.role == "-"]
    chained = {i for pair in pairwise(dashes) if pair[1] - pair[0] == 2 for i in pair}
    for i in (i for i in dashes if i not in chained):
        low, high = tokens[i - 1], tokens[i + 1]
        if low.role != "card" or high.role != "card" or is_wild(max(low.value, high.value)):
            continue
        is_next = rank_of(high.value) in (rank_of(low.value), rank_after(rank_of(low.value)))
        if suit_of(low.value) == suit_of(high.value) and not is_next:
            first, last = NAMES[low.value], NAMES[high.value]
            problem = f"is `{first}-{last}` those two cards, or every card from {first} to {last}?"
            raise InputError(problem, "Write each card, with spaces between.", "bad-card")


def _no_suit(rank: Token) -> InputError:
    if rank.typed.lower() == "j":
        hint = "A jack needs its suit, such as JH; a joker is JK."
        return InputError(f"{quote(rank.typed)} could be a jack or a joker", hint, "bad-card")
    problem = f"which suit is the {RANK_WORDS[rank.value - 1]}, written {quote(rank.typed)}?"
    return InputError(problem, SPELLING, "bad-card")
