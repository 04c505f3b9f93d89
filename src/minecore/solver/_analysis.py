"""The chance of a mine in every unopened cell."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

import attrs

from minecore._core.errors import counted
from minecore._core.masks import CellSet, lookup_key
from minecore._core.rules import Cell
from minecore._core.view import View

from ._position import ImpossiblePositionError, Position, Witnesses
from ._solve import Solution, solve
from ._sweep import UnmetError
from ._weigh import span_of


class Study(NamedTuple):
    """A settled position and its odds. Cells are indexes here."""

    position: Position
    witnesses: Witnesses
    solution: Solution
    # The chance of a mine in each unknown cell that touches a number, and in any other.
    chances: dict[int, float]
    free_chance: float

    def proven(self, chance: float) -> int:
        """The mask of the unknown cells whose chance is exactly 0, or exactly 1."""
        grid = self.position.grid
        if self.free_chance == chance:
            others = [index for index, each in self.chances.items() if each != chance]
            return self.position.unknown ^ grid.mask(others)
        return grid.mask([index for index, each in self.chances.items() if each == chance])


def study(position: Position) -> Study:
    """Count the layouts of a position that has been settled."""
    witnesses = position.witnesses()
    try:
        solution = solve(witnesses, position.unknown.bit_count(), position.mines_left)
    except UnmetError as error:
        raise position.unmet(error.args[0]) from None
    if solution.odds is None:
        raise _wrong_total(position, solution)
    return Study(position, witnesses, solution, solution.odds.chances(), solution.odds.free)


def _wrong_total(position: Position, solution: Solution) -> ImpossiblePositionError:
    total, known = position.total, position.mines.bit_count()
    fewest, most = span_of([counts for _, counts in solution.components])
    if total < known + fewest:
        problem = f"its numbers need at least {counted(known + fewest, 'mine')}"
    elif total > known + most + solution.free:
        problem = f"it has room for at most {counted(known + most + solution.free, 'mine')}"
    else:
        problem = "its numbers can be met only with fewer mines or with more"
    return ImpossiblePositionError(f"impossible position: {problem}, and the total is {total:,}")


class _Chances(Mapping[Cell, float]):
    def __init__(self, found: Study) -> None:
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
        from minecore._svg import draw

        return draw(self.view, self.percent)


def analyze(view: View) -> Analysis:
    """Work out the chance of a mine in every unopened cell. Flags are not trusted."""
    position = Position.of(view)
    position.settle()
    found = study(position)
    unpack = position.grid.unpack
    return Analysis(
        view,
        _Chances(found),
        CellSet(unpack(position.safe | found.proven(0))),
        CellSet(unpack(position.mines | found.proven(1))),
        found.solution.exact,
    )
