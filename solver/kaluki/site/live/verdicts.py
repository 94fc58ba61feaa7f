"""Draw the answers in words, for the question box and the page of common arguments."""

from collections.abc import Sequence
from typing import TypedDict

from kaluki.operations.explaining.answers import brief_answer
from kaluki.rulesets.library import shipped_base
from kaluki.rulesets.provenance import describe_setting
from kaluki.rulesets.ruleset import RuleSet
from kaluki.settling.answers import Verdict, verdict_on
from kaluki.settling.arguments import Argument, arguments
from kaluki.settling.house_arguments import house_verdicts
from kaluki.site.live.controls import other_games
from kaluki.site.live.figures import Figures
from kaluki.site.live.markup import Html, join, prose, tag
from kaluki.site.live.odds_button import does_it_matter
from kaluki.site.live.rulings import LOOKS


class DrawnAnswer(TypedDict):
    asks: str
    says: Html  # This is the answer alone, for a list.
    html: Html


class AnswerSheet(TypedDict):
    """An answer sheet has all that one rule set says to the arguments of its game."""

    title: str
    game: str
    base: str  # This names the shipped rule set that these rules are, or extend.
    answers: dict[str, DrawnAnswer]
    house: dict[str, str]  # These are the sentences of any added rules, for the search.


def answer_sheet(figures: Figures, rules: RuleSet) -> AnswerSheet:
    own, base = house_verdicts(rules), shipped_base(rules)
    shipped = (verdict_on(each, rules) for each in arguments().values() if each.game is rules.game)
    return {
        "title": rules.title,
        "game": rules.game.name,
        "base": base.name if base else "",
        "answers": {each.argument.id: _drawn(figures, each) for each in (*shipped, *own.values())},
        "house": {id: verdict.answer for id, verdict in own.items()},
    }


def in_words(verdict: Verdict) -> Html:
    first = verdict.answer.removesuffix(verdict.says)
    return join(tag("strong", first) if first else None, prose(verdict.says))


def _drawn(figures: Figures, verdict: Verdict) -> DrawnAnswer:
    argument, rules = verdict.argument, verdict.rules
    href = figures.render.rule_link(rules.name, next(iter(verdict.rests_on), ""))
    ruling = tag(
        f"div.ruling.{LOOKS[verdict.is_yes][0]}",
        tag("p.who", rules.title),
        tag("p.verdict", in_words(verdict)),
        tag("p.rule", verdict.who_says, " ", tag("a", "Read the rule", href=href)),
        _other_readings(verdict),
    )
    others = other_games(data_argument=argument.id) if argument.topic else None
    html = join(tag("p.taken", argument.asks), ruling, _example(figures, verdict), others)
    return {"asks": argument.asks, "says": in_words(verdict), "html": html}


def _other_readings(verdict: Verdict) -> Html:
    return join(
        [
            tag("p.doubt", tag("strong", "Read another way: "), other["says"]),
            does_it_matter(verdict.rules, key, other["value"]),
        ]
        for key in verdict.open_keys
        for other in describe_setting(verdict.rules, key)["others"]
    )


def _example(figures: Figures, verdict: Verdict) -> Html | None:
    if not verdict.example:
        return None
    explanation = brief_answer(verdict.rules, verdict.example).explanation
    ruling = figures.render.explanation(verdict.rules.name, explanation)
    return join(
        tag("p.rule", "For example:"), figures.figure(verdict.rules, verdict.example, ruling)
    )


def across_games(argument: Argument, rule_sets: Sequence[RuleSet]) -> Html:
    """Draw each answer once, with the titles of the rule sets that give it or answer its twin."""
    titles: dict[Html, list[str]] = {}
    for asked in filter(None, (argument, arguments().get(argument.twin))):
        for rules in (each for each in rule_sets if each.game is asked.game):
            titles.setdefault(in_words(verdict_on(asked, rules)), []).append(rules.title)
    items = (tag("li", tag("span.who", ", ".join(titles[says])), " ", says) for says in titles)
    return tag("ul.glance.in-words", items)
