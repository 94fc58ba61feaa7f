"""The other rulings as typed functions. The protocol describes their arguments."""

from collections.abc import Sequence
from typing import Any, TypeVar

from kaluki import api
from kaluki.api import Cards, Rules, Ruling, results, shared_fields
from kaluki.api.moves import Move
from kaluki.api.view import TableMeld
from kaluki.operations.fields import Json
from kaluki.protocol.oracle import Oracle

R = TypeVar("R", bound=Ruling)
Melds = str | Sequence[Cards | TableMeld]


def _ask(op: str, rules: Rules | None, **fields: Any) -> Json:
    """Fields that are None are left out."""
    request = {name: _as_json(value) for name, value in fields.items() if value is not None}
    if rules is None:
        return Oracle().ask({"op": op, **request})
    loaded = api.rules(rules)
    return Oracle({loaded.name: loaded}).ask({"op": op, "rules": loaded.name, **request})


def _as_json(value: object) -> object:
    if isinstance(value, Move):
        return str(value)
    if isinstance(value, TableMeld):
        return list(value.cards)
    return [*map(_as_json, value)] if isinstance(value, list | tuple) else value


def _result(kind: type[R], reply: Json, **fields: Any) -> R:
    return kind(**shared_fields(reply), value=None, readings=(), **fields)


def _change(reply: Json) -> results.Change:
    result = reply["result"] and tuple(reply["result"])
    return _result(results.Change, reply, result=result, freed=reply.get("freed", 0))


def layoff(
    meld: Cards | TableMeld,
    cards: Cards,
    rules: Rules,
    *,
    own: bool = False,
    kind: str | None = None,
) -> results.Change:
    """May these cards be added to that meld on the table?

    >>> layoff("4H 5H 6H", "7H", "classic").result
    ('4H', '5H', '6H', '7H')
    """
    return _change(_ask("layoff", rules, meld=meld, cards=cards, own=own, kind=kind))


def swap(
    meld: Cards | TableMeld,
    cards: Cards,
    rules: Rules,
    *,
    own: bool = False,
    kind: str | None = None,
) -> results.Change:
    """Do these cards free a joker from that meld?

    >>> swap("5H JK 7H", "6H", "bicycle").freed
    1
    """
    return _change(_ask("swap", rules, meld=meld, cards=cards, own=own, kind=kind))


def best(
    hand: Cards,
    rules: Rules,
    *,
    opened: bool = False,
    table: Melds = (),
    own: Sequence[int] = (),
    took: str | None = None,
    deal: int | None = None,
    round: int | None = None,
) -> results.BestPlay:
    """The play that lays most of this hand, which has drawn.

    >>> best("5H 6H 7H 8C KS", "classic", opened=True).moves
    (Move('meld', '5H 6H 7H'),)
    """
    position = {"opened": opened, "table": table or None, "own": own or None, "took": took}
    reply = _ask("best", rules, hand=hand, deal=deal, round=round, **position)
    moves = (
        Move(each["move"], each["cards"], meld=each.get("meld"), below=each.get("below"))
        for each in reply["moves"]
    )
    return _result(
        results.BestPlay,
        reply,
        moves=tuple(moves),
        laid=reply["laid"],
        left=tuple(reply.get("left", ())),
        opens=reply.get("opens", False),
    )


def turn(
    hand: Cards,
    moves: Sequence[Move | str],
    rules: Rules,
    *,
    opened: bool = False,
    table: Melds = (),
    own: Sequence[int] = (),
    took: str | None = None,
    deal: int | None = None,
    round: int | None = None,
) -> results.PlayedTurn:
    """Are these moves a legal turn for this hand, which has drawn?

    >>> turn("5H 6H 7H 8C KS", ["meld 5H 6H 7H", "discard KS"], "classic").legal
    False
    """
    position = {"opened": opened, "table": table or None, "own": own or None, "took": took}
    reply = _ask("turn", rules, hand=hand, moves=moves, deal=deal, round=round, **position)
    return _result(
        results.PlayedTurn,
        reply,
        at=reply.get("at"),
        hand=tuple(reply.get("hand", ())),
        table=tuple(map(tuple, reply.get("table", ()))),
        opened=reply.get("opened", opened),
        out=reply.get("out", False),
    )


def poker(hands: Melds, rules: Rules) -> results.Showdown:
    """Whose best five cards win?

    >>> poker("KH KD 2C 5S 9H / AH QD 3C 6S 8D", "caliente").best[0].category
    'pair'
    """
    reply = _ask("poker", rules, hands=hands)
    best = (results.PokerHand(each["category"], tuple(each["cards"])) for each in reply["best"])
    return _result(results.Showdown, reply, winners=tuple(reply["winners"]), best=tuple(best))


def stops(
    hands: Melds, leads: Cards, rules: Rules, *, leader: int = 0, after: str | None = None
) -> results.Leads:
    """What follows these leads, and who leads next?

    >>> stops("9H 2C / 10H 5S / 3D 4S", "9H", "caliente").claims
    (('10H', 1),)
    """
    reply = _ask("stops", rules, hands=hands, leads=leads, leader=leader, after=after)
    winners = {name: [seat] for name, seat in reply["claims"].items()} | reply.get("shared", {})
    return _result(
        results.Leads,
        reply,
        played=tuple(reply["played"]),
        claims=tuple((name, seat) for name, seats in winners.items() for seat in seats),
        out=reply["out"],
        leader=reply["leader"],
        passed=tuple(reply["passed"]),
    )


def mistake(what: str, rules: Rules, *, noticed: str | None = None) -> results.Remedy:
    """What is to be done after a mistake? `kaluki mistake` lists them.

    >>> mistake("misdeal", "classic").remedy
    'redeal'
    """
    reply = _ask("mistake", rules, what=what, noticed=noticed)
    fields = {name: reply[name] for name in ("remedy", "fine", "in_time")}
    return _result(results.Remedy, reply, **fields)


def score(sheet: str, rules: Rules | None = None) -> results.Totals:
    """Add up the text of a score sheet. `rules` stands in for its own.

    >>> score("players: Ann, Bo\\nhand: Ann out, Bo KH 5S", "classic").scores
    (0, 15)
    """
    reply = _ask("sheet", rules, sheet=sheet)
    return _result(
        results.Totals,
        reply,
        players=tuple(reply["players"]),
        scores=_scores(reply),
        rows=tuple(tuple(row["totals"]) for row in reply["rows"]),
        money=tuple(reply.get("money", ())),
        winners=tuple(reply["winners"]),
    )


def referee(record: str, rules: Rules | None = None, *, go_on: bool = False) -> results.Refereed:
    """Check the text of a record. With `go_on`, it does not stop at a fault.

    >>> referee("players: Ann, Bo\\nturn: Ann\\nBo: draw", "classic").line
    3
    """
    reply = _ask("referee", rules, record=record, go_on=go_on)
    faults = (
        results.Fault(*(each[name] for name in results.Fault._fields)) for each in reply["faults"]
    )
    line, scores = reply.get("line"), _scores(reply["position"])
    return _result(results.Refereed, reply, line=line, faults=tuple(faults), scores=scores)


def _scores(accounts: Json) -> tuple[int, ...]:
    return tuple(accounts.get("scores") or accounts["coins"])
