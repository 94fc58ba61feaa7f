"""Replay a pasted record."""

from kaluki.oracle import Oracle
from kaluki.oracle.operation import Reply
from kaluki.site.live import tables
from kaluki.site.live.rulings import Painter


def answer(oracle: Oracle, paint: Painter, message: Reply) -> Reply:
    chosen = {"rules": message["rules"]} if message.get("rules") else {}
    reply = oracle.ask({"op": "referee", "record": message["record"], "frames": True, **chosen})
    frames = tables.frames(oracle.find(reply["rules"]), reply)
    return {"html": paint.reply(reply["rules"], reply, named=True), "frames": frames}
