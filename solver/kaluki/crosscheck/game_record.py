"""Write a game that a program was asked to play, and its moves, as the text of a record."""

from collections.abc import Sequence

from kaluki.card_reading import read_card_list
from kaluki.formats.header import header_text
from kaluki.formats.names import seat_names
from kaluki.games.codec import MoveParts, move_text
from kaluki.operations.fields import Json
from kaluki.operations.move_parts import move_from
from kaluki.play.games import game_of
from kaluki.rulesets.ruleset import RuleSet

_DISCARDS_WRITTEN = 12


def record_of(rules: RuleSet, source: str, request: Json, replies: Sequence[Json]) -> str:
    """Return a game as a record that `kaluki referee` and the Replay page open."""
    start = request["start"]
    names = seat_names(len(start["hands"]))
    lines = [f"dealer: {names[start['dealer']]}"]
    lines += [f"contract: {start['deal']}"] if "deal" in start else []
    for name, hand in zip(names, start["hands"], strict=True):
        lines.append(f"hand {name}: {' '.join(hand)}")
    if start.get("spare"):
        lines.append(f"spare: {' '.join(start['spare'])}")
    if start.get("discards"):
        lines.append(f"discards: {' '.join(start['discards'][-_DISCARDS_WRITTEN:])}")
    if "stock" in start:
        lines.append(f"stock: {len(start['stock'])}")
    for at, move in enumerate(request["moves"], 1):
        is_undone = at < len(request["moves"]) and not replies[at]["legal"]
        if not is_undone:
            lines.append(f"{names[move['seat']]}: {move_in_words(rules, move)}")
    return header_text("record", source, rules, names) + "\n".join(lines) + "\n"


def move_in_words(rules: RuleSet, move: Json) -> str:
    cards = read_card_list(move.get("cards", ()))
    parts = MoveParts(move["move"], cards, move.get("meld"), move.get("below"), move.get("coins"))
    return move_text(move_from(game_of(rules).engine.codec, parts))
