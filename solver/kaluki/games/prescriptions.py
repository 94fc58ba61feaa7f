"""Look up what the rules say to do about a mistake, given when it is noticed."""

from typing import NamedTuple

from kaluki.games.mistake_handler import OTHER
from kaluki.rulesets.mistakes import STAND, Mistake, moments, needs_the_hand, once_the_hand_is_over
from kaluki.rulesets.ruleset import Breaches, RuleSet
from kaluki.wording import count


class Prescription(NamedTuple):
    mistake: Mistake
    noticed: str
    in_time: bool
    remedy: str
    fine: int
    decided_by: tuple[str, ...]  # The settings with these keys decide the remedy and the fine.

    def __str__(self) -> str:
        is_over = moments()[self.noticed].hand_is_over and self.remedy == STAND
        words = once_the_hand_is_over() if is_over else self.mistake.remedies[self.remedy]
        if not self.fine:
            return words
        return f"{words} The fine is {count(self.fine, self.mistake.fine_is_in)}."


def prescribe(rules: RuleSet, id: str, noticed: str) -> Prescription:
    mistake, order = rules.game.mistakes[id], list(moments())
    in_time = order.index(noticed) <= order.index(rules[mistake.key("until")])
    parts = ["until", "remedy" if in_time else "late"]
    remedy = rules[mistake.key(parts[1])]
    if moments()[noticed].hand_is_over and (needs_the_hand(remedy) or not in_time):
        remedy = STAND
        del parts[1]
    if fine := rules[mistake.key("fine")]:
        parts.append("fine")
    return Prescription(mistake, noticed, in_time, remedy, fine, tuple(map(mistake.key, parts)))


def mistake_behind(rules: RuleSet, breaches: Breaches) -> str:
    """Return the id of the first mistake that lists a broken clause's scope or topic."""
    clauses = [breach.clause for breach in breaches]
    for mistake in rules.game.mistakes.values():
        if any(each.scope in mistake.scopes or each.topic in mistake.topics for each in clauses):
            return mistake.id
    return OTHER
