"""Read and write the header of a record or a sheet: its rules, its players and the like."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from kaluki.errors import InputError, line_place, quote, suggest
from kaluki.formats import roster
from kaluki.formats.grids.cells import Cut
from kaluki.formats.grids.columns import sort_columns
from kaluki.formats.grids.finding import find_grid
from kaluki.formats.grids.grid import Grid
from kaluki.formats.grids.rows import sort_rows
from kaluki.formats.lines import Line, read_number, saved_lines, without_comments
from kaluki.formats.names import NEWER_KEYS, check_names, seat_of
from kaluki.formats.sheets import exports
from kaluki.formats.titles import could_be_a_move, could_be_an_entry, tells_of_play
from kaluki.formats.top import FORMAT, Top, sort_top
from kaluki.games.seats import check_player_count
from kaluki.rulesets.catalogue import changes_for
from kaluki.rulesets.library import find_stored, relative_names, shipped, shipped_base
from kaluki.rulesets.limits import MOST_ENTRIES, MOST_PLAYERS
from kaluki.rulesets.revisions import FIRST_REVISION, as_of, revision_of
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import as_typed, read_change
from kaluki.wording import listed

HIGHEST_SEED = 10**18
POINTS, TOTALS = GRID_READINGS = ("points", "totals")
_MOST_LINES_OF_A_SHEET = MOST_ENTRIES + 100  # This leaves room for its top.
_HOW_TO_NAME_RULES = "Add one, such as `rules: NAME`. Or name them with --rules."
_LAYOUTS = {
    "record": "Each move is then a line such as `Ann: draw`.",
    "scores": "Each hand is then a line such as `Ann out, Bo 23`, or a row under a row of names.",
}
Finder = Callable[[str], RuleSet]


class Header(NamedTuple):
    rules: RuleSet
    players: tuple[str, ...]
    seed: int | None = None
    dealer: int | None = None
    late: frozenset[int] = frozenset()  # These seats join after the start.
    grid: Grid | None = None
    grid_holds: str | None = None  # The sheet may say whether that is points or totals.
    notes: tuple[str, ...] = ()  # They say how the header was read.
    names_revision: bool = False
    # If the file names no revision and 1.0.0 could have stored it, these are the rules of that day.
    first_rules: RuleSet | None = None
    find: Finder = shipped  # It finds any rules that a later line names.

    @property
    def game(self) -> str:
        return self.rules.game.name


class Overrides(NamedTuple):
    """Overrides are given beside a file, and outrank its own headings."""

    rules: RuleSet | None = None
    changes: Mapping[str, Any] = {}
    players: Sequence[str] = ()
    grid_holds: str | None = None


def read_document(
    text: str, kind: str, find: Finder, overrides: Overrides
) -> tuple[Header, Sequence[Line]]:
    """Return the header, and the lines after it. A grid is in the header, and leaves no lines."""
    if kind == "scores":
        text = exports.the_sheet_in(text)
        find = exports.finding_its_rules(text, find)
    saved = saved_lines(text, _MOST_LINES_OF_A_SHEET if kind == "scores" else None)
    cut = find_grid(saved) if kind == "scores" else None
    lines = without_comments(saved[: cut.top.number - 1] if cut else saved, kind)
    top = sort_top(
        lines, kind, overrides.rules.game.name if overrides.rules else "rummy", bool(cut)
    )
    given, play = _each_once(top.headings), _lines_of(cut) if cut else top.body
    if not (overrides.rules or "rules" in given):
        raise MissingHeading("rules", play, _HOW_TO_NAME_RULES)
    with given.get("rules", Line(0)).place:
        named = overrides.rules or find_stored(given["rules"].rest, find)
    rules = _with_changes(_revised(named, given), top.headings).changed(overrides.changes)
    header = Header(rules, _listed_players(given, play, overrides), grid_holds=overrides.grid_holds)
    header = _with_grid_holds(header._replace(find=find), given)
    header = _with_grid(header, cut, play) if cut else _with_players(header, kind, play)
    header = _with_titles(header, kind, top)
    header = header._replace(
        names_revision="revision" in given, first_rules=_first_rules(named, header, top, overrides)
    )
    if header.first_rules and kind == "record" and "seed" in given:
        header = header._replace(rules=header.first_rules)  # Its deals and moves need them.
    with (given.get("players") or (play or [Line(1)])[0]).place:
        if len(header.players) > MOST_PLAYERS:
            raise InputError(f"{len(header.players)} players are over the limit of {MOST_PLAYERS}")
        check_player_count(header.rules, len(header.players) - len(header.late))
    header = header._replace(dealer=roster.first_dealer(header.players, top.body))
    return _with_details(header, given), top.body


def _lines_of(cut: Cut) -> list[Line]:
    """Return a grid's first line, and each row's words, in which a player may join or leave."""
    rows = zip(cut.rows, *(column.cells for column in cut.columns), strict=True)
    first_cells = (row.line.with_text(next(filter(None, cells), "")) for row, *cells in rows)
    headings = cut.top.with_text(", ".join(filter(None, (each.heading for each in cut.columns))))
    return [headings, *first_cells]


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


def _listed_players(
    given: Mapping[str, Line], play: Sequence[Line], overrides: Overrides
) -> tuple[str, ...]:
    if overrides.players or "players" not in given:
        return check_names(overrides.players)
    with given["players"].place:
        if not (players := check_names(roster.listed_players(given["players"].rest, play))):
            raise InputError("no player is named")
    return players


def _with_players(header: Header, kind: str, body: Sequence[Line]) -> Header:
    players, notes = header.players, header.notes
    if not players:
        players = check_names(roster.players_shown(header.game, kind, body))
        if len(players) < 2:
            hint = "Add one, with commas between the names."
            raise MissingHeading("players", body, f"{hint} {_LAYOUTS[kind]}")
        notes = (_taken_to_be(players),)
    players, late = roster.with_late_players(header.game, players, body)
    return header._replace(players=players, late=late, notes=notes)


def _with_grid(header: Header, cut: Cut, play: Sequence[Line]) -> Header:
    everybody = header.players and roster.with_late_players(header.game, header.players, play)[0]
    columns = sort_columns(cut.columns, header.rules, everybody)
    with cut.top.place:
        players = header.players or check_names(columns.players)
        if not columns.players:
            raise InputError("no column has a player's name over it")
    notes = () if header.players else (_taken_to_be(players),)
    players, late = roster.with_late_players(header.game, players, play)
    grid = sort_rows(cut, columns, header.game, is_declared=bool(header.grid_holds))
    return header._replace(players=players, late=late, grid=grid, notes=(*notes, *grid.notes))


def _taken_to_be(players: Sequence[str]) -> str:
    return f"The players are taken to be {listed(players)}, in that order."


def _with_titles(header: Header, kind: str, top: Top) -> Header:
    """Note which lines are a title, and ask about one that could be more than that."""
    could_be_play = could_be_a_move if kind == "record" else could_be_an_entry
    start = top.first_line.number if top.first_line else 0
    last_heading = top.headings[-1].number if top.headings else 0
    for line in (line for line in top.titles if line.number > start):
        is_a_move = kind == "record" and line.number > last_heading
        if could_be_play(header.game, header.players, line) or (
            is_a_move and tells_of_play(header.players, line)
        ):
            problem = f"is {quote(line.text)} a title, or is it mistyped or out of place?"
            raise line.question(problem, "Put # in front of a title.")
    notes = (f"Line {line.number} is taken for a title." for line in top.titles)
    return header._replace(notes=(*notes, *header.notes))


def _revised(rules: RuleSet, given: Mapping[str, Line]) -> RuleSet:
    if not (line := given.get("revision")):
        return rules
    with line.place:
        return as_of(rules, read_number(line.rest, 1000))


def _first_rules(named: RuleSet, header: Header, top: Top, overrides: Overrides) -> RuleSet | None:
    keys, base = {line.head for line in top.headings}, shipped_base(named)
    is_plain = top.first_line and "players" in keys and not header.late
    if not is_plain or keys & set(NEWER_KEYS) or (base and base.name in relative_names()):
        return None
    rules = _with_changes(as_of(named, FIRST_REVISION), top.headings).changed(overrides.changes)
    return rules if len(header.players) <= rules["players.max"] else None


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
    return header


def _with_grid_holds(header: Header, given: Mapping[str, Line]) -> Header:
    if not (line := given.get("grid")):
        return header
    word = line.rest.lower().removeprefix("running ")
    if word not in GRID_READINGS:
        raise line.error(f"{quote(line.rest)} is no kind of grid", suggest(word, GRID_READINGS))
    return header._replace(grid_holds=header.grid_holds or word)


def change_lines(changes: Mapping[str, Any]) -> list[str]:
    return [f"with: {key} = {as_typed(value)}" for key, value in changes.items()]


def players_line(players: Iterable[str]) -> str:
    names = list(players)
    is_plain = not names or roster.listed_players(", ".join(names), ())[-1].strip() == names[-1]
    return f"players: {(', ' if is_plain else '; ').join(names)}"


def header_text(kind: str, name: str, rules: RuleSet, players: Iterable[str]) -> str:
    """Write a header that names the rules as `name`, by which a reader will find them."""
    lines = [
        f"kaluki {kind} {FORMAT}",
        f"rules: {name}",
        f"revision: {revision_of(rules)}",
        *change_lines(rules.changes),
        players_line(players),
    ]
    return "\n".join(lines) + "\n"


_RULES_LINE = re.compile(r"(?m)^rules: (.+)$")


def rules_named_in(text: str) -> str:
    """Return the name of the rules in a text that starts with a `header_text`."""
    return found[1] if (found := _RULES_LINE.search(text)) else ""


def with_rules_named(text: str, name: str) -> str:
    return _RULES_LINE.sub(lambda _: f"rules: {name}", text, count=1)
