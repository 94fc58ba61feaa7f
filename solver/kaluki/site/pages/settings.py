"""The parts of the book that are drawn from a rule set's settings."""

import fnmatch
from collections.abc import Iterable, Iterator

from kaluki.odds.trials import shows_in_one_hand
from kaluki.rulesets.provenance import describe_setting, origin
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Html, join, prose, tag
from kaluki.site.live.summary import fact_in_words, summary_of
from kaluki.site.pages.page import Page
from kaluki.wording import sentence

_BADGES = {
    "open": "open question",
    "assumed": "our assumption",
    "house": "house rule",
    "option": "stated option",
}


def keys_named(rules: RuleSet, names: Iterable[str]) -> Iterator[str]:
    rare = [key for key, setting in rules.game.settings.items() if setting.is_optional]
    for name in names:
        keys = fnmatch.filter(rare, name) if name.endswith("*") else [name]
        yield from filter(rules.is_worth_showing, keys)


def say(page: Page, rules: RuleSet, key: str) -> Html:
    status = rules.choices[key].status
    if status not in _BADGES:
        return prose(rules.sentence(key))
    href = page.render.rules_page(rules.name, f"setting-{key}")
    badge = tag(f"a.badge.{status}", _BADGES[status], href=href)
    # Tied to the last word, or a line break would seem to hang it on the next sentence.
    most, _, last = rules.sentence(key).rpartition(" ")
    return join([prose(f"{most} "), tag("span.tied", last, " ", badge)])


def _does_it_matter(rules: RuleSet, key: str, other: int) -> Html | None:
    """Only a place for the answer. No hand is played until a reader asks."""
    if rules.choices[key].status != "open":
        return None
    if not shows_in_one_hand(rules, key):
        return None if other else tag("p.rule", "Single hands cannot show whether this matters.")
    figures = tag("details", tag("summary", "The figures as a table"), tag("div.figures"))
    return tag(
        "div.tool.odds.screen-only",
        tag("button.quiet", "Does it matter?", type="button"),
        tag("div.status", role="status"),
        tag("div.so-far", tag("p.sentence"), tag("div.chart"), figures, hidden=True),
        tag("p.announced.visually-hidden", role="status"),
        hidden=True,
        data_rules=rules.name,
        data_key=key,
        data_other=other,
    )


def _setting(rules: RuleSet, key: str, is_anchor: bool) -> Html:
    setting = describe_setting(rules, key)
    label = "Another reading: " if setting["status"] == "open" else "A stated option: "
    credit = f"{sentence(origin(setting))} {setting['why']} "
    return tag(
        f"div.setting.{setting['status']}",
        tag("p", tag("strong", setting["asks"]), " ", prose(setting["says"])),
        (
            [tag("p", label, other["says"]), _does_it_matter(rules, key, number)]
            for number, other in enumerate(setting["others"])
        ),
        tag("p.rule", credit, tag("code", key) if is_anchor else None),
        id=f"setting-{key}" if is_anchor else None,
    )


def open_questions(page: Page, rules: RuleSet) -> Html:
    keys = [
        k for k, choice in rules.choices.items() if choice.status == "open" and rules.matters(k)
    ]
    if not keys:
        return tag("p", "These rules leave none open.")
    return join(_setting(rules, key, is_anchor=False) for key in keys)


def every_setting(page: Page, rules: RuleSet) -> Html:
    keys = filter(rules.is_worth_showing, rules.choices)
    return join(_setting(rules, key, is_anchor=True) for key in keys)


def unchecked(page: Page, rules: RuleSet) -> Html:
    mark = tag("span.badge.assumed", "not checked")
    return join(tag("p", words, " ", mark) for words in rules.unchecked)


def relative(page: Page, rules: RuleSet) -> Html:
    """All that the book has of a rule set with no chapter."""
    keys = filter(rules.is_worth_showing, rules.choices)
    credits = [_setting(rules, key, False) for key in keys if rules.choices[key].status != "unused"]
    return tag(
        "div",
        summary(page, rules),
        tag("details.edge", tag("summary", "Where each rule comes from"), credits),
        tag("details.edge", tag("summary", "Sources"), sources(page, rules)),
        id=f"rules-of-{rules.name}",
    )


def sources(page: Page, rules: RuleSet) -> Html:
    items = []
    credited = [c for c in (*rules.choices.values(), *rules.credits.values()) if not c.is_unset]
    for source in dict.fromkeys(each.source for each in credited if each.source):
        is_on_the_web = source.url.startswith(("http://", "https://"))
        title = tag("a", source.title, href=source.url) if is_on_the_web else source.title
        items.append(tag("li", title))
    return tag("ul", items)


def house_facts(page: Page, rules: RuleSet) -> Html:
    return join(
        tag(
            "div.clause",
            tag("p.says", fact_in_words(fact)),
            tag("p.rule", tag("code", fact.label), " · A house rule."),
            tag("details", tag("summary", "The formula"), tag("pre", fact.text)),
        )
        for fact in rules.definitions.house_facts.values()
    )


def summary(page: Page, rules: RuleSet) -> Html:
    return summary_of(rules)
