"""What page templates may call."""

import re
from typing import Any

from kaluki.rulesets.game import game_named, index
from kaluki.site.pages.contents import Contents


def plain(text: object) -> str:
    """Text that Markdown will leave as it is."""
    return re.sub(r"([^\w\s]|_)", r"\\\1", str(text))


def helpers(contents: Contents) -> dict[str, Any]:
    return {
        "rule_sets": contents.by_slug,
        "relatives": contents.relatives,
        "topics": lambda rules: list(
            dict.fromkeys(clause.topic for clause in rules.clauses.values())
        ),
        "baseline": contents.baseline,
        "games": {name: game_named(name) for name in index()},
    }
