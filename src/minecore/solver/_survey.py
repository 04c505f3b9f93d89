"""What the player could know at one moment, of the whole board or of the part round one cell.

A review asks this of every move in a game, so it must cost no more than the question needs. A
survey settles single numbers at once, and counts layouts only when it is asked for more. One of a
part leaves numbers out, so its chances are estimates, but whatever it proves is true.
"""

from functools import cached_property
from typing import Self

from minecore._core import Board, Cell, Rows, View, full_row, has_bit, mine_rows, opened_rows

from ._counting import BUDGET, CountedPosition, Position, count_frontier, count_position, grid_of
from ._explaining import ProofSearch, Technique, nearest_cell
from ._guessing import best_guess, guessed

# A part reaches this many cells each way.
_REACH = 10
# The rest of the board is stood in for by so many hidden cells that the mine count proves nothing.
_POOL = 10**9
# In steps of the sweep: the work that any survey may do. Positions from ordinary play need less.
_ORDINARY_WORK = 20_000


class SharedBudget:
    """The work that all the surveys of one review may do beyond the ordinary."""

    def __init__(self) -> None:
        self._left = 2 * BUDGET

    @property
    def is_empty(self) -> bool:
        return self._left <= 0

    @property
    def allowance(self) -> int:
        """For the next survey."""
        return _ORDINARY_WORK if self.is_empty else BUDGET

    def pay(self, work: int) -> None:
        self._left -= max(work - _ORDINARY_WORK, 0)


class Survey:
    """Proofs and chances on demand. Cells are in the whole board's coordinates."""

    def __init__(
        self,
        shown: Position,
        budget: SharedBudget,
        corner: Cell = (0, 0),
        density: float | None = None,
    ) -> None:
        self._shown, self._budget, self._corner, self._density = shown, budget, corner, density
        self._settled = shown.settled()

    @classmethod
    def of_all(cls, board: Board, budget: SharedBudget) -> Self:
        return cls(Position.of(board.view()), budget)

    @classmethod
    def of_part(cls, board: Board, centre: Cell, budget: SharedBudget) -> Self:
        rules, (row, column) = board.rules, centre
        top, bottom = max(row - _REACH, 0), min(row + _REACH + 1, rules.height)
        left, right = max(column - _REACH, 0), min(column + _REACH + 1, rules.width)
        grid = grid_of(bottom - top, right - left)
        columns = full_row(grid.width)

        def cut_out(rows: Rows) -> int:
            return grid.pack([(mask >> left) & columns for mask in rows[top:bottom]])

        hidden = grid.full ^ cut_out(opened_rows(board))
        shown = Position.behind(grid, cut_out(mine_rows(board)), hidden)
        # A number along a cut touches cells that are left out.
        shown.numbers &= grid.rectangle(
            range(top > 0, grid.height - (bottom < rules.height)),
            range(left > 0, grid.width - (right < rules.width)),
        )
        return cls(shown, budget, (top, left), rules.mines / (rules.height * rules.width))

    @property
    def exact(self) -> bool:
        return self._density is None and self._counted.frontier.exact

    def note_safe(self, rows: list[int], *, by_counting: bool) -> None:
        """Add the cells that are proven safe to the `rows` of the whole board."""
        top, left = self._corner
        safe = self._safe if by_counting else self._settled.safe
        for row, mask in enumerate(self._shown.grid.unpack(safe), top):
            rows[row] |= mask << left

    def chance(self, cell: Cell) -> float:
        """Of a mine in an unopened cell."""
        index = self._shown.grid.index(self._within(cell))
        if not has_bit(self._settled.unknown, index):
            return float(has_bit(self._settled.mines, index))
        return self._counted.chance(index)

    def simplest_safe(self, near: Cell) -> tuple[Cell, Technique] | None:
        """Of the safe cells that are simplest to prove, one near that cell, and what it takes."""
        grid, near = self._shown.grid, self._within(near)
        if self._settled.safe:
            cell, technique = nearest_cell(grid, self._settled.safe, near), Technique.ONE_NUMBER
        elif self._safe:
            proof = ProofSearch(self._shown, self._settled, near=near).simplest(self._safe)
            cell, technique = grid.cell(proof.target), proof.technique
        else:
            return None
        return (cell[0] + self._corner[0], cell[1] + self._corner[1]), technique

    def technique_for(self, cell: Cell) -> Technique:
        """What it takes to prove a cell that is safe."""
        target = 1 << self._shown.grid.index(self._within(cell))
        return ProofSearch(self._shown, self._settled).simplest(target).technique

    def best_guess(self, view: View) -> Cell:
        """What `best_move` gives, for a survey of the whole `view` that has no safe cell."""
        return guessed(view, self._counted, best_guess)

    def _within(self, cell: Cell) -> Cell:
        return cell[0] - self._corner[0], cell[1] - self._corner[1]

    @cached_property
    def _safe(self) -> int:
        return self._counted.all_safe()

    @cached_property
    def _counted(self) -> CountedPosition:
        counted = self._count(self._budget.allowance)
        self._budget.pay(counted.frontier.work)
        return counted

    def _count(self, budget: int) -> CountedPosition:
        if self._density is None:
            return count_position(self._settled, budget)
        witnesses = self._settled.witnesses()
        frontier = count_frontier(witnesses, _POOL, max(round(_POOL * self._density), 1), budget)
        assert frontier.chances is not None, "the board's own mines fit"
        chances = frontier.chances
        return CountedPosition(self._settled, witnesses, frontier, chances.by_cell(), chances.free)
