"""Define the directives and the role that pages use."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, ClassVar, Concatenate

from docutils import nodes
from docutils.parsers.rst.directives import unchanged
from markdown_it import MarkdownIt
from myst_parser.parsers.directives import parse_directive_text
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import ReferenceRole, SphinxDirective

from kaluki.errors import InputError, Undecided
from kaluki.operations.fields import Flag
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Html, tag
from kaluki.site.live.question_form import TypedQuestion
from kaluki.site.live.settle_form import questions
from kaluki.site.pages import (
    arguments,
    atlas,
    commentary,
    course,
    differences,
    edge_cases,
    examples,
    mistakes,
    named_rules,
    settings,
    teaching,
    theorems,
    thresholds,
    tool_pages,
)
from kaluki.site.pages.contents import contents_for
from kaluki.site.pages.page import Page

PAGE_RULES = "kaluki-rules"  # Sphinx keeps a chapter's slug under this key while it reads it.
_MOST_ARGUMENTS = 8
# The search covers only these directives. The rest draw forms, cards and formulas, which would
# bury the results.
_SEARCHED = (
    "teach",
    "finer-points",
    "arguments",
    "open-questions",
    "stated-options",
    "mistakes",
    "relative",
    "named-rules",
    "atlas-points",
)


def _page(env: BuildEnvironment) -> Page:
    return Page(contents_for(env.config.kaluki_house), "../" * env.docname.count("/"))


def _raw(html: Html, is_searched: bool = True) -> list[nodes.Node]:
    classes = [] if is_searched else ["no-search"]
    return [nodes.raw("", str(html), format="html", classes=classes)]


class _Drawn(SphinxDirective, ABC):
    option_spec: ClassVar[dict[str, Any]] = {"rules": unchanged}

    def run(self) -> list[nodes.Node]:
        try:
            return _raw(self.draw(_page(self.env)), self.name in _SEARCHED)
        except (InputError, Undecided, ValueError) as error:
            raise self.error(str(error)) from None

    @abstractmethod
    def draw(self, page: Page) -> Html: ...

    def rules(self, page: Page) -> RuleSet | None:
        slug = self.options.get("rules") or self.env.temp_data[PAGE_RULES]
        return page.contents.named(slug) if slug else None

    def needed_rules(self, page: Page) -> RuleSet:
        if rules := self.rules(page):
            return rules
        raise InputError(f"`{self.name}` needs `:rules:` on this page")


def _is_set(argument: str | None) -> str:
    return "1"


class ExampleDirective(_Drawn):
    """Draw a ruling. The options are its inputs, and a wrong `:expect:` fails the build."""

    required_arguments = 1
    option_spec: ClassVar[dict[str, Any]] = (
        {
            name: _is_set if isinstance(declared.field, Flag) else unchanged
            for inputs in questions().values()
            for name, declared in inputs.items()
        }
        | dict.fromkeys(examples.OPTIONS, unchanged)
        | {"brief": _is_set}
    )

    def draw(self, page: Page) -> Html:
        return examples.ruling(page, self.rules(page), self.arguments[0], self.options)


class Ask(_Drawn):
    """Ask the solver about the formula in the content. This needs `:rules:` and `:expect:`."""

    required_arguments, has_content = 1, True
    option_spec: ClassVar[dict[str, Any]] = dict.fromkeys(course.ASK_OPTIONS, unchanged)

    def draw(self, page: Page) -> Html:
        rules = self.needed_rules(page)
        asked = course.asked_for(self.arguments[0], self.content, self.options)
        return course.ask(page, rules, asked, self.options["expect"])


class Exercise(_Drawn):
    """Set an exercise that starts from the content. `:model:` and `:also:` are right answers."""

    has_content = True
    option_spec: ClassVar[dict[str, Any]] = dict.fromkeys(course.EXERCISE_OPTIONS, unchanged)

    def draw(self, page: Page) -> Html:
        rules = self.needed_rules(page)
        return course.exercise(page, rules, *course.attempts_at(self.content, self.options))


def questions_on(page_text: str) -> Iterator[TypedQuestion]:
    """Yield what a page's `ask` and `exercise` directives put to the solver."""
    for block in MarkdownIt().parse(page_text):
        name, _, kind = block.info.partition(" ")
        if name == "{ask}":
            parsed = parse_directive_text(Ask, kind, block.content)
            yield course.asked_for(kind, parsed.body, parsed.options)
        elif name == "{exercise}":
            parsed = parse_directive_text(Exercise, "", block.content)
            yield from course.attempts_at(parsed.body, parsed.options)


def _of_the_book(function: Callable[Concatenate[Page, ...], Html]) -> type[SphinxDirective]:
    class Part(_Drawn):
        optional_arguments = _MOST_ARGUMENTS

        def draw(self, page: Page) -> Html:
            return function(page, *self.arguments)

    return Part


def _of_rules(function: Callable[Concatenate[Page, RuleSet, ...], Html]) -> type[SphinxDirective]:
    class Part(_Drawn):
        optional_arguments = _MOST_ARGUMENTS

        def draw(self, page: Page) -> Html:
            return function(page, self.needed_rules(page), *self.arguments)

    return Part


class ToolRole(ReferenceRole):
    """Link from a chapter to a tool, which opens at the chapter's rule set."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        page = _page(self.env)
        rules = page.contents.by_slug[self.env.temp_data[PAGE_RULES]]
        return _raw(tag("a", self.title, href=page.tool_link(self.target, rules))), []


DIRECTIVES: dict[str, type[SphinxDirective]] = {
    "example": ExampleDirective,
    "ask": Ask,
    "exercise": Exercise,
    "first-screen": _of_rules(teaching.in_brief),
    "teach": _of_rules(teaching.teach),
    "finer-points": _of_rules(teaching.finer_points),
    "played-hand": _of_rules(commentary.played_hand),
    "stated-options": _of_rules(settings.stated_options),
    "print-button": _of_the_book(settings.print_button),
    "board": _of_rules(examples.board),
    "hero": _of_the_book(examples.hero),
    "open-questions": _of_rules(settings.open_questions),
    "settings": _of_rules(settings.other_settings),
    "sources": _of_rules(settings.sources),
    "house-facts": _of_rules(settings.house_facts),
    "unchecked": _of_rules(settings.unchecked),
    "relative": _of_rules(settings.relative),
    "named-rules": _of_the_book(named_rules.named_rules),
    "summary": _of_rules(settings.summary),
    "arguments": _of_rules(arguments.on_topic),
    "question-box": _of_the_book(tool_pages.question_box),
    "mistakes": _of_rules(mistakes.mistakes),
    "clauses": _of_rules(edge_cases.clauses),
    "broken": _of_rules(edge_cases.broken),
    "atlas-games": _of_rules(atlas.choices),
    "atlas-points": _of_rules(atlas.points),
    "atlas-numbers": _of_rules(atlas.numbers),
    "atlas-thresholds": _of_rules(thresholds.thresholds),
    "atlas-near-misses": _of_rules(atlas.near_misses),
    "atlas-settings": _of_rules(atlas.other_settings),
    "atlas-completeness": _of_rules(atlas.completeness),
    "atlas-own-rules": _of_the_book(atlas.own_rules),
    "different": _of_rules(differences.different),
    "theorems": _of_the_book(theorems.theorems),
    **{name: _of_the_book(partial(tool_pages.tool, name)) for name in tool_pages.TOOLS},
}
