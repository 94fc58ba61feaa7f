"""Draw rulings, with their reasons, their doubts and links to their rules."""

from collections.abc import Callable, Sequence
from copy import copy

from kaluki.games.rummy.turns.opening import contract_for
from kaluki.operations.explaining import grouping
from kaluki.operations.explaining.grouping import Group, SharedGround, SharedReason
from kaluki.operations.fields import Json
from kaluki.operations.replies import Explanation
from kaluki.protocol.examples import question_lines
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.library import relative_names
from kaluki.rulesets.mistakes import SECTION as MISTAKES
from kaluki.rulesets.provenance import why_it_is_open
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import own_rules
from kaluki.site.live.changes import change_text
from kaluki.site.live.controls import button
from kaluki.site.live.links import link_with
from kaluki.site.live.markup import Html, fold, join, prose, prose_among, tag
from kaluki.site.live.odds_button import does_it_matter
from kaluki.wording import sentence

LOOKS = {True: ("yes", "✓"), False: ("no", "✗"), None: ("plain", "")}
_UNDER_A_CONTRACT = ("opening", "best", "turn")


def look_and_sign(is_yes: bool | None) -> tuple[str, Html | None]:
    """Return the class of a verdict, and the tick or cross that goes before it."""
    look, mark = LOOKS[is_yes]
    return look, tag("span.mark", mark, aria_hidden="true") if mark else None


class Renderer:
    """A renderer draws rulings for one page. `root` leads from there to the top of the site."""

    def __init__(self, oracle: Oracle, root: str, live: bool = False) -> None:
        self.find, self._house, self.root, self.live = oracle.find, oracle.house, root, live
        self.prose: Callable[[str], Html] = prose

    def among(self, players: Sequence[str]) -> "Renderer":
        """Return a renderer that does not take these players' names for cards."""
        renderer = copy(self)
        renderer.prose = prose_among(players)
        return renderer

    def chapter(self, name: str) -> str:
        if name in relative_names():
            return f"{self.root}games/relatives.html#rules-of-{name}"
        if text := own_rules.carried(self.find(name)):
            return f"{self.root}tools/house.html#{link_with(text)}"
        return f"{self.root}games/{self._slug(name)}.html"

    def rules_page(self, name: str, anchor: str = "") -> str:
        if name in relative_names() or own_rules.carried(self.find(name)):
            return self.chapter(name)
        page = f"{self.root}generated/rules/{self._slug(name)}.html"
        return f"{page}#{anchor}" if anchor else page

    def sheet(self, name: str) -> str:
        if own_rules.carried(self.find(name)):
            return self.chapter(name)
        return f"{self.root}generated/sheets/{self._slug(name)}.html"

    def _slug(self, name: str) -> str:
        return "house" if name in self._house else name

    def titles(self, names: Sequence[str]) -> str:
        return ", ".join(self.find(name).title for name in names)

    def explanation(self, name: str, explanation: Explanation, named: bool = False) -> Html:
        return self.groups(grouping.grouped({name: explanation}), named)

    def groups(self, groups: Sequence[Group], named: bool = True) -> Html:
        glance = self.at_a_glance(groups) if len(groups) > 2 else None
        return tag("div.rulings", glance, (self._group(group, named) for group in groups))

    def briefly(self, group: Group) -> Html:
        """Draw a verdict and one reason, for an example that stands beside its rule."""
        look, sign = look_and_sign(group["legal"])
        details = [each for each in group["details"] if each not in group["summary"]]
        why = [each["text"] for each in group["reasons"]][:1] or details
        verdict = tag("strong.verdict", sign, self.prose(group["summary"]))
        return tag(f"p.ruling.{look}", verdict, " ", self.prose(" ".join(why)))

    def at_a_glance(self, groups: Sequence[Group]) -> Html:
        return tag("ul.glance", map(self._glance, groups))

    def _glance(self, group: Group) -> Html:
        look, mark = LOOKS[group["legal"]]
        sign = tag("span.mark", mark, aria_hidden="true")
        verdict = tag("strong", sign, self.prose(group["summary"]))
        return tag(f"li.{look}", verdict, " ", self.titles(group["rule_sets"]))

    def _group(self, group: Group, named: bool) -> Html:
        look, sign = look_and_sign(group["legal"])
        reasons = (
            [tag("p", self.prose(each["text"])), self._rule(group, each, group["rule_sets"][0])]
            for each in group["reasons"]
        )
        return tag(
            f"div.ruling.{look}",
            tag("p.who", self.titles(group["rule_sets"])) if named else None,
            tag("p.verdict", sign, self.prose(group["summary"])),
            (tag("p", self.prose(detail)) for detail in group["details"]),
            reasons,
            self._grounds(group),
            (tag("p", self.prose(advice)) for advice in group["advice"]),
            (self._other_reading(group, other) for other in group["otherwise"]),
            (self._assumption(group, note) for note in group["assumptions"]),
        )

    def _assumption(self, group: Group, note: grouping.Note) -> Html:
        return tag("p.rule", f"Our assumption{self._whose(group, note)}: ", note["text"])

    def _whose(self, group: Group, note: grouping.Note | grouping.SharedReading) -> str:
        names = note["rule_sets"]
        return "" if names == group["rule_sets"] else f" ({self.titles(names)})"

    def _grounds(self, group: Group) -> Html:
        """Draw the rules behind a ruling, folded unless the reader asked about one rule set."""
        rules = [self._rule(group, each, each["rule_sets"][0]) for each in group["grounds"]]
        if not rules or (self.live and len(group["rule_sets"]) == 1):
            return join(rules)
        return fold("grounds", "The rule behind it", rules)

    def rule_link(self, name: str, id: str) -> str:
        """Return the address of a clause or a setting, in the full list of one rule set's rules."""
        rules = self.find(name)
        has_pages = name not in relative_names() and not own_rules.carried(rules)
        if id.startswith(f"{MISTAKES}.") and has_pages:
            return f"{self.root}generated/mistakes/{self._slug(name)}.html#{id.split('.')[1]}"
        if id in rules.choices and rules.is_worth_showing(id):
            return self.rules_page(name, f"setting-{id}")
        # A clause that only a changed setting switches on has no anchor on the page.
        return self.rules_page(name, id if id in rules.clauses else "")

    def _rule(self, group: Group, rule: SharedReason | SharedGround, name: str) -> Html:
        link = tag("a", rule["says"], href=self.rule_link(name, rule["id"]))
        origins = "; ".join(note["text"] + self._whose(group, note) for note in rule["origins"])
        return tag("p.rule", "The rule: ", link, " ", tag("span.origin", sentence(origins)))

    def _other_reading(self, group: Group, other: grouping.SharedReading) -> Html:
        change = change_text(other["rule_sets"], other["key"], other["value"])
        doubt = tag(
            "p.doubt",
            tag("strong", f"{why_it_is_open(other['standing'])}{self._whose(group, other)}. "),
            f"{other['asks']} Read another way: {other['says']} ",
            tag("em", "Then: ", self.prose(other["summary"])),
            " ",
            button("Read it that way", "change", change, "small") if self.live else None,
        )
        rules = self.find(other["rule_sets"][0])
        return join(doubt, does_it_matter(rules, other["key"], other["value"]))


def asked(rules: RuleSet, request: Json, is_of_one: bool = True) -> Html:
    """Draw a question. Under one rule set that has contracts, name the deal's contract too."""
    lines = question_lines(rules, request)
    if is_of_one and request["op"] in _UNDER_A_CONTRACT and rules.matters("contract.deals"):
        deal = request.get("deal") or request.get("deal_number") or 1
        lines = [f"Deal {deal} asks for {contract_for(rules, deal)}.", *lines]
    return tag(f"span.asked.op-{request['op']}", (tag("span.line", prose(line)) for line in lines))
