"""Replay a pasted record."""

from typing import TypedDict

from kaluki.errors import InputError
from kaluki.formats.header import MissingHeading
from kaluki.operations.fields import Json
from kaluki.operations.services.referee import RefereeRequest, open_document, referee, referee_reply
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.packing import PREFIX
from kaluki.site.live import own_rules, positions
from kaluki.site.live.changes import change_chips, changes_to, read_switched_reading
from kaluki.site.live.controls import chip, chip_list
from kaluki.site.live.markup import Html, join
from kaluki.site.live.problems import Refused, in_plain_words, problem
from kaluki.site.live.rulings import Renderer


class DrawnReplay(TypedDict):
    html: Html
    frames: list[Html]
    legal: bool | None
    rules: str
    title: str


def answer(oracle: Oracle, render: Renderer, message: Json) -> DrawnReplay | Refused:
    """Referee the record and draw its frames. `house` has any rules that a link carries."""
    record, name = message["record"], message["rules"] or None
    if message.get("house"):
        carried = own_rules.unpacked(message["house"]).name
        name = carried if name and name.startswith(PREFIX) else name
    try:
        header, _ = open_document(oracle, record, "record", name, None)
        changes = [read_switched_reading(text) for text in message.get("changes", ())]
        switched, go_on = changes_to(header.rules, changes), bool(message.get("go_on"))
        request = RefereeRequest(record, frames=True, rules=name, with_=switched, go_on=go_on)
        ruling = referee(oracle, request)
    except InputError as error:
        lacks_rules = isinstance(error, MissingHeading) and error.key == "rules"
        advice = " Or choose the rules from the list." if lacks_rules else ""
        return {"error": problem(in_plain_words(error) + advice), "line": error.line}
    reply, rules = referee_reply(ruling), ruling.rules
    in_the_book = oracle.find(rules.name).changes
    in_the_record = header.rules.changes.keys() - switched.keys() - in_the_book.keys()
    chips = [chip(f"Changed in the record: {rules.sentence(key)}") for key in sorted(in_the_record)]
    render = render.among(header.players)
    html = [
        chip_list([*chips, *change_chips([header.rules], changes)]),
        render.explanation(rules.name, ruling.explanation, named=True),
        [render.explanation(rules.name, fault) for fault in ruling.other_faults],
    ]
    return {
        "html": join(html),
        "frames": positions.frames(rules, reply),
        "legal": reply["legal"],
        "rules": rules.name,
        "title": rules.title,
    }
