"""Draw the parts of the book that show Z3's edge cases."""

from kaluki.proofs.questions.edges import Edge
from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.provenance import describe_clause, origin
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Html, fold, join, tag
from kaluki.site.pages.page import Page
from kaluki.wording import sentence

_VERDICTS = {
    "proved": "Z3 proves that this rule never decides anything by itself.",
    "bounded": "Within its bounds, Z3 finds that this rule decides nothing by itself.",
}


def _cases(page: Page, rules: RuleSet, finding: Edge) -> Html:
    return tag("div.pair", (page.ruled(rules, case["request"]) for case in finding.cases))


def clauses(page: Page, rules: RuleSet, topic: str) -> Html:
    return join(
        _clause(page, rules, rules.clauses[finding.clause], finding)
        for finding in page.contents.edges(rules)
        if finding.clause and finding.topic == topic
    )


def _clause(page: Page, rules: RuleSet, clause: Clause, finding: Edge) -> Html:
    credit = describe_clause(rules, clause)
    anchor = tag("a.anchor", clause.id, href=f"#{clause.id}")
    keys = [key for key in credit["settings"] if rules.is_worth_showing(key)]
    settings = [[" ", tag("a", key, href=f"#setting-{key}")] for key in keys]
    verdict = tag("p", _VERDICTS.get(finding.verdict, ""), " ", finding.why)
    rests_on = tag("p", "Settings:", settings) if settings else None
    return tag(
        "div.clause",
        tag("p.says", credit["says"]),
        tag("p.rule", anchor, " · ", sentence(origin(credit))),
        _cases(page, rules, finding),
        fold("", "The formula", tag("pre", clause.text), verdict, rests_on),
        id=clause.id,
    )


def broken(page: Page, rules: RuleSet, id: str) -> Html:
    """Draw the smallest breach of a clause, and a legal neighbour."""
    findings = (finding for finding in page.contents.edges(rules) if finding.clause == id)
    return join(_cases(page, rules, finding) for finding in findings)
