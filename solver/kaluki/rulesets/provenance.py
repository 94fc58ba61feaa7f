"""Say where a rule comes from: a source, an open question, or an assumption of ours."""

from collections.abc import Sequence
from typing import Any, TypedDict

from kaluki.formulas.nodes import Node, replaced
from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.facts import Fact
from kaluki.rulesets.graph import clause_vertex, fact_vertex
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import Choice
from kaluki.wording import listed

# The weakest status comes first.
STATUS_WORDS = {
    "open": "our default on an open question",
    "suggested": "our suggestion",
    "assumed": "our assumption",
    "house": "a house rule",
    "option": "an option that the source gives",
    "stated": "stated by the source",
    "unused": "the source has no such rule",
}
TWO_WAYS = "two-ways"
_STANDINGS = {"stated": "stated", "option": "option", "house": "own"}  # The rest are "silent".
_OURS, _THE_USERS = Choice(True, "assumed"), Choice(True, "house")


class SourceJson(TypedDict):
    title: str
    url: str
    at: str  # This is the place in the source.


class Credit(TypedDict):
    says: str
    status: str
    standing: str  # The standing is stated, option, two-ways, silent or own.
    sources: list[SourceJson]


class ClauseCredit(Credit):
    id: str
    settings: list[str]


class OtherValue(TypedDict):
    value: Any
    says: str


class SettingCredit(Credit):
    key: str
    value: Any
    asks: str
    why: str
    assumption: bool
    others: list[OtherValue]


class FactDescription(TypedDict):
    label: str
    scope: str
    name: str
    means: str
    equals: str


def standing_of(choice: Choice) -> str:
    return TWO_WAYS if choice.is_conflict else _STANDINGS.get(choice.status, "silent")


def _credit(says: str, choices: Sequence[Choice]) -> Credit:
    """Credit a rule, which stands only as firmly as the weakest of its parts."""
    weakest = min(choices, key=lambda c: (list(STATUS_WORDS).index(c.status), not c.is_conflict))
    cited = dict.fromkeys((choice.source, choice.at) for choice in choices if choice.source)
    return {
        "says": says,
        "status": weakest.status,
        "standing": standing_of(weakest),
        "sources": [{"title": source.title, "url": source.url, "at": at} for source, at in cited],
    }


def describe_setting(rules: RuleSet, key: str) -> SettingCredit:
    choice, setting = rules.choices[key], rules.game.settings[key]
    return {
        "key": key,
        "value": choice.value,
        "asks": setting.asks,
        **_credit(setting.sentence(choice.value), [choice]),
        "why": choice.why,
        "assumption": setting.is_assumption,
        "others": [{"value": other, "says": setting.sentence(other)} for other in choice.others],
    }


def deciding_settings(rules: RuleSet, clause: Clause) -> list[str]:
    """Return the settings that shape a clause here, leaving out branches that are switched off."""

    def with_all_but(left_open: str) -> Node:
        def value(part: Node) -> Node | None:
            is_known = part.op == "setting" and part.args[0] != left_open
            return rules.linker.link(part) if is_known else None

        return replaced(clause.node, value)

    whole = with_all_but("")
    return [key for key in clause.settings if with_all_but(key) is not whole]


def house_facts_under(rules: RuleSet, vertex: str) -> list[Fact]:
    """Return the facts and formulas of rule files that bear on a vertex of the graph."""
    house = rules.definitions.house_facts
    reached = set(rules.graph.reach([vertex])) if house else ()
    return [fact for key, fact in house.items() if fact_vertex(*key) in reached]


def describe_fact(fact: Fact) -> FactDescription:
    return {
        "label": fact.label,
        "scope": fact.scope,
        "name": fact.name,
        "means": fact.means,
        "equals": fact.text,
    }


def _basis(rules: RuleSet, clause: Clause) -> list[Choice]:
    """Return the choices behind a clause. It is credited to a source only if a file says so."""
    if clause.is_house:
        return [rules.credits.get(clause.id, _THE_USERS)]
    keys = [key for key in clause.basis if key in rules.choices and rules.is_worth_showing(key)]
    parts = [rules.choices[key] for key in keys]
    parts = [_OURS if part.status == "unused" else part for part in parts]
    if clause.id in rules.credits or not parts or "source" in clause.basis:
        parts.append(rules.credits.get(clause.id, _OURS))
    if house_facts_under(rules, clause_vertex(clause.scope, clause.id)):
        parts.append(_THE_USERS)
    return parts


def describe_clause(rules: RuleSet, clause: Clause) -> ClauseCredit:
    credit = _credit(rules.says(clause), _basis(rules, clause))
    return {"id": clause.id, **credit, "settings": deciding_settings(rules, clause)}


def describe_together(rules: RuleSet, says: str, names: Sequence[str]) -> Credit:
    """Credit a statement that rests on these settings and clauses, or on no rule at all."""
    parts = [rules.choices[name] for name in names if name in rules.choices]
    for clause in (rules.clauses[name] for name in names if name in rules.clauses):
        parts += _basis(rules, clause)
    if any(part.status != "unused" for part in parts):
        parts = [_OURS if part.status == "unused" else part for part in parts]
    return _credit(says, parts or [Choice(True, "unused")])


def origin(described: Credit, with_places: bool = True) -> str:
    """Say in a few words where a described clause or setting comes from."""
    places: dict[str, list[str]] = {}
    for source in described["sources"]:
        places.setdefault(source["title"], [])
        if with_places and source["at"]:
            places[source["title"]].append(source["at"])
    cited = listed(f"{title} ({'; '.join(at)})" if at else title for title, at in places.items())
    status, standing = described["status"], STATUS_WORDS[described["status"]]
    if status == "stated":
        return f"stated by {cited}"
    if status == "suggested":
        return f"{standing}, after {cited}" if cited else standing
    if status == "option":
        return f"{standing}: {cited}"
    if described["standing"] == TWO_WAYS:
        standing = "our default, where the text says two things"
    return f"partly stated by {cited}, partly {standing}" if cited else standing


def why_it_is_open(standing: str) -> str:
    return "The text says two things" if standing == TWO_WAYS else "The text doesn't say"
