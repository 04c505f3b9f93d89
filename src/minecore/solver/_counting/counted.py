"""A position with its layouts counted."""

from typing import NamedTuple

from minecore._core.errors import counted

from .frontier import Frontier, count_frontier
from .position import ImpossiblePositionError, Position, Witnesses
from .sweep import UnmetError
from .weigh import span_of


class CountedPosition(NamedTuple):
    """A settled position and its chances. Cells are indexes here."""

    position: Position
    witnesses: Witnesses
    frontier: Frontier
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


def count_position(position: Position) -> CountedPosition:
    """Count the layouts of a position that has been settled."""
    witnesses = position.witnesses()
    try:
        frontier = count_frontier(witnesses, position.unknown.bit_count(), position.mines_left)
    except UnmetError as error:
        raise position.unmet(error.args[0]) from None
    if frontier.chances is None:
        raise _wrong_total(position, frontier)
    return CountedPosition(
        position, witnesses, frontier, frontier.chances.by_cell(), frontier.chances.free
    )


def _wrong_total(position: Position, frontier: Frontier) -> ImpossiblePositionError:
    total, known = position.total, position.mines.bit_count()
    fewest, most = span_of([counts for _, counts in frontier.components])
    if total < known + fewest:
        problem = f"its numbers need at least {counted(known + fewest, 'mine')}"
    elif total > known + most + frontier.free:
        problem = f"it has room for at most {counted(known + most + frontier.free, 'mine')}"
    else:
        problem = "its numbers can be met only with fewer mines or with more"
    return ImpossiblePositionError(f"impossible position: {problem}, and the total is {total:,}")
