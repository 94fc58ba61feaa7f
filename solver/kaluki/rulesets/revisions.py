"""Bring back shipped rules as they stood when a game was stored, before later corrections."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, TypedDict

from kaluki.errors import InputError
from kaluki.rulesets.document import games_file
from kaluki.rulesets.library import shipped_base
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import Choice

FIRST_REVISION = 1  # Release 1.0.0 had this revision, and named none in the files that it stored.


class Correction(TypedDict):
    key: str
    then: str
    now: str


@cache
def _history() -> dict[str, Any]:
    return games_file("revisions.toml")


def latest_revision() -> int:
    return int(_history()["latest"])


def revision_of(rules: RuleSet) -> int:
    return rules.revision or latest_revision()


@lru_cache(maxsize=32)
def as_of(rules: RuleSet, revision: int) -> RuleSet:
    """Return the rules with that revision's defaults. What a file or a change has set stays."""
    if not FIRST_REVISION <= revision <= latest_revision():
        known = f"revisions {FIRST_REVISION} to {latest_revision()}"
        raise InputError(f"this version of kaluki has {known} of the rules, not {revision}")
    if revision == revision_of(rules):
        return rules
    base, earlier = shipped_base(rules), dict[str, Any]()
    for later in range(latest_revision(), revision, -1):
        before = _history()["before"][str(later)]
        earlier |= before.get(rules.game.name, {}) | before.get(base.name if base else "", {})
    why = f"This was our default in revision {revision} of the rules, and has been corrected."
    then = {
        key: Choice(rules.game.settings[key].read(value), "assumed", why=why)
        for key, value in earlier.items()
        if rules.choices[key].status == "unused"
        or (base and rules.choices[key] is base.choices[key])
    }
    corrected = {key: rules.choices[key] for key in then}
    return replace(rules, choices={**rules.choices, **then}, revision=revision, corrected=corrected)


def as_corrected(rules: RuleSet) -> RuleSet:
    """Return the rules with today's defaults, undoing `as_of`."""
    today = {key: choice for key, choice in rules.corrected.items() if key not in rules.changes}
    return replace(rules, choices={**rules.choices, **today}, revision=None, corrected={})


def corrections(rules: RuleSet) -> list[Correction]:
    """Return the corrections that bear on these rules, and were made after their revision."""
    if not rules.corrected:
        return []
    today = as_corrected(rules)
    return [
        {"key": key, "then": rules.sentence(key), "now": today.sentence(key)}
        for key in rules.corrected
        if rules.matters(key) and rules.choices[key].value != today.choices[key].value
    ]


def correction_in_words(correction: Correction) -> str:
    return f"Then: {correction['then']} Now: {correction['now']}"


def notes_on_a_game(rules: RuleSet) -> list[str]:
    """Return the notes for a record that is played under defaults since corrected."""
    notes = [*map(correction_in_words, corrections(rules))]
    played = f"This record is played under revision {rules.revision} of the rules"
    return [f"{played}, since corrected.", *notes] if notes else []
