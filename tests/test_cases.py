"""The case file, the schemas, and that every clause is held by a case."""

from dataclasses import replace

import pytest
from jsonschema import Draft202012Validator

from helpers import CASES
from kaluki.oracle import Oracle
from kaluki.oracle.schemas import SCHEMAS
from kaluki.rulesets.evaluate import TRUE
from kaluki.rulesets.game import game_named
from kaluki.rulesets.library import load, shipped_names

VALIDATORS = {name: Draft202012Validator(make()) for name, make in SCHEMAS.items()}
CLAUSES = [
    pytest.param(name, clause, id=f"{name}-{clause.id}")
    for name in ("rummy", "stops")
    for scope in game_named(name).facts
    for clause in game_named(name).scope(scope)[0].values()
]


def observed(oracle, case, **more):
    reply = oracle.answer({**case["request"], **more})
    return {field: reply.get(field, "absent") for field in case["expect"]}


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    assert observed(Oracle(), case) == case["expect"]


def test_real_traffic_fits_the_schemas():
    for case in CASES:
        VALIDATORS["case"].validate(case)
        VALIDATORS["reply"].validate(Oracle().answer(case["request"]))
    VALIDATORS["reply"].validate(Oracle().answer({"op": "nothing"}))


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


@pytest.mark.parametrize(("game", "clause"), CLAUSES)
def test_a_case_notices_when_a_clause_is_broken(game, clause):
    switched_off = {clause.id: clause._replace(node=TRUE)}
    oracle = Oracle(
        {name: replace(load(name), house_clauses=switched_off) for name in shipped_names(game)}
    )

    def notices(case):
        try:
            return observed(oracle, case) != case["expect"]
        except (IndexError, KeyError, ValueError, AssertionError):
            return clause.fixed  # the engine's shapes rest on these

    cases = [case for case in CASES if case["request"]["rules"] in oracle.house]
    likely_first = sorted(cases, key=lambda case: clause.id not in case["expect"].get("broken", ()))
    assert any(map(notices, likely_first))
