"""Tell of a fault in a reader's rules in the words of the House rules page, with no ids."""

from collections.abc import Iterator

from kaluki.proofs.questions.blame import own_settings
from kaluki.proofs.questions.lint import LintProblem
from kaluki.proofs.questions.sentences import clause_sentences
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Html, bullets, join, prose, tag
from kaluki.text.teaching import fact_in_words


def fault_in_words(rules: RuleSet, fault: LintProblem) -> Html:
    blamed = dict(_blamed(rules, fault))
    yours = [words for words, is_yours in blamed.items() if is_yours]
    others = [words for words, is_yours in blamed.items() if not is_yours]
    beside = "That is at odds with the game's own:" if yours else "It comes of these rules:"
    lists = (("It comes of what you changed:", yours), (beside, others))
    return join(
        tag("p", tag("strong", fault["summary"])),
        (join(tag("p.rule", heading), bullets(each)) for heading, each in lists if each),
    )


def _blamed(rules: RuleSet, fault: LintProblem) -> Iterator[tuple[Html, bool]]:
    """Yield each rule that is blamed, and whether the reader wrote or changed it."""
    own, settings = own_settings(rules), rules.game.settings
    for key in fault["settings"]:
        asks = None if settings[key].is_optional else f"{settings[key].asks} "
        yield join(asks, prose(rules.sentence(key))), key in own
    in_force = [id for id in fault["clauses"] if id in rules.clauses]
    for id, says in clause_sentences(rules, in_force).items():
        switches = {
            key for key in own.keys() & rules.clauses[id].basis if settings[key].is_optional
        }
        if switches.isdisjoint(fault["settings"]):  # Otherwise the setting has said it.
            yield prose(says), id in rules.house_clauses or bool(switches)
    for id in rules.house_clauses.keys() & set(fault["clauses"]) - set(in_force):
        yield prose(rules.says(rules.house_clauses[id])), True
    for fact in rules.definitions.house_facts.values():
        if fact.label in fault["facts"]:
            yield prose(fact_in_words(fact)), True
