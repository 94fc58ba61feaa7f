"""A rule set on one sheet."""

from kaluki.rulesets.facts import Fact
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Html, join, prose, tag
from kaluki.wording import sentence


def summary_of(rules: RuleSet) -> Html:
    sections: dict[str, list[Html]] = {}
    headings = rules.game.read("settings.toml")["headings"]
    for key, choice in rules.choices.items():
        is_checked = not rules.game.settings[key].is_unchecked
        if rules.matters(key) and not choice.is_unset and is_checked:
            mark = "*" if choice.status in ("open", "assumed") else ""
            item = tag("li", prose(rules.sentence(key)), mark)
            sections.setdefault(headings[key.partition(".")[0]], []).append(item)
    house = [rules.says(c) for c in rules.house_clauses.values() if c.id in rules.clauses]
    house += map(fact_in_words, rules.definitions.house_facts.values())
    if house:
        sections["House rules"] = [tag("li", each) for each in house]
    if rules.unchecked:
        sections["House rules, not checked"] = [tag("li", each) for each in rules.unchecked]
    parts = (tag("div", tag("p.says", name), tag("ul", items)) for name, items in sections.items())
    footnote = tag("p.rule", "* The source is silent or says two things, so this is our default.")
    return join([tag("div.summary", parts), footnote])


def fact_in_words(fact: Fact) -> str:
    """Its author's sentence, or failing that its formula."""
    return sentence(fact.says) if fact.says else f"{fact.name} = {fact.text}"
