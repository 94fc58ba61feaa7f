"""Read the named house rules. Each stands for some settings, and may take a number."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from kaluki.errors import InputError, at, quote, suggest
from kaluki.rulesets.game import GameDefinition, game_named, index

MOST_USED = 100
_BLANK = "{}"


class NamedRule(NamedTuple):
    """A named rule is an entry of `catalogue.toml`, whose opening comment explains the fields."""

    game: GameDefinition
    name: str
    part: str
    sets: Mapping[str, Any]
    in_short: str = ""
    usual: int | str | None = None
    also_played: Sequence[int] = ()
    base: str = ""
    needs: Mapping[str, Any] = {}
    shown_by: Mapping[str, Any] | None = None

    def changes(self, given: int | str | None = None) -> dict[str, Any]:
        if given is not None and self.usual is None:
            raise InputError("this rule takes no number")
        changes = {}
        for key, template in self.sets.items():
            value = _filled(template, self.usual if given is None else given)
            changes[key] = self.game.settings[key].read(value)
        return changes

    def says(self, given: int | str | None = None) -> str:
        changes = self.changes(given).items()
        sentences = (self.game.settings[key].sentence(value) for key, value in changes)
        return self.in_short or " ".join(sentences)

    @property
    def is_checked(self) -> bool:
        return not any(self.game.settings[key].is_unchecked for key in self.sets)


def _filled(template: Any, given: int | str | None) -> Any:
    if template == _BLANK:
        return given
    if isinstance(template, list):
        return [_filled(item, given) for item in template]
    return template.replace(_BLANK, str(given)) if isinstance(template, str) else template


@cache
def catalogue(game: GameDefinition) -> dict[str, NamedRule]:
    tables = game.read("catalogue.toml")["rule"]
    return {name: NamedRule(game, name, **table) for name, table in tables.items()}


def read_use(text: Any, game: GameDefinition | None = None) -> tuple[NamedRule, int | str | None]:
    """Read `NAME` or `NAME=NUMBER`. With no game, look for the name in every game."""
    if not isinstance(text, str):
        raise InputError(f"{quote(text)} is not the name of a rule", 'Write it as in "one-joker".')
    name, equals, given = (part.strip() for part in text.lower().partition("="))
    name = re.sub(r"[ _]+", "-", name)
    everywhere = {n: rule for each in index() for n, rule in catalogue(game_named(each)).items()}
    known = catalogue(game) if game else everywhere
    if name not in known:
        if game and name in everywhere:
            problem = f"{quote(name)} is a rule for {everywhere[name].game.title}, not {game.title}"
            raise InputError(problem, code="bad-rules")
        hint = f"{suggest(name, known)} `kaluki rules --house` lists them.".lstrip()
        if "." in name:
            hint = "A setting is changed by `--with`, or by `with` in a file or a request."
        raise InputError(f"{quote(name)} is not a named house rule", hint, "bad-rules")
    if not equals:
        return known[name], None
    return known[name], int(given) if re.fullmatch(r"[0-9]{1,9}", given) else given


def changes_for(texts: Any, game: GameDefinition | None = None) -> dict[str, Any]:
    """Return the settings that some named rules make between them.

    >>> changes_for(["one-joker", "hand-cap=80"])
    {'meld.one_joker': True, 'score.cap': 80}
    """
    if not isinstance(texts, list | tuple):
        raise InputError(f"{quote(texts)} is not a list of names", 'Write it as in ["one-joker"].')
    if len(texts) > MOST_USED:
        raise InputError(f"over the limit of {MOST_USED} named rules", code="too-large")
    changes: dict[str, Any] = {}
    set_by: dict[str, str] = {}
    for text in texts:
        rule, given = read_use(text, game)
        with at(quote(rule.name)):
            own = rule.changes(given)
        for key, value in own.items():
            if changes.setdefault(key, value) != value:
                problem = f"{quote(set_by[key])} and {quote(text)} clash: both set {quote(key)}"
                raise InputError(problem, "Keep one of them, or set that yourself.", "bad-rules")
            set_by[key] = text
    return changes


def as_used(game: GameDefinition, changes: Mapping[str, Any]) -> dict[str, list[str]]:
    """Return the named rules that these settings amount to, as `use` has them, with their keys.

    >>> as_used(game_named("rummy"), {"score.cap": 80, "opening.points": 30})
    {'hand-cap=80': ['score.cap']}
    """
    found = {}
    for rule in catalogue(game).values():
        if not rule.sets.keys() <= changes.keys():
            continue
        numbers = [changes[key] for key, template in rule.sets.items() if template == _BLANK]
        given = next((n for n in numbers if type(n) is int and n != rule.usual), None)
        own = rule.changes(given)
        # A rule that takes a number may have been given the one that switches it off.
        is_off = numbers and all(value == game.settings[key].unused for key, value in own.items())
        if own.items() <= changes.items() and not is_off:
            found[rule.name if given is None else f"{rule.name}={given}"] = list(rule.sets)
    return found
