"""Give directives what they need to draw on one page of the book."""

from kaluki.operations.fields import Json
from kaluki.protocol.examples import question, why_impossible
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.figures import Figures
from kaluki.site.live.links import link_with
from kaluki.site.pages.contents import Contents


class Page(Figures):
    def __init__(self, contents: Contents, root: str) -> None:
        super().__init__(contents.oracle, root)
        self.contents = contents

    def check(self, rules: RuleSet, request: Json) -> None:
        """Fail the build on an example that could not happen, except under house rules."""
        if not rules.text and (reason := why_impossible(rules, request)):
            raise ValueError(
                f"this example cannot happen. {reason} It is: {question(rules, request)}"
            )

    def tool_link(self, tool: str, rules: RuleSet) -> str:
        return f"{self.root}tools/{tool}.html#{link_with('', rules=rules.name)}"
