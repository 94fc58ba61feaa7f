"""Every point on which two rule sets differ, or a proof that they agree."""

from collections.abc import Iterator

import z3

from kaluki.cards import DECK, JOKER, NAMES
from kaluki.errors import InputError
from kaluki.oracle.door import RULINGS, operation
from kaluki.oracle.operation import Reply
from kaluki.proofs.edges import Progress
from kaluki.proofs.inquiry import Inquiry, Witness, put
from kaluki.proofs.situations.scenes import hand_scored
from kaluki.proofs.terms import Z, both, equal
from kaluki.rulesets.formula import Node
from kaluki.rulesets.provenance import deciding_settings
from kaluki.rulesets.ruleset import RuleSet

_VALUES = {
    "value.ace": "(ace_high or kind == 'set' and rank == 'A') and not ace_low",
    "value.low_ace": "ace_low and not ace_high",
    "value.picture": "'A' not in natural_ranks and 'A' not in joker_ranks",
    "value": "true",
}


# A scope's cases are made of those of earlier scopes.
_RESTS_ON = {
    "opening": ["meld"],
    "layoff": ["meld"],
    "swap": ["meld"],
    "turn": ["meld", "opening", "layoff", "swap"],
}


def require_one_game(first: RuleSet, second: RuleSet) -> None:
    if first.game is not second.game:
        games = " and ".join(f"`{rules.name}` is {rules.game.title}" for rules in (first, second))
        raise InputError(f"{games}, so they cannot be compared", code="wrong-game")


def compare(first: RuleSet, second: RuleSet, progress: Progress = lambda _: None) -> Reply:
    """`agree` lists the scopes in which Z3 has proved that the same moves are legal."""
    require_one_game(first, second)
    pair, differences, agree = [first, second], list[Reply](), list[str]()
    harmless, suspect = set[str](), set[str]()
    for scope in first.game.facts:
        bound = [rules.scope(scope) for rules in pair]
        clauses = [{c.id: each.nodes[c.id] for c in each.active} for each in bound]
        if not any(clauses) or scope == "move":
            continue
        progress(scope)
        found, proved = list[Reply](), True
        # Identical clauses can still differ where the facts depend on the rules.
        if clauses[0] != clauses[1] or scope in ("meld", "opening", "follow"):
            found, proved = _in_scope(Inquiry(scope, pair))
        if not (found or proved):
            found = list(_unshown(pair, clauses))
        differences += found
        keys = {key for each in bound for c in each.clauses.values() for key in c.settings}
        (harmless if proved else suspect).update(keys, _VALUES if scope == "meld" else ())
        if proved and all(earlier in agree for earlier in _RESTS_ON.get(scope, ())):
            agree.append(scope)
    shown = {key for difference in differences for key in difference["settings"]}
    for key, setting in first.game.settings.items():
        same = first[key] == second[key] or first.choices[key].value == second.choices[key].value
        if not same and first.matters(key) and second.matters(key) and key not in shown:
            difference = _of_setting(first, second, key)
            if difference["request"] or key not in harmless - suspect or setting.beyond_clauses:
                differences.append(difference)
    return {"rules": [first.name, second.name], "differences": differences, "agree": agree}


def _unshown(pair: list[RuleSet], clauses: list[dict[str, Node]]) -> Iterator[Reply]:
    """House clauses that are not proved harmless, though no example was found."""
    for id, clause in {**pair[0].house_clauses, **pair[1].house_clauses}.items():
        if clauses[0].get(id) != clauses[1].get(id):
            says = [r.says(r.clauses[id]) if id in r.clauses else "No such rule." for r in pair]
            title = f"The clause `{id}`, for which no example was found"
            replies = [{"summary": sentence} for sentence in says]
            yield {
                "topic": clause.topic,
                "title": title,
                "settings": [],
                "request": None,
                "replies": replies,
            }


def _outcome(request: Reply, reply: Reply) -> list[object]:
    fields = operation(request["op"]).outcome if request["op"] in RULINGS else ("legal",)
    return [reply.get(field) for field in fields]


def _difference(topic: str, title: str, keys: list[str], witness: Witness) -> Reply:
    return {
        "topic": topic,
        "title": title,
        "settings": keys,
        "request": witness.request,
        "replies": witness.replies,
    }


def _in_scope(inquiry: Inquiry) -> tuple[list[Reply], bool]:
    """The differences that can be shown, and whether it is proved that there are none."""
    fair = inquiry.solver.define(inquiry.space.comparable(*inquiry.rule_sets))
    found = [*_refusals(inquiry, 0, fair), *_refusals(inquiry, 1, fair)]
    if inquiry.scope == "meld":
        found += _values(inquiry)
    if inquiry.scope == "opening" and not found:
        found += _points(inquiry, fair)
    if found:
        return found, False
    if inquiry.space.is_complete:
        return [], not inquiry.solver.find(fair, inquiry.legal[0] != inquiry.legal[1])
    widest, rule_sets = inquiry.widest(), inquiry.rule_sets
    contracts = {rules["contract.deals"] for rules in rule_sets if rules.matters("contract.deals")}
    return [], len(contracts) <= 1 and not widest.solver.find(widest.legal[0] != widest.legal[1])


def _refusals(inquiry: Inquiry, side: int, fair: Z) -> Iterator[Reply]:
    """Cases that only one side refuses, until every such case breaks a clause that is listed."""
    rules, other, holds = inquiry.rule_sets[side], inquiry.rule_sets[1 - side], inquiry.holds[side]
    unlisted: list[Z] = []
    refused = both(fair, inquiry.legal[1 - side], z3.Not(inquiry.legal[side]))
    while witness := inquiry.witness(refused, *unlisted, first=[inquiry.breaches(side)]):
        clause = rules.clauses[
            next(id for id in witness.replies[side][inquiry.space.broken_field] if id in holds)
        ]
        unlisted.append(holds[clause.id])
        if len({repr(_outcome(witness.request, reply)) for reply in witness.replies}) == 1:
            continue  # the two reach the same ruling by different roads
        keys = [key for key in clause.settings if rules[key] != other[key]]
        title = f"Under {rules.name}: {rules.says(clause)}"
        yield _difference(
            clause.topic, title, [k for k in keys if k in deciding_settings(rules, clause)], witness
        )


def _values(inquiry: Inquiry) -> Iterator[Reply]:
    first, second = inquiry.rule_sets
    unequal = z3.Not(equal(*(inquiry.space.facts(rules).value for rules in inquiry.rule_sets)))
    found = False
    for key, where in _VALUES.items():
        differs = first[key] != second[key] if key in first.values else not found
        if differs and (
            witness := inquiry.witness(unequal, *inquiry.legal, inquiry.formula(where))
        ):
            found = True
            title = (
                first.game.settings[key].asks if key in first.values else "What is a meld worth?"
            )
            yield _difference("values", title, [key] * (key in first.values), witness)


def _points(inquiry: Inquiry, fair: Z) -> Iterator[Reply]:
    """Both sides may allow the same openings, and yet count them differently."""
    first, second = inquiry.rule_sets
    if first["opening.count"] != second["opening.count"]:
        facts = inquiry.space.facts(first)
        if witness := inquiry.witness(fair, z3.Not(equal(facts.best, facts.total))):
            yield _difference(
                "opening", first.game.settings["opening.count"].asks, ["opening.count"], witness
            )


def _probes(first: RuleSet, second: RuleSet) -> Iterator[Reply]:
    """Small requests in which the settings that no clause mentions come out."""
    if first.game.name == "stops":
        yield {
            "op": "poker",
            "hands": [["AH", "2C", "3D", "4S", "5H"], ["9C", "9D", "2H", "4C", "7S"]],
        }
        yield {"op": "stops", "hands": [["KD", "2H"], ["5S", "9S"]], "leader": 0, "leads": ["KD"]}
        for card in reversed(DECK):
            yield {
                "op": "stops",
                "hands": [[NAMES[card], "3C" if NAMES[card] != "3C" else "3S"]],
                "leader": 0,
                "leads": [NAMES[card]],
            }
        return
    yield from ({"op": "penalty", "cards": [NAMES[card]]} for card in (JOKER, *DECK))
    players = max(
        min(3, first["players.max"], second["players.max"]),
        first["players.min"],
        second["players.min"],
    )
    edges = sorted(
        rules[key] + extra
        for rules in (first, second)
        for key, extra in (("match.limit", 1), ("match.target", 0))
    )
    stories = [[hand_scored(players, 10)], [{**hand_scored(players, 10), "kaluki": True}]]
    stories += [[hand_scored(players, points)] for points in edges]
    stories += [
        [{"winner": 0, "left": [0, points, *[10] * (players - 2)]}, {"buy_in": 1}]
        for points in edges
    ]
    yield from ({"op": "score", "players": players, "hands": hands} for hands in stories)


def _of_setting(first: RuleSet, second: RuleSet, key: str) -> Reply:
    setting, hybrid = first.game.settings[key], first.changed({key: second.choices[key].value})
    difference = {"topic": key.partition(".")[0], "title": setting.asks, "settings": [key]}
    for request in _probes(first, second):
        try:
            replies = [put(rules, request, explain=False) for rules in (first, hybrid, second)]
        except InputError:
            continue
        own, *others = (_outcome(request, reply) for reply in replies)
        if own not in others:
            return {
                **difference,
                "request": request,
                "replies": [put(first, request), put(second, request)],
            }
    replies = [
        {"summary": rules.sentence(key), "value": rules.choices[key].value}
        for rules in (first, second)
    ]
    return {**difference, "request": None, "replies": replies}
