"""Answer the question box where it needs the engine: for cards, and for a reader's own rules."""

from typing import TypedDict

from kaluki.operations.explaining.answers import full_answer
from kaluki.operations.fields import Json
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.ruleset import RuleSet
from kaluki.settling.card_questions import for_the_referee
from kaluki.site.live import own_rules
from kaluki.site.live.controls import other_games
from kaluki.site.live.figures import Figures
from kaluki.site.live.links import link_to
from kaluki.site.live.markup import Html, join, tag
from kaluki.site.live.rulings import Renderer


class Ruled(TypedDict):
    html: Html | None  # This is None if the question is about a rule, and not about cards.


def answer(oracle: Oracle, render: Renderer, message: Json) -> Ruled:
    if not (found := for_the_referee(message["question"], _rules(oracle, message))):
        return {"html": None}
    rules, request = found
    figures = Figures(oracle, render.root)
    ruling = figures.render.explanation(rules.name, full_answer(rules, request).explanation, True)
    link = link_to(request, rules.name, house=own_rules.carried(rules))
    read_as = tag("p.taken", "The cards were read like this:")
    return {
        "html": join(read_as, figures.figure(rules, request, ruling), other_games(data_link=link))
    }


def sheet(oracle: Oracle, render: Renderer, message: Json) -> Json:
    # This is imported late, so that a ruling on cards does not wait for it.
    from kaluki.site.live.verdicts import answer_sheet

    return answer_sheet(Figures(oracle, render.root), _rules(oracle, message))


def _rules(oracle: Oracle, message: Json) -> RuleSet:
    house = message["house"]
    return own_rules.unpacked(house) if house else oracle.find(message["rules"])
