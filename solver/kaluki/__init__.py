"""A verified rulebook for Kaluki and Caliente. These names and `kaluki.testing` are public.

>>> import kaluki
>>> kaluki.meld("QH KH AH", "classic").value
31
>>> kaluki.opening("KS KH JK / 3D 4D 5D", "classic").depends_on
('opening.count',)
"""

from kaluki.api import Ruling, ask, meld, opening, penalty, rule_sets, rules
from kaluki.errors import InputError, Undecided
from kaluki.rulesets.ruleset import RuleSet

__all__ = [
    "InputError",
    "RuleSet",
    "Ruling",
    "Undecided",
    "ask",
    "meld",
    "opening",
    "penalty",
    "rule_sets",
    "rules",
]
