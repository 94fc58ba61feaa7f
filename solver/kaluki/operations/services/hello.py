"""The `hello` operation lets the oracle introduce itself as an adapter does."""

from dataclasses import dataclass
from typing import TypedDict

from kaluki.operations.context import Context
from kaluki.operations.operation import Service
from kaluki.operations.registry import CHECKABLE, GAME_OPS
from kaluki.operations.replies import Count

PROTOCOL = 1


@dataclass
class HelloRequest:
    pass


class HelloReply(TypedDict):
    protocol: Count
    ops: list[str]
    order: str
    jokers: str
    moment: bool
    players: bool


def hello(context: Context, request: HelloRequest) -> HelloReply:
    ops = [*CHECKABLE, *GAME_OPS]
    return {
        "protocol": PROTOCOL,
        "ops": ops,
        "order": "any",
        "jokers": "inferred",
        "moment": True,
        "players": True,
    }


SERVICE = Service(HelloRequest, (HelloReply,), hello)
