"""Answer and word a request that is shown as an example: a ruling, or a short record."""

from kaluki.formats.header import Overrides, read_document
from kaluki.games.mistake_handler import FAULTY_PACK, MISDEAL
from kaluki.operations.context import Context
from kaluki.operations.explaining.answers import bare_reply, full_answer
from kaluki.operations.fields import Json
from kaluki.operations.registry import RULINGS, operation_under
from kaluki.operations.replies import Answer
from kaluki.operations.services.referee import RefereeRequest, referee, referee_reply
from kaluki.rulesets.ruleset import RuleSet


def example_answer(rules: RuleSet, request: Json) -> Answer[Json]:
    if request["op"] in RULINGS:
        return full_answer(rules, request)
    refereed = RefereeRequest(record=request["record"], rules=rules.name, explain=False)
    found = referee(Context({rules.name: rules}), refereed)
    return Answer(referee_reply(found), found.explanation)


def example_reply(rules: RuleSet, request: Json) -> Json:
    """Return the reply without its words, which is quicker."""
    if request["op"] in RULINGS:
        return bare_reply(rules, request)
    return example_answer(rules, request).reply


def why_impossible(rules: RuleSet, request: Json) -> str:
    """Say why an example's scores or its deal cannot be, or return "" if they can."""
    if request["op"] == "score":
        return " ".join(each["reason"] for each in bare_reply(rules, request).get("impossible", ()))
    if request["op"] != "referee":
        return ""
    faults = example_reply(rules, request)["faults"]
    return " ".join(
        f"It has a {each['what']}." for each in faults if each["what"] in (MISDEAL, FAULTY_PACK)
    )


def example_outcome(rules: RuleSet, request: Json, reply: Json) -> dict[str, object]:
    if request["op"] in RULINGS:
        return operation_under(rules, request["op"]).outcome_in(reply)
    return {"legal": reply["legal"]}


def question_lines(rules: RuleSet, request: Json) -> list[str]:
    if request["op"] in RULINGS:
        operation = operation_under(rules, request["op"])
        return operation.question(operation.reader.read(request))
    _, (_deal, *moves) = read_document(
        request["record"], "record", Context().find, Overrides(rules)
    )
    return ["; ".join(line.text for line in moves) + "."]


def question(rules: RuleSet, request: Json) -> str:
    """Return a request in plain words.

    >>> from kaluki.rulesets.library import load, shipped_names
    >>> question(load(shipped_names()[0]), {"op": "layoff", "meld": "5h 6h 7h", "cards": ["8H"]})
    'Add 8H to 5H 6H 7H?'
    """
    return " ".join(question_lines(rules, request))
