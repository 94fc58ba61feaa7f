"""Say when a ruling turns on what a joker stands for."""

from collections.abc import Sequence

from kaluki.cards import has_joker, spell
from kaluki.games.rummy.melds.shapes import Meld


def turns_on_a_joker(melds: Sequence[Meld]) -> list[str]:
    """Return a sentence that names the readings that a ruling holds for, if any are given."""
    if not melds:
        return []
    has_jokers = any(has_joker(meld.cards) for meld in melds)
    doubt = "what a joker stands for" if has_jokers else "where a run starts"
    readings = " / ".join(spell(meld.cards) for meld in melds)
    return [f"This turns on {doubt}, and holds for {readings}."]
