"""Where a rule comes from: a source, an open question, or an assumption of ours."""

from typing import Any

from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.evaluate import fold
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import listed

# The weakest first.
STATUS_WORDS = {
    "open": "our default on an open question",
    "assumed": "our assumption",
    "house": "a house rule",
    "stated": "stated by the source",
    "unused": "the source has no such rule",
}


def describe_setting(rules: RuleSet, key: str) -> dict[str, Any]:
    choice, setting = rules.choices[key], rules.game.settings[key]
    return {
        "key": key,
        "value": choice.value,
        "asks": setting.asks,
        "says": setting.sentence(choice.value),
        "status": choice.status,
        "sources": [choice.source._asdict()] if choice.source else [],
        "why": choice.why,
        "others": [{"value": other, "says": setting.sentence(other)} for other in choice.others],
    }


def deciding_settings(rules: RuleSet, clause: Clause) -> list[str]:
    """The settings that shape a clause here, leaving out those in branches that are switched
    off.
    """
    whole = fold(clause.node, rules.values)
    return [
        key
        for key in clause.settings
        if fold(clause.node, {k: v for k, v in rules.values.items() if k != key}) != whole
    ]


def describe_clause(rules: RuleSet, clause: Clause) -> dict[str, Any]:
    """A clause stands only as firmly as the weakest setting that shapes it."""
    keys = deciding_settings(rules, clause)
    choices = [
        rules.choices[k] for k in ([clause.basis] if clause.basis in rules.choices else keys)
    ]
    statuses = {"assumed" if choice.status == "unused" else choice.status for choice in choices}
    sources = [choice.source for choice in choices if choice.source]
    if clause.is_house or clause.basis == "ours":
        statuses, sources = {"house" if clause.is_house else "assumed"}, []
    elif clause.basis == "source" or not choices:
        statuses.add("stated" if rules.source else "house")
        sources += filter(None, [rules.source])
    return {
        "id": clause.id,
        "says": rules.says(clause),
        "status": min(statuses, key=list(STATUS_WORDS).index),
        "sources": [source._asdict() for source in dict.fromkeys(sources)],
        "settings": keys,
    }


def origin(described: dict[str, Any]) -> str:
    """A described clause's or setting's standing, in a few words."""
    stated = f"stated by {listed(source['title'] for source in described['sources'])}"
    if described["status"] == "stated":
        return stated
    standing = STATUS_WORDS[described["status"]]
    return f"partly {stated}, partly {standing}" if described["sources"] else standing
