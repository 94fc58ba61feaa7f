"""Set up Jinja with the functions and values that a page may use."""

import re
from functools import cache
from pathlib import Path
from string import punctuation

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kaluki.proofs.atlas.words import sections
from kaluki.rulesets.game import game_named, index
from kaluki.rulesets.library import main_names
from kaluki.settling.arguments import topics
from kaluki.site.pages.contents import Contents
from kaluki.site.pages.settings import with_stated_options
from kaluki.text.teaching import paragraph


def plain(text: object) -> str:
    """Escape text so that Markdown leaves it as it is."""
    return re.sub(f"([{re.escape(punctuation)}])", r"\\\1", str(text))


@cache
def environment(source: Path, contents: Contents) -> Environment:
    loader = FileSystemLoader(source / "_chapters")
    jinja = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True)
    jinja.filters["plain"] = plain
    jinja.globals |= {
        "rule_sets": contents.by_slug,
        "relatives": contents.relatives,
        "topics": lambda rules: dict.fromkeys(clause.topic for clause in rules.clauses.values()),
        "clues": lambda rules: " ".join(passage.says for passage in paragraph(rules, "clues")),
        "stated_options": with_stated_options,
        "atlas_sections": lambda rules: sections(rules.game),
        "argument_topics": lambda rules: topics(rules.game),
        "defaults": [contents.oracle.find(main_names(game)[0]) for game in index()],
        "games": {name: game_named(name) for name in index()},
    }
    return jinja
