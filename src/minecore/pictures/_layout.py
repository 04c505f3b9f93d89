"""What goes where in the picture of a whole board."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import ceil

import attrs

from minecore._core import Cell, View
from minecore.solver import Analysis

from ._cells import UNKNOWN, Look, Point
from ._roles import UNMARKED, Role
from ._themes import Theme

# A digit's width, as a share of its height.
_DIGIT_WIDTH = 0.7


@attrs.frozen(kw_only=True)
class Layout:
    view: View
    analysis: Analysis | None
    roles: Mapping[Cell, Role]
    theme: Theme
    cell_size: int
    rulers: bool
    # How much is shown, from the top left.
    rows: int
    columns: int

    @property
    def label_height(self) -> int:
        return max(round(0.36 * self.cell_size), 9)

    @property
    def margins(self) -> tuple[int, int]:
        """The room for rulers, at the left and at the top."""
        return (self._room_for(self.rows), 2 * self.label_height) if self.rulers else (0, 0)

    @property
    def size(self) -> tuple[int, int]:
        left, top = self.margins
        return left + self.columns * self.cell_size, top + self.rows * self.cell_size

    def cells(self) -> Iterator[tuple[tuple[int, int], Look]]:
        """Each cell's top left corner, and its look."""
        (left, top), size = self.margins, self.cell_size
        for row, column in product(range(self.rows), range(self.columns)):
            yield (left + column * size, top + row * size), self._look((row, column))

    def labels(self) -> Iterator[tuple[Point, str]]:
        """The rulers' numbers, from 1, and the middle of each. Crowded ones are left out."""
        if not self.rulers:
            return
        (left, top), size = self.margins, self.cell_size
        for row in range(0, self.rows, ceil(1.2 * self.label_height / size)):
            yield (left / 2, top + (row + 0.5) * size), str(row + 1)
        for column in range(0, self.columns, ceil(0.8 * self._room_for(self.columns) / size)):
            yield (left + (column + 0.5) * size, top / 2), str(column + 1)

    def _room_for(self, number: int) -> int:
        return round((len(str(number)) + 1) * _DIGIT_WIDTH * self.label_height)

    def _look(self, cell: Cell) -> Look:
        view = self.view
        shown, role = view[cell], self.roles.get(cell, UNMARKED)
        if self.analysis is None or shown not in UNKNOWN:
            return Look(shown, role)
        percent = self.analysis.percent(cell)
        by_a_number = any(isinstance(view[each], int) for each in view.neighbours(cell))
        return Look(shown, role, percent, remote=not by_a_number and 0 < percent < 100)
