"""Rule on the poker and the leads of a Caliente round."""

from collections.abc import Sequence

from kaluki import api
from kaluki.api import CardNames, Rules
from kaluki.api.results import Leads, PokerHand, Showdown, ruling_fields
from kaluki.cards import names
from kaluki.operations.explaining.answers import rule_and_explain
from kaluki.operations.requests import request_from
from kaluki.operations.stops.poker import PokerOperation, PokerRequest
from kaluki.operations.stops.stops import StopsOperation, StopsRequest

Hands = str | Sequence[CardNames]


def poker(hands: Hands, rules: Rules) -> Showdown:
    """Say whose best five cards win.

    >>> poker("KH KD 2C 5S 9H / AH QD 3C 6S 8D", "caliente").best[0].category
    'pair'
    """
    request = request_from(PokerRequest, hands=hands)
    result, explanation, _ = rule_and_explain(PokerOperation(), api.rules(rules), request)
    best = tuple(PokerHand(five.category, tuple(names(five.cards))) for five in result.best)
    return Showdown(**ruling_fields(explanation), winners=tuple(result.winners), best=best)


def stops(
    hands: Hands, leads: CardNames, rules: Rules, *, leader: int = 0, after: str | None = None
) -> Leads:
    """Say what follows these leads, and who leads next.

    >>> stops("9H 2C / 10H 5S / 3D 4S", "9H", "caliente").claims
    (('10H', 1),)
    """
    request = request_from(StopsRequest, hands=hands, leads=leads, leader=leader, after=after)
    result, explanation, _ = rule_and_explain(StopsOperation(), api.rules(rules), request)
    winners = {name: [seat] for name, seat in result.claims.items()} | result.held
    return Leads(
        **ruling_fields(explanation, result.breaches),
        played=tuple(names(card for _, card in result.end.played)),
        claims=tuple((name, seat) for name, seats in winners.items() for seat in seats),
        out=result.end.out,
        leader=result.leader,
        passed=tuple(result.passed),
    )
