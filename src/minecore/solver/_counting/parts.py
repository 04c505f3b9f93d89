"""What the numbers alone prove: with no total of mines, and perhaps in only a part of a board.

Beyond an *open* side lie cells of which nothing is known. The numbers in sight touch just one line
of them, so one line of unknown cells stands for them all:

    a 1 |      On a board of one row that ends here, a is a mine.
    a 1 ?      If the right side is open, the mine may be beyond it, and nothing is proven.

The layouts in which those cells are all safe are the layouts of a board that ends there. So what
is proven holds whatever lies beyond, and also if nothing does.
"""

from collections.abc import Iterable
from typing import NamedTuple

import attrs

from minecore._core import Cell, CellSet, InvalidValueError, Rows, RowsLike, View, brief, full_row

from .bitgrid import BitGrid
from .frontier import BUDGET, MOST_WITNESSES, certain_cells, count_components
from .position import Position, unmet_number
from .sweep import Component
from .witnesses import UnmetError

_SIDES = "top", "bottom", "left", "right"


@attrs.frozen
class Proven:
    """The unopened cells that are `safe`, and those that are `mines`, whatever the total.

    If `exact` is false, the position was too hard: some may be missing, but those given still hold.
    """

    safe: CellSet
    mines: CellSet
    exact: bool


def prove(rows: RowsLike, *, open_sides: Iterable[str] = ()) -> Proven:
    """What the numbers alone prove, in a view or in rows for `View.from_rows`. Flags are ignored.

    The board may go on beyond the `open_sides`: any of "top", "bottom", "left" and "right".

    >>> prove([[1, 2, 1], [-1, -1, -1]])
    Proven(safe={(1, 1)}, mines={(1, 0), (1, 2)}, exact=True)
    >>> prove([[-1, 1]]).mines, prove([[-1, 1]], open_sides=["right"]).mines
    ({(0, 0)}, set())
    """
    part = count_part(rows, open_sides)
    unpack = part.shown.grid.unpack
    return Proven(CellSet(unpack(part.safe)), CellSet(unpack(part.mines)), part.exact)


class CountedPart(NamedTuple):
    """A position whose components are counted, but not joined through any total."""

    view: View
    shown: Position
    settled: Position
    components: list[Component]
    exact: bool
    # The masks of the proven cells that are in sight.
    safe: int
    mines: int

    @property
    def undecided(self) -> int:
        """The mask of the other unopened cells in sight."""
        return self.settled.unknown & ~(self.safe | self.mines | self.shown.grid.unseen)

    def depends_on_unseen(self) -> bool:
        """Whether an undecided cell touches the unseen cells, or is tied to them by numbers."""
        grid = self.shown.grid
        if not grid.unseen:
            return False
        tied = (grid.mask(cell for box in each.boxes for cell in box) for each in self.components)
        undecided = self.undecided
        return bool(undecided & grid.spread(grid.unseen)) or any(
            cells & undecided and cells & grid.unseen for cells in tied
        )

    def depends_on_total(self) -> bool:
        """Whether some count of the mines would leave none for an undecided cell."""
        never_safe = [
            cell
            for each in self.components
            for box, tally in zip(each.boxes, each.tallies, strict=True)
            if all(mines for mines, layouts in zip(tally, each.layouts, strict=True) if layouts)
            for cell in box
        ]
        return bool(self.undecided & ~self.shown.grid.mask(never_safe))


def count_part(rows: RowsLike, open_sides: Iterable[str]) -> CountedPart:
    view = View.from_rows(rows, mines=0)
    grid = _BorderedGrid(view.height, view.width, _checked(open_sides))
    shown = Position.of(view, grid)
    settled = shown.settled()
    try:
        witnesses = settled.witnesses(MOST_WITNESSES)
        components, exact, _ = count_components(witnesses, BUDGET)
    except UnmetError as error:
        raise unmet_number(settled, error.at) from None
    safe, mines = map(grid.mask, certain_cells(components))
    return CountedPart(
        view,
        shown,
        settled,
        components,
        exact and len(witnesses) < MOST_WITNESSES,
        (settled.safe | safe) & ~grid.unseen,
        (settled.mines | mines) & ~grid.unseen,
    )


def _checked(open_sides: Iterable[str]) -> list[str]:
    if isinstance(open_sides, str) or not isinstance(open_sides, Iterable):
        raise TypeError(f"open_sides must be a collection of sides, not {brief(open_sides)}")
    sides = list(open_sides)
    for side in sides:
        if side not in _SIDES:
            raise InvalidValueError(f"a side is one of {', '.join(_SIDES)}, not {brief(side)}")
    return sides


class _BorderedGrid(BitGrid):
    """The cells in sight, with a line of `unseen` cells along each open side.

    Rows and cells go in and come out in the coordinates of what is in sight, so that all else can
    treat this as any other grid.
    """

    def __init__(self, height: int, width: int, open_sides: list[str]) -> None:
        top, bottom, left, right = (int(side in open_sides) for side in _SIDES)
        super().__init__(top + height + bottom, left + width + right)
        self._top, self._left, self._height_in_sight = top, left, height
        self._origin = top * self.stride + left
        self.unseen = self.full ^ self.pack([full_row(width)] * height)

    def pack(self, rows: Rows) -> int:
        return super().pack(rows) << self._origin

    def unpack(self, mask: int) -> tuple[int, ...]:
        return super().unpack((mask & ~self.unseen) >> self._origin)[: self._height_in_sight]

    def cell(self, index: int) -> Cell:
        row, column = super().cell(index)
        return row - self._top, column - self._left

    def index(self, cell: Cell) -> int:
        return super().index(cell) + self._origin
