"""Work out who plays: from a `players:` line, from the play itself, and from who joins."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from kaluki.errors import nearest, quote
from kaluki.formats import labels, names
from kaluki.formats.lines import Line, first_word
from kaluki.formats.remarks import REMARKS
from kaluki.formats.verbs import read_verb

_AND = re.compile(r"(?i) (?:and|&|\+) ")
_MOST_WORDS_IN_A_NAME = 3
_NAME_THEM = "Name the players at the top, in a `players:` line."
_OWNED_KEYS = ("hand", "table")


def listed_players(text: str, body: Sequence[Line]) -> list[str]:
    """Split a list of names. `Mum and Dad` stays one if the body uses it, or the list has `;`."""
    if ";" in text:
        return re.split("[,;]", text)
    written = names.folded("\n".join(line.text for line in body))

    def is_used(name: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(names.folded(name.strip()))}(?!\w)", written))

    if "," in text:
        *most, last = text.split(",")
        return most + ([last] if is_used(last) else _AND.split(last))
    parts = re.split(r"(?i) (?:and|&|\+|v|vs\.?) | ?[/|] ?", text)
    if not parts[1:] or any(is_used(word) for word in text.split() if re.search(r"\w[/|]\w", word)):
        return text.split()
    groups = ([part] if is_used(part) or not body else part.split() for part in parts)
    return [name for group in groups for name in group]


def speaker(game: str, line: Line) -> tuple[str, str] | None:
    """Return the name and the verb's meaning, if the line starts with somebody doing something."""
    text = line.without_bullet().text
    name, colon, rest = text.partition(":")
    if colon and len(name) <= names.LONGEST_NAME and (meaning := _first_meaning(game, rest)):
        return (name.strip(), meaning) if _can_be_a_name(game, name) else None
    words = text.split()
    for size in range(1, min(len(words), _MOST_WORDS_IN_A_NAME + 1)):
        name, rest = " ".join(words[:size]).rstrip(" ,-"), " ".join(words[size:])
        is_in_one_case = len({word[0].islower() for word in words[:size]}) == 1
        if (
            is_in_one_case
            and _can_be_a_name(game, name)
            and (meaning := _first_meaning(game, rest))
        ):
            return name, meaning
    return None


def _first_meaning(game: str, text: str) -> str | None:
    said = read_verb(game, re.split(r"[,;.]", text.strip(" -"), maxsplit=1)[0])
    return said.meaning if said else None


def _can_be_a_name(game: str, name: str) -> bool:
    is_plain = bool(re.fullmatch(r"[^\d:,;][^:,;]*", name.strip()))
    is_a_keyword = first_word(name.casefold()) in (*names.KEYWORDS, "he", "she", "they")
    return is_plain and not is_a_keyword and not read_verb(game, name)


def players_shown(game: str, kind: str, body: Sequence[Line]) -> list[str]:
    """Return the players that the play shows, and ask about a name that may be no player's."""
    if kind == "record":
        return _players_of_a_record(game, body)
    first = body[0].without_bullet() if body else Line(0)
    labelled = labels.LABELLED_LINE.fullmatch(first.text)
    # In `Runde 1 Ann 0` the word counts the hands, and in `Bo 23 Ann 0` it is a name.
    is_labelled = labelled and (
        not labelled["word"] or labelled["number"] == "1" or labelled["rest"] == first.rest
    )
    players = players_of_a_hand(labelled["rest"] if labelled and is_labelled else first.text)
    for name in players:
        has_won = any(
            re.search(rf"(?i){re.escape(name)}:? (?:out|kal|0\b)", line.text) for line in body
        )
        if not has_won and (labels.names_other_figures(name) or labels.is_total(name)):
            raise first.question(f"is {quote(name)} a player, or something else?", _NAME_THEM)
    return players


def _players_of_a_record(game: str, body: Sequence[Line]) -> list[str]:
    """Return the players in the order in which they first take a turn."""
    spoken = [found for line in body if (found := speaker(game, line))]
    in_turn = [
        name for name, meaning in spoken if meaning not in (*REMARKS, "call", "pass", "deal")
    ]
    heads = (line.without_bullet().text.partition(":")[0].partition(" ") for line in body)
    holders = [who for key, _, who in heads if key.lower() in _OWNED_KEYS and not who.isdigit()]
    _require_no_slip(game, body, Counter(name.casefold() for name, _ in spoken))
    if game == "stops":  # Its leads go in no order, and its hands are all given.
        return _each_once([*holders, *in_turn])
    return _each_once([*in_turn, *holders, *(name for name, _ in spoken)])


def _require_no_slip(game: str, body: Sequence[Line], lines_of: Counter[str]) -> None:
    """Ask about a name that is on one line only, and is nearly another's."""
    for name in (name for name, lines in lines_of.items() if lines == 1):
        if not name[-1].isdigit() and (others := nearest(name, lines_of.keys() - {name})):
            line = next(each for each in body if (speaker(game, each) or "?")[0].casefold() == name)
            problem = f"is {quote(name.title())} another player, or a slip for {others[0].title()}?"
            raise line.question(problem, _NAME_THEM)


def players_of_a_hand(text: str) -> list[str]:
    """Return the names in one hand of a score sheet.

    >>> players_of_a_hand("Ann out, Mary Jo 23; Jack KH 5S Di: 40")
    ['Ann', 'Mary Jo', 'Jack', 'Di']
    """
    parts = re.split("[,;|/]", text)
    return _each_once([name for part in parts for name in _names_in(part.split())])


def _names_in(words: Sequence[str]) -> Iterator[str]:
    name: list[str] = []
    for i, word in enumerate(words):
        opens_an_entry = i == 0 and word.rstrip(":=").isalpha() and words[1:2] not in ([], ["of"])
        looks_like_a_name = opens_an_entry and word[0].isupper() and len(word) > 2
        if looks_like_a_name or not names.is_sheet_word(word):
            name.append(word.rstrip(":="))
        elif name:
            # Beside a word with a capital, one without is no part of the name.
            yield " ".join([word for word in name if not word[0].islower()] or name)
            name = []


def _each_once(found: Sequence[str]) -> list[str]:
    first_spellings: dict[str, str] = {}
    for name in filter(None, found):
        first_spellings.setdefault(names.folded(name), name)
    return list(first_spellings.values())


def first_dealer(players: Sequence[str], body: Sequence[Line]) -> int | None:
    """Return the seat of the player who deals in a record's first line, if one does."""
    named = names.leading_name(players, body[0].without_bullet().text) if body else None
    return named[0] if named and re.fullmatch(r"(?i):? deal[st]?\.?", named[1]) else None


def with_late_players(
    game: str, players: Sequence[str], body: Sequence[Line]
) -> tuple[tuple[str, ...], frozenset[int]]:
    """Return everybody who ever sits down, and the seats of those who join after the start."""
    everybody, seen, late = list(players), set[int](), set[int]()
    for line in body:
        for name, meaning in _comings_and_goings(game, line, players):
            if names.find_seat(everybody, name) is None and meaning == "join":
                with line.place:
                    everybody = list(names.check_names([*everybody, name]))
            if (seat := names.find_seat(everybody, name)) is not None and seat not in seen:
                seen.add(seat)
                late.update([seat] if meaning == "join" else [])
    return tuple(everybody), frozenset(late)


def _comings_and_goings(game: str, line: Line, players: Sequence[str]) -> list[tuple[str, str]]:
    if not re.search(r"(?i)join|arrive|s[ia]ts? down|leave|left|home", line.text):
        return []
    line = line.without_bullet()
    said = read_verb(game, line.text.replace(":", ": ", 1).replace("  ", " "))
    if said and said.meaning in ("join", "leave") and not names.leading_name(players, line.text):
        return [(name, said.meaning) for name in _names_in_a_list(said.rest, players) if name]
    found = speaker(game, line)
    return [found] if found and found[1] in ("join", "leave") else []


def _names_in_a_list(text: str, players: Sequence[str]) -> Iterator[str]:
    """Yield who joins or leaves, without any score. A colon ends a name that holds a number."""
    for part in re.split("[,;]", text):
        known = names.leading_name(players, part.strip())
        if ":" in part:
            yield part.partition(":")[0].strip()
            continue
        if known and re.fullmatch(r":? ?(?:-?\d+)?", known[1]):
            yield players[known[0]]
            continue
        for each in part.split(" and "):
            yield re.sub(r"(?i)(?: (?:at|on|with))? -?\d+.*", "", each).strip(" :.")
