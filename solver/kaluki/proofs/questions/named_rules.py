"""Find for each named house rule a request that it answers otherwise than its base does."""

from kaluki.errors import InputError
from kaluki.operations.fields import Json
from kaluki.operations.replies import Explanation
from kaluki.proofs.questions.compare import Pair, RuleSetComparison, what_is_compared
from kaluki.proofs.store.cache import remembered
from kaluki.proofs.store.goals import Goal
from kaluki.protocol.examples import example_answer
from kaluki.rulesets.catalogue import NamedRule
from kaluki.rulesets.library import load, main_names
from kaluki.wording import sentence


def without_and_with(rule: NamedRule, given: int | str | None = None) -> Pair:
    base = load(rule.base or main_names(rule.game.name)[0], rule.needs)
    return base, base.changed(rule.changes(given))


def example_of(rule: NamedRule, given: int | str | None = None) -> Json | None:
    """Return a rule's example, or None if it is in words only or its number changes nothing."""
    goal = example_goal(rule, given)
    example: Json | None = remembered(goal)["request"] if goal else rule.shown_by
    return example


def example_goal(rule: NamedRule, given: int | str | None = None) -> Goal[Json] | None:
    """Return the search for a rule's example, unless it has a written one or is in words only."""
    if rule.shown_by or not rule.is_checked:
        return None
    pair = without_and_with(rule, given)

    def find() -> Json:
        requests = (each["request"] for each in RuleSetComparison(*pair).differences())
        return {"request": next(filter(None, requests), None)}

    title = f"{rule.game.name} {rule.name}"
    return Goal("examples", title, lambda: what_is_compared(pair), find, pair)


def rulings_on(request: Json, pair: Pair) -> list[Explanation]:
    rulings = []
    for rules in pair:
        try:
            rulings.append(example_answer(rules, request).explanation.without_doubts())
        except InputError as error:
            rulings.append(Explanation("This cannot arise.", details=[sentence(error.message)]))
    return rulings
