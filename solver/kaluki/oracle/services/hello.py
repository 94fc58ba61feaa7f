"""`hello`: the oracle answers as an adapter does."""

from dataclasses import dataclass
from typing import TypedDict

from kaluki.oracle.dispatch import PROTOCOL, Oracle
from kaluki.oracle.operation import Service
from kaluki.oracle.registry import CHECKABLE, GAME_OPS
from kaluki.oracle.replies import Count


@dataclass
class HelloRequest:
    pass


class HelloReply(TypedDict):
    protocol: Count
    ops: list[str]
    order: str
    jokers: str
    moment: bool


def hello(oracle: Oracle, request: HelloRequest) -> HelloReply:
    return {
        "protocol": PROTOCOL,
        "ops": [*CHECKABLE, *GAME_OPS],
        "order": "any",
        "jokers": "inferred",
        "moment": True,
    }


SERVICE = Service(HelloRequest, (HelloReply,), hello)
