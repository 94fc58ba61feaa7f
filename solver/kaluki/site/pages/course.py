"""Questions for the solver that a page asks. Each is answered as the book is built."""

from collections.abc import Mapping

from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Html
from kaluki.site.live.question_form import MARK, Asked, exercise_form, question_form, solver_box
from kaluki.site.pages.page import Page
from kaluki.site.solver.answers import answer
from kaluki.site.solver.marking import RIGHT, WRONG

OPTIONS = ("rules", "scope", "given", "other", "least", "most", "changes", "limit")


def _asked(kind: str, rules: RuleSet, formula: str, options: Mapping[str, str]) -> Asked:
    fields = {name: text for name, text in options.items() if name in Asked._fields}
    return Asked(**{**fields, "kind": kind, "rules": rules.name, "formula": formula})


def ask(page: Page, rules: RuleSet, kind: str, formula: str, options: Mapping[str, str]) -> Html:
    """`expect` lists what the text around it says of the answer, with semicolons between."""
    asked = _asked(kind, rules, formula, options)
    html, gist = answer(asked, page)
    for expected in map(str.strip, options["expect"].split(";")):
        if expected not in gist:
            raise ValueError(f"the page expects `{expected}`, but the solver gives {gist}")
    return solver_box(question_form(asked, rules, page.root), answer=html)


def exercise(page: Page, rules: RuleSet, start: str, options: Mapping[str, str]) -> Html:
    """The reader starts from a wrong formula. Another, `also`, shows that the marking is fair."""
    asked = _asked(MARK, rules, start, options)
    for formula, expected in {start: WRONG, options["also"]: RIGHT}.items():
        if answer(asked._replace(formula=formula), page).gist != [expected]:
            raise ValueError(f"`{formula}` should be marked {expected}")
    return solver_box(exercise_form(asked, rules, page.root))
