"""Find where a grid starts in a text, what parts its cells, and which way it runs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kaluki.formats import labels
from kaluki.formats.grids.cells import Cut, is_a_name, is_a_score, is_blank, number_in
from kaluki.formats.grids.cutting import SPACE, cut, rows_from, with_room_for_labels
from kaluki.formats.grids.spaced import row_parts
from kaluki.formats.lines import Line
from kaluki.formats.names import HEADING_KEYS

_SEPARATORS = "\t|;,"
_MOST_LINES_ABOVE = 30  # This leaves room for a title, and for the sheet's own headings.
_ROWS_TRIED = 4  # A row of scores must come this soon under the names.
_LINES_TRIED = 100  # The rows that are tried must lie within this many lines.
Cells = Sequence[str]


class _Start(NamedTuple):
    players: int  # This many names have a score beside them.
    line_index: int
    separator: str
    is_sideways: bool


def find_grid(saved: Sequence[str]) -> Cut | None:
    """Return the grid among a sheet's lines. It starts where the most names have scores."""
    start = max(_starts(saved), key=lambda each: each.players, default=None)
    return start and cut(saved, start.line_index, start.separator, start.is_sideways)


def _starts(saved: Sequence[str]) -> Iterator[_Start]:
    written = (index for index, raw in enumerate(saved) if raw.strip(",; \t"))
    for index in islice(written, _MOST_LINES_ABOVE):
        near_the_top = saved[: index + _LINES_TRIED]
        raw = saved[index].strip(' "')
        line = Line(index + 1).with_text(raw).without_bullet()
        if labels.HAND_HEAD.fullmatch(line.head) and line.rest:
            return
        if re.match(rf"(?i)(?:{'|'.join(HEADING_KEYS)}) ?[:=-]", line.text):
            continue
        for separator in [each for each in _SEPARATORS if each in raw] or [SPACE]:
            top, *rows = islice(rows_from(near_the_top, index, separator), _ROWS_TRIED + 1)
            below = [row.cells for row in rows]
            count_names = _names_over_words if separator == SPACE else _names_across
            if raw.startswith("#") and not _is_over_a_first_hand(top.cells, below):
                continue
            if players := _names_down(top.cells, below, separator):
                yield _Start(players, index, separator, is_sideways=True)
                if _numbered_hands(top.cells)[1:]:
                    return  # Any row of names below is a part of this grid.
            elif players := count_names(top.cells, below):
                yield _Start(players, index, separator, is_sideways=False)


def _is_over_a_first_hand(headings: Cells, below: Sequence[Cells]) -> bool:
    """Tell a `#` that heads the hands' numbers from one that starts a comment."""
    return headings[0] == "#" and any(labels.hand_number(row[0]) for row in below[:1])


def _numbered_hands(headings: Cells) -> list[int]:
    """Return the indexes of the headings that number hands, as `Jo 2` and `Player 2` do not."""
    words = {i: found[0] for i, cell in enumerate(headings) if (found := labels.hand_number(cell))}
    repeated = {word for word, times in Counter(words.values()).items() if times > 1}
    counting = {"", *repeated - {"p", "player", "team"}}
    return [i for i, word in words.items() if word in counting or labels.is_a_hand(word)]


def _names_down(headings: Cells, below: Sequence[Cells], separator: str) -> int:
    """Count the rows that have a name and then scores, if the headings number the hands."""
    numbered = _numbered_hands(headings)
    is_a_hand = any(cell.lower() in ("0", "out", "kaluki") for cell in headings)
    if not numbered or is_a_hand:
        return 0
    names = set()
    for row in below:
        name, scores, tail = row_parts(row)
        if separator != SPACE:
            name, tail = next(filter(None, row)), ""
            scores = [row[i] for i in numbered if i < len(row)]
        is_scored = any(map(is_a_score, scores)) or (
            separator != SPACE and all(map(is_blank, scores))
        )
        if is_a_name(name) and is_scored and not tail:
            names.add(name)
    return len(names) if len(names) > 1 else 0


def _names_over_words(headings: Cells, below: Sequence[Cells]) -> int:
    """Count the names that have scores under them, where only spaces part the cells."""
    names = sum(map(is_a_name, headings))
    if names < 2 or any(cell.lower() == "out" or number_in(cell) is not None for cell in headings):
        return 0
    for row in below:
        label, scores, _ = row_parts(row)
        if scores[1:]:
            return min(names, len(scores))
        if label:
            break
    return 0


def _names_across(headings: Cells, below: Sequence[Cells]) -> int:
    """Count the names that have a score or a blank under them, in the first row of scores."""
    named = [i for i, cell in enumerate(headings, 1) if is_a_name(cell)]
    is_unplayed = True
    for row in below if named[1:] else ():
        cells = with_room_for_labels(row, headings)
        under = [cells[i] if i < len(cells) else "" for i in named]
        names = sum(is_a_name(cell) and not is_a_score(cell) for cell in row)
        if names > 1 and not any(map(is_a_score, under)):
            return 0  # That row has the names, and this one is a title.
        fitting = [cell for cell in under if is_a_score(cell) or is_blank(cell)]
        if fitting[1:] and any(map(is_a_score, fitting)):
            return len(fitting)
        is_unplayed &= not any(under) and labels.is_over_hands(headings[0])
    is_bare = labels.is_over_hands(headings[0]) or all(cell.isalpha() for cell in headings)
    return len(named) if named[1:] and is_unplayed and is_bare else 0
