"""Saying what is wrong with an impossible position.

Counting stumbles over some number, which need not be the wrong one: in `0 a 1`, either may be a
slip. So the numbers at fault are a *conflict*, a set that no layout meets. It is found by widening
a square round that number until it holds one, and then dropping numbers while it still does.
If one slip is all that is wrong, it is in every conflict.

>>> try:
...     mc.solver.analyze(mc.View.from_text("0.1", mines=1))
... except ImpossiblePositionError as error:
...     sorted(error.cells)
[(0, 0), (0, 2)]
"""

from functools import partial

from minecore._core import Cell, bits, counted

from .errors import ImpossiblePositionError, UnmetError
from .frontier import BUDGET, Frontier, count_components
from .grid import first_index, subtract
from .position import Position
from .weigh import span_of

# Dropping numbers stops when it has used up the budget. A trial costs this, besides its counting.
_STEPS_A_TRIAL = 500
_CELLS_A_STEP = 20
_STEPS_A_WITNESS = 100
_MOST_WITNESSES = 5_000


def wrong_total(position: Position, frontier: Frontier) -> ImpossiblePositionError:
    total, known = position.total, position.mines.bit_count()
    fewest, most = span_of(frontier.components)
    if total < known + fewest:
        shown = "numbers and marked mines" if position.given_mines else "numbers"
        problem = f"its {shown} need at least {counted(known + fewest, 'mine')}"
    elif total > known + most + frontier.free:
        problem = f"it has room for at most {counted(known + most + frontier.free, 'mine')}"
    else:
        problem = "its numbers can be met only with fewer mines or with more"
    return ImpossiblePositionError(f"impossible position: {problem}, and the total is {total:,}")


def unmet_number(position: Position, at: int) -> ImpossiblePositionError:
    """The error for the number at index `at`, or for one that is impossible on its own."""
    shown = position.unsettled(position.numbers)
    if alone := shown.unmet_numbers():
        at = first_index(alone)
        _, crowded = subtract(shown.digits, shown.grid.count(shown.mines))
        too = "many marked mines" if (crowded >> at) & 1 else "few unopened cells"
        why = f"it touches too {too}"
    else:
        why = f"the numbers {'and marked mines ' if shown.mines else ''}near it disagree"
    return ImpossiblePositionError(
        f"impossible position: the {shown.number(at)} at {shown.grid.cell(at)} "
        f"cannot be met, since {why}",
        find_cells=partial(_cells_at_fault, shown, at),
    )


def _cells_at_fault(position: Position, at: int) -> frozenset[Cell]:
    indexes = bits(position.unmet_numbers()) or _Conflict(position, at).find()
    return frozenset(map(position.grid.cell, indexes))


class _Conflict:
    def __init__(self, position: Position, at: int) -> None:
        self._position, self._at, self._budget = position, at, BUDGET

    def find(self) -> list[int]:
        others = self._widened()
        # Many are dropped at a time at first, and at last one by one.
        chunk = len(others)
        while chunk := chunk // 2:
            start = 0
            while start < len(others) and self._budget > 0:
                fewer = others[:start] + others[start + chunk :]
                if self._holds(fewer):
                    others = fewer
                else:
                    start += chunk
        return [self._at, *others]

    def _widened(self) -> list[int]:
        """The other numbers of a square that holds a conflict, farthest first."""
        grid, numbers = self._position.grid, self._position.numbers
        square = 1 << self._at
        others: list[int] = []
        rings = 2
        while numbers & ~square:
            for _ in range(rings):
                wider = grid.spread(square) & grid.full
                others += bits(numbers & wider & ~square)
                square = wider
            if self._holds(others):
                break
            rings *= 2
        return others[::-1]

    def _holds(self, others: list[int]) -> bool:
        grid = self._position.grid
        trial = self._position.unsettled(grid.mask([self._at, *others]))
        trial.settle()
        allowed = max(self._budget, 0)
        self._budget -= _STEPS_A_TRIAL + grid.height * grid.width // _CELLS_A_STEP
        try:
            witnesses = trial.witnesses(_MOST_WITNESSES)
            # A count that ends in an error does not say what it cost, so pay ahead.
            self._budget -= _STEPS_A_WITNESS * len(witnesses)
            self._budget -= count_components(witnesses, allowed // 4)[2]
        except UnmetError:
            return True
        return False
