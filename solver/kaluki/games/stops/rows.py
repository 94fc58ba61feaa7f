"""Turn real cards into the rows and records that formulas look at.

The proofs build the same things in Z3, under the same names.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from kaluki.cards import UNSEEN, Card, Cards, unpinned
from kaluki.formulas.evaluate import Record
from kaluki.games.items import CardRecord, printed


@cache
def loose_card(card: Card | None) -> CardRecord:
    record = CardRecord(printed(card and unpinned(card)))
    record.source = (card or UNSEEN,)
    return record


def player_row(hands: Iterable[Cards], after: Card | None) -> list[Record]:
    """Return the players' records. The hands must start with that of whoever played last."""
    return [
        Record(seat=seat, hand=[*map(loose_card, hand)], after=loose_card(after))
        for seat, hand in enumerate(hands)
    ]


def lead_case(players: list[Record], seat: int, card: Card) -> Record:
    player = players[seat]
    return Record(card=loose_card(card), after=player["after"], player=player, players=players)


def follow_case(card: Card, after: Card, held: bool) -> Record:
    return Record(card=loose_card(card), after=loose_card(after), held=held)


def play_row(played: Sequence[tuple[int, Card]], cards: Cards) -> list[Record]:
    """Return the plays of any of these cards, as whoever played last sees them."""
    claimant = played[-1][0]
    return [
        Record(mine=seat == claimant, ago=ago)
        for ago, (seat, card) in enumerate(reversed(played))
        if card in cards
    ]
