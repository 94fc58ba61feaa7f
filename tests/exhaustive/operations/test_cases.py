"""Every case, and every reply to it, fits the schemas."""

from jsonschema import Draft202012Validator

from helpers import CASES
from kaluki.protocol.oracle import Oracle
from kaluki.protocol.schemas import SCHEMAS

VALIDATORS = {name: Draft202012Validator(make()) for name, make in SCHEMAS.items()}


def test_real_traffic_fits_the_schemas():
    for case in CASES:
        VALIDATORS["case"].validate(case)
        VALIDATORS["reply"].validate(Oracle().answer(case["request"]))
    VALIDATORS["reply"].validate(Oracle().answer({"op": "nothing"}))
