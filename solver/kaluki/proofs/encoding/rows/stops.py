"""Build Caliente's cards, players and leads from Z3 terms."""

from collections.abc import Mapping

from kaluki.cards import Card
from kaluki.proofs.encoding.bits import Number
from kaluki.proofs.encoding.formulas import SymbolicRecord, SymbolicRow
from kaluki.proofs.encoding.logic import Test, negation
from kaluki.proofs.encoding.rows.items import is_card, printed


def loose_card(face: Number) -> SymbolicRecord:
    return SymbolicRecord(printed(face, is_card(face), is_card(face)))


def led_card(face: Number) -> SymbolicRecord:
    """Build a card that somebody tries to lead. A face of 0 is a joker, which no hand holds."""
    return SymbolicRecord(printed(face, True, is_card(face), wild=negation(is_card(face))))


def player_case(seat: Number, holds: Mapping[Card, Test], after: SymbolicRecord) -> SymbolicRecord:
    hand = SymbolicRow(lambda: [(is_held, loose_card(card)) for card, is_held in holds.items()])
    return SymbolicRecord(seat=seat, hand=hand, after=after)


def lead_case(players: SymbolicRow, player: SymbolicRecord, card: SymbolicRecord) -> SymbolicRecord:
    return SymbolicRecord(card=card, after=player["after"], player=player, players=players)
