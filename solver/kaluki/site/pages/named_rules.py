"""Draw the catalogue of house rules, each with its example."""

from kaluki.proofs.questions.named_rules import example_of, rulings_on, without_and_with
from kaluki.rulesets.catalogue import NamedRule, catalogue
from kaluki.rulesets.game import game_named
from kaluki.site.live.markup import Html, fold, join, tag
from kaluki.site.pages.page import Page


def named_rules(page: Page, game: str) -> Html:
    parts: dict[str, list[Html]] = {}
    for rule in catalogue(game_named(game)).values():
        parts.setdefault(rule.part, []).append(_named_rule(page, rule))
    return join([tag("h3", part), rules] for part, rules in parts.items())


def _named_rule(page: Page, rule: NamedRule) -> Html:
    typed = rule.name if rule.usual is None else f"{rule.name}={rule.usual}"
    mark = None if rule.is_checked else tag("span.badge.assumed", "not checked")
    content = tag("p.rule", "Its name is ", tag("code", typed), "."), _example(page, rule)
    return fold("edge", [rule.says(), " ", mark], content, id=f"{rule.game.name}-{rule.name}")


def _example(page: Page, rule: NamedRule) -> Html | None:
    request, pair = example_of(rule), without_and_with(rule)
    if not request:
        return None
    labels = (f"In {pair[0].title}", "With this rule")
    sides = [
        [tag("p.says", label), page.render.explanation(rules.name, ruling)]
        for label, rules, ruling in zip(labels, pair, rulings_on(request, pair), strict=True)
    ]
    return page.figure(pair[1], request, join(sides))
