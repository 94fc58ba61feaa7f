"""The score keeper."""

from contextlib import suppress
from typing import TypedDict

from kaluki.errors import InputError
from kaluki.oracle import Oracle
from kaluki.oracle.export import as_csv
from kaluki.oracle.fields import Json
from kaluki.oracle.scores import Totals
from kaluki.oracle.services.sheet import SERVICE, add_up
from kaluki.records.header import rules_named_in, with_rules_named
from kaluki.site.live import tables
from kaluki.site.live.markup import Html, button, join, tag
from kaluki.site.live.rulings import Renderer


class Scored(TypedDict):
    html: Html
    entry: Html | None  # the form for the next hand, until the match is over
    accounts: Html
    sheet: str
    csv: str
    entries: int
    rules: str


def rules_to_choose(oracle: Oracle, render: Renderer, message: Json) -> dict[str, Html]:
    """For a saved sheet whose rules this book lacks, as when their file has been renamed."""
    name = rules_named_in(message["sheet"])
    with suppress(InputError):
        oracle.find(name)
        return {}
    choices = [
        button(oracle.find(each).title, "rename", with_rules_named(message["sheet"], each))
        for each in oracle.names("rummy")
    ]
    question = (
        f"Your saved scores were kept under the rules “{name}”, "
        "which this book does not have by that name. Which are they?"
    )
    return {"html": join([tag("p", question), tag("p.actions", choices)])} if name else {}


def answer(oracle: Oracle, render: Renderer, message: Json) -> Scored:
    sheet = add_up(oracle, SERVICE.reader.read({"op": "sheet", **message}))
    totals = sheet.totals
    offers = (
        [
            button(f"{name} buys in", "line", f"buy-in: {name}"),
            button(f"{name} stays out", "line", f"retire: {name}", "quiet"),
        ]
        for name in (totals.players[seat] for seat in totals.may_buy_in)
    )
    table = tables.scores(totals) if totals.rows else None
    accounts = sheet.explanation._replace(
        summary="The accounts", is_yes=None if totals.is_sound else False
    )
    return {
        "html": join(
            [
                table,
                [
                    tag("p.problem", flag.reason)
                    for flag in totals.flags
                    if flag.row == len(totals.rows) - 1
                ],
                tag("p.verdict", sheet.explanation.summary),
                tag("p.actions", offers),
            ]
        ),
        "entry": None if totals.winners else _entry_form(totals),
        "accounts": render.explanation(sheet.rules.name, accounts),
        "sheet": sheet.text,
        "csv": as_csv(totals),
        "entries": len(totals.rows),
        "rules": sheet.rules.name,
    }


def _entry_form(totals: Totals) -> Html:
    hint = "Mark who went out. For each of the others, enter the points or the cards left."
    still_in = (
        (seat, name)
        for seat, name in enumerate(totals.players)
        if seat not in (*totals.out, *totals.away)
    )
    lines = (_entry(seat, name) for seat, name in still_in)
    submit = tag("p.actions", tag("button", "Add the hand", type="submit"))
    return join([tag("p.rule", hint), lines, submit])


def _entry(seat: int, name: str) -> Html:
    field = tag("input", name=f"seat-{seat}", autocomplete="off", autocapitalize="characters")
    marks = (
        button(
            word.capitalize(),
            "mark",
            word,
            "small.quiet",
            data_seat=seat,
            aria_label=f"{name}: {word}",
        )
        for word in ("out", "kaluki")
    )
    return tag("div.entry", tag("label", name, field), marks)
