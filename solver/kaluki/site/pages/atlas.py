"""Draw the parts of the atlas page. Each is for one game, which the directive's `:rules:` gives."""

from functools import cache

from kaluki.proofs.atlas.goals import Chart, charts
from kaluki.proofs.atlas.rows import (
    AtlasRow,
    completeness_in_words,
    near_miss_rows,
    number_rows,
    point_rows,
    settings_not_searched,
)
from kaluki.proofs.atlas.words import sections
from kaluki.proofs.store.cache import remembered
from kaluki.rulesets.game import GameDefinition
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.controls import checkbox, hidden, labelled, select, submit
from kaluki.site.live.markup import Html, bullets, join, tag
from kaluki.site.live.question_form import ATLAS, solver_box
from kaluki.site.live.rulings import asked
from kaluki.site.pages.contents import Contents
from kaluki.site.pages.page import Page
from kaluki.site.solver.atlas_table import points_table, settings_table, short_title


@cache
def _charts(contents: Contents, game: GameDefinition) -> dict[str, Chart]:
    return charts(contents.of_game(game), remembered)


@cache
def rows_of(contents: Contents, game: GameDefinition) -> list[AtlasRow]:
    return point_rows(contents.of_game(game), _charts(contents, game))


def points(page: Page, rules: RuleSet, section: str) -> Html:
    """Draw the points under the heading that has this number, counted from 0."""
    heading = sections(rules.game)[int(section)].heading
    rows = [row for row in rows_of(page.contents, rules.game) if row.heading == heading]
    agreed = tag("p.agreed", "These games agree here.", hidden=bool(rows))
    drawn = points_table(page, page.contents.of_game(rules.game), rows, heading) if rows else None
    return tag("div.atlas-part", drawn, agreed)


def numbers(page: Page, rules: RuleSet) -> Html:
    rule_sets = page.contents.of_game(rules.game)
    return points_table(
        page, rule_sets, number_rows(rule_sets), "What an ace and a joker are worth"
    )


def near_misses(page: Page, rules: RuleSet) -> Html:
    rule_sets = page.contents.of_game(rules.game)
    rows = near_miss_rows(rule_sets, _charts(page.contents, rules.game))
    lines = (
        [f"{row.title}: ", asked(rules, row.request, is_of_one=False)]
        for row in rows
        if row.request
    )
    return bullets(lines, "near-misses")


def completeness(page: Page, rules: RuleSet) -> Html:
    rule_sets = page.contents.of_game(rules.game)
    sentences = completeness_in_words(rule_sets, _charts(page.contents, rules.game))
    return join(tag("p", sentence) for sentence in sentences)


def other_settings(page: Page, rules: RuleSet) -> Html:
    """Draw each setting that the rule sets differ on, and that no point is about."""
    rule_sets = page.contents.of_game(rules.game)
    keys = settings_not_searched(rule_sets, _charts(page.contents, rules.game))
    return settings_table(rule_sets, keys)


def choices(page: Page, rules: RuleSet) -> Html:
    """Draw the boxes that choose the games. They stay hidden until their script has come."""
    rule_sets = page.contents.of_game(rules.game)
    boxes = (
        checkbox(short_title(each), "game", value=each.name, checked=True) for each in rule_sets
    )
    return tag(
        "fieldset.tool.atlas-games.screen-only", tag("legend", "Games to show"), boxes, hidden=True
    )


def own_rules(page: Page) -> Html:
    """Draw the form that has the solver make the atlas again, with one more rule set."""
    relatives = {name: rules.title for name, rules in page.contents.relatives.items()}
    added = labelled("Rules to add", select("rules", relatives))
    others = {"": "The game that they build on", "chosen": "The games shown above (slower)"}
    beside = labelled("Beside", select("beside", others))
    form = tag("form.atlas-own", hidden({"kind": ATLAS}), added, beside, submit("Add them"))
    return tag("div.screen-only", solver_box(form))
