"""Encode a card for either game. A face is a card's number in `kaluki.cards`, or 0 for none."""

from typing import Any

from kaluki.cards import DECK, JOKER, NAMES, RANKS, SUITS
from kaluki.proofs.encoding.bits import Bits, Number, at_most, choose, divided, equal
from kaluki.proofs.encoding.logic import Test, either
from kaluki.proofs.encoding.ordering import in_order
from kaluki.proofs.encoding.solver import Unknowns
from kaluki.proofs.encoding.symbolic_words import one_of
from kaluki.rulesets.facts import NONE

_RANK_WORDS, _SUIT_WORDS = (NONE, *RANKS), (*SUITS, NONE)
# The numbers below the first card are free, and a joker's face takes one.
_FACE_WORDS = (NONE, NAMES[JOKER], "unused 2", "unused 3", *(NAMES[card] for card in DECK))
_JOKER_FACE = _FACE_WORDS.index(NAMES[JOKER])
A_CARD = f"a card, as 4 * rank + suit with the suits {', '.join(SUITS)} from 0; or 0 for none"


def unknown_face(unknowns: Unknowns, name: str) -> Number:
    face = unknowns.number(0, DECK[-1], name, A_CARD)
    unknowns.require(either(equal(face, 0), is_card(face)))
    return face


def is_card(face: Number) -> Test:
    return at_most(DECK[0], face)


def rank_and_suit(face: Number) -> tuple[Number, Number]:
    return divided(face, 2)


def in_suit_of(face: Number, other: Number) -> Number:
    """Return the card with the rank of `face` and the suit of `other`."""
    joined = in_order(rank_and_suit(face)[0], rank_and_suit(other)[1])
    assert isinstance(joined, Bits)
    return Bits(joined.term, 0, DECK[-1])


def printed(face: Number, exists: Test, has_suit: Test, wild: Test = False) -> dict[str, Any]:
    """Return the givens that a card has in every game."""
    number, suit = rank_and_suit(face)
    return {
        "exists": exists,
        "number": number,
        "rank": one_of(_RANK_WORDS, number),
        "suit": one_of(_SUIT_WORDS, choose(has_suit, suit, len(SUITS))),
        "face": one_of(_FACE_WORDS, choose(wild, _JOKER_FACE, face)),
    }
