"""Rule on melds, openings and cards left in hand."""

from collections.abc import Sequence

from kaluki import api
from kaluki.api import CardNames, Rules, rule_on
from kaluki.api.results import Ruling, ruling_of
from kaluki.cards import spell
from kaluki.operations.registry import require_game
from kaluki.operations.requests import request_from
from kaluki.operations.rummy.meld import MeldOperation
from kaluki.operations.rummy.opening import OpeningOperation
from kaluki.operations.rummy.penalty import PenaltyOperation, PenaltyRequest
from kaluki.operations.table_size import rule_at_table


def meld(
    cards: CardNames, rules: Rules, *, ordered: bool = False, players: int | None = None
) -> Ruling:
    """Say whether these cards are a meld. With `ordered`, a joker stands where it lies.

    >>> meld("5H 6H JK", "classic").readings
    ('5H 6H JK=7H', 'JK=4H 5H 6H')
    >>> print(meld("AH 2H 3H", "classic"))
    Not a meld. AH 2H 3H puts the ace below the two, and here an ace is only high.
    """
    verdict, explanation = rule_on(
        MeldOperation(), rules, cards=cards, ordered=ordered, players=players
    )
    value = verdict.readings[0].value if verdict.readings else None
    readings = tuple(spell(each.meld.cards) for each in verdict.readings)
    return ruling_of(explanation, verdict.breaches, value, readings)


def opening(
    melds: str | Sequence[CardNames],
    rules: Rules,
    *,
    ordered: bool = False,
    deal: int = 1,
    players: int | None = None,
) -> Ruling:
    """Say whether these melds open. `deal` picks the contract, where the rules have them.

    >>> bool(opening(["KS KH JK", "3D 4D 5D"], "british"))
    True
    """
    found, explanation = rule_on(
        OpeningOperation(), rules, melds=melds, ordered=ordered, deal=deal, players=players
    )
    readings = tuple(spell(each.meld.cards) for each in found.verdict.chosen)
    return ruling_of(explanation, found.verdict.breaches, found.verdict.points, readings)


def penalty(
    cards: CardNames, rules: Rules, *, opened: bool = True, players: int | None = None
) -> int:
    """Return what these cards count when left in hand.

    >>> penalty("JK AS KH 7D", "bicycle")
    57
    >>> penalty("2C", "scala-40", opened=False)
    100
    """
    require_game(loaded := api.rules(rules), PenaltyOperation.name)
    request = request_from(PenaltyRequest, cards=cards, opened=opened, players=players)
    return rule_at_table(PenaltyOperation(), loaded, request)
