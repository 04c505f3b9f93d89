"""What a player could prove next, worked out for a whole board at once from its known mines.

    a b c d     Say that b and d are the mines. The 1's own cell, a, is safe and the 2's own cell,
    . 1 2 .     d, is a mine. Just then do the two numbers prove it, so nothing needs counting.

Likewise one number proves its unknown cells just when they are all safe or all mines. A tactic
takes the masks of the `mines` and of the `unknown` cells, and gives a mask that holds those that
it decides. Every other safe cell is taken to be open.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from .._counting import Grid, Position, count_position, line_through, moved

Tactic: TypeAlias = Callable[[Grid, int, int], int]


def beside_none_of(grid: Grid, numbers: int, cells: int) -> int:
    """The cells round those `numbers` that touch none of `cells`."""
    return grid.spread(numbers & ~grid.spread(cells))


def by_adjacent_pairs(grid: Grid, mines: int, unknown: int) -> int:
    """Two numbers side by side, whose own cells are the lines of three beyond each."""
    numbers = grid.full & ~(mines | unknown)
    decided = 0
    for along, across in (1, grid.stride), (grid.stride, 1):
        any_safe, any_mine = (
            line_through(unknown & ~mines, across),
            line_through(unknown & mines, across),
        )
        # A pair goes by its first cell: one line is a step before that, and one two steps after.
        not_mines_then_safe = (any_safe << along) | (any_mine >> (2 * along))
        not_safe_then_mines = (any_mine << along) | (any_safe >> (2 * along))
        pairs = numbers & (numbers >> along) & ~(not_mines_then_safe & not_safe_then_mines)
        # Spare bits must go, or a line drawn across them would reach a cell.
        beyond = ((pairs >> along) | (pairs << (2 * along))) & grid.full
        decided |= line_through(beyond, across)
    return decided


def by_any_pairs(grid: Grid, mines: int, unknown: int) -> int:
    numbers = grid.full & ~(mines | unknown)
    return by_pairs_of(grid, numbers, unknown & ~mines, unknown & mines)


def by_pairs_of(grid: Grid, numbers: int, safe: int, mines: int) -> int:
    """Any two of `numbers` that can share a cell. `safe` and `mines` are the unknown cells."""
    numbers &= grid.spread(safe | mines)
    # For each step to a neighbour, the cells that have a safe cell there, and those with a mine.
    sees_safe = {step: moved(safe, -step) for step in grid.around}
    sees_mine = {step: moved(mines, -step) for step in grid.around}
    decided = 0
    for gap, steps in _own_steps(grid.stride):
        # The second number's own cells mirror the first's.
        first_safe = first_mine = second_safe = second_mine = 0
        for step in steps:
            first_safe |= sees_safe[step]
            first_mine |= sees_mine[step]
            second_safe |= sees_safe[-step]
            second_mine |= sees_mine[-step]
        undecided = (first_safe | (second_mine >> gap)) & (first_mine | (second_safe >> gap))
        if firsts := numbers & (numbers >> gap) & ~undecided:
            for step in steps:
                decided |= moved(firsts, step) | moved(firsts, gap - step)
    return decided


def by_counting(grid: Grid, mines: int, unknown: int) -> int:
    """The whole solver."""
    found = count_position(Position.behind(grid, mines, unknown))
    return found.proven(0) | found.proven(1)


def has_coin_toss(grid: Grid, mines: int, unknown: int) -> bool:
    """Whether a mine and a safe cell lie side by side with only mines beyond both ends."""
    safe = grid.full ^ mines
    hidden = safe & unknown
    for along, across in (1, grid.stride), (grid.stride, 1):
        in_sight = line_through(safe, across)
        pairs = (mines & (hidden >> along)) | (hidden & (mines >> along))
        told_apart = (in_sight << along) | (in_sight >> (2 * along))
        if pairs & ~told_apart:
            return True
    return False


@lru_cache(maxsize=8)
def _own_steps(stride: int) -> list[tuple[int, list[int]]]:
    """For each gap to a later number, the steps to the cells that only the first one touches."""
    around = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
    return [
        (
            down * stride + right,
            [r * stride + c for r, c in around if max(abs(r - down), abs(c - right)) > 1],
        )
        for down, right in product(range(3), range(-2, 3))
        if (down, right) > (0, 0)
    ]
