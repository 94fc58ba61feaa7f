"""Count the melds that meet a formula. They are few enough to try one by one, without Z3."""

from typing import TypedDict

from kaluki.formulas.nodes import simplified
from kaluki.games.rummy.melds.census import count_melds
from kaluki.progress import Progress, unwatched
from kaluki.rulesets.asking import premise_and_formula, require_askable, usual_premise
from kaluki.rulesets.game import game_named
from kaluki.rulesets.ruleset import RuleSet


class MeldCount(TypedDict):
    count: int
    rules: str
    given: str


def count(
    formula: str,
    rules: RuleSet,
    other: RuleSet | None = None,
    given: str = "",
    progress: Progress = unwatched,
) -> MeldCount:
    rules.require_game(game_named("rummy"), "count")
    require_askable("meld", rules, other)
    given = given or usual_premise(formula, rules, "meld")
    test = simplified("and", *premise_and_formula(given, formula, "meld", rules, other))
    found = count_melds(rules, test, progress)
    return {"count": found, "rules": rules.name, "given": " ".join(given.split())}
