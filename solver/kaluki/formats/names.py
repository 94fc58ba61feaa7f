"""Check players' names, and find them in a line."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from kaluki.card_words import is_card_word, read_ranks
from kaluki.errors import InputError, Question, quote, suggest
from kaluki.formats.lines import first_word, plainer

LONGEST_NAME = 24
OLDER_KEYS = ("rules", "with", "players", "seed", "dealer")
# These keys were once valid names, so they are headings only if no player bears one.
NEWER_KEYS = ("use", "revision", "grid")
HEADING_KEYS = (*OLDER_KEYS, *NEWER_KEYS)
POSITION_KEYS = (
    *("hand", "table", "opened", "discards", "stock", "turn", "scores", "contract"),
    *("spare", "coins", "board", "leader", "after"),
)
KEYWORDS = (*OLDER_KEYS, *POSITION_KEYS, "deal", "round", "buy-in", "retire", "closing", "kaluki")
# These words may follow a name in a hand or a round, as may cards and numbers.
_SHEET_WORDS = """out kaluki kalooki kalookie kalukie goes went gone calls called call up down win
wins won winner unopened never not didn't did open opened points point pts pt has had have with left
holds holding scores scored score gets got card cards in round bet bets passed passes poker kitty
is was for on to fined takes took x jokers nil zero call-up lost loses bought buys spare"""
SHEET_WORDS = frozenset(_SHEET_WORDS.split())


def check_names(typed: Iterable[str]) -> tuple[str, ...]:
    spaced = (" ".join(name.split()) for name in typed if name.strip())
    names = tuple(unicodedata.normalize("NFC", name) for name in spaced)
    for name in names:
        if len(name) > LONGEST_NAME or not _is_printable(name) or re.search("[:,;#]", name):
            hint = f"A name has at most {LONGEST_NAME} characters, and none of : , ; #"
            raise InputError(f"{quote(name)} cannot be a name", hint)
        if first_word(name.casefold()) in KEYWORDS or name.isdigit():
            raise InputError(f"{quote(name)} cannot be a name, because it has another meaning here")
    if len({name.casefold() for name in names}) < len(names):
        raise InputError("two players have the same name")
    return names


def _is_printable(name: str) -> bool:
    """Allow the unseen marks that join emoji into one, or that some scripts need within a word."""
    visible = re.sub("(?<=.)[\u200c\u200d](?=.)|(?<=.)[\U000e0020-\U000e007f]", "", name)
    return visible.isprintable()


def find_seat(players: Sequence[str], name: str) -> int | None:
    for fold in (str.casefold, folded):
        wanted = fold(name.strip())
        for seat, player in enumerate(players):
            if fold(player) == wanted:
                return seat
    return None


def folded(name: str) -> str:
    return plainer(name).casefold()


def seat_of(players: Sequence[str], name: str) -> int:
    if (seat := find_seat(players, name)) is None:
        raise InputError(f"{quote(name)} is not one of the players", suggest(name, players))
    return seat


def any_name(names: Sequence[str]) -> str:
    """Return a pattern that matches the longest of these names that it can."""
    return "|".join(re.escape(plainer(name)) for name in sorted(names, key=len, reverse=True))


@lru_cache(maxsize=64)
def _name_in_front(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"(?i)({any_name(names)})(?! of )(?:'s)?(?=[ :=,(-]|$)")


def leading_name(names: Sequence[str], text: str) -> tuple[int, str] | None:
    """Return the seat whose name the text starts with, and the rest of the text."""
    if not (found := _name_in_front(tuple(names)).match(plainer(text))):
        return None
    seat = find_seat(names, text[: found.end(1)])
    return None if seat is None else (seat, text[found.end() :])


def is_sheet_word(word: str) -> bool:
    bare = plainer(word).lower().strip("():=+-.")
    is_about_cards = is_card_word(bare) or read_ranks(bare) is not None
    return not bare or bare in SHEET_WORDS or is_about_cards or not bare[0].isalpha()


def by_name(names: Sequence[str], text: str) -> dict[int, str]:
    """Split a list of entries that each start with a name.

    >>> by_name(["Al", "Jack"], "Al 5H, jack of spades; jack out")
    {0: '5H, jack of spades', 1: 'out'}
    >>> by_name(["Al", "Bo", "Jack"], "Al out Bo: 23 Jack - 40")
    {0: 'out', 1: '23', 2: '40'}
    """
    parts = [(mark, part.strip()) for mark, part in re.findall("(^|[,;])([^,;]*)", text)]
    between_players = {mark for mark, part in parts[1:] if leading_name(names, part)}
    entries: dict[int, str] = {}
    for mark, part in parts:
        for piece in _cut_at_names(names, part, not between_players) if part else ():
            if not (found := leading_name(names, piece)):
                _go_on_with(entries, piece, names, mark if mark in {";", *between_players} else "")
            elif found[0] in entries:
                raise InputError(f"{names[found[0]]} is named twice")
            else:
                entries[found[0]] = _without_separator(names[found[0]], found[1])
    shared = ""  # In `Bo and Cy 20 each`, the two share one entry.
    for seat in reversed(entries):
        own = re.sub(r"(?i)(?:^|,? )(?:and|&|[|/])$|\.$", "", entries[seat])
        shared = own.removesuffix(" each") if own.endswith(" each") else "" if own else shared
        entries[seat] = shared or own
    return entries


def _cut_at_names(names: Sequence[str], part: str, is_run_together: bool) -> list[str]:
    """Cut before each name. One that is also a word, like Jack, counts only in run-on entries."""
    first = leading_name(names, part)
    cuts, passed = [0], len(part) - len(first[1]) if first else 0
    for start in (gap.end() for gap in re.finditer(r"[ |/]+", part)):
        if start < passed or not (found := leading_name(names, part[start:])):
            continue
        has_a_score = re.match(r"(?i)[ :=-]*(?:\d\d|0|out)", found[1])
        is_also_a_word = all(map(is_sheet_word, names[found[0]].split()))
        if not is_also_a_word or (is_run_together and has_a_score):
            cuts.append(start)
            passed = len(part) - len(found[1])
    return [part[a:b].strip(" |/") for a, b in zip(cuts, [*cuts[1:], len(part)], strict=True)]


def _without_separator(name: str, rest: str) -> str:
    if number := re.fullmatch(r"-(\d+)", plainer(rest)):
        problem = f"does {name} have {number[1]}, or minus {number[1]}?"
        raise InputError(problem, f"Write `{name} {number[1]}` or `{name} -{number[1]}`.")
    rest = re.sub(r"^[ :=]*(?:-(?!\d) *)?", "", plainer(rest)).strip()
    return rest[1:-1] if re.fullmatch(r"\([^()]*\)", rest) else rest


def _go_on_with(entries: dict[int, str], piece: str, names: Sequence[str], mark: str) -> None:
    """Add a piece to the last entry. After a `mark` that parts players, it may be another's."""
    word = first_word(piece)
    is_short = len(word) < 3 and not re.match(r"\w+ \d", piece)
    if not entries or not (is_sheet_word(word) or is_short or " of " in piece.lower()):
        raise InputError(f"{quote(word.rstrip(':'))} is not a name here", suggest(word, names))
    last = next(reversed(entries))
    so_far = entries[last]
    is_a_score = re.fullmatch(r"\d+", piece) and (mark == ";" or so_far.isdigit())
    if mark and so_far and (is_a_score or re.fullmatch(r"[A-Z][a-z]+:? \d+", piece)):
        problem = f"is {quote(piece)} one of {names[last]}'s cards, or somebody else's score?"
        hint = f"Write `{names[last]} {so_far} + {piece}`, or put a player's name before it."
        raise Question(problem, hint)
    entries[last] = f"{so_far}, {plainer(piece)}" if so_far else plainer(piece)


def seat_names(players: int) -> list[str]:
    """Return names for players who have none of their own."""
    return [f"P{seat}" for seat in range(players)]
