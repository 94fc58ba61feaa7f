"""Answer the questions that a page puts to the solver, as the book is built."""

from collections.abc import Iterable, Mapping

from kaluki.proofs.store.cache import remembered
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import question_form as form
from kaluki.site.live.markup import Html
from kaluki.site.live.question_form import MARK, TypedQuestion
from kaluki.site.pages.page import Page
from kaluki.site.solver.answers import answer
from kaluki.site.solver.marking import RIGHT, WRONG

_OPTIONS = ("rules", "scope", "given", "other", "least", "most", "changes", "limit")
ASK_OPTIONS, EXERCISE_OPTIONS = (*_OPTIONS, "expect"), (*_OPTIONS, "model", "also", "without")


def asked_for(kind: str, lines: Iterable[str], options: Mapping[str, str]) -> TypedQuestion:
    fields = {name: text for name, text in options.items() if name in TypedQuestion._fields}
    return TypedQuestion(**{**fields, "kind": kind, "formula": " ".join(lines)})


def attempts_at(lines: Iterable[str], options: Mapping[str, str]) -> list[TypedQuestion]:
    """Return an exercise's wrong formula and its `also`, each as a question to be marked."""
    return [asked_for(MARK, formula, options) for formula in (lines, [options["also"]])]


def ask(page: Page, rules: RuleSet, asked: TypedQuestion, expectations: str) -> Html:
    """Draw a question and its answer. Fail unless it has each of the `;`-separated expectations."""
    html, gist = answer(asked, page, solve=remembered)
    for expected in map(str.strip, expectations.split(";")):
        if expected not in gist:
            raise ValueError(f"the page expects `{expected}`, but the solver gives {gist}")
    return form.solver_box(form.question_form(asked, rules, page.root), answer=html)


def exercise(page: Page, rules: RuleSet, wrong: TypedQuestion, right: TypedQuestion) -> Html:
    """Draw an exercise that starts from the wrong formula. Fail if either formula is mismarked."""
    for asked, expected in ((wrong, WRONG), (right, RIGHT)):
        if answer(asked, page, solve=remembered).gist != [expected]:
            raise ValueError(f"`{asked.formula}` should be marked {expected}")
    return form.solver_box(form.exercise_form(wrong, rules, page.root))
