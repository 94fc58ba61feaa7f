"""Settle it."""

from typing import TypedDict

from kaluki.errors import InputError, Undecided
from kaluki.oracle import Oracle
from kaluki.oracle.fields import Json
from kaluki.oracle.services.sides import SidesRequest, sides
from kaluki.rulesets.settings import read_change
from kaluki.site.live import own_rules
from kaluki.site.live.form import RAW, Typed, operations, request_of
from kaluki.site.live.links import Link, read_link, write_link
from kaluki.site.live.markup import Html, button, join, tag
from kaluki.site.live.own_rules import Own
from kaluki.site.live.rulings import Renderer, asked, problem


class Form(TypedDict):
    typed: Typed
    rules: str
    changes: list[str]
    guest: Own | None  # the rules that the link carries


class Settled(TypedDict):
    html: Html
    link: str
    brief: bool  # the doubts are still to be asked for


def open_link(oracle: Oracle, render: Renderer, message: Json) -> dict[str, Form]:
    typed, rules, changes, house = read_link(message["link"])
    guest = own_rules.unpacked(house) if house else None
    if guest and rules.startswith(own_rules.PREFIX):
        rules = guest.name
    name = oracle.find(rules).name if rules else ""
    shown = own_rules.describe(guest) if guest else None
    return {"form": {"typed": typed, "rules": name, "changes": list(changes), "guest": shown}}


def answer(oracle: Oracle, render: Renderer, message: Json) -> Settled:
    """Where the doubts take many more searches, the verdicts go out ahead of them.

    Side by side, the rules that `own` names join the book's.
    """
    link = Link(message["typed"], message["rules"], message["changes"])
    name = link.rules or message.get("own")
    if name and (text := own_rules.carried(own := oracle.find(name))):
        link = link._replace(house=own_rules.packed(text))
        oracle = Oracle({own.name: own, **oracle.house}, loader=oracle.find)
    operation = operations().get(link.typed["op"])
    brief = bool(operation and operation.is_slow_to_explain and not message.get("in_full"))
    chips = [button(f"{change} ✕", "unchange", change, "small") for change in link.changes]
    changed = tag("p.changes", "Changed rules: ", chips) if chips else None
    try:
        ruled = _ruled(oracle, render, link, brief)
    except (InputError, Undecided) as error:
        ruled = problem(str(error))
    return {"html": join([changed, ruled]), "link": write_link(link), "brief": brief}


def _ruled(oracle: Oracle, render: Renderer, link: Link, brief: bool) -> Html:
    request = request_of(link.typed)
    if request is None:
        return tag("p.rule", "Tap or type the cards, and the ruling shows here.")
    rule_sets, changes = [link.rules] if link.rules else [], dict(map(read_change, link.changes))
    groups = sides(oracle, SidesRequest(request, rule_sets, changes, explain=not brief))["groups"]
    first = oracle.find(groups[0]["rule_sets"][0])
    return join([None if link.typed["op"] == RAW else asked(first, request), render.groups(groups)])
