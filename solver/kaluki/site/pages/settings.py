"""Draw the parts of the book that come from a rule set's settings."""

from kaluki.rulesets.provenance import describe_setting, origin
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Html, bullets, fold, join, prose, tag
from kaluki.site.live.odds_button import does_it_matter
from kaluki.site.live.summary import summary_of
from kaluki.site.pages.page import Page
from kaluki.text.teaching import fact_in_words
from kaluki.wording import sentence

_WEB = ("http://", "https://")


def with_stated_options(rules: RuleSet) -> list[str]:
    stated = (key for key, each in rules.choices.items() if each.status in ("stated", "option"))
    return [key for key in stated if rules.choices[key].others and rules.matters(key)]


def stated_options(page: Page, rules: RuleSet) -> Html:
    return join(_setting(rules, key, is_anchor=True) for key in with_stated_options(rules))


def print_button(page: Page) -> Html:
    button = tag("button.quiet", "Print", type="button", data_print=True, hidden=True)
    return tag("p.tool.screen-only", button)


def _setting(rules: RuleSet, key: str, is_anchor: bool = False) -> Html:
    setting = describe_setting(rules, key)
    label = "Read another way: " if setting["status"] == "open" else "Or, if you agree: "
    credit = f"{sentence(origin(setting))} {setting['why']} "
    others = (
        [tag("p", label, other["says"]), does_it_matter(rules, key, other["value"])]
        for other in setting["others"]
    )
    says = tag("p", tag("strong", setting["asks"]), " ", prose(setting["says"]))
    source = tag("p.rule", credit, tag("code", key) if is_anchor else None)
    id = f"setting-{key}" if is_anchor else None
    return tag(f"div.setting.{setting['status']}", says, others, source, id=id)


def _open(rules: RuleSet) -> list[str]:
    return [k for k, each in rules.choices.items() if each.status == "open" and rules.matters(k)]


def open_questions(page: Page, rules: RuleSet) -> Html:
    questions = [_setting(rules, key, is_anchor=True) for key in _open(rules)]
    return join(questions or tag("p", "These rules leave none open."))


def other_settings(page: Page, rules: RuleSet) -> Html:
    """Draw the settings that are neither open questions nor options of the source."""
    elsewhere = {*_open(rules), *with_stated_options(rules)}
    keys = (key for key in rules.choices if rules.is_worth_showing(key) and key not in elsewhere)
    return join(_setting(rules, key, is_anchor=True) for key in keys)


def unchecked(page: Page, rules: RuleSet) -> Html:
    mark = tag("span.badge.assumed", "not checked")
    return join(tag("p", words, " ", mark) for words in rules.unchecked)


def relative(page: Page, rules: RuleSet) -> Html:
    """Draw all that the book has on a rule set with no chapter."""
    keys = filter(rules.is_worth_showing, rules.choices)
    credits = [_setting(rules, key) for key in keys if rules.choices[key].status != "unused"]
    return tag(
        "div",
        summary_of(rules),
        fold("edge", "Where each rule comes from", credits),
        fold("edge", "Sources", sources(page, rules)),
        id=f"rules-of-{rules.name}",
    )


def sources(page: Page, rules: RuleSet) -> Html:
    credited = [c for c in (*rules.choices.values(), *rules.credits.values()) if not c.is_unset]
    return bullets(
        tag("a", source.title, href=source.url) if source.url.startswith(_WEB) else source.title
        for source in dict.fromkeys(each.source for each in credited if each.source)
    )


def house_facts(page: Page, rules: RuleSet) -> Html:
    return join(
        tag(
            "div.clause",
            tag("p.says", fact_in_words(fact)),
            tag("p.rule", tag("code", fact.label), " · A house rule."),
            fold("", "The formula", tag("pre", fact.text)),
        )
        for fact in rules.definitions.house_facts.values()
    )


def summary(page: Page, rules: RuleSet) -> Html:
    return summary_of(rules)
