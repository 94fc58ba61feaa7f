"""Replay a pasted record."""

from typing import TypedDict

from kaluki.oracle import Oracle
from kaluki.oracle.fields import Json
from kaluki.oracle.services.referee import RefereeRequest, referee
from kaluki.site.live import tables
from kaluki.site.live.markup import Html, join
from kaluki.site.live.rulings import Renderer


class Replayed(TypedDict):
    html: Html
    frames: list[Html]
    legal: bool


def answer(oracle: Oracle, render: Renderer, message: Json) -> Replayed:
    rules, go_on = message["rules"] or None, bool(message.get("go_on"))
    request = RefereeRequest(message["record"], frames=True, rules=rules, go_on=go_on)
    reply, explanation, faults = referee(oracle, request)
    told = [render.explanation(reply["rules"], fault) for fault in faults]
    return {
        "html": join([render.explanation(reply["rules"], explanation, named=True), told]),
        "frames": tables.frames(oracle.find(reply["rules"]), reply),
        "legal": reply["legal"],
    }
