"""A verified rulebook for Kaluki and Caliente. These names and `kaluki.testing` are public.

>>> import kaluki
>>> kaluki.meld("QH KH AH", "classic").value
31
>>> kaluki.opening("KS KH JK / 3D 4D 5D", "classic").depends_on
('opening.count',)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from kaluki.api import Ruling, ask, meld, opening, penalty, rule_sets, rules
from kaluki.errors import InputError, Undecided
from kaluki.rulesets.ruleset import RuleSet

# These load when first used, which keeps the start of a command short.
_LATER = {
    "api.game": ("Game",),
    "api.illegal": ("IllegalMove",),
    "api.moves": ("Event", "Move"),
    "api.view": ("View",),
    "api.bots": ("Bot", "bot"),
    "api.rulings": (
        "best",
        "layoff",
        "mistake",
        "poker",
        "referee",
        "score",
        "stops",
        "swap",
        "turn",
    ),
    "questions": ("count", "find", "prove"),
}

if TYPE_CHECKING:
    from kaluki.api.bots import Bot, bot
    from kaluki.api.game import Game
    from kaluki.api.illegal import IllegalMove
    from kaluki.api.moves import Event, Move
    from kaluki.api.rulings import best, layoff, mistake, poker, referee, score, stops, swap, turn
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
