"""Provide helpers for scripting the moves of either game."""

from random import Random

from kaluki.cards import DECK, Card, Cards, names
from kaluki.games.codec import move_json
from kaluki.games.moves import Move
from kaluki.operations.fields import Json

MOST_MOVES = 50
CHANCE_OF_A_WRONG_MOVE = 0.3


def move_request(seat: int, move: Move, drawn: Cards = ()) -> Json:
    """Write a `move` request. `drawn` names the cards that come from the stock."""
    cards = {"cards": names(drawn)} if drawn else {}
    return {"op": "move", "seat": seat, **move_json(move), **cards}


def cards_to_misplay(hand: list[Card], chance: Random) -> list[Card]:
    """Return cards to try for a refusal. The last is not in the hand."""
    stranger = next(card for card in DECK if card not in hand)
    return [*hand, stranger] if chance.random() < 0.7 else [stranger]


def another_seat(seat: int, players: int, chance: Random) -> int:
    return (seat + chance.randrange(1, players)) % players
