"""Draw rulings."""

import re
from collections.abc import Callable, Iterator, Sequence

from kaluki.oracle.operation import Reply, Request
from kaluki.oracle.phrasing import question
from kaluki.oracle.sides import grouped
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import as_typed
from kaluki.site.live.markup import Html, button, join, prose, tag

_LOOKS = {True: ("yes", "✓"), False: ("no", "✗"), None: ("plain", "")}


class Painter:
    """`root` leads from the page to the top of the site."""

    def __init__(
        self, find: Callable[[str], RuleSet], house: str | None, root: str, live: bool = False
    ) -> None:
        self.find, self.house, self.root, self.live = find, house, root, live

    def slug(self, name: str) -> str:
        return "house" if name == self.house else name

    def titles(self, names: Sequence[str]) -> str:
        return ", ".join(self.find(name).title for name in names)

    def asked(self, request: Request) -> Html:
        hands_apart = re.split(r"(Player \d holds [^.]*)\. ", question(request))
        lines = (tag("span.line", prose(line)) for line in hands_apart if line)
        return tag(f"span.asked.op-{request['op']}", lines)

    def reply(self, name: str, reply: Reply, named: bool = False) -> Html:
        return self.groups(grouped({name: reply}), named)

    def groups(self, groups: Sequence[Reply], named: bool = True) -> Html:
        glance = tag("ul.glance", map(self._glance, groups)) if len(groups) > 2 else None
        return tag("div.rulings", glance, (self._group(group, named) for group in groups))

    def _glance(self, group: Reply) -> Html:
        look, mark = _LOOKS[group["legal"]]
        verdict = tag("strong", tag("span.mark", mark, aria_hidden="true"), prose(group["summary"]))
        return tag(f"li.{look}", verdict, " ", self.titles(group["rule_sets"]))

    def _group(self, group: Reply, named: bool) -> Html:
        look, mark = _LOOKS[group["legal"]]
        sign = tag("span.mark", mark, aria_hidden="true") if mark else None
        who = tag("p.who", self.titles(group["rule_sets"])) if named else None
        verdict = tag("p.verdict", sign, prose(group["summary"]))
        return tag(
            f"div.ruling.{look}",
            who,
            verdict,
            (tag("p", prose(d)) for d in group["details"]),
            self._notes(group),
        )

    def _notes(self, group: Reply) -> Iterator[Html]:
        def only(note: Reply) -> str:
            return (
                ""
                if note["rule_sets"] == group["rule_sets"]
                else f" ({self.titles(note['rule_sets'])})"
            )

        first = group["rule_sets"][0]
        for reason in group["reasons"]:
            yield tag("p", prose(reason["text"]))
            # A clause that only a changed setting switches on has no place in the chapter.
            anchor = f"#{reason['id']}" if reason["id"] in self.find(first).clauses else ""
            link = tag(
                "a",
                reason["says"],
                href=f"{self.root}generated/rules/{self.slug(first)}.html{anchor}",
            )
            origins = "; ".join(origin["text"] + only(origin) for origin in reason["origins"])
            yield tag("p.rule", "The rule: ", link, " ", tag("span.origin", f"({origins})"))
        for other in group["otherwise"]:
            switch = (
                button(
                    "Read it that way",
                    "change",
                    f"{other['key']}={as_typed(other['value'])}",
                    "small",
                )
                if self.live
                else None
            )
            heading = tag("strong", f"The text doesn't say{only(other)}. ")
            yield tag(
                "p.doubt",
                heading,
                f"{other['asks']} Another reading: {other['says']} ",
                tag("em", "Then: ", prose(other["summary"])),
                " ",
                switch,
            )
        for assumption in group["assumptions"]:
            yield tag("p.rule", f"Our assumption{only(assumption)}: ", join(assumption["text"]))


def problem(message: str) -> Html:
    return tag(
        "p.problem",
        message[:1].upper() + message[1:] + "." * (message[-1] not in ".?"),
        role="alert",
    )
