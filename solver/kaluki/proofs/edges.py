"""For every clause, a smallest case that breaks it alone, beside its nearest legal neighbour."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

import z3

from kaluki.cards import RANKS
from kaluki.errors import InputError, quote, suggest
from kaluki.oracle.door import RULINGS, operation
from kaluki.oracle.operation import Reply
from kaluki.proofs.cache import remembered
from kaluki.proofs.inquiry import Inquiry, Witness
from kaluki.rulesets.clauses import Clause
from kaluki.rulesets.ruleset import RuleSet

Progress = Callable[[str], None]


def _showcases(rules: RuleSet) -> list[Reply]:
    listed: list[Reply] = rules.game.read("edges.toml")["edge"]
    return [
        {key: text.replace("{rank}", rank) for key, text in edge.items()}
        for edge in listed
        for rank in (RANKS if "{rank}" in edge["where"] else RANKS[:1])
    ]


def topics(rules: RuleSet) -> dict[str, set[str]]:
    """Each topic, and the scopes in which it has something."""
    found: dict[str, set[str]] = {}
    for scope in rules.game.facts:
        for clause in rules.scope(scope).clauses.values():
            found.setdefault(clause.topic, set()).add(scope)
    for edge in _showcases(rules):
        found.setdefault(edge["topic"], set()).add(edge["scope"])
    return found


def edges(
    rules: RuleSet,
    wanted: Collection[str] = (),
    scopes: Collection[str] = (),
    progress: Progress = lambda _: None,
) -> list[Reply]:
    """Findings by topic. Each has `cases`, or a `verdict` on why it has none."""
    known = topics(rules)
    for topic in wanted:
        if topic not in known:
            raise InputError(
                f"{quote(topic)} is not a topic",
                f"{suggest(topic, known)} All: {', '.join(known)}.",
            )
    needed = {scope for topic in wanted or known for scope in known[topic]}
    found: list[Reply] = []
    for scope in rules.game.facts:
        if scope in needed and scope in (scopes or needed):
            progress(scope)
            found += remembered(("edges", scope), [rules], partial(_in_scope, rules, scope))
    return sorted(
        (f for f in found if f["topic"] in (wanted or known)),
        key=lambda f: list(known).index(f["topic"]),
    )


def _case(name: str, witness: Witness, inquiry: Inquiry) -> Reply:
    reply, op = witness.replies[0], witness.request["op"]
    fields = (*(operation(op).outcome if op in RULINGS else ("legal",)), inquiry.space.broken_field)
    expect = {field: reply[field] for field in fields if field in reply}
    return {"name": name, "request": witness.request, "expect": expect, "reply": reply}


def _in_scope(rules: RuleSet, scope: str) -> list[Reply]:
    inquiry = Inquiry(scope, [rules])
    found = [_of_clause(inquiry, clause) for clause in rules.scope(scope).clauses.values()]
    for edge in (edge for edge in _showcases(rules) if edge["scope"] == scope):
        facts, finding = inquiry.space.facts(rules), {"topic": edge["topic"], "title": edge["name"]}
        first = [getattr(facts, edge["least"])] if "least" in edge else []
        first += [~getattr(facts, edge["most"])] if "most" in edge else []
        where = inquiry.formula(edge["where"])
        if witness := inquiry.witness(where, first=[*first, inquiry.breaches()]):
            found.append(
                {**finding, "verdict": "shown", "cases": [_case(edge["name"], witness, inquiry)]}
            )
        elif not z3.is_false(z3.simplify(where)) and not inquiry.solver.find(where):
            found.append(
                {
                    **finding,
                    "verdict": "none",
                    "why": f"There is none. Searched: {inquiry.space.bounds}.",
                    "cases": [],
                }
            )
    return found


def never_decides(inquiry: Inquiry, id: str) -> str:
    """`proved` if no case breaks the clause alone, `bounded` if none within the bounds does."""
    if inquiry.solver.find(inquiry.alone(id)):
        return ""
    if inquiry.space.is_complete:
        return "proved"
    widest = inquiry.widest()
    return "bounded" if widest.solver.find(widest.alone(id)) else "proved"


def _of_clause(inquiry: Inquiry, clause: Clause) -> Reply:
    rules, id = inquiry.rule_sets[0], clause.id
    finding: Reply = {"topic": clause.topic, "clause": id, "title": rules.says(clause), "cases": []}
    if id not in inquiry.holds[0]:
        return {
            **finding,
            "verdict": "off",
            "why": "Its formula is true whatever the cards, under these settings.",
        }
    witness = inquiry.witness(inquiry.alone(id))
    if witness:
        finding["verdict"] = "shown"
    elif verdict := never_decides(inquiry, id):
        within = "" if verdict == "proved" else f" Searched: {inquiry.space.bounds}."
        finding |= {"verdict": verdict, "why": f"No case breaks it and nothing else.{within}"}
        witness = inquiry.witness(z3.Not(inquiry.holds[0][id]), first=[inquiry.breaches()])
    else:
        finding |= {
            "verdict": "unshown",
            "why": "Some facts break it alone, but no position was found to show them.",
        }
    if witness:
        finding["cases"].append(_case(f"breaks {id}", witness, inquiry))
        if neighbour := inquiry.nearest_legal(witness):
            finding["cases"].append(_case(f"keeps {id}", neighbour, inquiry))
    return finding


def cases(findings: list[Reply], rules: Reply) -> Iterator[Reply]:
    """In the case format. `rules` holds the request fields that name the rule set."""
    for finding in findings:
        for case in finding["cases"]:
            request = {"op": case["request"]["op"], **rules, **case["request"]}
            yield {
                "name": case["name"],
                "request": request,
                "expect": case["expect"],
                "topic": finding["topic"],
            }
