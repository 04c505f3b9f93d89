"""A position with its layouts counted."""

from typing import NamedTuple

from .blame import unmet_number, wrong_total
from .errors import UnmetError
from .frontier import BUDGET, Frontier, count_frontier
from .position import Position
from .witnesses import Witnesses

# Further numbers are left out, which bounds the time and the memory on the largest boards.
MOST_WITNESSES = 50_000


class CountedPosition(NamedTuple):
    """A settled position and its chances. Cells are indexes here."""

    position: Position
    witnesses: Witnesses
    frontier: Frontier
    # The chance of a mine in each cell on the frontier, and in any other unknown cell.
    chances: dict[int, float]
    free_chance: float

    def chance(self, index: int) -> float:
        """Of a mine in an unknown cell."""
        return self.chances.get(index, self.free_chance)

    def all_safe(self) -> int:
        """The mask of the unopened cells that are safe, by settling or by counting."""
        return self.position.safe | self.proven(0)

    def all_mines(self) -> int:
        return self.position.mines | self.proven(1)

    def proven(self, chance: float) -> int:
        """The mask of the unknown cells whose chance is exactly 0, or exactly 1."""
        grid = self.position.grid
        if self.free_chance == chance:
            others = [index for index, each in self.chances.items() if each != chance]
            return self.position.unknown ^ grid.mask(others)
        return grid.mask([index for index, each in self.chances.items() if each == chance])


def count_position(position: Position, budget: int = BUDGET) -> CountedPosition:
    """Count the layouts of a position that has been settled."""
    try:
        witnesses = position.witnesses(MOST_WITNESSES)
        unknown = position.unknown.bit_count()
        frontier = count_frontier(witnesses, unknown, position.mines_left, budget)
    except UnmetError as error:
        raise unmet_number(position, error.at) from None
    if (chances := frontier.chances) is None:
        raise wrong_total(position, frontier)
    if len(witnesses) == MOST_WITNESSES:
        frontier = frontier._replace(exact=False)
    return CountedPosition(position, witnesses, frontier, chances.by_cell(), chances.free)
