"""What it takes to finish a board: playing its layout, and opening only what a player could prove.

    * . *     From the bottom row, the middle one opens as 1 2 1, and single numbers are stuck.
    . . .     So play goes on with the next grade's *tactics*. The pairs find both mines, and the
    . . .     game is finished: the layout is `MEDIUM`.

Since the mines are known here, most tactics need no counting, and treat the whole board at once:

    a b c d     Say that b and d are the mines. The 1's own cell, a, is safe and the 2's own cell,
    . 1 2 .     d, is a mine. Two numbers prove their own cells in exactly such a case.

Likewise one number proves its unknown cells exactly when they are all safe or all mines. A tactic
takes the masks of the `mines` and of the `unknown` cells, and gives a mask that holds those that
it decides. Every other safe cell is taken to be open.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from minecore._core import (
    Board,
    Cell,
    Grade,
    InvalidValueError,
    Rules,
    Status,
    checked_cell,
    is_standard,
    mine_rows,
    opened_rows,
    require,
    reveal,
    unflag,
)

from .._counting import BitGrid, Position, count_position, grid_of, line_through, moved

Tactic: TypeAlias = Callable[[BitGrid, int, int], int]


def grade(board: Board, start: Cell) -> Grade:
    """What it takes to finish `board` by revealing `start` and going on from there.

    Cells that are already open count, unless the game is over: then its layout is graded afresh.

    >>> grade(Board.from_layout("*.*/.../..."), (2, 1))
    <Grade.MEDIUM: 2>
    """
    require(board, Board, "board")
    require_standard(board.rules)
    start = checked_cell(start, board.rules)
    grid = grid_of(board.rules.height, board.rules.width)
    opened = grid.pack(opened_rows(board)) if board.status is Status.PLAYING else 0
    # A first click may move mines.
    board, _ = reveal(unflag(board, start)[0], start)
    if start in board.mines:
        raise InvalidValueError(f"start {start} is a mine, so the board cannot be played from it")
    game = Playthrough(grid, opened | (1 << grid.index(start)))
    game.mines = grid.pack(mine_rows(board))
    return game.grade()


def require_standard(rules: Rules) -> None:
    if not is_standard(rules):
        raise InvalidValueError("grades and no-guess boards exist for standard Minesweeper only")


class Playthrough:
    """A game on the mask `mines`, from the mask of the cells that are open at the `start`.

    `spend` hears of each piece of work, in rounds of single numbers, and may raise to stop it.
    """

    def __init__(
        self, grid: BitGrid, start: int, spend: Callable[[int], None] = lambda rounds: None
    ) -> None:
        self.grid, self.start, self.spend = grid, start, spend
        self.mines = self.unknown = 0

    def restart(self) -> None:
        self.unknown = self.grid.full ^ self.start

    def grade(self, hardest: Grade = Grade.HARD) -> Grade:
        """The layout's grade, or `GUESS` if it is harder than `hardest`.

        Each grade takes over where the last one stuck, since a proof stays true.
        """
        self.restart()
        if not has_coin_toss(self.grid, self.mines, self.unknown):
            for grade, tactics in TACTICS.items():
                if grade <= hardest and self.play(tactics):
                    return grade
        return Grade.GUESS

    def play(self, tactics: Sequence[Tactic]) -> bool:
        """Go on with single numbers and `tactics` until stuck. True if the game is finished."""
        grid, mines, unknown = self.grid, self.mines, self.unknown
        safe = grid.full ^ mines
        # Once every mine is found, the rest is safe.
        while (unknown & safe) and (unknown & mines):
            self.spend(1)
            before = unknown
            unknown &= ~beside_none_of(grid, safe & ~unknown, unknown & mines)
            unknown &= ~beside_none_of(grid, safe & ~unknown, unknown & safe)
            for tactic in tactics:
                if unknown != before:
                    break
                self.spend(_ROUNDS[tactic])
                unknown &= ~tactic(grid, mines, unknown)
            if unknown == before:
                self.unknown = unknown
                return False
        self.unknown = 0
        return True


def beside_none_of(grid: BitGrid, numbers: int, cells: int) -> int:
    """The cells round those `numbers` that touch none of `cells`."""
    return grid.spread(numbers & ~grid.spread(cells))


def by_adjacent_pairs(grid: BitGrid, mines: int, unknown: int) -> int:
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


def by_any_pairs(grid: BitGrid, mines: int, unknown: int) -> int:
    numbers = grid.full & ~(mines | unknown)
    return by_pairs_of(grid, numbers, unknown & ~mines, unknown & mines)


def by_pairs_of(grid: BitGrid, numbers: int, safe: int, mines: int) -> int:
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


def by_counting(grid: BitGrid, mines: int, unknown: int) -> int:
    """The whole solver."""
    found = count_position(Position.behind(grid, mines, unknown))
    return found.proven(0) | found.proven(1)


def has_coin_toss(grid: BitGrid, mines: int, unknown: int) -> bool:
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


# What each grade may use where single numbers are stuck, cheapest first.
TACTICS: dict[Grade, Sequence[Tactic]] = {
    Grade.EASY: (),
    Grade.MEDIUM: (by_adjacent_pairs, by_any_pairs),
    Grade.HARD: (by_adjacent_pairs, by_any_pairs, by_counting),
}
# Their costs, in rounds of single numbers.
_ROUNDS: dict[Tactic, int] = {by_adjacent_pairs: 0, by_any_pairs: 4, by_counting: 100}
