"""Mark an exercise. Any formula is right that picks out the same cases as the model answer."""

import ast
from typing import TypedDict

from kaluki.errors import InputError, at, quote
from kaluki.formulas.nodes import Node, simplified
from kaluki.proofs.questions.inquiry import Example, Inquiry
from kaluki.proofs.questions.query import Query
from kaluki.proofs.spaces import space_for
from kaluki.rulesets.facts import LEGAL
from kaluki.site.live.markup import join
from kaluki.site.solver.loaded_question import LoadedQuestion, SolverAnswer

RIGHT, WRONG = "right", "wrong"
_TOO_WIDE = "Your formula is true of this case, and should not be."
_TOO_NARROW = "Your formula should be true of this case, and is not."


class _Counterexample(TypedDict):
    is_too_wide: bool  # The formula is true of a case that the model answer leaves out.
    example: Example


def mark(loaded: LoadedQuestion) -> SolverAnswer:
    asked = loaded.asked
    with at("your formula"):
        theirs = loaded.rules.formula(loaded.formula, loaded.scope, other=loaded.other)
    _refuse_names(loaded.formula, asked.without.split())
    loaded.progress("marking")
    if found := loaded.solved(lambda: _counterexample(theirs, loaded)):
        words = _TOO_WIDE if found["is_too_wide"] else _TOO_NARROW
        case = loaded.case(found["example"])
        return SolverAnswer(join(loaded.verdict(False, "Not yet.", words), case.html), [WRONG])
    bounds = space_for(loaded.scope, loaded.rule_sets).bounds
    among = f"where `{asked.given}`" if asked.given else "that is legal"
    among = "" if asked.given == "true" else f" {among}"
    searched = f"It agrees with our answer on every case{among}, out of {bounds}."
    return SolverAnswer(loaded.verdict(True, "Right.", searched), [RIGHT])


def _counterexample(theirs: Node, loaded: LoadedQuestion) -> _Counterexample | None:
    asked, rules, other, scope = loaded.asked, loaded.rules, loaded.other, loaded.scope
    model = rules.formula(asked.model, scope, other=other)
    given = rules.formula(asked.given or LEGAL, scope, other=other)
    inquiry = Inquiry(scope, loaded.rule_sets)
    for is_too_wide, holds, fails in ((True, theirs, model), (False, model, theirs)):
        sought = simplified("and", holds, simplified("not", fails))
        query = Query(scope, rules, other, given, sought)
        if inquiry.find(query.is_met(inquiry)):
            example = inquiry.example(query.is_met(inquiry), about=(given, sought))
            return {"is_too_wide": is_too_wide, "example": example}
    return None


def _refuse_names(formula: str, names: list[str]) -> None:
    for part in ast.walk(ast.parse(formula, mode="eval")):
        if isinstance(part, ast.Name) and part.id in names:
            raise InputError(f"{quote(part.id)} would give the answer away", "Try without it.")
