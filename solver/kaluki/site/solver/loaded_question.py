"""Load a typed question's rules, and draw the parts that every answer has."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from kaluki.errors import InputError, at
from kaluki.operations.fields import Json
from kaluki.progress import Progress
from kaluki.proofs.questions.case_facts import facts_in_words
from kaluki.proofs.store.goals import Goal, Result, Solve
from kaluki.proofs.store.keys import bearing_on
from kaluki.protocol.examples import question
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import read_change
from kaluki.site.live.figures import Figures, answer_to
from kaluki.site.live.markup import Content, Html, coded, join, prose, tag
from kaluki.site.live.question_form import FIND, TypedQuestion, tidied
from kaluki.site.live.rulings import LOOKS


class SolverAnswer(NamedTuple):
    html: Html
    gist: list[str]  # A page's `:expect:` is checked against these statuses, numbers and cases.


class LoadedQuestion:
    def __init__(
        self, asked: TypedQuestion, figures: Figures, progress: Progress, solve: Solve
    ) -> None:
        asked = TypedQuestion._make(map(tidied, asked))
        if (asked.least or asked.most) and asked.kind != FIND:
            hint = "Empty them, or choose that."
            raise InputError("“lowest” and “highest” go only with “Find”", hint)
        self.asked, self.figures, self.progress, self.solve = asked, figures, progress, solve
        typed = filter(str.strip, asked.changes.split(";"))
        with at("the changed rules"):
            self.rules = figures.oracle.find(asked.rules).changed(dict(map(read_change, typed)))
        self.other = figures.oracle.find(asked.other) if asked.other else None
        self.rule_sets = [self.rules, self.other] if self.other else [self.rules]
        self.scope = asked.scope or self.rules.game.scopes[0]

    @property
    def formula(self) -> str:
        if not self.asked.formula:
            raise InputError("write a formula first")
        return self.asked.formula

    def solved(self, find: Callable[[], Result]) -> Result:
        """Get the result of a search that rests on nothing but this question."""
        asked, rule_sets = self.asked, self.rule_sets
        formulas = [asked.formula, asked.given or LEGAL, asked.least, asked.most, asked.model]

        def depends_on() -> object:
            rules = [bearing_on(each, self.scope, filter(None, formulas)) for each in rule_sets]
            return asked._replace(rules="", other="", changes="", title="", without=""), rules

        title = f"{asked.rules} {asked.kind} {asked.formula}"
        return self.solve(Goal("course", title, depends_on, find, rule_sets))

    def verdict(self, is_yes: bool | None, answer: str, *notes: Content) -> Html:
        """Draw the verdict with all that it rests on, since the form may be changed afterwards."""
        settings = self.rules.game.settings
        changes = [f"{settings[key].asks} {self.rules.sentence(key)}" for key in self.rules.changes]
        return tag(
            f"div.ruling.{LOOKS[is_yes][0]}",
            tag("p.who", self.rules.title),
            tag("p", self.asked.title) if self.asked.title else None,
            tag("p.rule", "Changed: ", prose(" ".join(changes))) if changes else None,
            tag("p.verdict", coded(answer)),
            (tag("p", coded(note)) if type(note) is str else note for note in notes if note),
        )

    def case(self, found: Mapping[str, Any]) -> SolverAnswer:
        """Draw a case that Z3 found, by its `request` or else by its `facts`."""
        if not (request := found.get("request")):
            words = facts_in_words(found["facts"])
            return SolverAnswer(tag("div.example", tag("p", prose(words))), [words])
        rulings = join(self._ruling(each, request) for each in self.rule_sets)
        figure = self.figures.figure(self.rules, request, rulings)
        return SolverAnswer(figure, [question(self.rules, request)])

    def _ruling(self, rules: RuleSet, request: Json) -> Html:
        explanation = answer_to(rules, request).explanation.without_grounds().without_doubts()
        return self.figures.render.explanation(rules.name, explanation, named=bool(self.other))
