"""Say how a table's rules differ from another version, or from the game that they extend."""

from collections.abc import Iterator
from typing import NamedTuple

from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Html, bullets, join, prose, tag
from kaluki.site.live.own_rules import carried
from kaluki.text.teaching import fact_in_words


class _WrittenRule(NamedTuple):
    """A written rule is a clause, a fact or a bare sentence that a house file has of its own."""

    identity: tuple[str, str]  # A rule counts as unchanged for as long as this is.
    says: str
    is_checked: bool


def _written_rules(rules: RuleSet) -> Iterator[_WrittenRule]:
    for clause in rules.house_clauses.values():
        says = rules.says(clause)
        yield _WrittenRule((says, clause.text), says, is_checked=True)
    for fact in rules.definitions.house_facts.values():
        yield _WrittenRule((fact.label, fact.text), fact_in_words(fact), is_checked=True)
    for words in rules.in_words.values():
        yield _WrittenRule((words, ""), words, is_checked=False)


def marked_as_unchecked(words: str) -> str:
    return f"{words} (In words only, so it is not checked.)"


def exceptions_to(base: RuleSet, rules: RuleSet) -> list[str]:
    """Return a sentence for each rule that a house file changes in its base, or adds to it."""
    keys = [k for k, choice in rules.choices.items() if choice.value != base.choices[k].value]
    sentences = [rules.sentence(key) for key in keys if rules.matters(key)]
    for rule in _written_rules(rules):
        sentences.append(rule.says if rule.is_checked else marked_as_unchecked(rule.says))
    return sentences


def changes_between(old: RuleSet, new: RuleSet) -> Html:
    """Draw each rule that is changed, new or gone."""
    lines = []
    for key in (key for key in new.choices if new.matters(key)):
        if not old.matters(key):
            lines += [] if new.is_idle(key) else [prose(new.sentence(key))]
        elif old.choices[key].value != new.choices[key].value:
            was = tag("small", "It was: ", prose(old.sentence(key)))
            lines.append(join(prose(new.sentence(key)), " ", was))
    before = {rule.identity: rule.says for rule in _written_rules(old)}
    now = {rule.identity: rule.says for rule in _written_rules(new)}
    lines += [join("New: ", prose(now[each])) for each in now if each not in before]
    lines += [join("Gone: ", prose(before[each])) for each in before if each not in now]
    return bullets(lines, "different") if lines else tag("p", "No rule of play is different.")


def marked_title(rules: RuleSet, mine: RuleSet | None) -> str:
    """Return a title that cannot be taken for that of the reader's present rules."""
    is_a_namesake = mine and mine.name != rules.name and mine.title == rules.title
    return f"{rules.title} (another version)" if is_a_namesake and carried(rules) else rules.title
