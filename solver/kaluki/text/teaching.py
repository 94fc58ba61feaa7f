"""Tell a rule set in a teacher's prose, from its game's `teaching.toml`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cache
from typing import Any, NamedTuple

from kaluki.formulas.types import INT
from kaluki.rulesets.definitions import shipped_definitions
from kaluki.rulesets.facts import Fact
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.graph import SETTING, clause_vertex, fact_vertex
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import count, sentence

Entry = Mapping[str, Any]
_BLANK = re.compile(r"\{([^{}:]+)(?:: ([a-z ]*))?\}")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_REMINDERS = ("tactics", "clues", "counting")


class Passage(NamedTuple):
    """A passage is a few sentences, with the settings that they tell of."""

    says: str
    keys: tuple[str, ...] = ()
    id: str = ""  # Only a passage that is written in `teaching.toml` has an id.
    is_ours: bool = False  # The passage is our assumption, whatever the standing of its settings.

    def is_among(self, patterns: Iterable[str]) -> bool:
        """Tell whether a pattern fits the passage's id, or its setting's key if it has no id."""
        name = self.id or "".join(self.keys)
        return any(fnmatchcase(name, pattern) for pattern in patterns)

    def is_a_house_rule(self, rules: RuleSet) -> bool:
        is_a_house_clause = not (self.id or self.keys)
        return is_a_house_clause or any(rules.choices[key].status == "house" for key in self.keys)


@cache
def teaching(game: GameDefinition) -> Mapping[str, Any]:
    return game.read("teaching.toml")


def fact_in_words(fact: Fact) -> str:
    return sentence(fact.says) if fact.says else f"{fact.name} = {fact.text}"


def replaced_rules(rules: RuleSet) -> set[str]:
    """Return the shipped clauses and facts that a house file replaces, and their settings."""
    shipped, found = shipped_definitions(rules.game), set[str]()
    for scope in rules.game.scopes if rules.house_clauses else ():
        for id in shipped.clauses(scope).keys() & rules.house_clauses.keys():
            found |= {id, *shipped.graph.edges(clause_vertex(scope, id))}
    for (scope, name), fact in rules.definitions.house_facts.items():
        if shipped.fact(scope, name):
            vertex = fact_vertex(scope, name)
            unread = set(shipped.graph.settings(vertex)) - set(rules.graph.settings(vertex))
            found |= {fact.label, *shipped.graph.edges(vertex), *unread}
    return {each.removeprefix(SETTING) for each in found}


class Teaching:
    def __init__(self, rules: RuleSet) -> None:
        self._rules, self._replaced = rules, replaced_rules(rules)
        self._scope, data = rules.game.scopes[0], teaching(rules.game)
        entries: Mapping[str, list[Entry]] = data["paragraph"]
        self.passages: dict[str, Passage] = {}
        for entry in (each for listed in entries.values() for each in listed if "says" in each):
            if passage := self._passage(entry):
                self.passages[passage.id] = passage
        repeats = (*_REMINDERS, *data["brief"].values())  # These paragraphs repeat the others.
        rules_proper = [e for name, each in entries.items() if name not in repeats for e in each]
        told = self._told_by(rules_proper)
        self._named = {n.rstrip("!") for e in rules_proper for n in e.get("settings", "").split()}
        self.paragraphs = {
            name: [
                *self._paragraph(each, self._told_by(each) if name in repeats else told),
                *self._house_rules(data["scopes"].get(name, ())),
            ]
            for name, each in entries.items()
        }

    def _told_by(self, entries: list[Entry]) -> set[str]:
        shown = (self.passages.get(entry.get("id", "")) for entry in entries)
        return {key for passage in shown if passage for key in passage.keys}

    def _holds(self, entry: Entry) -> bool:
        return "when" not in entry or self._rules.holds(entry["when"])

    def _passage(self, entry: Entry) -> Passage | None:
        blanks = (
            key
            for text, _ in _BLANK.findall(entry["says"])
            for key in self._rules.settings_in(text)
        )
        keys = tuple(dict.fromkeys([*blanks, *entry.get("tells", ())]))
        is_replaced = self._replaced.intersection([*keys, *entry.get("rests_on", ())])
        is_needless = self.passages.keys() & set(entry.get("unless", ()))
        if is_replaced or is_needless or not self._holds(entry):
            return None
        says = sentence(_BLANK.sub(self._filled, entry["says"]))
        return Passage(says, keys, entry["id"], entry.get("ours", False))

    def _filled(self, blank: re.Match[str]) -> str:
        formula, noun = blank.groups()
        (number,) = self._rules.formula(formula, self._scope, INT).args
        if noun is None:
            return str(number)
        in_words = _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)
        return f"{in_words} {count(number, noun).partition(' ')[2]}" if noun else in_words

    def _paragraph(self, entries: list[Entry], told: set[str]) -> Iterator[Passage]:
        for entry in entries:
            if entry.get("id") in self.passages:
                yield self.passages[entry["id"]]
            for key in self._keys_to_say(entry):
                if key not in told:
                    told.add(key)
                    yield Passage(self._rules.sentence(key), (key,))

    def _keys_to_say(self, entry: Entry) -> Iterator[str]:
        rules = self._rules
        for name in entry["settings"].split() if "settings" in entry and self._holds(entry) else ():
            keys = [name.rstrip("!")]
            if "*" in name:
                keys = [k for k in rules.choices if fnmatchcase(k, name) and k not in self._named]
            for key in keys:
                is_wanted = name.endswith("!") or not rules.is_idle(key)
                if is_wanted and rules.matters(key) and key not in self._replaced:
                    yield key

    def _house_rules(self, scopes: list[str]) -> Iterator[Passage]:
        rules = self._rules
        sentences = [rules.says(c) for c in rules.house_clauses.values() if c.scope in scopes]
        for (scope, name), fact in rules.definitions.house_facts.items():
            if scope in scopes and shipped_definitions(rules.game).fact(scope, name):
                sentences.append(fact_in_words(fact))
        if sentences:
            yield Passage(f"At this table, these come first: {' '.join(sentences)}")


def paragraph(rules: RuleSet, name: str) -> list[Passage]:
    return rules.part(Teaching).paragraphs[name]


def in_brief(rules: RuleSet) -> dict[str, list[Passage]]:
    """Return the game in a few sentences, under their headings."""
    told = {head: paragraph(rules, name) for head, name in teaching(rules.game)["brief"].items()}
    return {heading: passages for heading, passages in told.items() if passages}


def is_rare(rules: RuleSet, passage: Passage) -> bool:
    """Tell whether a learner can do without a passage at first."""
    return passage.is_among(teaching(rules.game)["rare"]) and not passage.is_a_house_rule(rules)
