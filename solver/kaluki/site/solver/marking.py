"""Mark an exercise. Any formula is right that picks out the same cases as the model answer."""

import ast
from typing import TypedDict

from kaluki.errors import InputError, at, quote
from kaluki.formulas.nodes import Node, simplified
from kaluki.proofs.questions.inquiry import Example, Inquiry
from kaluki.proofs.questions.question import Question
from kaluki.proofs.spaces import situation
from kaluki.rulesets.graph import LEGAL
from kaluki.site.live.markup import join
from kaluki.site.solver.posed import Posed, SolverAnswer

RIGHT, WRONG = "right", "wrong"
_TOO_WIDE = "Your formula is true of this case, and should not be."
_TOO_NARROW = "Your formula should be true of this case, and is not."


class _Mistake(TypedDict):
    is_too_wide: bool  # The formula is true of a case that the model answer leaves out.
    example: Example


def mark(posed: Posed) -> SolverAnswer:
    asked = posed.asked
    with at("your formula"):
        theirs = posed.rules.formula(posed.formula, posed.scope, other=posed.other)
    _refuse_names(posed.formula, asked.without.split())
    posed.progress("marking")
    if mistake := posed.solved(lambda: _mistake_in(theirs, posed)):
        words, example = _TOO_WIDE if mistake["is_too_wide"] else _TOO_NARROW, mistake["example"]
        case = posed.case(example.get("request"), example.get("facts"))
        return SolverAnswer(join([posed.verdict(False, "Not yet.", words), case.html]), [WRONG])
    bounds = situation(posed.scope, posed.rule_sets).bounds
    among = f"where `{asked.given}`" if asked.given else "that is legal"
    among = "" if asked.given == "true" else f" {among}"
    searched = f"It agrees with our answer on every case{among}, out of {bounds}."
    return SolverAnswer(posed.verdict(True, "Right.", searched), [RIGHT])


def _mistake_in(theirs: Node, posed: Posed) -> _Mistake | None:
    asked, rules, other, scope = posed.asked, posed.rules, posed.other, posed.scope
    model, given = (
        rules.formula(t, scope, other=other) for t in (asked.model, asked.given or LEGAL)
    )
    inquiry = Inquiry(scope, posed.rule_sets)
    for is_too_wide, holds, fails in ((True, theirs, model), (False, model, theirs)):
        sought = simplified("and", holds, simplified("not", fails))
        question = Question(scope, rules, other, given, sought)
        if inquiry.find(question.case(inquiry)):
            example = inquiry.example(question.case(inquiry), about=(given, sought))
            return {"is_too_wide": is_too_wide, "example": example}
    return None


def _refuse_names(formula: str, names: list[str]) -> None:
    for part in ast.walk(ast.parse(formula, mode="eval")):
        if isinstance(part, ast.Name) and part.id in names:
            raise InputError(f"{quote(part.id)} would give the answer away", "Try without it.")
