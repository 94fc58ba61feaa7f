"""Draw a rule set's prose as HTML, and the whole of it on one sheet."""

from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Html, join, prose, tag
from kaluki.text.teaching import Passage, paragraph, teaching

DEFAULTS = ("open", "assumed")


def in_prose(passage: Passage) -> Html:
    """Draw the sentences, with new terms in bold. A house rule's asterisks stay as they are."""
    parts = passage.says.split("**") if passage.id else [passage.says]
    return join(tag("strong", part) if i % 2 else prose(part) for i, part in enumerate(parts))


def defaults_in(rules: RuleSet, passage: Passage) -> list[str]:
    """List the passage's settings that the source does not state, open questions first."""
    return [k for status in DEFAULTS for k in passage.keys if rules.choices[k].status == status]


def summary_of(rules: RuleSet) -> Html:
    def marked(passage: Passage) -> Html:
        is_a_default = passage.is_ours or defaults_in(rules, passage)
        return join(in_prose(passage), "*" if is_a_default else "", " ")

    sections = {
        heading: [tag("p", map(marked, each)) for name in names if (each := paragraph(rules, name))]
        for heading, names in teaching(rules.game)["sheet"].items()
    }
    sections["House rules, not checked"] = [tag("p", each) for each in rules.unchecked]
    parts = (tag("div", tag("p.says", name), texts) for name, texts in sections.items() if texts)
    footnote = "* Some of this is our default: the source is silent, or says two things."
    return join(tag("div.summary", parts), tag("p.rule", footnote))
