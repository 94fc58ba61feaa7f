"""Work out who plays: from a `players:` line, from the play itself, and from who joins."""

import re
from collections.abc import Iterator, Sequence

from kaluki.formats.lines import Line, first_word, plainer
from kaluki.formats.names import (
    KEYWORDS,
    LONGEST_NAME,
    check_names,
    find_seat,
    is_sheet_word,
    leading_name,
)
from kaluki.formats.remarks import REMARKS
from kaluki.formats.verbs import read_verb

_AND = re.compile(r"(?i) (?:and|&|\+) ")
_MOST_WORDS_IN_A_NAME = 3


def listed_players(text: str, body: Sequence[Line]) -> list[str]:
    """Split a list of names. `Mum and Dad` stays one if the body uses it, or the list has `;`."""
    if ";" in text:
        return re.split("[,;]", text)
    written = plainer("\n".join(line.text for line in body)).casefold()

    def is_used(name: str) -> bool:
        return bool(
            re.search(rf"(?<!\w){re.escape(plainer(name.strip()).casefold())}(?!\w)", written)
        )

    if "," in text:
        *most, last = text.split(",")
        return most + ([last] if is_used(last) else _AND.split(last))
    parts = re.split(r"(?i) (?:and|&|\+|v|vs\.?) | ?[/|] ?", text)
    if not parts[1:] or any(is_used(word) for word in text.split() if re.search(r"\w[/|]\w", word)):
        return text.split()
    return [
        name for part in parts for name in ([part] if is_used(part) or not body else part.split())
    ]


def speaker(game: str, line: Line) -> tuple[str, str] | None:
    """Return the name and the verb's meaning, if the line starts with somebody doing something."""
    name, colon, rest = line.without_bullet().text.partition(":")
    if colon and len(name) <= LONGEST_NAME and (said := read_verb(game, _first_words(rest))):
        return (name.strip(), said.meaning) if _can_be_a_name(game, name) else None
    words = line.without_bullet().text.split()
    for size in range(1, min(len(words), _MOST_WORDS_IN_A_NAME + 1)):
        name = " ".join(words[:size]).rstrip(" ,-")
        if _can_be_a_name(game, name) and (
            said := read_verb(game, _first_words(" ".join(words[size:])))
        ):
            return name, said.meaning
    return None


def _first_words(text: str) -> str:
    return re.split(r"[,;.]", text.strip(" -"), maxsplit=1)[0]


def _can_be_a_name(game: str, name: str) -> bool:
    is_plain = bool(re.fullmatch(r"[^\d:,;][^:,;]*", name.strip()))
    return is_plain and first_word(name.casefold()) not in KEYWORDS and not read_verb(game, name)


def players_of_a_record(game: str, body: Sequence[Line]) -> list[str]:
    """Return the players in the order in which they first take a turn."""
    spoken = [found for line in body if (found := speaker(game, line))]
    in_turn = [name for name, meaning in spoken if meaning not in (*REMARKS, "call", "pass")]
    heads = (line.without_bullet().text.partition(":")[0].partition(" ") for line in body)
    holders = [
        name for key, _, name in heads if key.lower() in ("hand", "table") and not name.isdigit()
    ]
    # Caliente's leads go in no order, and its hands are all given.
    return _each_once(
        [*holders, *in_turn] if game == "stops" else [*in_turn, *holders, *(n for n, _ in spoken)]
    )


def players_of_a_hand(text: str) -> list[str]:
    """Return the names in one hand of a score sheet.

    >>> players_of_a_hand("Ann out, Mary Jo 23; Jack KH 5S Di: 40")
    ['Ann', 'Mary Jo', 'Jack', 'Di']
    """
    return _each_once(
        [name for part in re.split("[,;|/]", text) for name in _names_in(part.split())]
    )


def _names_in(words: Sequence[str]) -> Iterator[str]:
    name: list[str] = []
    for i, word in enumerate(words):
        opens_an_entry = i == 0 and word.rstrip(":=").isalpha() and words[1:2] not in ([], ["of"])
        if (opens_an_entry and word[0].isupper() and len(word) > 2) or not is_sheet_word(word):
            name.append(word.rstrip(":="))
        elif name:
            yield " ".join(name)
            name = []


def _each_once(names: Sequence[str]) -> list[str]:
    first_spelling = {plainer(name).casefold(): name for name in reversed(names) if name}
    return [first_spelling[key] for key in dict.fromkeys(plainer(n).casefold() for n in names if n)]


def with_late_players(
    game: str, players: Sequence[str], body: Sequence[Line]
) -> tuple[tuple[str, ...], frozenset[int]]:
    """Return everybody who ever sits down, and the seats of those who join after the start."""
    everybody, seen, late = list(players), set[int](), set[int]()
    for line in body:
        for name, meaning in _comings_and_goings(game, line, players):
            if find_seat(everybody, name) is None and meaning == "join":
                with line.place:
                    everybody = list(check_names([*everybody, name]))
            if (seat := find_seat(everybody, name)) is not None and seat not in seen:
                seen.add(seat)
                late.update([seat] if meaning == "join" else [])
    return tuple(everybody), frozenset(late)


def _comings_and_goings(game: str, line: Line, players: Sequence[str]) -> list[tuple[str, str]]:
    if not re.search(r"(?i)join|arrive|s[ia]ts? down|leave|left|home", line.text):
        return []
    first_cell = line.with_text(
        re.split(r"\t|[,;] ?(?=[-\d,;]|$)", line.raw.strip(' "'))[0].strip(' "')
    )
    line = (first_cell if "\t" in line.raw[1:] or "," in line.raw else line).without_bullet()
    said = read_verb(game, line.text.replace(":", ": ", 1).replace("  ", " "))
    if said and said.meaning in ("join", "leave") and not leading_name(players, line.text):
        names = (
            re.sub(r"(?i)(?: (?:at|on|with))? -?\d+.*", "", each)
            for each in re.split("[,;]| and ", said.rest)
        )
        return [(name.strip(" :."), said.meaning) for name in names if name.strip(" :.")]
    found = speaker(game, line)
    return [found] if found and found[1] in ("join", "leave") else []
