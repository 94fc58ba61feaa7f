"""Ask about a row that is unlike the other hands, by its label, its number or its length."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kaluki.errors import quote
from kaluki.formats import labels
from kaluki.formats.grids.cells import Cut, number_in
from kaluki.formats.grids.columns import Columns
from kaluki.formats.grids.grid import GridRow

_MOST_SKIPPED = 5  # A hand's number that jumps further than this may be a score.
_A_CELL_EACH = "Write one cell under each heading."


class _Usual(NamedTuple):
    """Most hands of a grid are written with this kind of label, width and winner's mark."""

    label_kind: str
    width: int
    marks_its_winner: bool


def with_questions(rows: Sequence[GridRow], cut: Cut, columns: Columns) -> list[GridRow]:
    hands = [row for row in rows if row.role == "hand"]
    if not hands:
        return list(rows)
    kinds = Counter(_kind_of(row.label) for row in hands)
    usual = _Usual(
        label_kind=max(kinds, key=lambda kind: (kind.endswith("#"), kinds[kind])),
        width=Counter(row.width for row in cut.rows).most_common(1)[0][0],
        marks_its_winner=2 * sum(row.marks_its_winner for row in hands) >= len(hands),
    )
    asked, last_number = [], 0
    for at, row in enumerate(rows):
        if row.role == "hand":
            if row.hand_number == 1 == hands[0].hand_number and last_number > 1:
                row = row.asking("does another game start here?", "Give each a file of its own.")
            row = _about_its_label(row, usual)
            row = _about_its_length(row, usual, last_number, columns, cut.rows[at].width)
            row = _about_its_notes(row, [column.cells[at] for column in columns.words_after])
            last_number = row.hand_number or last_number + 1
        asked.append(row)
    return asked


def _kind_of(label: str) -> str:
    """Return "" for no label, a word and # for a numbered one, and "text" for any other."""
    if found := labels.hand_number(label):
        return f"{found[0]}#"
    return label and "text"


def _about_its_label(row: GridRow, usual: _Usual) -> GridRow:
    kind = _kind_of(row.label)
    is_plain = kind in ("", "#") or labels.is_a_hand(kind[:-1]) or row.label.lower() == "closing"
    is_of_figures = labels.names_other_figures(row.label) and not labels.is_over_points(row.label)
    scores_nothing = not any(row.numbers.values()) and len(row.numbers) == len(row.cells)
    if is_plain or scores_nothing or (kind == usual.label_kind and not is_of_figures):
        return row
    hint = "Label it with the hand's number, or put # in front to leave it out."
    return row.asking(f"is {quote(row.label)} a hand, or something else?", hint)


def _about_its_length(
    row: GridRow, usual: _Usual, last_number: int, columns: Columns, width: int
) -> GridRow:
    """Ask if the last player has no score, where leaving out an earlier cell would do that."""
    name, column = [*columns.players.items()][-1]
    is_short = width < max(column.number, usual.width)
    lacks_its_mark = is_short and usual.marks_its_winner and not row.marks_its_winner
    lacks_its_number = (number_in(row.label) or 0) > last_number + _MOST_SKIPPED
    if name in row.cells or not (lacks_its_mark or lacks_its_number):
        return row
    return row.asking(f"did {name} go out, or is a cell missing from this row?", _A_CELL_EACH)


def _about_its_notes(row: GridRow, notes: Sequence[str]) -> GridRow:
    """Ask about a bare number among the notes, where a cell too many would push a score."""
    for note in notes:
        if number_in(note) is not None:
            return row.asking(f"is {quote(note)} a note, or a player's score?", _A_CELL_EACH)
    return row
