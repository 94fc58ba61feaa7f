"""A grid is a table of scores in which every row has its role."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Literal, NamedTuple

from kaluki.errors import Question
from kaluki.formats import labels
from kaluki.formats.grids.cells import marks_a_winner, number_in
from kaluki.formats.lines import Line

RowRole = Literal["hand", "totals", "fined", "bonus", "buy-in", "void", "line", "comment"]


class GridRow(NamedTuple):
    line: Line
    role: RowRole
    label: str = ""
    cells: Mapping[str, str] = {}  # Each is under a player's name, and none is blank.
    totals: Mapping[str, str] = {}
    question: Question | None = None  # It is asked once the rows above have been added up.

    @property
    def numbers(self) -> dict[str, int]:
        found = {name: number_in(cell) for name, cell in self.cells.items()}
        return {name: number for name, number in found.items() if number is not None}

    @property
    def hand_number(self) -> int | None:
        return found[1] if (found := labels.hand_number(self.label)) else None

    @property
    def marks_its_winner(self) -> bool:
        return any(map(marks_a_winner, self.cells.values()))

    def asking(self, problem: str, hint: str) -> "GridRow":
        return self._replace(question=self.question or Question(problem, hint))


class Grid(NamedTuple):
    rows: list[GridRow]
    notes: list[str]  # They say how the grid was read.

    @property
    def mostly_rises(self) -> bool:
        """Tell whether the players' numbers seldom fall, as is so of running totals."""
        hands = [row.numbers for row in self.rows if row.role == "hand"]
        falls: list[bool] = []
        for name in {name for numbers in hands for name in numbers}:
            theirs = [numbers[name] for numbers in hands if name in numbers]
            falls += [later < earlier for earlier, later in pairwise(theirs) if earlier]
        return 4 * sum(falls) < len(falls)
