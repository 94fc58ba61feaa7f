"""Draw a ruling as an example, with a link to try it."""

import json
from functools import lru_cache

from kaluki.formats.header import change_lines, header_text
from kaluki.formats.sheets.writing import line_of
from kaluki.operations.explaining.answers import bare_reply
from kaluki.operations.fields import Json
from kaluki.operations.registry import operation_under
from kaluki.operations.replies import Answer
from kaluki.protocol.examples import example_answer
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.links import link_to, link_with
from kaluki.site.live.markup import Html, tag
from kaluki.site.live.own_rules import carried
from kaluki.site.live.rulings import Renderer, asked


class Figures:
    def __init__(self, oracle: Oracle, root: str) -> None:
        self.oracle, self.root, self.render = oracle, root, Renderer(oracle, root)

    def check(self, rules: RuleSet, request: Json) -> None:
        """Accept any example. The book's `Page` overrides this to refuse an impossible one."""

    def figure(
        self,
        rules: RuleSet,
        request: Json,
        answer: Html,
        is_for_all: bool = False,
        is_brief: bool = False,
    ) -> Html:
        """Draw a question, its answer and a link to try it, under these rules or side by side."""
        self.check(rules, request)
        name, house = "" if is_for_all else rules.name, carried(rules)
        # The book's house rules have their changes in them already.
        own = self.oracle.find(rules.name).changes
        changes = {key: value for key, value in rules.changes.items() if own.get(key) != value}
        if request["op"] == "referee":
            first, _, rest = request["record"].partition("\n")
            record = "\n".join([first, *change_lines(changes), rest])
            href = self.replay_link(record, rules.name, house)
        elif request["op"] == "score":
            sheet = _as_a_sheet(rules, request)
            href = f"{self.root}tools/scores.html#{link_with(house, sheet=sheet)}"
        else:
            link = link_to(_plainest(rules, request), name, changes, house)
            href = f"{self.root}tools/settle.html#{link}"
        try_it = tag("a.try", "Change it and try again", href=href)
        look = "div.example.brief" if is_brief else "div.example"
        return tag(look, asked(rules, request, not is_for_all), answer, try_it)

    def ruled(self, rules: RuleSet, request: Json) -> Html:
        explanation = answer_to(rules, request).explanation.without_grounds()
        return self.figure(rules, request, self.render.explanation(rules.name, explanation))

    def replay_link(self, record: str, rules: str = "", house: str = "") -> str:
        return f"{self.root}tools/replay.html#{link_with(house, rules=rules, record=record)}"


def _plainest(rules: RuleSet, request: Json) -> Json:
    """Drop a request's `ordered`, which would puzzle a reader, if the ruling stays the same."""
    if not request.get("ordered"):
        return request
    plain = {key: value for key, value in request.items() if key != "ordered"}
    was, now = (bare_reply(rules, each) for each in (request, plain))
    is_the_same = all(was.get(field) == now.get(field) for field in ("legal", "value", "points"))
    return plain if is_the_same else request


def _as_a_sheet(rules: RuleSet, request: Json) -> str:
    read = operation_under(rules, "score").reader.read(request)
    heading = header_text("scores", rules.name, rules, read.players)
    return heading + "".join(f"{line_of(read.players, step.value)}\n" for step in read.hands)


def answer_to(rules: RuleSet, request: Json) -> Answer[Json]:
    """Answer an example's request through a cache, since it may be shown on several pages."""
    return _answer_to(rules, json.dumps(request))


@lru_cache(maxsize=4096)
def _answer_to(rules: RuleSet, request: str) -> Answer[Json]:
    return example_answer(rules, json.loads(request))
