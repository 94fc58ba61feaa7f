"""Run and draw the worked examples that pages ask for, as the book is built."""

import json
from collections.abc import Mapping

from kaluki.errors import InputError, quote
from kaluki.operations.fields import Json
from kaluki.operations.services.sides import SidesRequest, sides
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import read_change
from kaluki.site.live.markup import Html, row, tag
from kaluki.site.live.positions import board_of
from kaluki.site.live.settle_form import questions, request_of
from kaluki.site.pages.page import Page

OPTIONS = ("rules", "with", "expect", "brief")  # An example's other options are its inputs.


def ruling(page: Page, rules: RuleSet | None, op: str, options: Mapping[str, str]) -> Html:
    """Draw an example's ruling under these rules, or under all side by side if `rules` is None."""
    if op not in questions():
        raise InputError(f"{quote(op)} is not a question")
    typed = {name: text for name, text in options.items() if name not in OPTIONS}
    for name in typed.keys() - questions()[op].keys():
        raise InputError(f"{quote(name)} is not an option of `{op}`")
    request = request_of({"op": op, **typed})
    if request is None:
        raise InputError(f"this `{op}` example lacks a needed option")
    changes = dict([read_change(options["with"])]) if options.get("with") else {}
    answered = sides(page.oracle, SidesRequest(request, [rules.name] if rules else [], changes))
    _check(options.get("expect", ""), answered["replies"])
    for name in answered["replies"]:
        page.check(page.oracle.rules_for(name, changes), request)
    first = page.oracle.rules_for(next(iter(answered["replies"])), changes)
    if rules and "brief" in options:
        return page.figure(first, request, page.render.briefly(*answered["groups"]), is_brief=True)
    answer = page.render.groups(answered["groups"], named=not rules)
    return page.figure(first, request, answer, is_for_all=not rules)


def _check(expectations: str, replies: Mapping[str, Json]) -> None:
    """Fail unless each expectation holds, such as `legal=false` or `classic value=20`."""
    for expectation in filter(None, expectations.split(";")):
        name, _, claim = expectation.strip().rpartition(" ")
        field, wanted = read_change(claim)
        (reply,) = [replies[name]] if name else replies.values()
        if reply.get(field) != wanted:
            stated, found = expectation.strip(), json.dumps(reply.get(field))
            raise ValueError(f"the example states {stated}, but the engine gives {found}")


def board(page: Page, rules: RuleSet) -> Html:
    return board_of(rules)


def hero(page: Page, *cards: str) -> Html:
    return tag("div.hero", row(cards))
