"""Draw the tools as they are before any script runs. The markup is in `templates/`."""

from collections.abc import Iterator
from graphlib import TopologicalSorter
from itertools import pairwise
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kaluki.cards import RANKS, SUIT_WORDS, SUITS
from kaluki.formats import lines
from kaluki.lessons.lesson import lessons_of
from kaluki.operations.fields import CardGroups, CardList, Field, Flag, OneCard, OneOf, Seat, Whole
from kaluki.operations.registry import games_of, games_side_by_side
from kaluki.operations.rummy.position import OwnMelds
from kaluki.operations.services.referee import RefereeRequest, referee, referee_reply
from kaluki.rulesets import document
from kaluki.rulesets.game import game_named, index
from kaluki.rulesets.limits import MOST_PLAYERS
from kaluki.rulesets.ruleset import RuleSet
from kaluki.settling.arguments import LONGEST_QUESTION, topics
from kaluki.settling.mentions import NAMES_CARDS
from kaluki.site.live.markup import Html, card
from kaluki.site.live.positions import frames
from kaluki.site.live.settle_form import HOLDER, RAW, operations, questions
from kaluki.site.live.tools import learn
from kaluki.site.pages.demo import demo_record
from kaluki.site.pages.page import Page

TOOLS = ("settle", "practice", "scores", "interview", "house", "replay", "learn")
_KINDS_OF_CARD_FIELD = {CardList: "list", CardGroups: "groups", OwnMelds: "groups", OneCard: "one"}
_SEATS = {HOLDER: "Whoever holds the card led"} | {
    str(seat): f"Player {seat}" for seat in range(1, MOST_PLAYERS + 1)
}


class Input:
    """An input of Settle it is shared by name, so that cards stay when the question changes."""

    def __init__(self, name: str, field: Field) -> None:
        self.name, self.label, self.is_rare = name, field.label, field.is_rare
        self.is_flag, self.is_number = isinstance(field, Flag), isinstance(field, Whole)
        self.cards = _KINDS_OF_CARD_FIELD.get(type(field), "")
        self.group = "hand" if name == "hands" else "meld"  # Each group of cards is called this.
        self.options = field.options() if isinstance(field, OneOf) else {}
        # A link that leaves the input out means this value, or the first option if this is empty.
        self.unsaid = ""
        if isinstance(field, Seat):
            self.options, self.unsaid = _SEATS, "1"
        self.ops: list[str] = []
        self.needed_by: list[str] = []

    def games_with(self, option: str) -> str | None:
        """Return the games in which an option can arise, if a question needs no other input."""
        if not self.needed_by:
            return None
        return " ".join(games_side_by_side({"op": self.needed_by[0], self.name: option}))


def inputs() -> list[Input]:
    """List the inputs of Settle it, in an order that suits every question."""
    found: dict[str, Input] = {}
    order: TopologicalSorter[str] = TopologicalSorter()
    for op, own in questions().items():
        for name, declared in own.items():
            found.setdefault(name, Input(name, declared.field)).ops.append(op)
            if declared.is_required:
                found[name].needed_by.append(op)
            order.add(name)
        for earlier, later in pairwise(own):
            order.add(later, earlier)
    return [found[name] for name in order.static_order()]


def _demos(page: Page) -> Iterator[dict[str, object]]:
    first_of_each_game: dict[str, RuleSet] = {}
    for rules in page.contents.by_slug.values():
        first_of_each_game.setdefault(rules.game.name, rules)
    for rules in first_of_each_game.values():
        record = demo_record(rules)
        ruling = referee(page.oracle, RefereeRequest(record, frames=True, explain=False))
        yield {"rules": rules, "record": record, "frames": frames(rules, referee_reply(ruling))}


def _first_steps(page: Page) -> dict[str, list[learn.DrawnStep]]:
    """Draw each game in brief and its first lesson, which then need not wait for the engine."""
    return {
        rules.name: [
            learn.answer(page.oracle, page.render, {"rules": rules.name, "step": step})
            for step in (learn.BRIEF, lessons_of(rules)[0].id)
        ]
        for rules in page.contents.every_rule_set
    }


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals |= {
    "suits": dict(zip(SUITS, SUIT_WORDS, strict=True)),
    "ranks": RANKS,
    "card": card,
    "questions": {op: each.label for op, each in operations().items()},
    "games_of": games_of,
    "raw": RAW,
    "topics": {game: topics(game) for game in map(game_named, index())},
    "names_cards": NAMES_CARDS,
    "longest_question": LONGEST_QUESTION,
    "inputs": inputs(),
    "seats_in_practice": range(2, 6),  # No more fit on a phone.
    "largest_sheet": lines.LARGEST_FILE,
    "largest_rule_file": document.LARGEST_FILE,
    "demos_for": _demos,
    "first_steps": _first_steps,
}


def tool(name: str, page: Page) -> Html:
    template = _TEMPLATES.get_template(f"{name}.html")
    return Html(template.render(tool=name, page=page, rule_sets=page.contents.every_rule_set))


def question_box(page: Page) -> Html:
    template = _TEMPLATES.get_template("question-box.html")
    return Html(template.render(root=page.root, rule_sets=page.contents.every_rule_set))
