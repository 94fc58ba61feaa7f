"""Read moves as people write them. A game needs its own reader only for its looser wordings."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from kaluki.card_reading import read_cards
from kaluki.card_words import is_card_word
from kaluki.cards import Card, unpinned
from kaluki.errors import InputError, Question, quote, suggest
from kaluki.formats.lines import first_word, plainer, read_number
from kaluki.formats.verbs import VerbPhrase, read_verb
from kaluki.games.codec import Codec, MoveParts
from kaluki.games.moves import Announcement, GoOut, MoveT, MoveT_co
from kaluki.rulesets.limits import MOST_COINS

PositionT = TypeVar("PositionT", contravariant=True)

_IDLE = re.compile(
    r"(?i) (?:on the table|to go out|to open)$|^(?:the |their |his |her )?(?:spare|own)?(?: ?hand)$"
)

_END_NO_CARD = ("a", "the", "of")
_LOOSE_END = re.compile(r"(?i)(?:(?:^| )(?:then|and|but|[&-])|[ ,;.(/|])+$")


class OtherWay(NamedTuple):
    """This is a second reading of a phrase, with what to ask if it would change the ruling."""

    phrase: str
    question: Question


class ReadMoves(NamedTuple, Generic[MoveT_co]):
    moves: Sequence[MoveT_co | Announcement]
    note: str = ""  # It says how the phrase was read, if that is not plain.
    other: OtherWay | None = None


@dataclass(frozen=True)
class Notation(Generic[PositionT, MoveT]):
    """A notation reads one game's moves. A reader returns None for a phrase in the wrong form."""

    game: str
    codec: Codec[MoveT]
    readers: Mapping[str, Callable[[VerbPhrase, PositionT], ReadMoves[MoveT] | None]]

    def read_move(self, text: str, position: PositionT) -> MoveT:
        """Read exactly one move for the engine."""
        first, *others = phrases(self.game, text) or [""]
        moves = [] if others else self.read_phrase(first, position).moves
        if len(moves) != 1:
            hint = "Make one move, or lay one meld."
            raise InputError(f"{quote(text)} is more than one move", hint)
        if isinstance(move := moves[0], Announcement):
            hint = suggest(first_word(first), self.codec.kinds)
            raise InputError(f"{quote(text)} is not a move", hint)
        return move

    def read_phrase(self, text: str, position: PositionT) -> ReadMoves[MoveT]:
        """Read one verb and what goes with it, which may come to several moves."""
        if not (said := read_verb(self.game, text)):
            typed = text.partition(" ")[0]
            raise InputError(f"{quote(typed)} is not a move", suggest(typed, self.codec.kinds))
        said = said._replace(rest=_IDLE.sub("", said.rest))
        reader = self.readers.get(said.meaning)
        if found := reader(said, position) if reader else self._read_by_form(said):
            return found
        verb = "meld" if said.meaning == "play" else said.meaning
        if verb not in self.codec.kinds:
            raise InputError(f"{quote(text)} is not a move", suggest(verb, self.codec.kinds))
        raise InputError(f"{quote(text)} is not in the form `{self.codec.form(verb).usage}`")

    def _read_by_form(self, said: VerbPhrase) -> ReadMoves[MoveT] | None:
        verb, rest = said
        if verb not in self.codec.kinds:
            return ReadMoves([GoOut()]) if verb == GoOut.verb and not rest else None
        form, parts = self.codec.form(verb), MoveParts(verb)
        if "card" in form.takes:
            parts = MoveParts(verb, (card,) if (card := one_card(verb, rest)) else ())
        elif "cards" in form.takes:
            parts = MoveParts(verb, read_cards(rest))
        elif "coins" in form.takes and rest:
            parts = MoveParts(verb, coins=amount(rest, MOST_COINS))
        elif rest:
            return None
        return ReadMoves([self.codec.move(parts)]) if form.fits(parts) else None


def phrases(game: str, text: str) -> list[str]:
    """Cut a line of several moves before each verb that follows a card or a stop.

    >>> phrases("rummy", "takes the discard, then melds KS, KH, KD discards 2C (taken back)")
    ['takes the discard', 'melds KS, KH, KD', 'discards 2C', 'taken back']
    """
    words = re.sub(r"([,;.(])(?=[A-Za-z]{3})", r"\1 ", plainer(text)).split()
    found: list[list[str]] = [[]]
    for i, word in enumerate(words):
        last = words[i - 1].lower() if i else ""
        is_after_a_stop = last.endswith(tuple(",;.(/|")) or last in ("then", "and", "&", "-", "but")
        is_after_a_card = last[-1:].isdigit() or (is_card_word(last) and last not in _END_NO_CARD)
        if (is_after_a_stop or is_after_a_card) and _starts_with_a_verb(game, words[i : i + 5]):
            found.append([])
        found[-1].append(word)
    trimmed = (_LOOSE_END.sub("", " ".join(each)) for each in found)
    return [each if "(" in each else each.rstrip(")") for each in trimmed if each]


def _starts_with_a_verb(game: str, words: Sequence[str]) -> bool:
    return bool(read_verb(game, re.split(r"[,;.()!]", " ".join(words), maxsplit=1)[0].strip()))


def one_card(verb: str, text: str) -> Card | None:
    cards = tuple(map(unpinned, read_cards(text)))
    if len(cards) > 1:
        raise InputError(f"you can {verb} only one card, and this is {len(cards)}")
    return cards[0] if cards else None


def amount(text: str, most: int) -> int:
    return read_number(re.sub(r"(?i) ?(?:coins?|chips?|points?|pts)$", "", text), most)
