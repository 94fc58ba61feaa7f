"""Line up a grid whose cells are parted by spaces, as are the words of its labels and notes."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kaluki.errors import InputError, quote
from kaluki.formats import labels
from kaluki.formats.grids.cells import Row, marks_a_winner, number_in, tidy_cell
from kaluki.formats.lines import Line

_BETWEEN_NAMES = re.compile(r"(?i)and|&|vs?\.?")


class RowParts(NamedTuple):
    label: str
    scores: list[str]
    note: str


def row_parts(words: Sequence[str]) -> RowParts:
    """Return the first stretch of scores in a row, with the words before it and after it.

    >>> row_parts("Running total 15 out 71 after 2 hands".split())
    RowParts(label='Running total', scores=['15', 'out', '71'], note='after 2 hands')
    """
    words = [word for word in words if word]
    are_scores = [marks_a_winner(w) or number_in(w.strip("#.:)")) is not None for w in words]
    start = are_scores.index(True) if any(are_scores) else len(words)
    end = [*are_scores, False].index(False, start)
    return RowParts(" ".join(words[:start]), words[start:end], " ".join(words[end:]))


def aligned(top: Row, rows: Sequence[Row], saved: Sequence[str]) -> list[Row]:
    """Return the headings and the rows, each as a label, equally many scores and a note."""
    over, under = (saved[row.line.number - 1] for row in (top, rows[0]))
    headings = _headings(top, over)
    # If the headings start beyond the first word of a row, that word has none over it.
    is_indented = len(over) - len(over.lstrip()) >= len(re.split(r"(?<=\S) ", under)[0])
    parts = _with_numbered_labels([row_parts(row.cells) for row in rows])
    scored = [each for each in parts if each.scores[1:]] or parts
    unlabelled = [each for each in scored if not each.label]
    ((width, _),) = Counter(len(each.scores) for each in unlabelled or scored).most_common(1)
    may_end_in_notes = labels.is_over_asides(headings[-1]) or any(each.note for each in scored)
    # Cell 0 is the label and cell 1 the first score. The last heading may be over the note.
    firsts = [1, 2] if unlabelled else [0, 1]
    if labels.is_over_hands(headings[0]):
        firsts = firsts[:1]
    elif is_indented:
        firsts = firsts[1:]
    lasts = [width + 1, width] if may_end_in_notes else [width]
    fitting = [first for first in firsts if first + len(headings) - 1 in lasts]
    if fitting[1:] and labels.is_over_asides(headings[-1]):
        fitting = fitting[1:]
    if not fitting:
        raise _misaligned(rows[parts.index(scored[0])].line)
    first = fitting[0]
    lined_up = (
        row._replace(cells=_cells(row, e, width)) for row, e in zip(rows, parts, strict=True)
    )
    return [top._replace(cells=[""] * first + headings), *lined_up]


def _headings(top: Row, saved: str) -> list[str]:
    """Return the headings. If wider gaps part most of them, a single space is within one."""
    words = [word for word in top.cells if word and not _BETWEEN_NAMES.fullmatch(word)]
    spread = re.split(" {2,}", saved.strip())
    if 2 * len(spread) > len(words) + 1:
        return [tidy_cell(heading) for heading in spread]
    is_one_label = all(map(labels.is_over_hands, words[:2]))
    return [" ".join(words[:2]), *words[2:]] if is_one_label else words


def _with_numbered_labels(rows: Sequence[RowParts]) -> list[RowParts]:
    """Make one cell of a label such as `Hand 2`, in the place of the hand's number."""
    labelled = Counter(row.label for row in rows if row.label and not labels.is_total(row.label))
    firsts = {(row.label, row.scores[0]) for row in rows if row.scores}
    joined = []
    for label, scores, note in rows:
        counts = labels.is_a_hand(label) or (
            labelled[label] > 1 and {(label, "1"), (label, "2")} <= firsts
        )
        if counts and scores:
            label, scores = "", [f"{label} {scores[0]}", *scores[1:]]
        joined.append(RowParts(label, scores, note))
    return joined


def _cells(row: Row, parts: RowParts, width: int) -> list[str]:
    label, scores, note = parts
    if len(scores) == width:
        return [label, *scores, note]
    if label and len(scores) == width + 1:  # The label ends in a number.
        return [f"{label} {scores[0]}", *scores[1:], note]
    if label and scores and len(scores) == width - 1:  # The label stands for the hand's number.
        return ["", label, *scores, note]
    if label:
        return [row.line.text]
    raise _misaligned(row.line)


def _misaligned(line: Line) -> InputError:
    problem = f"{quote(line.text)} does not have one cell under each heading"
    return line.error(problem, "Write 0 or `out` for the winner, or part the cells with commas.")
