"""Where a rule comes from: a source, an open question, or an assumption of ours."""

from typing import Any

from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.evaluate import fold
from kaluki.rulesets.ruleset import RuleSet

STATUS_WORDS = {
    "stated": "stated by the source",
    "open": "open question; our default",
    "assumed": "our assumption",
    "house": "house rule",
    "unused": "the source has no such rule",
}
_WEAKEST_FIRST = ("open", "assumed", "house", "stated", "unused")


def describe_setting(rules: RuleSet, key: str) -> dict[str, Any]:
    choice, setting = rules.choices[key], rules.game.settings[key]
    return {
        "key": key,
        "value": choice.value,
        "asks": setting.asks,
        "says": setting.sentence(choice.value),
        "status": choice.status,
        "source": choice.source and choice.source._asdict(),
        "why": choice.why,
        "others": [{"value": other, "says": setting.sentence(other)} for other in choice.others],
    }


def deciding_settings(rules: RuleSet, clause: Clause) -> list[str]:
    """The settings that shape a clause here, leaving out those in branches that are switched off."""
    whole = fold(clause.node, rules.values)
    return [
        key
        for key in clause.settings
        if fold(clause.node, {k: v for k, v in rules.values.items() if k != key}) != whole
    ]


def describe_clause(rules: RuleSet, clause: Clause) -> dict[str, Any]:
    keys = deciding_settings(rules, clause)
    choices = sorted((rules.choices[k] for k in keys), key=lambda c: _WEAKEST_FIRST.index(c.status))
    status, source = "stated", rules.source
    if clause.is_house:
        status = "house"
    elif choices and choices[0].status != "unused":
        status, source = choices[0].status, choices[0].source
    elif choices or not source:
        status = "assumed"
    return {
        "id": clause.id,
        "says": rules.says(clause),
        "status": status,
        "source": source._asdict() if source and status == "stated" else None,
        "settings": keys,
    }


def origin(described: dict[str, Any]) -> str:
    """A described clause's or setting's standing, in a few words."""
    if described["status"] == "stated":
        return f"stated by {described['source']['title']}"
    return STATUS_WORDS[described["status"]]
