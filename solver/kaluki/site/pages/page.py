"""One page of the book, as the directives that draw on it see it."""

import json
from functools import lru_cache
from urllib.parse import urlencode

from kaluki.oracle.examples import example_answer
from kaluki.oracle.fields import Json
from kaluki.oracle.replies import Answer
from kaluki.oracle.services.referee import RefereeReply, RefereeRequest, referee
from kaluki.records.header import change_lines
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.links import FORMAT, link_to
from kaluki.site.live.markup import Html, tag
from kaluki.site.live.rulings import Renderer, asked
from kaluki.site.pages.contents import Contents


class Page:
    """`root` leads from the page to the top of the site."""

    def __init__(self, contents: Contents, root: str) -> None:
        self.contents, self.root, self.oracle = contents, root, contents.oracle
        house = contents.house.name if contents.house else None
        self.render = Renderer(contents.oracle.find, house, root)

    def figure(self, rules: RuleSet, request: Json, answer: Html, is_for_all: bool = False) -> Html:
        """A question, its answer and a link to try it: under these rules, or side by side."""
        name = "" if is_for_all else rules.name
        # The book's house rules have their changes in them already.
        own = self.oracle.find(rules.name).changes
        changes = {key: value for key, value in rules.changes.items() if own.get(key) != value}
        if request["op"] == "referee":
            first, _, rest = request["record"].partition("\n")
            href = self.replay_link("\n".join([first, *change_lines(changes), rest]), name)
        else:
            href = f"{self.root}tools/settle.html#{link_to(request, name, changes)}"
        try_it = tag("a.try", "Change it and try again", href=href)
        return tag("div.example", asked(rules, request), answer, try_it)

    def ruled(self, rules: RuleSet, request: Json) -> Html:
        explanation = answer_to(rules, request).explanation.without_grounds()
        return self.figure(rules, request, self.render.explanation(rules.name, explanation))

    def replay_link(self, record: str, rules: str = "") -> str:
        fields = urlencode({"v": FORMAT, "rules": rules, "record": record})
        return f"{self.root}tools/replay.html#{fields}"

    def demo(self, rules: RuleSet) -> tuple[str, RefereeReply]:
        record = self.contents.demo_record(rules)
        return record, referee(
            self.oracle, RefereeRequest(record, frames=True, explain=False)
        ).reply


def answer_to(rules: RuleSet, request: Json) -> Answer[Json]:
    """A case may be shown on several pages."""
    return _answer_to(rules, json.dumps(request))


@lru_cache(maxsize=4096)
def _answer_to(rules: RuleSet, request: str) -> Answer[Json]:
    return example_answer(rules, json.loads(request))
