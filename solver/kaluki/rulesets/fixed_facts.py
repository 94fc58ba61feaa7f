"""Tell which facts a rule file cannot replace, since the engine would only half obey it."""

from functools import cache

from kaluki.errors import InputError
from kaluki.rulesets.definitions import shipped_definitions
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.graph import SETTING, clause_vertex, fact_vertex

_INSTEAD = "Give a fact of your own another name, and use it in a clause."


@cache
def fixed_facts(game: GameDefinition) -> dict[str, str]:
    """Map the vertex of each fact that cannot be replaced to the reason why not."""
    graph, reasons = shipped_definitions(game).graph, dict[str, str]()
    for scope in (*game.items, *game.scopes):
        file = game.scope(scope)
        for name, each in (file.givens | file.facts).items():
            if scope in game.items and name in file.givens:
                reasons[fact_vertex(scope, name)] = "play would go on with the real one"
            elif each.fixed:
                reasons[fact_vertex(scope, name)] = "the flow of play would go on with the real one"
            elif each.claims_only:
                reasons[fact_vertex(scope, name)] = "proofs would follow it, and play would not"
        for clause in (clause for clause in file.clauses.values() if clause.fixed):
            pending = list(graph.edges(clause_vertex(scope, clause.id)))
            for vertex in pending:
                if not (vertex.startswith(SETTING) or vertex.endswith(f".{LEGAL}")):
                    reasons.setdefault(vertex, f"the rule `{clause.id}` would not follow it")
                    pending += graph.edges(vertex)
    for scope in game.scopes:
        for fact in (each for each in game.scope(scope).facts.values() if each.is_only_bounded):
            del reasons[fact_vertex(scope, fact.name)]
    return reasons


def require_replaceable(game: GameDefinition, scope: str, name: str) -> None:
    if reason := fixed_facts(game).get(fact_vertex(scope, name)):
        given = game.scope(scope).givens.get(name)
        problem = f"this cannot be replaced, since {reason}"
        raise InputError(problem, (given and given.if_replaced) or _INSTEAD)
