"""Draw a chapter's prose, and the finer points that it leaves to the full list of rules."""

from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import first_screen
from kaluki.site.live.markup import Html, join, tag
from kaluki.site.live.summary import defaults_in, in_prose
from kaluki.site.pages.page import Page
from kaluki.text.teaching import Passage, is_rare, paragraph, teaching

_MARKS = {"open": ("?", "Open question"), "assumed": ("*", "Our assumption")}


def in_brief(page: Page, rules: RuleSet) -> Html:
    play = tag("a.button", "Start the lessons", href=f"{page.tool_link('learn', rules)}&start=1")
    return join(first_screen.first_screen(rules), tag("p.call-to-play", play))


def teach(page: Page, rules: RuleSet, *names: str) -> Html:
    """Draw these paragraphs of the game's `teaching.toml`, with a link to what they leave out."""
    told = [[each for each in paragraph(rules, name) if not is_rare(rules, each)] for name in names]
    parts = [[_marked(page, rules, each) for each in passages] for passages in told if passages]
    shortened = [name for name in names if _rare(rules, name)]
    if shortened:
        href = page.render.rules_page(rules.name, _anchor(rules, shortened[0]))
        parts = parts or [[]]
        parts[-1].append(tag("a.finer", "Finer points", href=href))
    return join(tag("p", each) for each in parts)


def finer_points(page: Page, rules: RuleSet) -> Html:
    sections = {
        heading: [each for name in names for each in _rare(rules, name)]
        for heading, names in teaching(rules.game)["sheet"].items()
    }
    return join(
        tag(
            "div.setting",
            tag("p", tag("strong", f"{heading}. "), (_marked(page, rules, p) for p in passages)),
            id=_anchor_of(heading),
        )
        for heading, passages in sections.items()
        if passages
    )


def _rare(rules: RuleSet, name: str) -> list[Passage]:
    return [each for each in paragraph(rules, name) if is_rare(rules, each)]


def _anchor(rules: RuleSet, name: str) -> str:
    sheet = teaching(rules.game)["sheet"]
    return _anchor_of(next(heading for heading in sheet if name in sheet[heading]))


def _anchor_of(heading: str) -> str:
    return f"finer-{heading.lower().replace(' ', '-')}"


def _marked(page: Page, rules: RuleSet, passage: Passage) -> Html:
    """Draw a passage, with a mark that leads to the reason if it is our default."""
    mark = tag("span.unstated", "*", title=_MARKS["assumed"][1]) if passage.is_ours else None
    for key in [key for key in defaults_in(rules, passage) if rules.is_worth_showing(key)][:1]:
        sign, name = _MARKS[rules.choices[key].status]
        href = page.render.rules_page(rules.name, f"setting-{key}")
        label = f"{name}: {rules.game.settings[key].asks}"
        mark = tag("a.unstated", sign, href=href, aria_label=label, title=label)
    return join(in_prose(passage), mark, " ")
