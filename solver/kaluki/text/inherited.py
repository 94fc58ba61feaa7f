"""Point out what a house file inherits that its table may not expect."""

from kaluki.rulesets.catalogue import catalogue
from kaluki.rulesets.ruleset import RuleSet

IN_A_FILE = "To play without fines, add `{name}` to the rules in `use`."
ON_THE_PAGE = "To play without fines, tick “{says}” among the named house rules."


def inherited_fines(rules: RuleSet, how_to_drop: str = IN_A_FILE) -> list[str]:
    """Return each fine that comes from the rules extended, and then how to turn them all off."""
    keys = {mistake.key("fine"): 0 for mistake in rules.game.mistakes.values()}
    base = rules.parent
    fines = [k for k in keys if base and rules[k] and rules.choices[k] is base.choices[k]]
    if not (base and fines):
        return []
    ways_off = (rule for rule in catalogue(rules.game).values() if rule.sets == keys)
    return [
        *(f"Inherited from {base.title}: {rules.sentence(key)}" for key in fines),
        *(how_to_drop.format(name=rule.name, says=rule.says()) for rule in ways_off),
    ]
