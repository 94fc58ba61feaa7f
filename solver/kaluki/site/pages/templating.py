"""What page templates may call."""

import re
from typing import Any

from kaluki.proofs.inquiry import EXTRA_TERMS
from kaluki.rulesets.game import game_named
from kaluki.rulesets.settings import as_typed
from kaluki.rulesets.vocabulary import FACTS
from kaluki.site.pages.shelf import Shelf


def plain(text: object) -> str:
    """Text that Markdown will leave as it is."""
    return re.sub(r"([^\w\s]|_)", r"\\\1", str(text))


def helpers(shelf: Shelf) -> dict[str, Any]:
    return {
        "shelf": shelf.by_slug,
        "topics": lambda rules: list(
            dict.fromkeys(clause.topic for clause in rules.clauses.values())
        ),
        "baseline": shelf.baseline,
        "games": {name: game_named(name) for name in FACTS},
        "extra_terms": EXTRA_TERMS,
        "as_typed": as_typed,
    }
