"""Say who stands behind an answer: a source, the house, or only we."""

from collections.abc import Sequence

from kaluki.rulesets.provenance import (
    STATUS_WORDS,
    TWO_WAYS,
    describe_together,
    origin,
    standing_of,
    why_it_is_open,
)
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import listed, sentence

_UNSTATED = ("silent", TWO_WAYS)


def who_says(rules: RuleSet, rests_on: Sequence[str], has_house_formulas: bool) -> str:
    """Credit an answer that rests on these settings and clauses."""
    own = [n for n in rests_on if describe_together(rules, "", [n])["status"] == "house"]
    rest = [name for name in rests_on if name not in own]
    if not (own or has_house_formulas):
        return _credited(rules, rest, "this")
    return f"Partly a house rule. {_credited(rules, rest, 'the rest')}" if rest else "A house rule."


def _credited(rules: RuleSet, names: Sequence[str], what: str) -> str:
    credit = describe_together(rules, "", names)
    cited = origin(credit, with_places=False)
    if credit["status"] == "unused":
        return f"The text has no rule of this kind, so {what} is our default."
    choices = {key: rules.choices[key] for key in names if key in rules.choices}
    gaps = [key for key, each in choices.items() if standing_of(each) in _UNSTATED]
    if credit["standing"] not in _UNSTATED or (credit["sources"] and not gaps):
        return sentence(cited if what == "this" else f"{what} is {cited}")
    gap = why_it_is_open(credit["standing"])
    ours = "our default" if credit["status"] == "open" else STATUS_WORDS[credit["status"]]
    parts = (describe_together(rules, "", [name]) for name in names if name not in gaps)
    stated = (source for each in parts for source in each["sources"])
    if gaps and (titles := dict.fromkeys(source["title"] for source in stated)):
        asks = " ".join(f"“{rules.game.settings[key].asks}”" for key in gaps)
        return f"Partly stated by {listed(titles)}. {gap}: {asks} That part is {ours}."
    return f"{gap}, so {what} is {cited if credit['status'] == 'suggested' else ours}."
