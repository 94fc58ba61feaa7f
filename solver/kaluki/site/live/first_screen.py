"""Draw a game in brief: a few sentences, and a table in mid-play."""

from kaluki.lessons.exercise import exercise_for
from kaluki.lessons.lesson import lessons_file
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import positions
from kaluki.site.live.markup import Html, tag
from kaluki.site.live.summary import in_prose
from kaluki.text.teaching import in_brief


def first_screen(rules: RuleSet) -> Html:
    parts = (
        tag("p", tag("b", f"{heading}."), ([" ", in_prose(each)] for each in passages))
        for heading, passages in in_brief(rules).items()
    )
    return tag("div.in-brief", _drawing(rules), parts)


def _drawing(rules: RuleSet) -> Html | None:
    exercises = (exercise_for(rules, id) for id in lessons_file(rules.game)["drawing"])
    for each in filter(None, exercises):
        return positions.sketch(rules, each.start.position(each.scene.you), each.scene.you)
    return None
