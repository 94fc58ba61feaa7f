"""The tools as they are before any script runs."""

from collections.abc import Iterator

from kaluki.cards import RANKS, SUIT_SYMBOLS, SUIT_WORDS, SUITS
from kaluki.oracle.phrasing import question
from kaluki.site.live import tables
from kaluki.site.live.links import QUESTIONS
from kaluki.site.live.markup import Content, Html, button, card, tag
from kaluki.site.pages.reference import Reference

_OPS = {
    "meld": "A meld",
    "opening": "An opening",
    "layoff": "Adding",
    "swap": "Joker swap",
    "best": "Best play",
    "poker": "Poker",
    "stops": "Caliente lead",
    "penalty": "Points left",
    "turn": "Whole turn",
    "raw": "Other",
}
_CARD_FIELDS = {
    "meld": "The meld on the table, low to high",
    "cards": "The cards",
    "melds": "The melds, with / between them",
    "hand": "Your hand, after drawing",
    "table": "Other players' melds, with / between them",
    "mine": "Your own melds",
    "took": "The card you took from the discards, if any",
    "hands": "Each hand, with / between them",
    "leads": "The card led",
    "after": "The card that stopped play, if any",
}
_OTHER_FIELDS = {
    "moves": "The moves, with ; between them",
    "deal": "Deal number, for contracts",
    "leader": "Who leads, or played last (1, 2, …)",
    "request": "A request, in JSON",
}
_FLAGS = {
    "opened": "I opened in an earlier turn",
    "own": "It is my own meld",
    "ordered": "Jokers stand where they lie",
}
_SELDOM = ("ordered", "deal")


def _choice(
    name: str, value: str, label: Content, checked: bool, spoken: str | None = None
) -> Html:
    return tag(
        "label.choice",
        tag("input", type="radio", name=name, value=value, checked=checked, aria_label=spoken),
        tag("span", label),
    )


def _field(name: str, label: str, pad: bool) -> Html:
    ops = " ".join(op for op, (needed, optional) in QUESTIONS.items() if name in needed + optional)
    if name in _FLAGS:
        return tag(
            "label.flag", tag("input", type="checkbox", name=name), label, data_ops=ops, hidden=True
        )
    field = tag(
        "input", name=name, autocomplete="off", spellcheck="false", data_cards=pad, maxlength=2000
    )
    return tag("label.field", label, field, data_ops=ops, hidden="meld" not in ops.split())


def _pad() -> Html:
    suits = [
        _choice("suit", suit, SUIT_SYMBOLS[i] + "\ufe0e", suit == "H", SUIT_WORDS[i])
        for i, suit in enumerate(SUITS)
    ]
    keys = [
        tag(
            "div.keys",
            (
                button(card(name), "key", name, "pick")
                for name in [*(r + suit for r in RANKS), "JK"]
            ),
            data_suit=suit,
            hidden=suit != "H",
        )
        for suit in SUITS
    ]
    edits = [
        button("Next /", "key", "/", "quiet"),
        button("Undo", "undo", classes="quiet"),
        button("Clear", "clear", classes="quiet"),
    ]
    return tag(
        "div.pad",
        tag("div.suits", suits, role="radiogroup", aria_label="Suit"),
        keys,
        tag("p.actions", edits),
    )


class Tools(Reference):
    def _tool(self, name: str, *content: Content) -> Html:
        needs = tag(
            "noscript",
            tag(
                "p.problem",
                "This tool needs JavaScript. The rest of the rulebook reads without it.",
            ),
        )
        return tag("div.tool", needs, tag("div.status", role="status"), content, data_tool=name)

    def _rules(self, first: str | None = None, game: str | None = None) -> Html:
        rule_sets = (r for r in self.shelf.by_slug.values() if game in (None, r.game.name))
        options = [
            tag("option", first, value="") if first else None,
            (tag("option", r.title, value=r.name) for r in rule_sets),
        ]
        return tag("label.field", "Rules", tag("select", options, name="rules"))

    def settle(self) -> Html:
        ops = tag(
            "select", (tag("option", label, value=op) for op, label in _OPS.items()), name="op"
        )
        top = tag(
            "div.inline", tag("label.field", "Question", ops), self._rules("All, side by side")
        )
        cards = (_field(name, label, True) for name, label in _CARD_FIELDS.items())
        others = {
            name: _field(name, label, False) for name, label in (_OTHER_FIELDS | _FLAGS).items()
        }
        more = tag(
            "details.more", tag("summary", "More options"), [others.pop(name) for name in _SELDOM]
        )
        form = tag("form", top, cards, _pad(), others.values(), more)
        share = tag(
            "p.actions",
            button("Copy the link", "share", classes="quiet"),
            tag("span.shared", role="status"),
        )
        return self._tool(
            "settle",
            tag("div.split", form, tag("div", tag("div.answer", aria_live="polite"), share)),
        )

    def practice(self) -> Html:
        form = tag("form.inline", self._rules(), tag("button", "New game", type="submit"))
        return self._tool(
            "practice", form, tag("div.table", tabindex=-1), tag("div.answer", aria_live="polite")
        )

    def scores(self) -> Html:
        players = tag(
            "label.field",
            "Players, with commas between them",
            tag("input", name="players", autocomplete="off", required=True),
        )
        start = tag(
            "form.start",
            self._rules(game="rummy"),
            players,
            tag("p.actions", tag("button", "Start", type="submit")),
        )
        actions = [
            button("Undo", "undo", classes="quiet"),
            button("Export", "export", classes="quiet"),
            button("New sheet", "new", classes="quiet"),
        ]
        sheet = tag(
            "div.sheet",
            tag("div.answer", aria_live="polite"),
            tag("form.hand"),
            tag("p.actions", actions),
            hidden=True,
        )
        return self._tool("scores", start, sheet, tag("div.notice"), tag("div.accounts"))

    def interview(self) -> Html:
        actions = [
            button("Back", "back", classes="quiet"),
            button("Save the rule file", "save", classes="quiet"),
            button("Start again", "restart", classes="quiet"),
        ]
        return self._tool(
            "interview",
            tag("div.answer", aria_live="polite", tabindex=-1),
            tag("p.actions", actions),
        )

    def replay(self) -> Html:
        games = {rules.game.name: rules for rules in reversed(self.shelf.by_slug.values())}
        demos = []
        for rules in reversed(games.values()):
            record = self.shelf.demo_record(rules)
            frames = tables.frames(
                rules, self.shelf.oracle.ask({"op": "referee", "record": record, "frames": True})
            )
            demos.append(tag("template", frames, data_demo=rules.name, data_record=record))
        picks = tag(
            "p.actions",
            (
                button(f"A hand of {r.title}", "demo", r.name, "quiet")
                for r in reversed(games.values())
            ),
        )
        slider = tag("input", type="range", min=0, max=0, value=0, aria_label="Move")
        stepper = tag(
            "p.stepper", button("Back", "step", "-1"), slider, button("Next", "step", "1")
        )
        text = tag(
            "label.field", "A record", tag("textarea", name="record", rows=10, spellcheck="false")
        )
        form = tag(
            "form",
            text,
            self._rules("As the record says"),
            tag("p.actions", tag("button", "Referee it", type="submit")),
        )
        return self._tool(
            "replay",
            picks,
            demos,
            tag("div.answer", aria_live="polite"),
            stepper,
            tag("div.frame", aria_live="polite"),
            form,
        )

    def drills(self) -> Html:
        """Each is a question with its answer folded away, which a script turns into a quiz."""
        lists = (
            tag("div.drills", tag("p.says", r.title), self._drills(slug), data_rules=r.name)
            for slug, r in self.shelf.by_slug.items()
        )
        return tag(
            "div.tool",
            tag("div.status", role="status"),
            tag("form", self._rules(), hidden=True),
            tag("div.quiz", tabindex=-1),
            lists,
            data_tool="drills",
        )

    def _drills(self, slug: str) -> Iterator[Html]:
        rules, seen = self.shelf.by_slug[slug], set[str]()
        for finding in self.shelf.edges(rules):
            for case in finding["cases"]:
                request, reply = case["request"], case["reply"]
                repeats = finding["title"].startswith("a joker as") and len(seen) % 5
                if (
                    request["op"] not in ("meld", "opening", "layoff", "swap", "stops")
                    or question(request) in seen
                    or "stopped_by" in case["expect"]
                    or "unclaimed_by" in case["expect"]
                ):
                    continue
                seen.add(question(request))
                if repeats:
                    continue
                worth = (
                    reply.get("value") is not None
                    and "clause" not in finding
                    and rules.matters("opening.points")
                )
                asks = "What is it worth?" if worth else "Legal or not?"
                answer = (
                    str(reply["value"]) if worth else "Legal" if reply["legal"] else "Not legal"
                )
                summary = tag("summary", self.paint.asked(request), " ", tag("strong", asks))
                yield tag(
                    "details.edge",
                    summary,
                    self.paint.reply(rules.name, reply),
                    data_answer=answer,
                    data_number=worth,
                )
