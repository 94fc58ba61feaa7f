"""Rule on lay-offs, swaps, best plays and whole turns."""

from collections.abc import Sequence
from dataclasses import dataclass

from kaluki.api import CardNames, Rules, rule_on
from kaluki.api.moves import Move, engine_move, public_move
from kaluki.api.results import Change, Names, PlayedTurn, Ruling, TableMeld, ruling_of
from kaluki.cards import in_hand_order, names
from kaluki.operations.rummy.best import BestOperation
from kaluki.operations.rummy.layoff import LayoffOperation
from kaluki.operations.rummy.meld_changes import ChangeOperation
from kaluki.operations.rummy.swap import SwapOperation
from kaluki.operations.rummy.turn import TurnOperation

Melds = str | Sequence[CardNames | TableMeld]


@dataclass(frozen=True)
class BestPlay(Ruling):
    """The best play lays the most cards. `legal` is false only if the card taken allows no turn."""

    moves: tuple[Move, ...]
    laid: int
    left: Names
    opens: bool


def _cards(meld: CardNames | TableMeld) -> CardNames:
    return meld.cards if isinstance(meld, TableMeld) else meld


def _on_the_table(melds: Melds, own: Sequence[int]) -> dict[str, object]:
    table = [*map(_cards, melds)] if isinstance(melds, list | tuple) else melds or None
    return {"table": table, "own": own or None}


def _change(operation: ChangeOperation, rules: Rules, **arguments: object) -> Change:
    change, explanation = rule_on(operation, rules, **arguments)
    frees_jokers = isinstance(operation, SwapOperation) and not change.breaches
    return Change(
        **vars(ruling_of(explanation, change.breaches)),
        result=None if change.breaches else tuple(names(change.after.cards)),
        freed=change.count("freed") if frees_jokers else 0,
    )


def layoff(
    meld: CardNames | TableMeld,
    cards: CardNames,
    rules: Rules,
    *,
    own: bool = False,
    kind: str | None = None,
    players: int | None = None,
) -> Change:
    """Say whether these cards may be added to that meld on the table.

    >>> layoff("4H 5H 6H", "7H", "classic").result
    ('4H', '5H', '6H', '7H')
    """
    return _change(
        LayoffOperation(),
        rules,
        meld=_cards(meld),
        cards=cards,
        own=own,
        kind=kind,
        players=players,
    )


def swap(
    meld: CardNames | TableMeld,
    cards: CardNames,
    rules: Rules,
    *,
    own: bool = False,
    kind: str | None = None,
    players: int | None = None,
) -> Change:
    """Say whether these cards free a joker from that meld.

    >>> swap("5H JK 7H", "6H", "bicycle").freed
    1
    """
    return _change(
        SwapOperation(), rules, meld=_cards(meld), cards=cards, own=own, kind=kind, players=players
    )


def best(
    hand: CardNames,
    rules: Rules,
    *,
    opened: bool = False,
    table: Melds = (),
    own: Sequence[int] = (),
    took: str | None = None,
    deal: int | None = None,
    round: int | None = None,
    players: int | None = None,
) -> BestPlay:
    """Find the play that lays most of this hand, which has drawn.

    >>> best("5H 6H 7H 8C KS", "classic", opened=True).moves
    (Move('meld', '5H 6H 7H'),)
    """
    position = {"hand": hand, "opened": opened, "took": took, **_on_the_table(table, own)}
    play, explanation = rule_on(
        BestOperation(), rules, **position, deal=deal, round=round, players=players
    )
    plan = play.plan
    return BestPlay(
        **vars(ruling_of(explanation, play.breaches, legal=plan is not None)),
        moves=tuple(map(public_move, plan.moves)) if plan else (),
        laid=play.laid,
        left=tuple(names(in_hand_order(plan.left))) if plan else (),
        opens=bool(plan and plan.opens),
    )


def turn(
    hand: CardNames,
    moves: Sequence[Move | str],
    rules: Rules,
    *,
    opened: bool = False,
    table: Melds = (),
    own: Sequence[int] = (),
    took: str | None = None,
    deal: int | None = None,
    round: int | None = None,
    players: int | None = None,
) -> PlayedTurn:
    """Say whether these moves are a legal turn for this hand, which has drawn.

    >>> turn("5H 6H 7H 8C KS", ["meld 5H 6H 7H", "discard KS"], "classic").legal
    False
    """
    given: object = moves
    if isinstance(moves, list | tuple):
        given = [engine_move(move) if isinstance(move, Move) else move for move in moves]
    position = {"hand": hand, "opened": opened, "took": took, **_on_the_table(table, own)}
    (end, breaches, at), explanation = rule_on(
        TurnOperation(), rules, moves=given, **position, deal=deal, round=round, players=players
    )
    fields = vars(ruling_of(explanation, breaches))
    if breaches:
        return PlayedTurn(**fields, at=at, hand=(), table=(), opened=opened, out=False)
    return PlayedTurn(
        **fields,
        at=None,
        hand=tuple(names(in_hand_order(end.hand))),
        table=tuple(tuple(names(meld.cards)) for meld in end.table),
        opened=end.is_open,
        out=not end.hand,
    )
