"""Count the melds that meet a formula. They are few enough to try one by one, without Z3."""

from typing import TypedDict

from kaluki.cards import Cards
from kaluki.formulas.nodes import simplified
from kaluki.games.rummy.melds.census import melds_meeting
from kaluki.progress import Progress, unwatched
from kaluki.proofs.spaces.packs import paired_with_each_pack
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
    found: set[Cards] = set()
    for pair in paired_with_each_pack(rules, other):
        test = simplified("and", *premise_and_formula(given, formula, "meld", *pair))
        found.update(melds_meeting(pair[0], test, progress))
    return {"count": len(found), "rules": rules.name, "given": " ".join(given.split())}
