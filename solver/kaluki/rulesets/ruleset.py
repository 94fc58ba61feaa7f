"""A loaded rule set: its settings, and its clauses ready to run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, cast

from kaluki.errors import InputError, at
from kaluki.rulesets.clauses import Clause, fill
from kaluki.rulesets.evaluate import TRUE, as_checklist, as_function, fold
from kaluki.rulesets.formula import Node, parse
from kaluki.rulesets.game import Game
from kaluki.rulesets.settings import Choice, Source

T = TypeVar("T")
_MOST_VARIANTS_KEPT = 64


class Breach(NamedTuple):
    """A clause, and the facts that break it."""

    clause: Clause
    facts: Any


Breaches = tuple[Breach, ...]


class Scope:
    """The clauses and formulas of one scope, with a rule set's settings put in."""

    def __init__(self, rules: "RuleSet", name: str) -> None:
        shared, self.formulas = rules.game.scope(name)
        self.clauses = {id: c for id, c in shared.items() if id not in rules.house_clauses}
        self.clauses |= {id: c for id, c in rules.house_clauses.items() if c.scope == name}
        self.nodes: dict[str, Node] = {
            id: fold(clause.node, rules.values)
            for id, clause in (self.clauses | self.formulas).items()
        }
        self.active = tuple(c for id, c in self.clauses.items() if self.nodes[id] != TRUE)
        self._failures = as_checklist([self.nodes[clause.id] for clause in self.active])
        self._functions = {id: as_function(self.nodes[id]) for id in self.formulas}

    def check(self, facts: Any) -> Breaches:
        failures = self._failures(facts)
        return tuple([Breach(self.active[i], facts) for i in failures]) if failures else ()

    def reckon(self, formula: str, facts: Any) -> int:
        result: int = self._functions[formula](facts)
        return result


@dataclass(eq=False, repr=False)
class RuleSet:
    """A rule set. Get one from `kaluki.rules`; it never changes."""

    name: str
    title: str
    about: str
    game: Game
    choices: Mapping[str, Choice]
    house_clauses: Mapping[str, Clause]
    source: Source | None
    parent: "RuleSet | None" = None
    text: str = ""  # of a house rule file
    changes: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.values: dict[str, Any] = {key: choice.value for key, choice in self.choices.items()}
        for key, setting in self.game.settings.items():
            if setting.stands_for and self.values[key] in setting.stands_for:
                meaning = setting.stands_for[self.values[key]]
                self.values[key] = self.values[meaning] if isinstance(meaning, str) else meaning
        self._scopes: dict[str, Scope] = {}
        self._parts: dict[Callable[[RuleSet], Any], Any] = {}
        self._variants: dict[str, RuleSet] = {}

    def __repr__(self) -> str:
        changes = f", {dict(self.changes)!r}" if self.changes else ""
        return f"kaluki.rules({self.name!r}{changes})"

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    def scope(self, name: str) -> Scope:
        if name not in self._scopes:
            self._scopes[name] = Scope(self, name)
        return self._scopes[name]

    def part(self, build: Callable[["RuleSet"], T]) -> T:
        """Something derived from these rules, built once and dropped with them."""
        if build not in self._parts:
            self._parts[build] = build(self)
        return cast(T, self._parts[build])

    def changed(self, changes: Mapping[str, Any]) -> "RuleSet":
        """These rules with some settings settled another way."""
        if not changes:
            return self
        memo = repr(changes)
        if memo not in self._variants:
            choices = dict(self.choices)
            for key, value in changes.items():
                setting = self.game.setting(key)
                with at(key):
                    choices[key] = Choice(setting.read(value), "house")
            if len(self._variants) >= _MOST_VARIANTS_KEPT:
                self._variants.clear()
            settled = {**self.changes, **{key: choices[key].value for key in changes}}
            self._variants[memo] = replace(self, choices=choices, changes=settled)
        return self._variants[memo]

    @cached_property
    def clauses(self) -> dict[str, Clause]:
        """Every clause that can apply under these settings."""
        return {c.id: c for name in self.game.facts for c in self.scope(name).active}

    def matters(self, key: str) -> bool:
        """Whether a setting has any bearing: buy-in terms have none where nobody is put out."""
        condition = self.game.settings[key].only_if
        return not condition or fold(parse(condition, self.game.setting_terms), self.values) == TRUE

    def sentence(self, key: str) -> str:
        return self.game.settings[key].sentence(self.choices[key].value)

    def says(self, clause: Clause) -> str:
        return fill(clause.says, self.values.__getitem__)

    def refusal(self, breach: Breach) -> str:
        """Why these very cards break the clause."""

        def look_up(name: str) -> Any:
            return self.values[name] if name in self.values else attrgetter(name)(breach.facts)

        return fill(breach.clause.refusal or f"That breaks the rule {breach.clause.id}.", look_up)

    def require_game(self, game: Game, question: str) -> None:
        if self.game is not game:
            problem = f"`{question}` is a question for {game.title}, and `{self.name}` is a "
            hint = "`kaluki rules` lists the rule sets of each game."
            raise InputError(f"{problem}{self.game.title} rule set", hint, "wrong-game")
