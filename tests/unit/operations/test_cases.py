"""Test the case file and the schemas."""

import pytest
from jsonschema import Draft202012Validator

from helpers import CASES, FACT_CASES, fact_holds, observed
from kaluki.protocol.oracle import Oracle
from kaluki.protocol.schemas import SCHEMAS
from kaluki.rulesets.library import load

VALIDATORS = {name: Draft202012Validator(make()) for name, make in SCHEMAS.items()}


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    assert observed(Oracle(), case) == case["expect"]


@pytest.mark.parametrize("case", FACT_CASES, ids=[case["name"] for case in FACT_CASES])
def test_fact(case):
    rules = load(case["request"]["rules"])
    assert fact_holds(rules, case)


@pytest.mark.parametrize(
    ("name", "document"),
    [
        ("request", {"op": "meld"}),
        ("request", {"op": "meld", "cards": ["5H"], "orderd": True}),
        ("reply", {"legal": "yes"}),
        ("reply", {"result": ["1H"]}),
        ("rules", {"format": 1, "extends": "classic", "opening": {"count": "all"}}),
    ],
)
def test_the_schemas_refuse_what_is_wrong(name, document):
    assert not VALIDATORS[name].is_valid(document)
