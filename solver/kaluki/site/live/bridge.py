"""The engine's web worker calls Python only through this module."""

import json
from collections.abc import Callable, Iterator
from importlib import import_module

from kaluki.errors import InputError, Undecided, quote
from kaluki.operations.fields import Json
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.library import restore, shipped, shipped_called, shipped_names
from kaluki.rulesets.packing import PREFIX
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import own_rules
from kaluki.site.live.links import link_to
from kaluki.site.live.problems import in_plain_words, problem
from kaluki.site.live.rulings import Renderer

# A tool is `MODULE.FUNCTION` in `tools`, or `MODULE` alone for that module's `answer`. A page
# imports only the tools that it uses.
TOOLS = (
    *("settle", "settle.others", "question", "question.sheet", "replay", "scores"),
    *("learn", "practice", "practice.first", "interview", "odds", "house", "house.offer"),
)
_USUAL_QUESTIONS = (
    {"op": "opening", "melds": "KS KH KD / 3D 4D 5D"},
    {"op": "best", "hand": "KS KH KD 3D 4D 5D"},
)
Tool = Callable[[Oracle, Renderer, Json], Json]


def tool_named(name: str) -> Tool:
    module, _, function = name.partition(".")
    tool: Tool = getattr(import_module(f"kaluki.site.live.tools.{module}"), function or "answer")
    return tool


class Bridge:
    def __init__(self, house_json: str) -> None:
        house = restore(json.loads(house_json)) if house_json else None

        def find(name: str) -> RuleSet:
            # A sheet or a record may name the house rules by their file.
            if house and name == f"{house.name}.toml":
                return house
            if name.lower() in shipped_names():
                return shipped(name.lower())
            if name.startswith(PREFIX):
                return own_rules.named(name.removesuffix(".toml"))
            if called := shipped_called(name):
                return called
            raise InputError(f"this rulebook has no rule set {quote(name)}", code="bad-rules")

        self.oracle = Oracle({house.name: house} if house else {}, loader=find)
        self.render = Renderer(self.oracle, "../", live=True)

    def warm_up(self) -> Iterator[None]:
        """Load what a ruling would otherwise wait for. A question may come between the steps."""
        for name in self.oracle.names("rummy"):
            for request in _USUAL_QUESTIONS:
                self.use("settle", {"link": link_to(request, name)})
                yield

    def use(self, tool: str, message: Json) -> Json:
        if tool == "ask":  # Tests send bare requests, to hold a browser to the same replies.
            return self.oracle.answer(message)
        try:
            return tool_named(tool)(self.oracle, self.render, message)
        except (InputError, Undecided) as error:
            return {"error": problem(in_plain_words(error))}

    def remember(self, own_texts: str) -> None:
        """Take in the rule files that the browser keeps, which come as a list in JSON."""
        for text in json.loads(own_texts):
            own_rules.remember(text)

    def handle(self, tool: str, message: str) -> str:
        return json.dumps(self.use(tool, json.loads(message)))


def load_what_is_usual() -> None:
    """Load the main rule sets and the code of a first ruling, for the page's snapshot."""
    Bridge("").use("settle", {"link": link_to({"op": "meld", "cards": "KS KH JK"})})
