"""What a view gives away: chances, proofs and layouts. This is the counting in a board's cells.

Fair play is here too, since it is no more than drawing a layout: if the player must guess, the
mines are drawn afresh from the layouts that fit the view and have the guess safe.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from math import nan
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from minecore._core import (
    Board,
    Cell,
    CellSet,
    InvalidValueError,
    MinecoreError,
    Move,
    View,
    bit_planes,
    board_behind,
    cells_risked,
    checked_cell,
    counted,
    lookup_key,
    require,
    shown_rows,
)

from .layouts import Sampler, how_many, outcomes_if_safe
from .position import CountedPosition, ImpossiblePositionError, Position, count_position

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import DTypeLike, NDArray

_WITHOUT_MARKS = str.maketrans("F?", "..")


@attrs.frozen
class Analysis:
    """What a view gives away.

    `probability` maps each unopened cell to its chance of a mine. `safe` and `mines` are the
    unopened cells that are proven. If `exact` is false, the position was too hard: the chances
    are estimates and some proofs may be missing, but those given still hold. `layouts`, `sample`
    and `outcomes` then raise a `MinecoreError`.

    >>> found = analyze(View.from_text(".1.1....", mines=2))
    >>> found.layouts, found.probability[0, 2]
    (4, 0.75)
    """

    view: View
    probability: Mapping[Cell, float] = attrs.field(repr=False, hash=False)
    safe: CellSet
    mines: CellSet
    exact: bool

    def percent(self, cell: Cell) -> int:
        """An unopened cell's chance of a mine, for showing: 0 or 100 only if that is proven."""
        chance = self.probability[cell]
        return round(chance * 100) if chance in (0, 1) else min(max(round(chance * 100), 1), 99)

    @property
    def layouts(self) -> int:
        """How many layouts of mines fit."""
        return self._exactly("count its layouts").layouts

    def sample(self, rng: Random) -> Board:
        """One of the layouts, each as likely as any other, as a board that shows this view.

        >>> view = View.from_text(".1.1....", mines=2)
        >>> analyze(view).sample(Random(1)).view() == view
        True
        """
        require(rng, Random, "rng")
        return board_behind(self.view, self._exactly("sample its layouts").sampler.draw(rng))

    def outcomes(self, cell: Cell) -> dict[int, float]:
        """Each number that an unopened cell can show, with its chance.

        They add up to the chance that the cell is safe.

        >>> analyze(View.from_text(".1.1....", mines=2)).outcomes((0, 5))
        {0: 0.25, 1: 0.5}
        """
        cell = checked_cell(cell, self.view.rules)
        if cell not in self.probability:
            raise InvalidValueError(f"cell {cell} is already open")
        found = self._exactly("find a cell's outcomes").found
        if cell in self.mines:
            return {}
        outcomes = outcomes_if_safe(found, found.position.grid.index(cell))
        safety = 1 - self.probability[cell]
        return {number: chance * safety for number, chance in outcomes.items()}

    def __array__(
        self, dtype: "DTypeLike | None" = None, copy: bool | None = None
    ) -> "NDArray[Any]":
        """For `numpy.asarray`: the chances as `float64`, with NaN where a cell is open."""
        if copy is False:
            raise InvalidValueError("an analysis holds no array, so copy=False is impossible")
        chances = self._counts().array()
        return chances if dtype is None else chances.astype(dtype, copy=False)

    def _repr_svg_(self) -> str:
        from minecore.pictures import notebook_svg

        return notebook_svg(self)

    def _counts(self) -> "_Probabilities":
        # A program may build an `Analysis` itself, on a mapping with no counts behind it.
        if isinstance(self.probability, _Probabilities):
            return self.probability
        return analyze(self.view)._counts()  # noqa: SLF001

    def _exactly(self, task: str) -> "_Probabilities":
        if not self.exact:
            raise MinecoreError(f"the position is too hard to {task} exactly")
        return self._counts()


def analyze(view: View, *, trust_flags: bool = False) -> Analysis:
    """Work out the chance of a mine in every unopened cell.

    With `trust_flags`, flags count as mines.

    >>> view = View.from_text("F1.", mines=1)
    >>> analyze(view).safe, analyze(view, trust_flags=True).safe
    (set(), {(0, 2)})
    """
    require(trust_flags, bool, "trust_flags")
    position = Position.of(view)
    grid = position.grid
    if trust_flags:
        position.assume(mines=grid.pack(shown_rows(view).flags))
    position.settle()
    found = count_position(position)
    return Analysis(
        view,
        _Probabilities(found),
        CellSet(grid.unpack(found.all_safe())),
        CellSet(grid.unpack(found.all_mines())),
        found.frontier.exact,
    )


class Redraw(NamedTuple):
    """Other mines to play on, or `None` if they stay where they are."""

    mines: tuple[int, ...] | None = None
    too_hard: bool = False


def redraw_if_forced(board: Board, move: Move) -> Redraw:
    """For a reveal or chord that would hit a mine: other mines, if it is a forced guess."""
    view, cells = board.view(), cells_risked(board, move)
    analysis = analyze(view)
    if analysis.safe or not analysis.mines.isdisjoint(cells):
        return Redraw()
    rng = Random(f"{board.seed or 0:x} {move.cell} {str(view).translate(_WITHOUT_MARKS)}")
    try:
        drawn = sample_with_safe(view, cells, rng) if analysis.exact else None
    except ImpossiblePositionError:
        # Each cell of the chord may be safe, but they cannot all be.
        return Redraw()
    return Redraw(too_hard=True) if drawn is None else Redraw(drawn)


def sample_with_safe(view: View, cells: list[Cell], rng: Random) -> tuple[int, ...] | None:
    """A uniform draw from the layouts that have `cells` safe, or `None` if that is too hard."""
    position = Position.of(view)
    position.assume(safe=position.grid.mask(map(position.grid.index, cells)))
    position.settle()
    found = count_position(position)
    return Sampler(found).draw(rng) if found.frontier.exact else None


class _Probabilities(Mapping[Cell, float]):
    """The chances, looked up in the counts when asked, so that a huge board costs no huge table."""

    def __init__(self, found: CountedPosition) -> None:
        self.found = found
        self._grid = found.position.grid

    @cached_property
    def layouts(self) -> int:
        return how_many(self.found.frontier)

    @cached_property
    def sampler(self) -> Sampler:
        return Sampler(self.found)

    @cached_property
    def _rows(self) -> list[tuple[int, ...]]:
        """The unopened cells, and those that settling found to be safe and to be mines."""
        position = self.found.position
        masks = self._grid.full ^ position.opened, position.safe, position.mines
        return [self._grid.unpack(mask) for mask in masks]

    def __getitem__(self, cell: Cell) -> float:
        row, column = lookup_key(cell)
        unopened, safe, mines = self._rows
        if not (0 <= row < len(unopened) and (unopened[row] >> column) & 1):
            raise KeyError(cell)
        if (safe[row] >> column) & 1:
            return 0.0
        if (mines[row] >> column) & 1:
            return 1.0
        return self.found.chances.get(self._grid.index((row, column)), self.found.free_chance)

    def __iter__(self) -> Iterator[Cell]:
        return iter(CellSet(self._rows[0]))

    def __len__(self) -> int:
        return len(CellSet(self._rows[0]))

    def __repr__(self) -> str:
        return repr(dict(self)) if len(self) <= 20 else f"<{counted(len(self), 'cell')}>"

    def array(self) -> "NDArray[float64]":
        found, grid = self.found, self._grid
        position = found.position
        # Each mask goes in as one long row, so that its places are the cells' indexes.
        masks = [position.safe], [position.mines], [position.opened]
        safe, mines, opened = bit_planes(masks, grid.height * grid.stride)[:, 0].view(bool)
        chances: NDArray[float64] = safe.astype("float64")
        chances.fill(found.free_chance)
        chances[list(found.chances)] = list(found.chances.values())
        chances[safe], chances[mines], chances[opened] = 0, 1, nan
        return chances.reshape(grid.height, grid.stride)[:, : grid.width].copy()
