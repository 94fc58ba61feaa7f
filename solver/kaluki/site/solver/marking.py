"""Mark an exercise. Any formula is right that picks out the same cases as the model answer."""

import ast

from kaluki.errors import InputError, at, quote
from kaluki.formulas.nodes import simplified
from kaluki.proofs.inquiry import Inquiry
from kaluki.proofs.question import Question
from kaluki.rulesets.graph import LEGAL
from kaluki.site.live.markup import join
from kaluki.site.solver.posed import Answered, Posed

RIGHT, WRONG = "right", "wrong"


def mark(posed: Posed) -> Answered:
    asked, rules, other, scope = posed.asked, posed.rules, posed.other, posed.scope
    with at("your formula"):
        theirs = rules.formula(posed.formula, scope, other=other)
    _refuse_names(posed.formula, asked.without.split())
    model, given = (
        rules.formula(t, scope, other=other) for t in (asked.model, asked.given or LEGAL)
    )
    mistakes = {
        "Your formula is true of this case, and should not be.": (theirs, model),
        "Your formula should be true of this case, and is not.": (model, theirs),
    }
    posed.progress("marking")
    inquiry = Inquiry(scope, [rules, other] if other else [rules])
    for words, (holds, fails) in mistakes.items():
        sought = simplified("and", holds, simplified("not", fails))
        question = Question(scope, rules, other, given, sought)
        if inquiry.find(question.case(inquiry)):
            example = inquiry.example(question.case(inquiry), about=(given, sought))
            case = posed.case(example.get("request"), example.get("facts"))
            return Answered(join([posed.verdict(False, "Not yet.", words), case.html]), [WRONG])
    among = f"where `{asked.given}`" if asked.given else "that is legal"
    among = "" if asked.given == "true" else f" {among}"
    searched = f"It agrees with our answer on every case{among}, out of {inquiry.space.bounds}."
    return Answered(posed.verdict(True, "Right.", searched), [RIGHT])


def _refuse_names(formula: str, names: list[str]) -> None:
    for part in ast.walk(ast.parse(formula, mode="eval")):
        if isinstance(part, ast.Name) and part.id in names:
            raise InputError(f"{quote(part.id)} would give the answer away", "Try without it.")
