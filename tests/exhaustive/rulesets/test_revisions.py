"""Lists of known failures name cases that were drawn before a rule set was corrected."""

from kaluki.crosscheck.cases.build import plan_for
from kaluki.crosscheck.cases.style import Style
from kaluki.rulesets.library import load
from kaluki.rulesets.revisions import as_of


def test_cases_that_were_drawn_before_a_correction_keep_their_ids():
    rules, style = load("tripoley"), Style(ops=("stops",))
    then, now = (
        {case.id for case in plan_for(r, style).cases if case.name == "near the edge"}
        for r in (as_of(rules, 1), rules)
    )
    assert then < now
