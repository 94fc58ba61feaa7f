"""Read the formula and the premise that a user gives to `find` or `count`."""

from kaluki.errors import InputError, at
from kaluki.formulas.nodes import SELF, Node, node, walk
from kaluki.formulas.parse import parse
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.ruleset import RuleSet


def require_one_game(first: RuleSet, second: RuleSet) -> None:
    if first.game is not second.game:
        games = " and ".join(f"`{rules.name}` is {rules.game.title}" for rules in (first, second))
        raise InputError(f"{games}, so they cannot be compared", code="wrong-game")


def require_askable(scope: str, rules: RuleSet, other: RuleSet | None) -> None:
    rules.game.require_scope(scope)
    if other:
        require_one_game(rules, other)
        if scope != "meld":
            raise InputError("only a question about melds can speak of another rule set")


def usual_premise(formula: str, rules: RuleSet, scope: str) -> str:
    """Return the default premise: `legal`, or `true` if the formula itself names `legal`."""
    with at("the formula"):
        tree = parse(formula, rules.definitions, scope, is_claim=True).node
    return "true" if node("field", SELF, scope, LEGAL) in walk(tree) else LEGAL


def premise_and_formula(
    given: str, formula: str, scope: str, rules: RuleSet, other: RuleSet | None
) -> tuple[Node, Node]:
    with at("the premise"):
        premise = rules.formula(given, scope, other=other)
    with at("the formula"):
        return premise, rules.formula(formula, scope, other=other)
