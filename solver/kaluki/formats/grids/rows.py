"""Give each row of a grid its role: a hand, totals, another entry of the sheet, or a comment."""

from collections.abc import Mapping, Sequence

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
from kaluki.formats.grids.grid import Grid, GridRow, RowRole
from kaluki.formats.grids.odd_hands import with_questions
from kaluki.formats.grids.totals import with_totals_found
from kaluki.formats.names import find_seat, leading_name
from kaluki.formats.titles import could_be_an_entry, remark_in

_BY_VERB: dict[str, RowRole] = {"fined": "fined", "bonus": "bonus", "buy-in": "buy-in"}


def sort_rows(cut: Cut, columns: Columns, game: str, is_declared: bool) -> Grid:
    """Return the rows with their roles. `is_declared` means the sheet says what its grid holds."""
    rows = [_by_its_words(cut, columns, game, at) for at in range(len(cut.rows))]
    rows = with_questions(with_totals_found(rows, cut, is_declared), cut, columns)
    rows = _with_top_totals_last([row for row in rows if row.role != "comment"])
    if not _has_only_minuses(rows):
        return Grid(rows, columns.notes)
    rows = [row._replace(cells=_negated(row.cells), totals=_negated(row.totals)) for row in rows]
    return Grid(rows, [*columns.notes, "The numbers with a minus are read as penalties."])


def _by_its_words(cut: Cut, columns: Columns, game: str, at: int) -> GridRow:
    """Return a row with the role that its label gives it. Any other row of scores is a hand."""
    line, players = cut.rows[at].line, [*columns.players]
    cells = {name: c.cells[at] for name, c in columns.players.items() if not is_blank(c.cells[at])}
    totals = {name: c.cells[at] for name, c in columns.totals.items() if c.cells[at]}
    in_front = [column.cells[at].rstrip(":") for column in columns.labels if column.cells[at]]
    if any(map(labels.is_a_comment, in_front)):
        return GridRow(line, "comment")
    if any(map(labels.VOID.fullmatch, (*in_front, *cells.values()))):
        return GridRow(line, "void", "", cells, totals)
    for label in in_front if cells else ():
        if role := _role_named(game, players, label):
            return GridRow(line, role, label, cells, totals)
    if any(map(is_a_score, cells.values())) or (cells and any(map(labels.hand_number, in_front))):
        return GridRow(line, "hand", _label_of_a_hand(columns, at), cells, totals)
    text = ", ".join(filter(None, (column.cells[at] for column in cut.columns)))
    if _names_the_players(players, cells, text):
        problem = "do the players change places here, or is this row a comment?"
        hint = "Keep each player to one column, or put # in front of a comment."
        return GridRow(line, "line", text).asking(problem, hint)
    is_an_entry = not line.column and could_be_an_entry(game, players, line.with_text(text))
    return GridRow(line, "line" if is_an_entry else "comment", text, {}, totals)


def _names_the_players(players: Sequence[str], cells: Mapping[str, str], text: str) -> bool:
    """Tell whether a row of words has names in the players' columns, or is nothing but names."""
    words = [word for word in text.split() if not labels.is_over_hands(word)]
    if cells.keys() - players[:1]:
        return any(find_seat(players, cell) is not None for cell in cells.values())
    return bool(words[1:]) and all(find_seat(players, word) is not None for word in words)


def _role_named(game: str, players: Sequence[str], label: str) -> RowRole | None:
    if labels.is_total(label) or label.lower() == "score":
        return "totals"
    if labels.END.fullmatch(label) or labels.NEW_RULES.fullmatch(label):
        return "line"
    if said := remark_in(game, players, label):
        is_bare = not said.rest and not leading_name(players, label)
        return _BY_VERB.get(said.meaning, "line") if is_bare else "line"
    return "line" if label.lower().startswith("calls:") else None


def _label_of_a_hand(columns: Columns, at: int) -> str:
    """Return the first cell in front that could tell hands from other rows, as a date cannot."""
    for column in columns.labels:
        cell = column.cells[at]
        is_an_aside = labels.is_over_asides(column.heading) or is_a_date_or_money(cell)
        if cell and not is_an_aside and not labels.is_an_error(cell):
            return cell.rstrip(":")
    return ""


def _with_top_totals_last(rows: list[GridRow]) -> list[GridRow]:
    """Move totals that stand above every hand to the end, where they can be checked."""
    is_on_top = bool(rows) and rows[0].role == "totals" and any(rows[0].numbers.values())
    return [*rows[1:], rows[0]] if is_on_top else rows


def _has_only_minuses(rows: Sequence[GridRow]) -> bool:
    if any(labels.has_no_winner(row.label) for row in rows):
        return False  # Everybody loses such a hand, so its minuses may be meant.
    cells = [cell for row in rows if row.role == "hand" for cell in row.cells.values()]
    losses = [number_in(cell) or 0 for cell in cells if not marks_a_winner(cell)]
    return bool(losses) and max(losses) < 0


def _negated(cells: Mapping[str, str]) -> dict[str, str]:
    return {name: str(-n) if (n := number_in(cell)) else cell for name, cell in cells.items()}
