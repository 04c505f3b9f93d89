"""What it takes to finish a board."""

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

from .._counting import grid_of
from .rehearsal import Rehearsal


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
    game = Rehearsal(grid, opened | (1 << grid.index(start)))
    game.mines = grid.pack(mine_rows(board))
    return game.grade()


def require_standard(rules: Rules) -> None:
    require(rules, Rules, "rules")
    if not is_standard(rules):
        raise InvalidValueError("grades and no-guess boards exist for standard Minesweeper only")
