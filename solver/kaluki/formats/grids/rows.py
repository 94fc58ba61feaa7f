"""Give each row of a grid its role: a hand, totals, another entry of the sheet, or a comment."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from kaluki.errors import Question, quote
from kaluki.formats import labels
from kaluki.formats.grids.cells import (
    Cut,
    is_a_date_or_money,
    is_a_score,
    is_blank,
    marks_a_winner,
    number_in,
)
from kaluki.formats.grids.columns import Columns
from kaluki.formats.lines import Line
from kaluki.formats.names import leading_name
from kaluki.formats.titles import could_be_an_entry
from kaluki.formats.verbs import read_verb

Role = Literal["hand", "totals", "fined", "bonus", "buy-in", "void", "line", "comment"]
_MOST_SKIPPED = 5  # A hand's number that jumps further than this may be a score.
_BY_VERB: dict[str, Role] = {"fined": "fined", "bonus": "bonus", "buy-in": "buy-in"}


class GridRow(NamedTuple):
    line: Line
    role: Role
    label: str
    cells: Mapping[str, str]  # Each is under a player's name, and none is blank.
    totals: Mapping[str, str]
    question: Question | None = None  # It is asked once the rows above have been added up.


class Grid(NamedTuple):
    rows: list[GridRow]
    notes: list[str]  # They say how the grid was read.

    @property
    def mostly_rises(self) -> bool:
        """Tell whether the players' numbers seldom fall, as is so of running totals."""
        hands = [row.cells for row in self.rows if row.role == "hand"]
        falls: list[bool] = []
        for name in {name for cells in hands for name in cells}:
            numbers = [n for cells in hands if (n := number_in(cells.get(name, ""))) is not None]
            falls += [later < earlier for earlier, later in pairwise(numbers) if earlier]
        return 4 * sum(falls) < len(falls)


def sort_rows(cut: Cut, columns: Columns, game: str, is_declared: bool) -> Grid:
    """Return the rows with their roles. A sheet that says what its grid holds `is_declared`."""
    rows = [_by_its_label(cut, columns, game, at) for at in range(len(cut.lines))]
    rows = _with_questions_on_short_rows(rows, cut, columns)
    rows = _with_unlabelled_totals([row for row in rows if row.role != "comment"], is_declared)
    rows = _with_questions_on_labels(rows)
    if not _has_only_minuses(rows):
        return Grid(rows, columns.notes)
    rows = [row._replace(cells=_negated(row.cells), totals=_negated(row.totals)) for row in rows]
    return Grid(rows, [*columns.notes, "The numbers with a minus are read as penalties."])


def _by_its_label(cut: Cut, columns: Columns, game: str, at: int) -> GridRow:
    line, players = cut.lines[at], [*columns.players]
    cells = {name: c.cells[at] for name, c in columns.players.items() if not is_blank(c.cells[at])}
    totals = {name: c.cells[at] for name, c in columns.totals.items() if c.cells[at]}
    in_front = [*filter(None, [columns.numbers]), *columns.labels]
    written = [c.cells[at].rstrip(":") for c in in_front if c.cells[at]]
    if any(map(labels.is_a_comment, written)):
        return GridRow(line, "comment", "", {}, {})
    if any(map(labels.VOID.fullmatch, (*written, *cells.values()))):
        return GridRow(line, "void", "", cells, totals)
    if not any(map(is_a_score, cells.values())) and not (cells and _is_numbered(written)):
        text = ", ".join(filter(None, (column.cells[at] for column in cut.columns)))
        is_an_entry = not line.column and could_be_an_entry(game, players, line.with_text(text))
        return GridRow(line, "line" if is_an_entry else "comment", text, {}, totals)
    for label in written:
        if role := _role_named(game, players, label):
            return GridRow(line, role, label, cells, totals)
    naming = (c.cells[at] for c in in_front if not _is_over_asides(c.heading))
    telling = (
        cell for cell in naming if not (is_a_date_or_money(cell) or labels.is_an_error(cell))
    )
    label = next(filter(None, telling), "")
    return GridRow(line, "hand", label.rstrip(":"), cells, totals, _about_a_stray(columns, at))


def _about_a_stray(columns: Columns, at: int) -> Question | None:
    """Ask about a bare number among the notes, where a cell too many would have pushed a score."""
    for column in columns.after:
        if number_in(column.cells[at]) is not None:
            problem = f"is {quote(column.cells[at])} a note, or a player's score?"
            return Question(problem, "Put each score under its player's name, and words in a note.")
    return None


def _with_questions_on_short_rows(
    rows: Sequence[GridRow], cut: Cut, columns: Columns
) -> list[GridRow]:
    """Ask about a hand with no cell for the last player, if another may have been left out."""
    name, last = [*columns.players.items()][-1]
    hands = [row for row in rows if row.role == "hand"]
    marked = sum(any(map(marks_a_winner, row.cells.values())) for row in hands)
    usual_reach = max(cut.reaches, key=Counter(cut.reaches).__getitem__, default=0)
    asked, number = [], 0
    for row, reach in zip(rows, cut.reaches, strict=True):
        word, written = labels.hand_number(row.label) or (None, 0)
        is_out_of_order = word == "" and written > number + _MOST_SKIPPED
        is_unmarked = reach < max(last.number, usual_reach) and not any(
            map(marks_a_winner, row.cells.values())
        )
        if (
            row.role == "hand"
            and name not in row.cells
            and (is_out_of_order or (is_unmarked and 2 * marked >= len(hands)))
        ):
            problem = f"did {name} go out, or is a cell missing from this row?"
            row = row._replace(question=Question(problem, "Write a cell under each heading."))
        number = written or number + (row.role == "hand")
        asked.append(row)
    return asked


def _is_numbered(written: Sequence[str]) -> bool:
    return any(map(labels.hand_number, written))


def _is_over_asides(heading: str) -> bool:
    return labels.is_over_notes(heading) and not labels.is_over_hands(heading)


def _role_named(game: str, players: Sequence[str], label: str) -> Role | None:
    """Return the role that a label gives its row, unless that is a hand."""
    if labels.is_total(label) or label.lower() == "score":
        return "totals"
    named = leading_name(players, label)
    said = read_verb(game, named[1].lstrip(" :") if named else label.replace(":", ": ", 1))
    if said and not (named or said.rest) and said.meaning in _BY_VERB:
        return _BY_VERB[said.meaning]
    is_about_players = said and said.meaning in (*_BY_VERB, "join", "leave", "retire")
    return "line" if is_about_players or label.lower().startswith("calls:") else None


def _with_unlabelled_totals(rows: Sequence[GridRow], is_declared: bool) -> list[GridRow]:
    """Find the rows that have the sums of those above them, under any label or none."""
    is_numbered = any(labels.hand_number(row.label) for row in rows if row.role == "hand")
    sums, hands, sorted_rows = Counter[str](), 0, []
    for at, row in enumerate(rows):
        numbers = Counter({name: number_in(cell) or 0 for name, cell in row.cells.items()})
        could_be_totals = row.role == "hand" and hands and not labels.hand_number(row.label)
        matching = sum(1 for name, total in sums.items() if total and numbers[name] == total)
        if could_be_totals and matching and numbers == sums:
            is_a_repeat = hands == 1 and not _takes_turns_with_totals(rows[at - 1 :])
            is_sure = (
                is_numbered or row.label != rows[0].label or (matching > 1 and not is_a_repeat)
            )
            if is_sure or not _could_be_a_hand(row, sums):
                row = row._replace(role="totals")
            elif not is_declared:
                row = _hand_or_totals(row, "Label it `total`, or number the hands.")
        elif could_be_totals and is_numbered and matching and not row.label:
            row = _hand_or_totals(row, "Label it `total`, or with the hand's number.")
        if row.role in ("hand", "fined"):
            sums.update(numbers)
            hands += row.role == "hand"
        sorted_rows.append(row)
    return sorted_rows


def _could_be_a_hand(row: GridRow, players: Mapping[str, int]) -> bool:
    return len(row.cells) < len(players) or any(map(marks_a_winner, row.cells.values()))


def _takes_turns_with_totals(rows: Sequence[GridRow]) -> bool:
    """Tell whether the fourth of these rows is the sum of the second and the third."""
    if len(rows) < 4:
        return False
    _, totals, hand, later = (
        {name: number_in(c) or 0 for name, c in row.cells.items()} for row in rows[:4]
    )
    return all(totals.get(name, 0) + hand.get(name, 0) == total for name, total in later.items())


def _hand_or_totals(row: GridRow, hint: str) -> GridRow:
    return row._replace(question=Question("is this row another hand, or the totals so far?", hint))


def _with_questions_on_labels(rows: Sequence[GridRow]) -> list[GridRow]:
    """Ask about a hand whose label is unlike those of the other hands."""
    kinds = Counter(_kind_of(row.label) for row in rows if row.role == "hand")
    usual = max(kinds, key=lambda kind: (kind.endswith("#"), kinds[kind]), default="")
    asked = []
    for row in rows:
        word, _ = labels.hand_number(row.label) or (None, 0)
        is_plain = (
            row.label.lower() in ("", "closing") or word == "" or labels.is_a_hand(word or "")
        )
        is_unlike = _kind_of(row.label) != usual or _names_other_figures(row.label)
        if row.role == "hand" and is_unlike and not is_plain:
            problem = f"is {quote(row.label)} a hand, or something else?"
            hint = "Label it with the hand's number, or put # in front to leave it out."
            row = row._replace(question=Question(problem, hint))
        asked.append(row)
    return asked


def _names_other_figures(label: str) -> bool:
    return labels.names_other_figures(label) and not labels.is_over_points(label)


def _kind_of(label: str) -> str:
    """Return "" for no label, a word and # for a numbered one, and "text" for any other."""
    if found := labels.hand_number(label):
        return f"{found[0]}#"
    return label and "text"


def _has_only_minuses(rows: Sequence[GridRow]) -> bool:
    cells = [cell for row in rows if row.role == "hand" for cell in row.cells.values()]
    losses = [number_in(cell) or 0 for cell in cells if not marks_a_winner(cell)]
    return bool(losses) and max(losses) < 0


def _negated(cells: Mapping[str, str]) -> dict[str, str]:
    return {name: str(-n) if (n := number_in(cell)) else cell for name, cell in cells.items()}
