"""Say how one version of a table's rules differs from another."""

from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Html, bullets, join, prose, tag
from kaluki.site.live.own_rules import carried
from kaluki.text.teaching import fact_in_words


def _own_sentences(rules: RuleSet) -> dict[tuple[str, str], str]:
    """Return a file's own clauses and facts in words, each keyed by all that could change in it."""
    facts = rules.definitions.house_facts.values()
    return {
        **{
            (rules.says(each), each.text): rules.says(each) for each in rules.house_clauses.values()
        },
        **{(each.label, each.text): fact_in_words(each) for each in facts},
        **{(words, ""): words for words in rules.in_words.values()},
    }


def changes_between(old: RuleSet, new: RuleSet) -> Html:
    lines = []
    for key in (key for key in new.choices if new.matters(key)):
        if not old.matters(key):
            lines += [] if new.is_idle(key) else [prose(new.sentence(key))]
        elif old.choices[key].value != new.choices[key].value:
            was = tag("small", "It was: ", prose(old.sentence(key)))
            lines.append(join(prose(new.sentence(key)), " ", was))
    before, now = _own_sentences(old), _own_sentences(new)
    lines += [join("New: ", prose(now[each])) for each in now if each not in before]
    lines += [join("Gone: ", prose(before[each])) for each in before if each not in now]
    return bullets(lines, "different") if lines else tag("p", "No rule of play is different.")


def marked_title(rules: RuleSet, mine: RuleSet | None) -> str:
    """Return a title that cannot be taken for that of the reader's present rules."""
    is_a_namesake = mine and mine.name != rules.name and mine.title == rules.title
    return f"{rules.title} (another version)" if is_a_namesake and carried(rules) else rules.title
