"""What each tool on the site asks of the oracle, and the HTML that it gets back."""

import json
from collections.abc import Callable
from importlib import import_module

from kaluki.cards import names, read_cards
from kaluki.errors import InputError, Undecided, quote
from kaluki.oracle.door import RULINGS, SERVICES, Oracle
from kaluki.oracle.operation import Reply
from kaluki.rulesets.library import load, restore, shipped_names
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import links, tables
from kaluki.site.live.markup import Html, button, join, prose, tag
from kaluki.site.live.rulings import Painter, problem

_CARD_FIELDS = ("cards", "meld", "hand", "took", "leads", "after", "melds", "table", "hands")


def _shipped_only(name: str) -> RuleSet:
    if name.lower() not in shipped_names():
        raise InputError(f"this rulebook has no rule set {quote(name)}", code="bad-rules")
    return load(name)


class Bridge:
    def __init__(self, house_json: str) -> None:
        house = restore(json.loads(house_json)) if house_json else None
        # A sheet or a record may name the house rules by their file.
        known = dict.fromkeys((house.name, f"{house.name}.toml"), house) if house else {}
        self.oracle = Oracle(
            {house.name: house} if house else {},
            loader=lambda name: known.get(name) or _shipped_only(name),
        )
        self.paint = Painter(self.oracle.find, house.name if house else None, "../", live=True)

    def warm_up(self) -> None:
        """Load what a first ruling would otherwise wait for."""
        for module in {*(module for _, module in RULINGS.values()), *SERVICES.values()}:
            import_module(f"kaluki.oracle.{module}")
        for op, field in (("opening", "melds"), ("best", "hand")):
            self.settle({"op": op, field: "KS KH KD 3D 4D 5D", "in_full": True})

    def handle(self, tool: str, message: str) -> str:
        method: Callable[[Reply], Reply] = getattr(self, tool)
        try:
            return json.dumps(method(json.loads(message)))
        except (InputError, Undecided) as error:
            return json.dumps({"error": problem(str(error))})

    def ask(self, request: Reply) -> Reply:
        return self.oracle.answer(request)

    def link(self, message: Reply) -> Reply:
        form = links.read_link(message["link"])
        if form.get("rules"):
            form["rules"] = self.oracle.find(form["rules"]).name
        return {"form": form}

    def settle(self, form: Reply) -> Reply:
        """A best play's doubts take many more searches, so its verdicts go out ahead of them."""
        brief = form["op"] == "best" and not form.get("in_full")
        chips = [
            button(f"{change} ✕", "unchange", change, "small") for change in form.get("with", ())
        ]
        changed = tag("p.changes", "Changed rules: ", chips) if chips else None
        try:
            request = links.request_of(form)
            if request is None:
                answer = tag("p.rule", "Tap or type the cards, and the ruling shows here.")
            else:
                groups = self.oracle.ask({**request, "explain": not brief})["groups"]
                asked = (
                    None if form["op"] == "raw" else self.paint.asked(_spelled(request["request"]))
                )
                answer = join([asked, self.paint.groups(groups)])
        except (InputError, Undecided) as error:
            answer = problem(str(error))
        return {"html": join([changed, answer]), "link": links.write_link(form), "brief": brief}

    def replay(self, message: Reply) -> Reply:
        chosen = {"rules": message["rules"]} if message.get("rules") else {}
        reply = self.oracle.ask(
            {"op": "referee", "record": message["record"], "frames": True, **chosen}
        )
        name = reply["rules"]
        return {
            "html": self.paint.reply(name, reply, named=True),
            "frames": tables.frames(self.oracle.find(name), reply),
        }

    def practice(self, message: Reply) -> Reply:
        reply = self.oracle.ask({"op": "play", **message})
        view, name = reply["view"], reply["rules"]
        labels = {
            "draw": "Draw from the stock",
            "take": "Take the discard",
            "deal": "Deal the next hand",
            "allow": "Allow the call",
        }
        actions = [
            button(prose(labels.get(move) or move[0].upper() + move[1:]), "move", move)
            for move in reply["choices"]
        ]
        if (
            view["phase"] == "draw"
            and view["to_act"] == reply["you"]
            and "draw" in reply["choices"]
            and "take" not in reply["choices"]
        ):
            actions.append(
                button(labels["take"], "move", "take")
            )  # so that the refusal can be explained
        if view["phase"] == "meld":
            actions = [button("Lay as a meld", "meld"), button("Discard", "discard")]
        over = (
            "The match is over. Winner: " + ", ".join(view["players"][s] for s in view["winners"])
            if view["winners"]
            else ""
        )
        notes = [tag("ul.log", (tag("li", prose(line)) for line in reply["log"][-14:]))] * bool(
            reply["log"]
        )
        if not reply["legal"]:
            notes = [self.paint.reply(name, {**reply, "summary": "Not allowed."})]
        if "hint" in reply:
            notes = [
                tag(
                    "p.doubt",
                    tag("strong", "Hint. "),
                    prose(" ".join(reply["hint"]["words"])),
                    " ",
                    button("Do that", "move", reply["hint"]["move"], "small"),
                )
            ]
        bar = tag("p.actions", over or [actions, button("Hint", "hint", classes="quiet")])
        return {
            "html": join([tables.position(self.oracle.find(name), view, reply["you"]), bar]),
            "notes": join(notes),
            "record": reply["record"],
            "rules": name,
        }

    def scores(self, message: Reply) -> Reply:
        reply = self.oracle.ask({"op": "sheet", **message})
        players, playing = (
            reply["players"],
            [s for s in range(len(reply["players"])) if s not in reply.get("out", ())],
        )
        verdict = tag("p.verdict", reply["summary"])
        shown = {
            **reply,
            "summary": "The accounts",
            "legal": reply["legal"] and None,
            "otherwise": [],
        }
        offers = [
            [
                button(f"{players[seat]} buys in", "line", f"buy-in: {players[seat]}"),
                button(f"{players[seat]} stays out", "line", f"retire: {players[seat]}", "quiet"),
            ]
            for seat in reply.get("may_buy_in", ())
        ]
        html = join(
            [tables.scores(reply) if reply["rows"] else None, verdict, tag("p.actions", offers)]
        )
        entry = None if reply["winners"] else _entry_form(players, playing)
        return {
            "html": html,
            "entry": entry,
            "accounts": self.paint.reply(reply["rules"], shown),
            "sheet": reply["sheet"],
            "entries": len(reply["rows"]),
            "legal": reply["legal"],
        }

    def interview(self, message: Reply) -> Reply:
        reply = self.oracle.ask({"op": "interview", **message})

        def again(each: Reply) -> Html:
            return tag(
                "li",
                prose(each["asks"]),
                " ",
                tag("strong", each["answer"]),
                " ",
                button("Change", "forget", each["id"], "small.quiet"),
            )

        if "clash" in reply:
            return {
                "html": join(
                    [
                        problem("These answers cannot all hold"),
                        tag("ul", map(again, reply["clash"])),
                    ]
                )
            }
        asked = (
            tag(
                "details",
                tag("summary", f"Your answers ({len(reply['asked'])})"),
                tag("ol", map(again, reply["asked"])),
            )
            if reply["asked"]
            else None
        )
        if "question" in reply:
            question = reply["question"]
            options = (
                tag(
                    "button",
                    option[0].upper() + option[1:],
                    type="button",
                    data_action="answer",
                    data_id=question["id"],
                    data_value=option,
                )
                for option in question["options"]
            )
            top = [
                tag("p.asked", prose(question["asks"])),
                tag("p.actions", options),
                tag("p.rule", f"At most {reply['left']} to go."),
            ]
            return {"html": join([top, asked]), "file": reply["file"]}
        nearest = tag(
            "a", self.oracle.find(reply["nearest"]).title, href=f"../games/{reply['nearest']}.html"
        )
        verdict = tag(
            "p.verdict", "You play ", nearest, ", except that:" if reply["differences"] else "."
        )
        result = tag(
            "div.ruling.yes",
            verdict,
            tag("ul", (tag("li", each) for each in reply["differences"])),
            tag("pre", reply["file"]),
        )
        return {"html": join([result, asked]), "file": reply["file"]}


def _entry_form(players: list[str], playing: list[int]) -> Html:
    def line(seat: int) -> Html:
        field = tag("input", name=f"seat-{seat}", autocomplete="off", autocapitalize="characters")
        marks = [
            tag(
                "button.small.quiet",
                word.capitalize(),
                type="button",
                data_action="mark",
                data_seat=seat,
                data_value=word,
                aria_label=f"{players[seat]}: {word}",
            )
            for word in ("out", "kaluki")
        ]
        return tag("div.entry", tag("label", players[seat], field), marks)

    hint = tag(
        "p.rule", "Mark who went out. For each of the others, enter the points or the cards left."
    )
    return join(
        [hint, map(line, playing), tag("p.actions", tag("button", "Add the hand", type="submit"))]
    )


def _spelled(request: Reply) -> Reply:
    """With the cards in their standard spelling, so that they can be drawn."""
    fields = (key for key in _CARD_FIELDS if request.get(key))
    parts = {
        key: [
            " ".join(names(read_cards(part)))
            for part in request[key].replace("|", "/").split("/")
            if part.strip()
        ]
        for key in fields
    }
    return {**request, **{key: " / ".join(each) for key, each in parts.items()}}
