"""Draw the lists of common arguments, and write the files that the question box searches."""

import json
from collections import Counter
from pathlib import Path

from docutils.nodes import make_id

from kaluki.digests import digest
from kaluki.rulesets.game import game_named, index
from kaluki.rulesets.library import main_names
from kaluki.rulesets.ruleset import RuleSet
from kaluki.settling.answers import verdict_on
from kaluki.settling.arguments import arguments, arguments_on
from kaluki.settling.search_index import search_index
from kaluki.site.live.links import link_with
from kaluki.site.live.markup import Html, tag
from kaluki.site.live.verdicts import across_games, answer_sheet, in_words
from kaluki.site.pages.contents import Contents
from kaluki.site.pages.page import Page

FOLDER = "_static/answers"


def on_topic(page: Page, rules: RuleSet, topic: str) -> Html:
    """List a topic's arguments. A script puts in the answers of the reader's own game."""
    wordings = Counter(each.asks for each in arguments().values())
    entries = (
        tag(
            "li",
            tag("a", each.asks, href=f"#{link_with('', argument=each.id)}"),
            tag("p", in_words(verdict_on(each, rules))),
            id=make_id(each.asks) if wordings[each.asks] == 1 else None,
            data_argument=each.id,
        )
        for each in arguments_on(rules.game, topic)
    )
    heading = tag("p.who", rules.title)
    return tag("div.arguments", heading, tag("ul", entries), data_game=rules.game.name)


def write_answers(contents: Contents, site: Path) -> None:
    """Write the index, each rule set's answers, and the answers of all the games side by side."""
    page = Page(contents, "../")  # The script takes each link to start from the tools' folder.
    files: dict[str, object] = {
        f"of-{number}": answer_sheet(page, rules)
        for number, rules in enumerate(contents.every_rule_set)
    }
    rule_sets = [each for name in index() for each in contents.of_game(game_named(name))]
    files["across"] = {id: across_games(each, rule_sets) for id, each in arguments().items()}
    files["index"] = {
        **search_index(),
        "defaults": {game: main_names(game)[0] for game in index()},
        "version": digest([json.dumps(files)]),
    }
    (site / FOLDER).mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        (site / FOLDER / f"{name}.json").write_text(text, encoding="utf-8")
