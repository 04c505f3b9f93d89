"""What the numbers prove where the total of mines is unknown."""

from collections.abc import Sequence

import attrs

from minecore._core import CellSet, RowsLike, View

from .blame import unmet_number
from .counted import MOST_WITNESSES
from .errors import UnmetError
from .frontier import BUDGET, count_components
from .position import Position
from .sweep import Component
from .weigh import box_chances, span_of


@attrs.frozen
class Proven:
    """The unopened cells that are `safe`, and those that are `mines`, whatever the total.

    If `exact` is false, the position was too hard: some may be missing, but those given still hold.
    """

    safe: CellSet
    mines: CellSet
    exact: bool


def prove(rows: RowsLike) -> Proven:
    """What the numbers alone prove, in a view or in rows for `View.from_rows`. Flags are ignored.

    >>> prove([[1, 2, 1], [-1, -1, -1]])
    Proven(safe={(1, 1)}, mines={(1, 0), (1, 2)}, exact=True)
    """
    position, components, exact = _count(rows)
    # Any weights will do, as long as every layout has some.
    boxes = [pair for each in components for pair in box_chances(each, [1] * len(each.layouts))]
    grid = position.grid

    def cells(settled: int, certain: float) -> CellSet:
        proven = [index for box, chance in boxes if chance == certain for index in box]
        return CellSet(grid.unpack(settled | grid.mask(proven)))

    return Proven(cells(position.safe, 0), cells(position.mines, 1), exact)


def fewest_mines(rows: RowsLike) -> int:
    """The least total that the numbers allow."""
    position, components, _ = _count(rows)
    return position.mines.bit_count() + span_of(components)[0]


def _count(rows: RowsLike) -> tuple[Position, Sequence[Component], bool]:
    position = Position.of(View.from_rows(rows, mines=0))
    position.settle()
    try:
        witnesses = position.witnesses(MOST_WITNESSES)
        components, exact, _ = count_components(witnesses, BUDGET)
    except UnmetError as error:
        raise unmet_number(position, error.at) from None
    return position, components, exact and len(witnesses) < MOST_WITNESSES
