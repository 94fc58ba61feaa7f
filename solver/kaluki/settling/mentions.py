"""Find the cards that a sentence names, among its other words."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kaluki.card_words import SPELLING, SUIT_SYMBOL, is_card_word, no_card, read_rank, read_ranks
from kaluki.cards import RANK_WORDS, SUIT_SYMBOLS, SUIT_WORDS, Cards, spell
from kaluki.errors import Question, quote
from kaluki.formats.groups import Parting, could_be_a_meld, partings

_RANK = "(?:10|[2-9atjqk])"
_ANY_RANK = rf"\b(?:{_RANK}|{'|'.join(RANK_WORDS)})"
_SUIT = rf"(?:{'|'.join(word[:-1] for word in SUIT_WORDS)})s?\b"
_JOKER = r"\b(?:joker|jkr?|wild|(?:of|two|three|four|both|[234]) (?:jokers|wilds))\b"
# A spade such as `7s` or `as` may be an ordinary word, so it is a sure card only beside others.
_SURE = (
    rf"(?:\b(?:(?:10|[2-9a])[cdh]|[tjqk][cdhs])\b|{_RANK} ?{SUIT_SYMBOL}|{SUIT_SYMBOL}{_RANK}"
    rf"|{_ANY_RANK}s? (?:(?:of|all|in) )?{_SUIT})"
)
_UNSURE = rf"(?:\b(?:10|[2-9])s\b|{_JOKER})"
_BETWEEN = "[ ,+-]+(?:and )?"
# The page uses this too, to tell whether a question needs the engine. It is for small letters.
NAMES_CARDS = "|".join([
    rf"{_SURE}.*(?:{_SURE}|{_UNSURE})|{_UNSURE}.*{_SURE}",
    rf"(?:(?:{_UNSURE}|\bas){_BETWEEN}){{2}}(?:{_UNSURE}|as\b)",
    rf"(?:(?:{_ANY_RANK}|{_JOKER}){_BETWEEN}){{2}}{_SURE}|{_SUIT} (?:{_ANY_RANK}{_BETWEEN}){{2}}",
    rf"{_ANY_RANK}s? of (?:{_SUIT}{_BETWEEN}){{2}}{_SUIT}",
    rf"\b(?:{_RANK}[cdhs]){{3}}",
])  # fmt: skip
_COUNTS = {"a pair of": 2, "two": 2, "2": 2, "both": 2, "three": 3, "3": 3, "four": 4, "4": 4}
_ONLY_BETWEEN_CARDS = (*",;+&-=/|()", "and", "plus", "of", "the", "an")
# "A heart" and "three hearts" count cards, unless they end a row such as "ace two three hearts".
_COUNTED_SUIT = rf"(?i)(\b(?!{_ANY_RANK}\b)[\w']+ |^)(?:a|two|three|four|five) {_SUIT}"
_ONLY_A_NUMBER = r"[\d ,+=()\[\]-]+|(?i:two|three|four|[a-z])"
_WORD = r"[\w'’]+|[^\w\s\ufe0e\ufe0f]"


class Mention(NamedTuple):
    """A mention is one unbroken row of cards in a sentence."""

    before: str  # These are the words since the last mention.
    parts: list[Parting]

    @property
    def between_slashes(self) -> list[Cards]:
        return [part.whole for part in self.parts]

    @property
    def cards(self) -> Cards:
        return sum(self.between_slashes, ())

    @property
    def is_added_to(self) -> bool:
        """Tell whether it comes after words such as "on her" or "to the run"."""
        owner = r"(?: (?:my|his|her|their|own|the|this|a|run|set|meld|of|\w+['’]?s))*"
        return bool(re.search(rf"\b(?:on|onto|to){owner} $", self.before.lower()))

    @property
    def melds(self) -> list[Cards]:
        """Part the cards into melds wherever they cannot be one. The answer shows how."""
        return [
            meld
            for whole, apart, is_marked in self.parts
            for meld in (apart if apart and (is_marked or not could_be_a_meld(whole)) else [whole])
        ]


def mentions_in(sentence: str) -> list[Mention]:
    """Return each row of cards in a sentence.

    >>> [len(each.cards) for each in mentions_in("is 7h 8h wild a run, with the ace of clubs?")]
    [3, 1]
    """
    text = _reworded(sentence)
    _refuse_half_cards(text)
    found, end = [], 0
    for start, stop in _rows_in(text):
        row = text[start:stop]
        if not re.fullmatch(_ONLY_A_NUMBER, row):
            found.append(Mention(text[end:start], partings(_with_suits_as_signs(row))))
            end = stop
    return found


def _reworded(sentence: str) -> str:
    """Put the ways in which speech names cards into words that the reader of cards knows."""
    text = re.sub(r"(?i)\bwild(?: ?card)?(s?)\b", r"joker\1", sentence)
    text = re.sub(r"(?i)\b\w+ of a kind\b", "set", text)
    text = re.sub(_COUNTED_SUIT, r"\1some cards", text)
    text = re.sub(r"(?i)\b(with (?:a|the|my) joker) for\b", r"\1 as", text)
    text = re.sub(rf"(?i)\b(?:all|in) (?={_SUIT})", "of ", text)
    alike = rf"(?:(joker)s|({'|'.join(RANK_WORDS)})e?s( of {_SUIT})(?!,? (?:and )?{_SUIT}))"
    text = re.sub(rf"(?i)\b({'|'.join(_COUNTS)}) {alike}\b", _so_many_times, text)
    suits = rf"((?:{_SUIT}(?:,? and |, ?| )?){{2,}})"
    return re.sub(
        rf"(?i)\b(?:(?:{'|'.join(_COUNTS)}) (?=\w+s ))?(\w+) of {suits}", _in_each_suit, text
    )


def _so_many_times(phrase: re.Match[str]) -> str:
    """Spell out a phrase such as "both jokers" or "two sevens of hearts"."""
    how_many, *one_card = phrase.groups("")
    return f"{''.join(one_card)} " * _COUNTS[how_many.lower()]


def _refuse_half_cards(text: str) -> None:
    """Ask about a word that names cards without saying which, so that it is not passed over."""
    for word in re.findall(_WORD, text):
        if word.lower() == "jokers":
            raise Question("how many jokers are there?", "Write joker once for each.")
        if re.fullmatch("[0-9]{1,2}[a-oq-z]", word.lower()) and not is_card_word(word):
            raise no_card(word)
        if read_ranks(word):
            raise Question(f"which suits are the {quote(word)}?", SPELLING)


def refuse_spans(found: Sequence[Mention]) -> None:
    """Ask about "5h to 9h", which names cards that it does not write."""
    for low, high in pairwise(found):
        if high.before.strip().lower() in ("to", "through", "thru", "up to"):
            first, last = spell(low.cards[-1:]), spell(high.cards[:1])
            raise Question(f"which cards are meant by {first} to {last}?", "Write each card.")


def _in_each_suit(phrase: re.Match[str]) -> str:
    """Spell out a phrase such as "three eights of spades, hearts and clubs"."""
    rank = read_ranks(phrase[1]) or read_rank(phrase[1])
    suits = re.findall(_SUIT, phrase[2].lower())
    return "".join(f"{RANK_WORDS[rank - 1]} of {suit} " for suit in suits) if rank else phrase[0]


def _with_suits_as_signs(row: str) -> str:
    """Write "hearts 2 3 4" as "♥ 2 3 4", which is how the reader of cards takes a suit in front."""
    if not re.match(_SUIT, row.lower()):
        return row
    for word, sign in zip(SUIT_WORDS, SUIT_SYMBOLS, strict=True):
        row = re.sub(rf"(?i)\b{word}?\b", sign, row)
    return row


def _rows_in(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and the end of each stretch of words that could all be part of cards."""
    row: list[re.Match[str]] = []
    for word in [*re.finditer(_WORD, text), None]:
        if word and (word[0] in "/|" or is_card_word(word[0])):
            row.append(word)
            continue
        while row and row[0][0].lower() in _ONLY_BETWEEN_CARDS:
            row.pop(0)
        while row and _is_a_word_at_the_end(row, text):
            row.pop()
        if row:
            yield row[0].start(), row[-1].end()
        row = []


def _is_a_word_at_the_end(row: list[re.Match[str]], text: str) -> bool:
    """Tell whether a row's last word starts the next phrase, as "a" does in "7h 8h 9h a run"."""
    last = row[-1]
    if last[0].lower() != "as":
        return last[0].lower() in (*_ONLY_BETWEEN_CARDS, "a")
    starts_a_phrase = re.match(r" (?:an?|my|the|one|well|it|they)\b", text[last.end() :].lower())
    needs_no_as = re.search(r"(?i)\b(?:is|are|make|makes)\s*$", text[: row[0].start()])
    return last[0] != "AS" and bool(starts_a_phrase or len(row) == 1) and not needs_no_as
