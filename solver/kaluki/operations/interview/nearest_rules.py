"""Find the rule sets nearest to some answers, what differs, and what had to be assumed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kaluki.operations.interview.possible import Possible
from kaluki.operations.interview.questions import QuestionBank, Values
from kaluki.rulesets.catalogue import as_used
from kaluki.rulesets.library import relative_names, shipped, shipped_names
from kaluki.rulesets.overlay import overlay_text
from kaluki.rulesets.ruleset import RuleSet


class Fit(NamedTuple):
    base: RuleSet
    changes: Values  # These differ from the base.
    written: Values  # These are the changes, and all else that the answers settle.
    guessed: set[str]  # The answers leave a choice for these changes.

    @property
    def rules(self) -> RuleSet:
        return self.base.changed(self.written)

    def differences(self) -> list[str]:
        """Say what is not as in the base, with any answer that the base had no use for."""
        rules = self.rules
        newly = (key for key in self.written if rules.matters(key) and not self.base.matters(key))
        return [
            rules.sentence(key) + (" (This is our guess.)" if key in self.guessed else "")
            for key in dict.fromkeys([*self.changes, *newly])
        ]

    def assumed(self) -> list[str]:
        """Return the keys that nobody gave, of those that vary by house or bear on the score."""
        rules, graph = self.rules, self.base.graph
        of_scores = {*graph.settings("operation.score"), *graph.limits("score")}
        return [
            key
            for key, setting in rules.game.settings.items()
            if key in self.guessed
            or (
                key not in self.written
                and rules.is_worth_showing(key)
                and (key in of_scores or setting.is_optional or rules.choices[key].status == "open")
            )
        ]


def _fit(bank: QuestionBank, base: RuleSet, possible: Possible, ticked: Values) -> Fit:
    def differences(values: Mapping[str, object]) -> Values:
        return {key: value for key, value in values.items() if base.choices[key].value != value}

    # Start with what the questions take for granted and this base lacks, such as contracts.
    changes = {k: v for k, v in bank.base.changes.items() if base.choices[k].status == "unused"}
    if base.name in relative_names():  # Nobody is handed a relative's own rules unasked.
        rare = (setting for setting in base.game.settings.values() if setting.is_optional)
        changes |= {setting.key: setting.read(setting.unused) for setting in rare}
    for group in possible.groups:
        fewest = min(map(differences, group), key=len)
        changes |= fewest
    changes = differences(changes | ticked)
    rules = base.changed(changes)
    changes = {key: value for key, value in changes.items() if rules.matters(key)}
    settled = {key: value for key, value in possible.settled().items() if rules.matters(key)}
    guessed = changes.keys() - settled.keys() - ticked.keys()
    return Fit(base, changes, settled | changes | ticked, guessed)


def nearest_fits(bank: QuestionBank, possible: Possible, ticked: Values) -> list[Fit]:
    """Return the rule sets that are equally near, in their usual order."""
    fits = [_fit(bank, shipped(name), possible, ticked) for name in shipped_names(bank.game.name)]
    least = min(len(fit.changes) for fit in fits)
    return [fit for fit in fits if len(fit.changes) == least]


def rule_file(fit: Fit, ticked: Values, answers: Sequence[str]) -> str:
    used = as_used(fit.base.game, ticked)
    text = overlay_text(fit.base.name, fit.written, used, ['title = "Our house rules"'])
    assumed = [f"{key}: {fit.rules.sentence(key)}" for key in fit.assumed()]
    for heading, notes in (("Assumed, since we did not say", assumed), ("Our answers", answers)):
        if notes:
            text += f"\n# {heading}:\n" + "".join(f"#   {note}\n" for note in notes)
    return text
