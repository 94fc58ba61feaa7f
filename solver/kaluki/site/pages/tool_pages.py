"""Draw the tools as they are before any script runs. The markup is in `templates/`."""

from collections.abc import Mapping
from graphlib import TopologicalSorter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kaluki.cards import RANKS, SUIT_WORDS, SUITS
from kaluki.formats import lines
from kaluki.operations.fields import CardGroups, CardList, Field, Flag, OneCard, OneOf, Whole
from kaluki.operations.rummy.position import OwnMelds
from kaluki.rulesets.document import LARGEST_FILE
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import positions
from kaluki.site.live.markup import Html, card, suit_symbol
from kaluki.site.live.settle_form import RAW, operations, questions
from kaluki.site.pages.drills import drills_for
from kaluki.site.pages.page import Page

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals |= {
    "suits": [(suit, suit_symbol(i), SUIT_WORDS[i]) for i, suit in enumerate(SUITS)],
    "ranks": RANKS,
    "card": card,
}
_KINDS_OF_CARD_FIELD = {CardList: "list", CardGroups: "groups", OwnMelds: "groups", OneCard: "one"}
_SEATS_IN_PRACTICE = range(2, 6)  # No more fit on a phone.


class Input(NamedTuple):
    """An input of Settle it is shared by name, so that cards stay when the question changes."""

    name: str
    label: str
    ops: list[str]
    is_flag: bool
    is_number: bool
    cards: str  # This is `list`, `groups` or `one` if it takes cards, and otherwise empty.
    group: str  # This is what each group of cards is called.
    is_rare: bool
    options: Mapping[str, str]  # Only a list to choose from has options.


def _input(name: str, field: Field) -> Input:
    return Input(
        name,
        field.label,
        ops=[],
        is_flag=isinstance(field, Flag),
        is_number=isinstance(field, Whole),
        cards=_KINDS_OF_CARD_FIELD.get(type(field), ""),
        group="hand" if name == "hands" else "meld",
        is_rare=field.is_rare,
        options=field.options() if isinstance(field, OneOf) else {},
    )


def inputs() -> list[Input]:
    """List the inputs of Settle it, in an order that suits every question."""
    found: dict[str, Input] = {}
    order: TopologicalSorter[str] = TopologicalSorter()
    for op, own in questions().items():
        for name, declared in own.items():
            new = _input(name, declared.field)
            found.setdefault(name, new).ops.append(op)
            order.add(name)
        for earlier, later in pairwise(own):
            order.add(later, earlier)
    return [found[name] for name in order.static_order()]


def _tool(page: Page, name: str, **values: object) -> Html:
    template = _TEMPLATES.get_template(f"{name}.html")
    return Html(template.render(tool=name, rule_sets=page.contents.every_rule_set, **values))


def settle(page: Page) -> Html:
    labels = {op: each.label for op, each in operations().items()}
    return _tool(page, "settle", questions=labels, raw=RAW, inputs=inputs())


def practice(page: Page) -> Html:
    return _tool(page, "practice", players=_SEATS_IN_PRACTICE)


def scores(page: Page) -> Html:
    return _tool(page, "scores", largest_file=lines.LARGEST_FILE)


def interview(page: Page) -> Html:
    return _tool(page, "interview")


def house(page: Page) -> Html:
    games = [rules for rules in page.contents.every_rule_set if rules is not page.contents.house]
    return _tool(page, "house", games=games, largest_file=LARGEST_FILE)


def replay(page: Page) -> Html:
    first_of_each_game: dict[str, RuleSet] = {}
    for rules in page.contents.by_slug.values():
        first_of_each_game.setdefault(rules.game.name, rules)
    demos = []
    for rules in first_of_each_game.values():
        record, refereed = page.demo(rules)
        demos.append(
            {"rules": rules, "record": record, "frames": positions.frames(rules, refereed)}
        )
    return _tool(page, "replay", demos=demos)


def drills(page: Page) -> Html:
    return _tool(page, "drills", drills_for=lambda rules: drills_for(page, rules))
