"""Kaluki and Caliente have this verified rulebook. These names and `kaluki.testing` are public.

>>> import kaluki
>>> kaluki.meld("QH KH AH", "classic").value
31
>>> kaluki.opening("KS KH JK / 3D 4D 5D", "classic").depends_on
('opening.count',)
"""

from importlib import import_module
from itertools import chain
from typing import TYPE_CHECKING

from kaluki.errors import InputError as InputError, Undecided as Undecided
from kaluki.rulesets.ruleset import RuleSet as RuleSet

# These load when first used, which keeps the start of a command short.
_LATER = {
    "api": ("ask", "rule_sets", "rules"),
    "api.bots": ("Bot", "bot"),
    "api.documents": ("mistake", "referee", "score"),
    "api.game": ("Game", "View"),
    "api.illegal": ("IllegalMove",),
    "api.melds": ("meld", "opening", "penalty"),
    "api.moves": ("Event", "Move"),
    "api.results": ("Ruling",),
    "api.rounds": ("poker", "stops"),
    "api.turns": ("best", "layoff", "swap", "turn"),
    "questions": ("count", "find", "prove"),
}
if TYPE_CHECKING:
    from kaluki.api import ask as ask, rule_sets as rule_sets, rules as rules
    from kaluki.api.bots import Bot as Bot, bot as bot
    from kaluki.api.documents import mistake as mistake, referee as referee, score as score
    from kaluki.api.game import Game as Game, View as View
    from kaluki.api.illegal import IllegalMove as IllegalMove
    from kaluki.api.melds import meld as meld, opening as opening, penalty as penalty
    from kaluki.api.moves import Event as Event, Move as Move
    from kaluki.api.results import Ruling as Ruling
    from kaluki.api.rounds import poker as poker, stops as stops
    from kaluki.api.turns import best as best, layoff as layoff, swap as swap, turn as turn
    from kaluki.questions import count as count, find as find, prove as prove
else:
    __all__ = sorted(["InputError", "RuleSet", "Undecided", *chain(*_LATER.values())])

    def __getattr__(name: str) -> object:
        for module, names in _LATER.items():
            if name in names:
                globals()[name] = getattr(import_module(f"kaluki.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'kaluki' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
