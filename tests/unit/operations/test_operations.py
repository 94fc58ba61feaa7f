"""Test what is derived from an operation's one declaration."""

from dataclasses import dataclass
from typing import Annotated

import pytest
from jsonschema import Draft202012Validator

from helpers import CASES
from kaluki.errors import InputError
from kaluki.operations.fields import Flag
from kaluki.operations.json_schema import schema_of
from kaluki.operations.registry import RULINGS, operation, operation_under
from kaluki.operations.requests import Reader
from kaluki.operations.rummy.meld import MeldRequest
from kaluki.protocol.oracle import Oracle
from kaluki.protocol.schemas import SCHEMAS
from kaluki.rulesets.library import load
from kaluki.site.live.links import link_to, read_link
from kaluki.site.live.settle_form import questions, request_of
from kaluki.site.pages.tool_pages import inputs

RULING_REQUESTS = [case["request"] for case in CASES if case["request"]["op"] in RULINGS]


def test_a_new_field_needs_only_its_declaration(monkeypatch, request):
    @dataclass
    class Wider(MeldRequest):
        loud: Annotated[bool, Flag("Say it loudly")] = False

    monkeypatch.setattr(operation("rummy", "meld"), "reader", Reader(Wider))
    questions.cache_clear()
    request.addfinalizer(questions.cache_clear)
    asked = {"op": "meld", "cards": "5H 6H 7H", "loud": True}
    assert Oracle().ask({**asked, "rules": "classic"})["legal"]
    assert Draft202012Validator(SCHEMAS["request"]()).is_valid(asked)
    assert request_of(read_link(link_to(asked)).typed) == asked
    assert "Say it loudly" in [each.label for each in inputs()]


def test_a_reply_has_just_the_fields_of_its_type():
    for request in RULING_REQUESTS:
        reply = Oracle().ask({**request, "explain": False})
        schema = schema_of(operation_under(load(request["rules"]), request["op"]).reply_type)
        Draft202012Validator({**schema, "additionalProperties": False}).validate(reply)


def test_a_link_asks_what_its_request_did():
    for request in RULING_REQUESTS:
        naming = {"rules": request["rules"], "with": request.get("with", {}), "explain": False}
        asked = {key: value for key, value in request.items() if key not in naming}
        linked = request_of(read_link(link_to(asked)).typed)
        assert Oracle().ask({**linked, **naming}) == Oracle().ask({**asked, **naming}), request


def test_the_inputs_of_links_of_format_1_are_all_still_there():
    stored = {
        "meld": "cards ordered",
        "opening": "melds ordered deal",
        "layoff": "meld cards own",
        "swap": "meld cards own",
        "best": "hand opened table mine took deal",
        "turn": "hand moves opened table mine took deal",
        "penalty": "cards",
        "poker": "hands",
        "stops": "hands leads after leader",
        "raw": "request",
    }
    assert all(set(names.split()) <= set(questions()[op]) for op, names in stored.items())


def test_a_move_that_cannot_be_read_is_an_error_only_once_reached():
    request = {"op": "turn", "rules": "classic", "hand": "5H 6H 7H 2C", "opened": True}
    assert Oracle().ask({**request, "moves": ["meld 5H 6H 2C", {"move": 5}]})["at"] == 0
    with pytest.raises(InputError, match="move 2: `move` must be text"):
        Oracle().ask({**request, "moves": ["meld 5H 6H 7H", {"move": 5}]})
