"""Draw the form in which a reader puts a question to the solver. This needs no Z3."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from kaluki.formulas.types import TEXT
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.library import shipped, shipped_names
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.controls import button, hidden, labelled, select, submit, typed_in
from kaluki.site.live.markup import Content, Html, bullets, fold, join, tag

FIND, PROVE, COUNT = "find", "prove", "count"
CONSTRAINTS, LINT, COMPARE, MARK, ATLAS = "constraints", "lint", "compare", "mark", "atlas"
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")  # A phone's keyboard types curly quotes.
_START_AGAIN = tag("button.quiet", "Start again", type="reset")
_WITH_A_FORMULA = {
    FIND: "Find cases where",
    PROVE: "Prove that always",
    COUNT: "Count the melds where",
    CONSTRAINTS: "Show the solver three cards where",
}


class TypedQuestion(NamedTuple):
    """A typed question holds the text of each field of the form."""

    kind: str
    rules: str
    formula: str = ""
    scope: str = ""
    given: str = ""
    other: str = ""
    least: str = ""
    most: str = ""
    changes: str = ""  # Each change is KEY=VALUE, with semicolons between.
    limit: str = ""
    title: str = ""  # Only a ready question has a title.
    model: str = ""  # This is an exercise's right answer.
    without: str = ""  # These names would give an exercise away.
    beside: str = ""  # An atlas has these rule sets too, with spaces between their names.


def tidied(typed: str) -> str:
    """Return the text on one line, with straight quotes."""
    return " ".join(typed.translate(_STRAIGHT_QUOTES).split())


def scope_choices(game: GameDefinition, for_clauses: bool = False) -> dict[str, str]:
    scopes = (name for name in game.scopes if game.scope(name).takes_clauses or not for_clauses)
    return {name: f"{name}: {game.scope(name).about}" for name in scopes}


def names_to_use(rules: RuleSet, root: str, scope: str = "") -> Html:
    scope, names = scope or rules.game.scopes[0], rules.definitions
    means = {LEGAL: "every rule is kept (for questions only)"}
    means |= {n: g.means for n, g in rules.game.scope(scope).givens.items() if g.type.kind != TEXT}
    means |= {name: fact.means for name, fact in names.facts(scope).items()}
    listed = bullets([tag("code", name), f": {says}"] for name, says in means.items())
    more = tag("a", "All the words", href=f"{root}programs/vocabulary.html")
    return fold("more", "Words that the formula can use", listed, tag("p", more))


def _titles(rules: RuleSet) -> dict[str, str]:
    return {name: shipped(name).title for name in shipped_names(rules.game.name)}


def _optional_fields(asked: TypedQuestion, rules: RuleSet) -> Html:
    fields = {
        "scope": ("About", select("scope", scope_choices(rules.game), asked.scope)),
        "given": ("Only where (if empty: where legal)", typed_in("given", asked.given)),
        "least": ("With the lowest", typed_in("least", asked.least)),
        "most": ("With the highest", typed_in("most", asked.most)),
        "other": ("The other game", select("other", {"": "None", **_titles(rules)}, asked.other)),
        "changes": ("With these rules changed", typed_in("changes", asked.changes)),
        "limit": ("How many to find", typed_in("limit", asked.limit, inputmode="numeric")),
    }
    in_use = [name for name in fields if getattr(asked, name) and name != "limit"]
    rest = [labelled(*field) for name, field in fields.items() if name not in in_use]
    return join((labelled(*fields[name]) for name in in_use), fold("more", "More options", rest))


def question_form(asked: TypedQuestion, rules: RuleSet, root: str, id: str | None = None) -> Html:
    games = select("rules", _titles(rules), rules.name)
    if asked.kind == COMPARE:
        other = labelled("Compare", select("other", _titles(rules), asked.other))
        fields = [hidden({"kind": asked.kind}), other, labelled("With", games)]
    else:
        kinds = dict(_WITH_A_FORMULA)
        if "meld" not in rules.game.scopes:
            del kinds[COUNT], kinds[CONSTRAINTS]
        is_shipped = rules.name in shipped_names()
        fields = [
            labelled("Under", games) if is_shipped else hidden({"rules": asked.rules}),
            select("kind", kinds, asked.kind, aria_label="What to ask"),
            typed_in("formula", asked.formula, lines=2, aria_label="The formula"),
            _optional_fields(asked, rules),
            names_to_use(rules, root, asked.scope),
        ]
    return tag("form.question", fields, submit("Ask the solver", _START_AGAIN), id=id)


def exercise_form(asked: TypedQuestion, rules: RuleSet, root: str) -> Html:
    fields = [
        hidden({name: text for name, text in asked._asdict().items() if name != "formula"}),
        labelled("Your formula", typed_in("formula", asked.formula, lines=2)),
        names_to_use(rules, root, asked.scope),
        fold("more", "Show an answer", tag("pre", asked.model)),
    ]
    return tag("form.question", fields, submit("Mark it", _START_AGAIN))


def solver_box(*content: Content, answer: Content = None) -> Html:
    """Draw the box around a question. A script puts the progress and Stop in its `.working`."""
    working = tag("div.working", role="status")
    outcome = tag("div.outcome", answer, aria_live="polite", tabindex=-1)
    return tag("div.tool.solver", content, working, outcome)


def house_questions(rules: RuleSet, root: str) -> Html:
    """Draw the solver's box for a reader's own rules: checks, ready questions and a form."""
    base = rules.parent.name if rules.parent else shipped_names(rules.game.name)[0]
    lint = _ready("Check our rules", TypedQuestion(LINT, rules.name))
    comparison = TypedQuestion(COMPARE, rules.name, other=base)
    compare = _ready(f"How do they differ from {shipped(base).title}?", comparison)
    listed = rules.game.read("questions.toml")["question"]
    ready = [_ready(q["title"], ready_question(q, rules.name, base), "quiet") for q in listed]
    form = question_form(TypedQuestion(FIND, rules.name), rules, root, id="our-question")
    return solver_box(
        tag("p.actions", lint, compare),
        fold("edge", "Ready questions", tag("p.actions", ready), id="ready"),
        fold("edge", "A question of your own", form, id="own-question"),
    )


def ready_question(table: Mapping[str, Any], rules: str, base: str) -> TypedQuestion:
    fields = {name: text for name, text in table.items() if name in TypedQuestion._fields}
    return TypedQuestion(**fields, rules=rules, other=base if table.get("against_base") else "")


def _ready(label: str, asked: TypedQuestion, look: str = "") -> Html:
    return button(label, "ask", json.dumps(asked._asdict()), look)
