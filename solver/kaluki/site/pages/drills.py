"""Choose drills from Z3's edge cases."""

from collections.abc import Iterator
from typing import NamedTuple

from kaluki.errors import InputError
from kaluki.protocol.examples import question
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.figures import answer_to
from kaluki.site.live.markup import Html
from kaluki.site.live.rulings import asked
from kaluki.site.pages.page import Page

_DRILLED = ("meld", "opening", "layoff", "swap", "stops")
_ONE_RANK_IN = 5  # Of cases that differ only in a rank, one in this many is a drill.


class Drill(NamedTuple):
    question: Html
    ruling: Html
    answer: str
    is_number: bool  # It asks what a meld is worth, and not whether a play is legal.


def drills_for(page: Page, rules: RuleSet) -> Iterator[Drill]:
    seen: set[str] = set()
    # A relative borrows the cases of its game's first rule set, which spares the build a search.
    is_relative = rules.name in page.contents.relatives
    lender = page.contents.baseline(rules) if is_relative else None
    for finding in page.contents.edges(lender or rules):
        for case in finding.cases:
            request = case["request"]
            is_about_legality = request["op"] in _DRILLED and case["broken_field"] == "broken"
            if not is_about_legality or question(rules, request) in seen:
                continue
            is_left_out = finding.is_one_of_each_rank and len(seen) % _ONE_RANK_IN
            seen.add(question(rules, request))
            if is_left_out:
                continue
            try:
                reply, explanation = answer_to(rules, request)
            except InputError:
                if lender:
                    continue  # Its table holds a meld that these rules do not allow.
                raise
            if explanation.by_players:
                continue  # It has no one answer.
            has_value = request["op"] == "meld" and reply["legal"] and not finding.clause
            is_number = has_value and rules.matters("opening.points")
            verdict = "Legal" if reply["legal"] else "Not legal"
            yield Drill(
                question=asked(rules, request),
                ruling=page.render.explanation(rules.name, explanation),
                answer=str(reply["value"]) if is_number else verdict,
                is_number=is_number,
            )
