"""Draw a rule set's mistakes and their remedies, for a page that can be printed."""

from kaluki.rulesets.mistakes import PARTS, Mistake, moments, once_the_hand_is_over
from kaluki.rulesets.provenance import describe_setting, origin
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.links import link_to
from kaluki.site.live.markup import Html, bullets, fold, join, tag
from kaluki.site.pages.page import Page
from kaluki.wording import count, listed, sentence

_PARTS_IN_WORDS = ("the time limit", "the remedy", "the later remedy", "the fine")


def mistakes(page: Page, rules: RuleSet) -> Html:
    entries = (_entry(page, rules, each) for each in rules.game.mistakes.values())
    footnote = f"Where a mistake is noticed too late, and after the hand: {once_the_hand_is_over()}"
    return join(tag("div.summary.mistakes", entries), tag("p.rule", footnote))


def _credit(origins: list[str]) -> str:
    """Credit each source with its own parts. The shortest credit covers the rest."""
    *sourced, plainest = sorted(dict.fromkeys(origins), key=len, reverse=True)
    named = list(zip(_PARTS_IN_WORDS, origins, strict=True))
    credits = [
        f"{listed([part for part, each in named if each == source])}: {source}"
        for source in sourced
    ]
    credits.append(f"the rest: {plainest}" if sourced else plainest)
    return " ".join(map(sentence, credits))


def _entry(page: Page, rules: RuleSet, mistake: Mistake) -> Html:
    until, remedy, late, fine = (rules[mistake.key(part)] for part in PARTS)
    lines = [(f"If {moments()[until].in_time}: ", mistake.remedies[remedy])]
    if (not moments()[until].hand_is_over and late != "stand") or until in list(moments())[:2]:
        lines.append(("Later in the hand: ", mistake.remedies[late]))
    if fine:
        lines.append(("Fine: ", f"{count(fine, mistake.fine_is_in)}. {mistake.fine_says}"))
    described = [describe_setting(rules, mistake.key(part)) for part in PARTS]
    others = [other["says"] for each in described for other in each["others"]]
    link = link_to({"op": "mistake", "what": mistake.id}, rules.name)
    return tag(
        "div",
        tag("p.says", mistake.title),
        tag("p", mistake.fault),
        bullets([tag("strong", when), what] for when, what in lines),
        tag("p.rule", _credit([origin(each) for each in described])),
        fold("screen-only", "Other ways to play it", bullets(others)) if others else None,
        tag("a.try", "Settle one", href=f"{page.root}tools/settle.html#{link}"),
        id=mistake.id,
    )
