"""A loaded rule set holds its settings, and its clauses ready to run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from kaluki.errors import InputError, at
from kaluki.formulas.evaluate import Record, as_checklist
from kaluki.formulas.nodes import TRUE, Node
from kaluki.formulas.parse import parse
from kaluki.formulas.types import BOOL
from kaluki.rulesets.clauses import Clause, blank_node, fill
from kaluki.rulesets.definitions import Definitions, shipped_definitions
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.graph import SETTING, Graph, named_by
from kaluki.rulesets.link import Linker
from kaluki.rulesets.settings import Choice, Source, giving_way
from kaluki.rulesets.structures import TablePack

T = TypeVar("T")
_MOST_VARIANTS_KEPT = 64
_CHECKS_BEFORE_COMPILING = 50
_USUAL_PLAYERS = 3
_PACKS = "pack.by_players"


class Breach(NamedTuple):
    """A breach is a clause, with the case that breaks it."""

    clause: Clause
    case: Record


Breaches = tuple[Breach, ...]


class Scope:
    """A scope holds its clauses and facts, linked to one rule set."""

    def __init__(self, rules: "RuleSet", name: str) -> None:
        self.name, self._linker, self._definitions = name, rules.linker, rules.definitions
        self.clauses = rules.definitions.clauses(name)
        self.nodes = {id: rules.linker.clause(clause) for id, clause in self.clauses.items()}
        self.active = tuple(c for id, c in self.clauses.items() if self.nodes[id] is not TRUE)
        self._tests = tuple(self.nodes[clause.id] for clause in self.active)
        self._failures: Callable[[Record], list[int]] = self._one_by_one
        self._checks = 0

    def _one_by_one(self, case: Record) -> list[int]:
        """Test the clauses in turn. Most rule sets are asked once, so compile only a busy one."""
        self._checks += 1
        if self._checks == _CHECKS_BEFORE_COMPILING:
            self._failures = as_checklist(self._tests)
        return [i for i, test in enumerate(self._tests) if not case[test]]

    def check(self, case: Record) -> Breaches:
        """Return the case's breaches of the clauses in `rules/games/GAME/scopes/SCOPE.toml`."""
        failures = self._failures(case)
        return tuple([Breach(self.active[i], case) for i in failures]) if failures else ()

    def check_fixed(self, case: Record) -> Breaches:
        fixed, failures = self._fixed
        return tuple([Breach(fixed[i], case) for i in failures(case)])

    @cached_property
    def _fixed(self) -> tuple[list[Clause], Callable[[Record], list[int]]]:
        fixed = [clause for clause in self.active if clause.fixed]
        return fixed, as_checklist(tuple(self.nodes[clause.id] for clause in fixed))

    def fact(self, name: str) -> Node:
        """Return a fact's formula. Index a case with it to get the fact's value."""
        return self._linker.fact(self.name, name)

    def shipped_fact(self, name: str) -> Node:
        """Return a fact's formula as it is shipped, for counting real cards."""
        return self._linker.shipped.fact(self.name, name)

    @property
    def legal(self) -> Node:
        return self.fact(LEGAL)

    def reckon(self, name: str, case: Record) -> int:
        """Return a formula's value, or raise an error if it is outside what play can go on with."""
        result: int = case[self.fact(name)]
        fact = self._definitions.fact(self.name, name)
        if fact and fact.range and not fact.range[0] <= result <= fact.range[1]:
            low, high = fact.range
            raise fact.fault(f"it gives {result:,} here, and must be from {low:,} to {high:,}")
        return result


@lru_cache(maxsize=512)  # A theorem is parsed once, and linked for each reading.
def _claim(names: Definitions, text: str, scope: str, kinds: tuple[str, ...]) -> Node:
    return parse(text, names, scope, *kinds, is_claim=True).node


@dataclass(eq=False, repr=False)
class RuleSet:
    """A rule set never changes. Get one from `kaluki.rules`."""

    name: str
    title: str
    about: str
    game: GameDefinition
    choices: Mapping[str, Choice]
    definitions: Definitions
    source: Source | None  # The first file in the chain is `stated_by` this source.
    parent: "RuleSet | None" = None
    text: str = ""  # Only a house rule file has its text kept.
    path: str = ""  # A house rule file's path is kept as it was given.
    changes: Mapping[str, Any] = field(default_factory=dict)
    credits: Mapping[str, Choice] = field(default_factory=dict)  # The key is a clause's id.
    in_words: Mapping[str, str] = field(default_factory=dict)  # These rules have no formula.
    revision: int | None = None  # A revision is set only if a stored game asks for one.
    # These are today's choices for the settings that were corrected after that revision.
    corrected: Mapping[str, Choice] = field(default_factory=dict)
    # `for_players` sets these: the larger pack that is in use, and the rules that it was put into.
    larger_pack: TablePack | None = None
    as_written: "RuleSet | None" = None

    def __post_init__(self) -> None:
        self.values: dict[str, Any] = {key: choice.value for key, choice in self.choices.items()}
        for key, setting in self.game.settings.items():
            if setting.stands_for and self.values[key] in setting.stands_for:
                meaning = setting.stands_for[self.values[key]]
                self.values[key] = self.values[meaning] if isinstance(meaning, str) else meaning
        self.linker = Linker(self.definitions, self.values)
        self._scopes: dict[str, Scope] = {}
        self._parts: dict[Callable[[RuleSet], Any], Any] = {}
        self._variants: dict[str, RuleSet] = {}
        self._with_pack: dict[TablePack, RuleSet] = {}

    def __repr__(self) -> str:
        changes = f", {dict(self.changes)!r}" if self.changes else ""
        return f"kaluki.rules({self.name!r}{changes})"

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    @property
    def house_clauses(self) -> Mapping[str, Clause]:
        return self.definitions.house_clauses

    @property
    def graph(self) -> Graph:
        return self.definitions.graph

    def formula(self, text: str, scope: str, *kinds: str, other: "RuleSet | None" = None) -> Node:
        """Parse and link a formula about a case. It must be a test, unless `kinds` are given."""
        tree = _claim(self.definitions, text, scope, kinds or (BOOL,))
        return self.linker.link(tree, other.linker if other else None)

    def named_in(self, text: str, scope: str) -> list[str]:
        return named_by(_claim(self.definitions, text, scope, ()))

    def holds(self, test: str) -> bool:
        """Tell whether a test on the settings alone is true of these rules."""
        return self.formula(test, self.game.scopes[0]) is TRUE

    def settings_in(self, formula: str) -> list[str]:
        """Return the key of each setting that a formula over the settings names."""
        named = self.named_in(formula, self.game.scopes[0]) if formula else []
        return list(dict.fromkeys(each.removeprefix(SETTING) for each in named))

    def shipped_formula(self, text: str, scope: str) -> Node:
        """Parse and link a test on the real cards, which reads the facts as they are shipped."""
        tree = _claim(shipped_definitions(self.game), text, scope, (BOOL,))
        return self.linker.shipped.link(tree)

    def possible(self, scope: str) -> Node:
        """Return the test that holds of every case that the engine meets in a scope."""
        return self.shipped_formula(self.game.scope(scope).possible, scope)

    def scope(self, name: str) -> Scope:
        if name not in self._scopes:
            self._scopes[name] = Scope(self, name)
        return self._scopes[name]

    def part(self, build: Callable[["RuleSet"], T]) -> T:
        """Return `build(self)`, which is built once and dropped with these rules."""
        if build not in self._parts:
            self._parts[build] = build(self)
        found: T = self._parts[build]
        return found

    def changed(self, changes: Mapping[str, Any]) -> "RuleSet":
        """Return these rules with some settings settled another way."""
        if not changes:
            return self
        if self.as_written and self.larger_pack:
            return self.as_written.changed(changes).for_players(self.larger_pack.players)
        memo = repr(changes)
        if memo not in self._variants:
            own = {}
            for key, value in changes.items():
                setting = self.game.setting(key)
                with at(key):
                    own[key] = self.choices[key].settled_as(setting.read(value))
            choices = {**self.choices, **giving_way(self.game.settings, self.choices, own), **own}
            if len(self._variants) >= _MOST_VARIANTS_KEPT:
                self._variants.clear()
            settled = {**self.changes, **{key: choices[key].value for key in changes}}
            self._variants[memo] = replace(self, choices=choices, changes=settled)
        return self._variants[memo]

    @property
    def table_sizes(self) -> range:
        return range(self.values["players.min"], self.values["players.max"] + 1)

    @cached_property
    def usual_players(self) -> int:
        """Return the number of players to assume where a question does not say."""
        return self._nearest_table(_USUAL_PLAYERS)

    def _nearest_table(self, players: int) -> int:
        return int(min(max(players, self.values["players.min"]), self.values["players.max"]))

    def table_pack(self, players: int) -> TablePack | None:
        """Return the entry of `pack.by_players` for so many players, or the nearest allowed."""
        packs: tuple[TablePack, ...] = self.values.get(_PACKS, ())
        return next((p for p in packs[::-1] if p.players <= self._nearest_table(players)), None)

    def for_players(self, players: int) -> "RuleSet":
        """Return these rules with the pack that so many players use.

        Games, sheets, rulings and Z3 all get their pack here. It takes the place of `pack.decks`
        and `pack.jokers`, so every formula that names those follows it.
        """
        if not (self.values.get(_PACKS) and (pack := self.table_pack(players))):
            return self
        written = self.as_written or self
        if pack not in written._with_pack:
            credit = written.choices[_PACKS]._replace(others=())
            values = {"pack.decks": pack.decks, "pack.jokers": pack.jokers}
            choices = {key: credit._replace(value=value) for key, value in values.items()}
            written._with_pack[pack] = replace(
                written,
                choices={**written.choices, **choices},
                larger_pack=pack,
                as_written=written,
            )
        return written._with_pack[pack]

    @cached_property
    def clauses(self) -> dict[str, Clause]:
        """Return every clause that can apply under these settings, by its id."""
        return {c.id: c for name in self.game.scopes for c in self.scope(name).active}

    def matters(self, key: str) -> bool:
        """Tell whether a setting has any bearing. Buy-in terms have none if nobody is put out."""
        condition = self.game.settings[key].only_if
        return not condition or self.holds(condition)

    def is_idle(self, key: str) -> bool:
        """Tell whether a setting has the value that it has where there is no such rule."""
        setting = self.game.settings[key]
        if setting.unused is None:
            return False
        return bool(self.choices[key].value == setting.read(setting.unused))

    def is_worth_showing(self, key: str) -> bool:
        """Tell whether a setting has a bearing, and is not a rare one that nobody has set."""
        is_unset = self.game.settings[key].is_optional and self.choices[key].is_unset
        return not is_unset and self.matters(key)

    @property
    def unchecked(self) -> list[str]:
        """Return the sentences of the rules that have no formula."""
        keys = (key for key, setting in self.game.settings.items() if setting.is_unchecked)
        return [*(self.sentence(key) for key in keys if self.values[key]), *self.in_words.values()]

    def sentence(self, key: str) -> str:
        return self.game.settings[key].sentence(self.choices[key].value)

    def says(self, clause: Clause) -> str:
        return fill(clause.says, self.values.__getitem__)

    def refusal(self, breach: Breach) -> str:
        """Say why these very cards break the clause."""
        clause, words = breach.clause, breach.clause.refusal or "That breaks a house rule."
        return self.about_case(words, clause.scope, breach.case, is_shipped=clause.fixed)

    def about_case(self, sentence: str, scope: str, case: Record, is_shipped: bool = False) -> str:
        """Fill a sentence's blanks with settings, and with a case's facts or its shipped facts."""

        def look_up(name: str) -> Any:
            if name in self.values:
                return self.values[name]
            fact = blank_node(name, scope, self.definitions)
            assert fact
            return case[(self.linker.shipped if is_shipped else self.linker).link(fact)]

        return fill(sentence, look_up)

    def require_game(self, game: GameDefinition, question: str) -> None:
        if self.game is not game:
            problem = f"`{question}` is a question for {game.title}, and `{self.name}` is a "
            hint = "`kaluki rules` lists the rule sets of each game."
            raise InputError(f"{problem}{self.game.title} rule set", hint, "wrong-game")


def usual_players(rule_sets: Sequence[RuleSet]) -> int:
    """Return the number of players nearest to the usual one that all these rule sets allow."""
    most = min(_USUAL_PLAYERS, *(rules["players.max"] for rules in rule_sets))
    return int(max(most, *(rules["players.min"] for rules in rule_sets)))
