"""Draw the book's theorems: where each holds, why, and what would make it false."""

from kaluki.proofs.theorems.decisions import DEFAULTS, EVERY_READING
from kaluki.proofs.theorems.prover import ProofJson
from kaluki.proofs.theorems.theorem import theorems_for
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Html, fold, join, prose, tag
from kaluki.site.pages.page import Page
from kaluki.site.solver.answers import why
from kaluki.wording import listed

Proved = tuple[RuleSet, ProofJson]
_STATUS_WORDS = {
    "proved": "Proved for",
    "false": "Not true of",
    "vacuous": "Does not arise in",
    "undecided": "Undecided for",
    "bounded": "True as far as searched for",
}


def theorems(page: Page, game: str) -> Html:
    by_id: dict[str, list[Proved]] = {}
    for rules in page.contents.by_slug.values():
        for proof in page.contents.theorems(rules) if rules.game.name == game else ():
            if proof["status"] != "proved" and rules is not page.contents.house:
                raise ValueError(f"the theorem {proof['id']} is {proof['status']} for {rules.name}")
            by_id.setdefault(proof["id"], []).append((rules.changed(proof["with"]), proof))
    return tag("ul.theorems", (_theorem(page, proofs) for proofs in by_id.values()))


def _theorem(page: Page, proofs: list[Proved]) -> Html:
    first = proofs[0][1]
    standings: dict[str, list[str]] = {}
    reasons: dict[Html, list[str]] = {}
    for rules, proof in proofs:
        standings.setdefault(_standing(proof), []).append(rules.title)
        reasons.setdefault(_reasons(page, rules, proof), []).append(rules.title)
    explained = (
        [tag("p.who", ", ".join(titles)) if len(reasons) > 1 else None, each]
        for each, titles in reasons.items()
    )
    details = [
        _terms(*proofs[0]),
        explained,
        tag("p", "As formulas: which cases are meant, and what is said of them."),
        tag("pre", f"where {first['given']}\n{_quantifier(*proofs[0])} {first['claim']}"),
        tag("p", "These lines in a rule file would make it false:"),
        tag("pre", "\n".join(first["refuted_by"])),
    ]
    return tag(
        "li.clause",
        tag("p.says", first["says"]),
        (tag("p.rule", f"{words} {listed(titles)}.") for words, titles in standings.items()),
        fold("", "Why", details),
        id=first["id"],
    )


def _terms(rules: RuleSet, proof: ProofJson) -> Html | None:
    settings = rules.game.settings
    changes = " ".join(f"{settings[key].asks} {rules.sentence(key)}" for key in proof["with"])
    return tag("p", f"This is with some rules changed. {changes}") if changes else None


def _quantifier(rules: RuleSet, proof: ProofJson) -> str:
    theorem = next(each for each in theorems_for(rules) if each.id == proof["id"])
    return "sometimes" if theorem.example else "always"


def _standing(proof: ProofJson) -> str:
    if proof.get("holds_under") == DEFAULTS:
        return "Proved, under our defaults only, for"
    return _STATUS_WORDS[proof["status"]]


def _reasons(page: Page, rules: RuleSet, proof: ProofJson) -> Html:
    request = proof.get("example", {}).get("request")
    return join(
        why(rules, proof["because"]) if proof["status"] == "proved" else None,
        _reach(page, proof),
        tag("p", f"Searched: {proof['bounds']}.") if proof["status"] == "bounded" else None,
        page.ruled(rules, request) if request else None,
    )


def _reach(page: Page, proof: ProofJson) -> Html | None:
    if settings := proof.get("fails_under"):
        readings = (f"{page.render.titles([each['rules']])}: {each['says']}" for each in settings)
        return tag("p", prose(f"It is false under another reading. {' '.join(readings)}"))
    is_general = proof.get("holds_under") == EVERY_READING
    which = "other open" if proof["with"] else "open"
    return tag("p", f"It holds however the {which} questions are read.") if is_general else None
