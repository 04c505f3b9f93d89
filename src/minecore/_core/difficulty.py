"""How much work a layout is: 3BV, openings and islands."""

from collections.abc import Iterator
from operator import and_
from typing import NamedTuple

from .board import Board, without
from .flood import flood
from .masks import Rows, count_cells, full_row, lowest_bit, spread


class Difficulty(NamedTuple):
    openings: int
    islands: int
    bbbv: int
    # The part of the 3BV that the board's open cells have done.
    bbbv_solved: int


def difficulty(board: Board, *, since: Board | None = None) -> Difficulty:
    """With `since`, an earlier moment of the game, only what was solved after it counts."""
    given = difficulty(since).bbbv_solved if since is not None and since.opened else 0
    width, mines = board.rules.width, board._field.mines
    everything = (full_row(width),) * len(mines)
    zeros = without(everything, spread(mines))
    inland = without(without(everything, mines), spread(zeros))
    solved = [
        all((board._opened[row] & mask) == mask for row, mask in opening.items())
        for opening in _groups(zeros, width)
    ]
    return Difficulty(
        openings=len(solved),
        islands=sum(1 for _ in _groups(inland, width)),
        bbbv=len(solved) + count_cells(inland),
        bbbv_solved=sum(solved) + count_cells(map(and_, inland, board._opened)) - given,
    )


def _groups(cells: Rows, width: int) -> Iterator[dict[int, int]]:
    """The groups of `cells` that are joined by sides or corners."""
    outside = [mask ^ full_row(width) for mask in cells]
    seen = [0] * len(cells)
    for row, mask in enumerate(cells):
        while rest := mask & ~seen[row]:
            yield flood([(row, lowest_bit(rest))], seen, outside, outside, width)
