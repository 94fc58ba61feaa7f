"""Give directives what they need to draw on one page of the book."""

from kaluki.operations.services.referee import RefereeReply, RefereeRequest, referee, referee_reply
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.figures import Figures
from kaluki.site.live.links import link_with
from kaluki.site.live.rulings import Renderer
from kaluki.site.pages.contents import Contents


class Page(Figures):
    def __init__(self, contents: Contents, root: str) -> None:
        house = contents.house.name if contents.house else None
        super().__init__(Renderer(contents.oracle.find, house, root))
        self.contents, self.oracle = contents, contents.oracle

    def tool_link(self, tool: str, rules: RuleSet) -> str:
        return f"{self.root}tools/{tool}.html#{link_with('', rules=rules.name)}"

    def demo(self, rules: RuleSet) -> tuple[str, RefereeReply]:
        record = self.contents.demo_record(rules)
        request = RefereeRequest(record, frames=True, explain=False)
        return record, referee_reply(referee(self.oracle, request))
