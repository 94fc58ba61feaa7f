"""Read and write the top of a record or a sheet: any title, its kind, the rules and the players."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from kaluki.errors import InputError, line_place, quote, suggest
from kaluki.formats import roster
from kaluki.formats.grid import GRID_READINGS, find_grid
from kaluki.formats.lines import HAND_LABEL, Line, first_word, read_number, split_lines
from kaluki.formats.names import HEADER_KEYS, POSITION_KEYS, check_names, find_seat, seat_of
from kaluki.games.seats import check_player_count
from kaluki.rulesets.catalogue import changes_for
from kaluki.rulesets.library import find_stored, relative_names, shipped_base
from kaluki.rulesets.limits import MOST_PLAYERS
from kaluki.rulesets.revisions import FIRST_REVISION, as_of, revision_of
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import as_typed, read_change
from kaluki.wording import listed

FORMAT = 1
MOST_TITLE_LINES = 10
HIGHEST_SEED = 10**18
# These keys were once valid names, so they are headings only if no player bears one.
_NEWER_KEYS = ("use", "revision", "grid")
_HEADING = re.compile(rf"(?i)({'|'.join(HEADER_KEYS + _NEWER_KEYS)})(?: ?[:=,;]| -)[ ,;]*(.*)")
_FIRST_LINE = re.compile(r"kaluki (record|scores) (\d{1,2})")
_READERS = {"record": "referee", "scores": "score"}
_HOW_TO_NAME_RULES = "Add one, such as `rules: NAME`. Or name them with --rules."
Finder = Callable[[str], RuleSet]


class Header(NamedTuple):
    rules: RuleSet
    players: tuple[str, ...]
    seed: int | None = None
    dealer: int | None = None
    late: frozenset[int] = frozenset()  # These seats join after the start.
    grid: str | None = None  # The sheet may say whether its grid holds points or totals.
    notes: tuple[str, ...] = ()  # They say how the header was read.

    @property
    def game(self) -> str:
        return self.rules.game.name


def read_document(
    text: str, kind: str, find: Finder, instead: RuleSet | None, changes: Mapping[str, Any]
) -> tuple[Header, Sequence[Line]]:
    """Return the header, and the lines after it. Rules given `instead` outrank the file's own."""
    lines = split_lines(text)
    start = _title_length(lines, kind, instead)
    notes = [f"Line {line.number} is taken for a title." for line in lines[:start]]
    is_marked = _is_first_line(lines[start], kind) if lines[start:] else False
    headings, body = _headings(lines[start + is_marked :])
    given = _each_once(headings)
    if not (instead or "rules" in given):
        raise MissingHeading("rules", body, _HOW_TO_NAME_RULES)
    with given.get("rules", Line(0)).place:
        rules = instead or find_stored(given["rules"].rest, find)
    game = rules.game.name
    if "players" in given:
        with given["players"].place:
            players = check_names(roster.listed_players(given["players"].rest, body))
    else:
        players = check_names(_players_in(game, kind, body))
        if len(players) < 2:
            raise MissingHeading("players", body, "Add one, with commas between the names.")
        notes.append(f"The players are taken to be {listed(players)}, in that order.")
    players, late = roster.with_late_players(game, players, body)
    # A file that 1.0.0 could have stored keeps its totals, and a seeded one its deals.
    is_whole = is_marked and not start and "players" in given and not late
    is_stored = is_whole and (kind == "scores" or "seed" in given)
    rules = _revised(rules, headings, changes, len(players) if is_stored else None)
    rules = _with_changes(rules, headings).changed(changes)
    with (given.get("players") or body[0]).place:
        if len(players) > MOST_PLAYERS:
            raise InputError(f"{len(players)} players are over the limit of {MOST_PLAYERS}")
        check_player_count(rules, len(players) - len(late))
    return _with_details(Header(rules, players, late=late, notes=tuple(notes)), given), body


def _is_first_line(line: Line, kind: str) -> bool:
    if not (found := _FIRST_LINE.fullmatch(line.text.lower())):
        return False
    if found[1] != kind:
        raise line.error(f"this file is for `kaluki {_READERS[found[1]]}`")
    if int(found[2]) != FORMAT:
        raise line.error(f"this version of kaluki reads format {FORMAT}, not {found[2]}")
    return True


def _title_length(lines: Sequence[Line], kind: str, instead: RuleSet | None) -> int:
    """Count the lines of title at the top. No line of play is ever taken for one."""
    top = lines[: MOST_TITLE_LINES + 1]
    grid = find_grid(lines[: len(top) + 2]) if kind == "scores" else None
    game = instead.game.name if instead else "rummy"
    for i, line in enumerate(top):
        starts_the_grid = grid and grid.starts_at == line.number
        if _is_first_line(line, kind) or _as_heading(line) or starts_the_grid:
            return i
        if _is_play(game, kind, line) and not any(_is_first_line(each, kind) for each in top[i:]):
            return i
    return 0


def _is_play(game: str, kind: str, line: Line) -> bool:
    bare = line.without_bullet()
    if HAND_LABEL.fullmatch(bare.head):
        return True
    if kind == "record":
        is_a_position = ":" in bare.text and first_word(bare.head) in POSITION_KEYS
        return is_a_position or bool(roster.speaker(game, line))
    has_a_winner = re.search(r"(?i)\w:? (?:out|kaluki|kalooki|0|calls up|wins)\b.", bare.text + " ")
    return bool(has_a_winner) and len(roster.players_of_a_hand(bare.text)) > 1


def _as_heading(line: Line) -> Line | None:
    text, (key, *cells) = line.without_bullet().text, re.split(r"\t+", line.raw.strip())
    if cells and ":" not in line.text and key.lower() in ("rules", "players", "revision"):
        text = f"{key}: {', '.join(cells)}"
    found = _HEADING.fullmatch(text)
    return line.with_text(f"{found[1]}: {found[2]}") if found else None


def _headings(lines: Sequence[Line]) -> tuple[list[Line], Sequence[Line]]:
    headings: list[Line] = []
    names: list[str] = []
    for line in lines:
        heading = _as_heading(line)
        if not heading or find_seat(names, heading.head) is not None:
            break
        if heading.head == "players":
            names = [name.strip() for name in re.split("[,; ]", heading.rest)]
            names = [name for name in names if name.casefold() in _NEWER_KEYS]
        headings.append(heading)
    return headings, lines[len(headings) :]


def _each_once(headings: Sequence[Line]) -> dict[str, Line]:
    given: dict[str, Line] = {}
    for line in headings:
        if line.head not in ("with", "use") and given.setdefault(line.head, line) is not line:
            raise line.error(f"`{line.head}` is given twice")
    return given


class MissingHeading(InputError):
    def __init__(self, key: str, body: Sequence[Line], hint: str) -> None:
        if body:
            super().__init__(f"a `{key}:` line must come before {quote(body[0].text)}", hint)
            self.put_at(line_place(body[0].number))
        else:
            super().__init__(f"the `{key}:` line is missing", hint)
        self.key = key


def _players_in(game: str, kind: str, body: Sequence[Line]) -> Sequence[str]:
    if kind == "record":
        return roster.players_of_a_record(game, body)
    if grid := find_grid(body):
        return grid.names
    first = body[0].without_bullet() if body else Line(0)
    is_labelled = re.fullmatch(r"(hand|round|deal)? ?\d*", first.head) and first.rest
    return roster.players_of_a_hand(first.rest if is_labelled else first.text)


def _revised(
    rules: RuleSet, headings: Sequence[Line], changes: Mapping[str, Any], stored_players: int | None
) -> RuleSet:
    for line in (line for line in headings if line.head == "revision"):
        with line.place:
            return as_of(rules, read_number(line.rest, 1000))
    base = shipped_base(rules)
    is_relative = base is not None and base.name in relative_names()
    if stored_players is None or is_relative or any(line.head in _NEWER_KEYS for line in headings):
        return rules
    earlier = as_of(rules, FIRST_REVISION)
    most_players = _with_changes(earlier, headings).changed(changes)["players.max"]
    return earlier if stored_players <= most_players else rules


def _with_changes(rules: RuleSet, headings: Sequence[Line]) -> RuleSet:
    used: list[str] = []
    for line in (line for line in headings if line.head == "use"):
        used += filter(str.strip, re.split("[,;]", line.rest))
        with line.place:
            rules = rules.changed(changes_for(used, rules.game))
    for line in (line for line in headings if line.head == "with"):
        with line.place:
            rules = rules.changed(dict([read_change(line.rest)]))
    return rules


def _with_details(header: Header, given: Mapping[str, Line]) -> Header:
    if line := given.get("seed"):
        with line.place:
            header = header._replace(seed=read_number(line.rest, HIGHEST_SEED))
    if line := given.get("dealer"):
        with line.place:
            header = header._replace(dealer=seat_of(header.players, line.rest))
    if line := given.get("grid"):
        word = line.rest.lower().removeprefix("running ")
        if word not in GRID_READINGS:
            raise line.error(f"{quote(line.rest)} is no kind of grid", suggest(word, GRID_READINGS))
        header = header._replace(grid=word)
    return header


def change_lines(changes: Mapping[str, Any]) -> list[str]:
    return [f"with: {key} = {as_typed(value)}" for key, value in changes.items()]


def header_text(kind: str, name: str, rules: RuleSet, players: Iterable[str]) -> str:
    """Write a header that names the rules as `name`, by which a reader will find them."""
    names = list(players)
    is_plain = not names or roster.listed_players(", ".join(names), ())[-1].strip() == names[-1]
    lines = [
        f"kaluki {kind} {FORMAT}",
        f"rules: {name}",
        f"revision: {revision_of(rules)}",
        *change_lines(rules.changes),
        f"players: {(', ' if is_plain else '; ').join(names)}",
    ]
    return "\n".join(lines) + "\n"


_RULES_LINE = re.compile(r"(?m)^rules: (.+)$")


def rules_named_in(text: str) -> str:
    """Return the name of the rules in a text that starts with a `header_text`."""
    return found[1] if (found := _RULES_LINE.search(text)) else ""


def with_rules_named(text: str, name: str) -> str:
    return _RULES_LINE.sub(lambda _: f"rules: {name}", text, count=1)
