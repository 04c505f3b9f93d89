"""The chance of a mine in every unopened cell."""

from collections.abc import Iterator, Mapping, Set

import attrs

from minecore._core.errors import counted
from minecore._core.masks import CellSet, lookup_key
from minecore._core.rules import Cell
from minecore._core.view import View

from .counted import CountedPosition, count_position
from .position import Position


class _Probabilities(Mapping[Cell, float]):
    def __init__(self, found: CountedPosition) -> None:
        position = found.position
        self._grid = grid = position.grid
        self._rows = grid.unpack(grid.full ^ position.opened)
        self._safe, self._mines = grid.unpack(position.safe), grid.unpack(position.mines)
        self._frontier, self._free = found.chances, found.free_chance

    def __getitem__(self, cell: Cell) -> float:
        row, column = lookup_key(cell)
        if not (0 <= row < len(self._rows) and self._rows[row] >> column & 1):
            raise KeyError(cell)
        if self._safe[row] >> column & 1:
            return 0.0
        if self._mines[row] >> column & 1:
            return 1.0
        return self._frontier.get(self._grid.index((row, column)), self._free)

    def __iter__(self) -> Iterator[Cell]:
        return iter(CellSet(self._rows))

    def __len__(self) -> int:
        return len(CellSet(self._rows))

    def __repr__(self) -> str:
        return repr(dict(self)) if len(self) <= 20 else f"<{counted(len(self), 'cell')}>"


@attrs.frozen
class Analysis:
    """What a view gives away.

    `probability` maps each unopened cell to its chance of a mine. `safe` and `mines` are the
    unopened cells that are proven. If `exact` is false, the position was too hard: the chances
    are estimates and some proofs may be missing, but those given still hold.
    """

    view: View
    probability: Mapping[Cell, float] = attrs.field(repr=False, hash=False)
    safe: Set[Cell]
    mines: Set[Cell]
    exact: bool

    def percent(self, cell: Cell) -> int:
        """An unopened cell's chance of a mine, for showing: 0 or 100 only if that is proven."""
        chance = self.probability[cell]
        return round(chance * 100) if chance in (0, 1) else min(max(round(chance * 100), 1), 99)

    def _repr_svg_(self) -> str:
        from minecore.pictures._draw import notebook_svg

        return notebook_svg(self)


def analyze(view: View) -> Analysis:
    """Work out the chance of a mine in every unopened cell. Flags are not trusted."""
    position = Position.of(view)
    position.settle()
    found = count_position(position)
    unpack = position.grid.unpack
    return Analysis(
        view,
        _Probabilities(found),
        CellSet(unpack(position.safe | found.proven(0))),
        CellSet(unpack(position.mines | found.proven(1))),
        found.frontier.exact,
    )
