"""Kaluki and Caliente have this verified rulebook. These names and `kaluki.testing` are public.

>>> import kaluki
>>> kaluki.meld("QH KH AH", "classic").value
31
>>> kaluki.opening("KS KH JK / 3D 4D 5D", "classic").depends_on
('opening.count',)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from kaluki.errors import InputError, Undecided
from kaluki.rulesets.ruleset import RuleSet

# These load when first used, which keeps the start of a command short.
_LATER = {
    "api": ("ask", "rule_sets", "rules"),
    "api.bots": ("Bot", "bot"),
    "api.documents": ("mistake", "referee", "score"),
    "api.game": ("Game",),
    "api.illegal": ("IllegalMove",),
    "api.melds": ("meld", "opening", "penalty"),
    "api.moves": ("Event", "Move"),
    "api.results": ("Ruling",),
    "api.rounds": ("poker", "stops"),
    "api.turns": ("best", "layoff", "swap", "turn"),
    "api.view": ("View",),
    "questions": ("count", "find", "prove"),
}
if TYPE_CHECKING:
    from kaluki.api import ask, rule_sets, rules
    from kaluki.api.bots import Bot, bot
    from kaluki.api.documents import mistake, referee, score
    from kaluki.api.game import Game
    from kaluki.api.illegal import IllegalMove
    from kaluki.api.melds import meld, opening, penalty
    from kaluki.api.moves import Event, Move
    from kaluki.api.results import Ruling
    from kaluki.api.rounds import poker, stops
    from kaluki.api.turns import best, layoff, swap, turn
    from kaluki.api.view import View
    from kaluki.questions import count, find, prove
else:

    def __getattr__(name: str) -> object:
        for module, names in _LATER.items():
            if name in names:
                globals()[name] = getattr(import_module(f"kaluki.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'kaluki' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Bot",
    "Event",
    "Game",
    "IllegalMove",
    "InputError",
    "Move",
    "RuleSet",
    "Ruling",
    "Undecided",
    "View",
    "ask",
    "best",
    "bot",
    "count",
    "find",
    "layoff",
    "meld",
    "mistake",
    "opening",
    "penalty",
    "poker",
    "prove",
    "referee",
    "rule_sets",
    "rules",
    "score",
    "stops",
    "swap",
    "turn",
]
