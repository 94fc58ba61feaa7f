"""The public names. The commonest rulings are here, and the rest load when first used."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kaluki.operations.explaining.answers import bare_reply, full_answer
from kaluki.operations.fields import Json
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.catalogue import changes_for
from kaluki.rulesets.library import load, shipped_names
from kaluki.rulesets.ruleset import RuleSet

Rules = RuleSet | str | os.PathLike[str]
Cards = str | Sequence[str]


@dataclass(frozen=True)
class Ruling:
    """True if the cards are legal. `value` is a meld's value or an opening's points."""

    legal: bool
    value: int | None
    readings: tuple[str, ...]
    broken: tuple[str, ...]
    depends_on: tuple[str, ...]
    assumes: tuple[str, ...]
    text: str

    def __bool__(self) -> bool:
        return self.legal

    def __str__(self) -> str:
        return self.text


def rule_sets() -> list[str]:
    """The names of the shipped rule sets.

    >>> rule_sets()[:3]
    ['classic', 'bicycle', 'british']
    """
    return shipped_names()


def rules(
    source: Rules, changes: Mapping[str, Any] | None = None, *, use: Sequence[str] = ()
) -> RuleSet:
    """A rule set by name or from a file, with any settings changed. Index it by key.

    >>> rules("classic", {"opening.count": "sum"})["opening.count"]
    'sum'
    >>> rules("classic", use=["hand-cap=80"])["score.cap"]
    80
    """
    base = source if isinstance(source, RuleSet) else load(os.fspath(source))
    return base.changed({**changes_for(use, base.game), **(changes or {})})


_load = rules


def meld(cards: Cards, rules: Rules, *, ordered: bool = False) -> Ruling:
    """Are these cards a meld? With `ordered`, a joker stands where it lies.

    >>> meld("5H 6H JK", "classic").readings
    ('5H 6H JK=7H', 'JK=4H 5H 6H')
    >>> print(meld("AH 2H 3H", "classic"))
    Not a meld. AH 2H 3H puts the ace below the two, and here an ace is only high.
    """
    reply = full_answer(_load(rules), {"op": "meld", "cards": cards, "ordered": ordered}).reply
    return _ruling(reply, reply["value"], reply["readings"])


def opening(
    melds: str | Sequence[Cards], rules: Rules, *, ordered: bool = False, deal: int = 1
) -> Ruling:
    """Do these melds open? `deal` picks the contract, where the rules have them.

    >>> bool(opening(["KS KH JK", "3D 4D 5D"], "british"))
    True
    """
    request = {"op": "opening", "melds": melds, "ordered": ordered, "deal": deal}
    reply = full_answer(_load(rules), request).reply
    return _ruling(reply, reply["points"], reply["melds"])


def penalty(cards: Cards, rules: Rules) -> int:
    """What these cards count when left in hand.

    >>> penalty("JK AS KH 7D", "bicycle")
    57
    """
    return int(bare_reply(_load(rules), {"op": "penalty", "cards": cards})["points"])


def ask(request: Mapping[str, Any]) -> dict[str, Any]:
    """Any request of the protocol. One that cannot be read raises `InputError`.

    >>> ask({"op": "best", "rules": "classic", "hand": "5H 6H 7H JK KS", "opened": True})["laid"]
    4
    """
    return dict(Oracle().ask(dict(request)))


def shared_fields(reply: Json) -> dict[str, Any]:
    """Those that every kind of ruling has."""
    reasons = (reason["text"] for reason in reply.get("reasons", ()))
    return {
        "legal": reply.get("legal", True),
        "broken": tuple(reply.get("broken", ())),
        "depends_on": tuple(reply.get("depends_on", ())),
        "assumes": tuple(reply.get("assumes", ())),
        "text": " ".join([reply["summary"], *reasons]),
    }


def _ruling(reply: Json, value: int | None, readings: list[Json]) -> Ruling:
    spelt = tuple(" ".join(reading["cards"]) for reading in readings)
    return Ruling(**shared_fields(reply), value=value, readings=spelt)
