"""Tell whether a column of a grid counts the hands, whatever its heading."""

from itertools import pairwise
from typing import Literal

from kaluki.formats import labels
from kaluki.formats.grids.cells import Column, is_a_score, marks_a_winner

_LATEST_START = 9  # Two hands that count on from a higher number are taken for points.


def counting(column: Column, could_be_first: bool) -> Literal["counts", "one", "nearly", "no"]:
    """Say how well a column counts. It is only "one" if it holds a single 1.

    Only a column that `could_be_first`, with no scores or numbers before it, can nearly count.
    """
    counted = [found for cell in column.cells if (found := labels.hand_number(cell))]
    others = (cell for cell in column.cells if not labels.hand_number(cell))
    if not counted or any(map(marks_a_winner, filter(is_a_score, others))):
        return "no"
    numbers = [number for _, number in counted]
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    if numbers == [1, 2] or (steps[1:] and set(steps) == {1}):
        return "counts"
    if not could_be_first:
        return "no"
    is_in_order = min(steps, default=-1) >= 0
    if all(word for word, _ in counted) or (is_in_order and not column.heading):
        return "counts"
    if numbers == [1]:
        return "one"
    in_place = sum(number - place in (0, 1) for place, number in enumerate(numbers, 1))
    by_ones = sum(abs(step) == 1 for step in steps)
    goes_by_ones = 2 * by_ones > len(steps) and (len(steps) > 1 or numbers[0] <= _LATEST_START)
    return "nearly" if numbers[0] == 1 or 2 * in_place > len(numbers) or goes_by_ones else "no"
